package cli

import (
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/installed"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/settings"
)

// onDisk follows the name of a model or quantization that is installed.
const onDisk = " +"

// rankable gives the models that recommend ranks, and the installed ones to mark.
// This computer's files bear on another machine only when they are asked for.
func (p *program) rankable(s settings.Settings, onlyInstalled bool, q *listing.Query) ([]*catalog.Model, *installed.Inventory, error) {
	var inv *installed.Inventory
	if onlyInstalled || settings.IsThis(s.Machine) {
		inv = p.inventory()
	}
	if onlyInstalled {
		q.Installed = inv.Has
		return listing.Models(inv.Models(), *q), inv, nil
	}
	models, err := searchModels(p.models.Models(inv.Unlisted()...), *q)
	return models, inv, err
}

// markedNames gives a row's model and quantization.
func (r *recommendation) markedNames(s *estimator.Summary) (model, quant string) {
	switch r.inventory.Mark(s) {
	case installed.Present:
		return s.Model.Name + onDisk, s.Quant.Name + onDisk
	case installed.OtherQuant:
		return s.Model.Name + onDisk, s.Quant.Name
	}
	return s.Model.Name, s.Quant.Name
}

func (r *recommendation) installedLegend() string {
	if !slices.ContainsFunc(r.rows, func(s *estimator.Summary) bool { return r.inventory.Mark(s) != installed.Absent }) {
		return ""
	}
	return " A model or quantization with" + onDisk + " is installed."
}
