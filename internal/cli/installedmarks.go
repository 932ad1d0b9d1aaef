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

// listed gives the models that the query asks for, and the installed ones to mark.
func (p *program) listed(s settings.Settings, onlyInstalled bool, q *listing.Query) ([]*catalog.Model, *installed.Inventory, error) {
	if onlyInstalled {
		inv := p.inventory()
		q.Installed = inv.Has
		return listing.Models(inv.Models(), *q), inv, nil
	}
	all, inv := installed.Rankable(p.models, s, p.inventory)
	models, err := searchModels(all, *q)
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
