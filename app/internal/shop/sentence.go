package shop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

var ramChoices = []string{"the RAM it needs", "16 GiB", "32 GiB", "64 GiB", "96 GiB", "128 GiB", "192 GiB"}

// sentence is the wish, as a sentence of controls.
type sentence struct {
	state               *state.State
	view                *fyne.Container
	models              *widgets.Button
	finder              *widgets.ModelFinder
	quants, ram         *widgets.Dropdown
	work                work
	speed, wait, budget *widgets.Entry
	condition           *conditionChoice
	rest                *priceField
	restOrigin          *widgets.Paragraph

	model *catalog.Model
	// quant and ramSize are empty for the default.
	quant, ramSize string
	// typedRAM says that the last request named a size.
	typedRAM bool
}

func newSentence(st *state.State, changed func()) *sentence {
	s := &sentence{state: st, work: newWork(st), rest: newPriceField(st), restOrigin: widgets.NewParagraph("", look.Caption)}
	s.condition = newConditionChoice(changed)
	typed := func(string) { changed() }
	s.speed, s.wait, s.budget = widgets.NewEntry("", typed), widgets.NewEntry("", typed), widgets.NewEntry("any price", typed)
	s.finder = widgets.NewModelFinder()
	s.models = widgets.NewButton("a model", nil, func() {
		if st.Result() == nil {
			return
		}
		s.finder.Open(s.models, st.Models().Models(), func(model *catalog.Model) {
			s.setModel(model)
			st.Choose(model, nil)
			changed()
		})
	})
	s.models.After = theme.MenuDropDownIcon()
	s.quants = widgets.NewDropdown([]string{"Q4_K_M"}, func(i int) {
		s.quant = s.quants.Options[i]
		changed()
	})
	s.quants.Hint = "The file, which is the same on every machine. " + report.Explain("Quantization")
	s.ram = widgets.NewDropdown(ramChoices, func(i int) {
		if s.ramSize = ramChoices[i]; i == 0 {
			s.ramSize = ""
		}
		changed()
	})
	s.ram.Hint = "The RAM holds whatever does not fit on the cards, such as a large model's experts."
	s.view = widgets.Column(6,
		widgets.Row(6, slices.Concat(
			[]widgets.Item{word("I want"), {Object: s.models}, {Object: s.quants}}, s.work.items(", at"),
			[]widgets.Item{
				{Object: s.speed, Width: 50},
				word("tok/s or more, the first token within"),
				{Object: s.wait, Width: 50},
				word("s, for up to"),
				{Object: s.budget, Width: 88},
			})...),
		widgets.Row(6, word("I would buy"), widgets.Item{Object: s.condition.Dropdown}, word("and put cards into a desktop with"), widgets.Item{Object: s.ram}, word("for"), s.rest.field(),
			widgets.Item{Object: s.restOrigin, Width: 200, Grows: true}),
		s.rest.problem,
	)
	return s
}

func (s *sentence) setModel(model *catalog.Model) {
	s.model, s.quant, s.quants.Options = model, "", nil
	for _, q := range model.Quants() {
		if model.Source != nil || len(model.Downloads) == 0 || model.Publishes(q) {
			s.quants.Options = append(s.quants.Options, q.Name)
		}
	}
	s.models.Set(widgets.Shorten(text.Printable(model.Name), look.Body, 220), nil)
}

func (s *sentence) request(result *state.Result) shop.Request {
	r := buyersRequest(result)
	r.Model, r.MinTPS, r.MaxTTFT, r.Budget, r.Condition = s.model.ID, s.speed.Text, strings.TrimSpace(s.wait.Text), s.budget.Text, string(s.condition.chosen)
	r.Quant, r.RAM = s.quant, s.ramSize
	// Cards go into the typical desktop, so what was typed of that desktop holds here too.
	if own := result.Settings; settings.SameName(own.Machine, "typical") && prices.Desktop(result.Estimator.Machine()) {
		r.CPU, r.RAM, r.RAMType, r.RAMBus, r.RAMBandwidth = own.CPU, cmp.Or(r.RAM, own.RAM), own.RAMType, own.RAMBus, own.RAMBandwidth
	}
	s.typedRAM = r.RAM != ""
	return r
}

func (s *sentence) show(r *shop.Result, rest prices.Line[catalog.Dollars]) {
	w := &r.Wish
	s.quants.Mark(w.Quant.Name)
	if s.ram.Mark(ramChoices[0]); s.typedRAM {
		s.ram.Mark(report.Capacity(w.Desktop.RAM.Size.Value))
	}
	s.speed.SetPlaceHolder(fmt.Sprint(w.MinSpeed))
	if s.wait.SetPlaceHolder("any"); w.MaxTTFT > 0 {
		s.wait.SetPlaceHolder(fmt.Sprint(w.MaxTTFT))
	}
	s.rest.show(rest)
	if s.restOrigin.Set("Your price, with up to 64 GiB of RAM. Clear it for the assumed one."); rest.Each.Origin != catalog.Typed {
		s.rest.entry.SetPlaceHolder("assumed")
		s.restOrigin.Set("Type your price for one with up to 64 GiB, or 0 if you have it.")
	}
}
