package installed

import (
	"cmp"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/library"
)

// Mark says whether a row of the list is on disk.
type Mark int

// The marks.
const (
	Absent Mark = iota
	// OtherQuant is a model that is installed, but not in the row's quantization.
	OtherQuant
	Present
)

func (inv *Inventory) index(it *Item) {
	if it.Catalog != nil {
		inv.byModel[it.Catalog.ID] = append(inv.byModel[it.Catalog.ID], it)
		for _, d := range it.Model.Downloads {
			if d.OnDisk() {
				inv.files[it.Catalog.ID] = append(inv.files[it.Catalog.ID], d)
			}
		}
	}
	for _, s := range it.Sources {
		if !slices.Contains(inv.byModel[s.Path], it) {
			inv.byModel[s.Path] = append(inv.byModel[s.Path], it)
		}
	}
}

// Models lists each item's own model, to rank the files that are really there.
func (inv *Inventory) Models() []*catalog.Model {
	return inv.models(func(*Item) bool { return true })
}

// Unlisted lists the GGUF models that the catalog lacks, to rank beside the catalog's.
func (inv *Inventory) Unlisted() []*catalog.Model {
	return inv.models(func(it *Item) bool { return it.Catalog == nil && !it.Safetensors })
}

func (inv *Inventory) models(wanted func(*Item) bool) (models []*catalog.Model) {
	if inv == nil {
		return nil
	}
	for _, it := range inv.Items {
		if wanted(it) {
			models = append(models, it.Model)
		}
	}
	return models
}

// Of lists the items that are a model of the catalog's, an added one or an item's own. A nil Inventory has none.
func (inv *Inventory) Of(model *catalog.Model) []*Item {
	if inv == nil {
		return nil
	}
	if s := model.Source; s != nil {
		return inv.byModel[cmp.Or(s.Path, s.SameAs)]
	}
	return inv.byModel[model.ID]
}

// Has reports whether a model is installed in a quantization. It is what
// listing.Query's Installed takes.
func (inv *Inventory) Has(model *catalog.Model, quant *catalog.Quant) bool {
	return slices.ContainsFunc(inv.Of(model), func(it *Item) bool { return quant == nil || it.Quant.Name == quant.Name })
}

// Mark marks a row.
func (inv *Inventory) Mark(row *estimator.Summary) Mark {
	switch {
	case inv.Has(row.Model, row.Quant):
		return Present
	case inv.Has(row.Model, nil):
		return OtherQuant
	}
	return Absent
}

// Rankable gives the models to rank under the settings, and what of this computer's
// files bears on them: nothing, where the forecasts are for another machine.
func Rankable(added *library.Library, s settings.Settings, here func() *Inventory) ([]*catalog.Model, *Inventory) {
	var inv *Inventory
	if settings.IsThis(s.Machine) {
		inv = here()
	}
	return added.Models(inv.Unlisted()...), inv
}

// Files lists the installed copies of the catalog's models, for an estimator. It is nil where there are none.
func (inv *Inventory) Files() *estimator.Installed {
	if inv == nil || len(inv.files) == 0 {
		return nil
	}
	return &inv.files
}
