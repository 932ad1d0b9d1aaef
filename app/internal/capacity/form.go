package capacity

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/feature/capacity"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// The slider's positions.
var (
	userStops = []float64{1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000}
	rateStops = []float64{0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75, 1, 1.5, 2, 3, 4, 5, 7.5, 10, 15, 20, 50, 100}
)

const usualRate = "1"

// field is an option under its title.
type field struct {
	title *widgets.Term
	entry *widgets.Entry
	view  *fyne.Container
	name  string
}

// form holds the load, the server and the targets.
type form struct {
	view    *fyne.Container
	typed   capacity.Options
	changed func()
	// fields are under their options' names.
	fields map[string]*field
	kind   *widgets.Segmented
	slider *widgets.Slider
	amount *fyne.Container
}

func newForm(changed func()) *form {
	f := &form{changed: changed, fields: map[string]*field{}}
	f.kind = widgets.NewSegmented([]widgets.Segment{
		{Text: "Users", Hint: "People who wait for each answer, and pause before their next message."},
		{Text: "Rate", Hint: "Requests that keep arriving however long the queue, as from a public service."},
	}, func(int) { f.chooseKind() })
	f.slider = widgets.NewSlider(len(userStops))
	f.slider.OnChanged = func(stop float64) {
		f.load().entry.SetText(strconv.FormatFloat(f.stops()[int(stop)], 'f', -1, 64))
	}
	f.entry("rate")
	f.fields["rate"].entry.SetPlaceHolder(usualRate)
	f.amount = pairs(f.entry("users"), f.entry("pause"))
	f.view = widgets.Column(0, widgets.Card(
		widgets.Row(look.Gap, widgets.Item{Object: widgets.NewParagraph("Load", look.Heading), Width: 40, Grows: true}, widgets.Item{Object: f.kind}),
		widgets.Column(0, f.amount, f.slider),
		widgets.Section("Targets", pairs(f.entry("max-ttft"), f.entry("min-tps"), f.entry("max-e2e"))),
		widgets.Section("Server", pairs(
			f.entry("slots"), f.choice("scheduler"),
			f.dropdown("chunk", []string{"2,048 a time", "512 a time", "128 a time", "Whole"}, []string{"", "512", "128", "whole"}),
			f.choice("prompt-cache"), f.entry("replicas"), f.choice("balancer"), f.entry("round-trip"), f.entry("spread"))),
	))
	f.placeSlider(capacity.UsualUsers)
	return f
}

func pairs(cells ...fyne.CanvasObject) *fyne.Container {
	const leastField = 120
	return widgets.Grid(leastField, look.Gap, cells...)
}

func (f *form) option(key string) settings.Field {
	option, _ := settings.Find(f.typed.Fields(), key)
	return option
}

// titleOf explains an option from the glossary, or else by its help.
func titleOf(option settings.Field) *widgets.Term {
	help := strings.ReplaceAll(option.Help, "`", "")
	return widgets.NewTerm(option.Title, cmp.Or(report.Explain(option.Term), strings.ToUpper(help[:1])+help[1:]+"."))
}

func (f *form) entry(key string) fyne.CanvasObject {
	option := f.option(key)
	added := &field{name: option.Title, title: titleOf(option), entry: widgets.NewEntry(option.Default, func(text string) {
		*option.Value = text
		f.changed()
	})}
	added.view = widgets.Column(2, added.title, added.entry)
	f.fields[key] = added
	return added.view
}

func (f *form) choice(key string) fyne.CanvasObject {
	labels, texts := f.option(key).Menu()
	return f.dropdown(key, labels, texts)
}

func (f *form) dropdown(key string, labels, texts []string) fyne.CanvasObject {
	option := f.option(key)
	return widgets.Column(2, titleOf(option), widgets.NewFormDropdown(labels, func(i int) {
		*option.Value = texts[i]
		f.changed()
	}))
}

func (f *form) byRate() bool { return f.kind.Selected == 1 }

func (f *form) load() *field {
	if f.byRate() {
		return f.fields["rate"]
	}
	return f.fields["users"]
}

func (f *form) stops() []float64 {
	if f.byRate() {
		return rateStops
	}
	return userStops
}

func (f *form) chooseKind() {
	if f.amount.Objects = []fyne.CanvasObject{f.load().view}; !f.byRate() {
		f.amount.Objects = append(f.amount.Objects, f.fields["pause"].view)
	}
	f.amount.Refresh()
	f.changed()
}

// options leaves out the kind of load that is hidden.
func (f *form) options() capacity.Options {
	o := f.typed
	if f.byRate() {
		o.Users, o.Pause, o.Rate = "", "", cmp.Or(o.Rate, usualRate)
	} else {
		o.Rate = ""
	}
	return o
}

// show marks the field that is wrong, or says what the empty ones stand for.
func (f *form) show(plan *capacity.Plan, err error) {
	wrong, _ := errors.AsType[*settings.Error](err)
	for name, field := range f.fields {
		if field.title.Name = field.name; wrong != nil && wrong.Setting == name {
			field.title.Name += " (!)"
		}
		field.title.Refresh()
	}
	if err != nil {
		return
	}
	goal := plan.Single.Workload.Goal
	f.fields["max-ttft"].entry.SetPlaceHolder(report.Time(goal.TTFT))
	f.fields["min-tps"].entry.SetPlaceHolder(report.Speed(goal.Speed))
	if f.fields["slots"].entry.SetPlaceHolder("what fits"); f.typed.Slots == "" {
		f.fields["slots"].entry.SetPlaceHolder(strconv.Itoa(plan.Slots))
	}
	f.placeSlider(plan.Scenario.Load.Amount())
}

func (f *form) placeSlider(amount float64) {
	nearest := slices.MinFunc(f.stops(), func(a, b float64) int { return cmp.Compare(math.Abs(a-amount), math.Abs(b-amount)) })
	// SetValue would call OnChanged, and so round what was typed.
	f.slider.Value = float64(slices.Index(f.stops(), nearest))
	f.slider.Refresh()
}
