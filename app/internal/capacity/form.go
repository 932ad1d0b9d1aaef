package capacity

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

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
	slider *widget.Slider
	amount *fyne.Container
}

func newForm(changed func()) *form {
	f := &form{changed: changed, fields: map[string]*field{}}
	o, explain := &f.typed, report.Explain
	f.kind = widgets.NewSegmented([]widgets.Segment{
		{Text: "Users", Hint: "People who wait for each answer, and pause before their next message."},
		{Text: "Rate", Hint: "Requests that keep arriving however long the queue, as from a public service."},
	}, func(int) { f.chooseKind() })
	f.slider = widget.NewSlider(0, float64(len(userStops)-1))
	f.slider.OnChanged = func(stop float64) {
		f.load().entry.SetText(strconv.FormatFloat(f.stops()[int(stop)], 'f', -1, 64))
	}
	f.entry("rate", usualRate, explain("RPS"))
	f.amount = pairs(
		f.entry("users", strconv.Itoa(capacity.UsualUsers), "How many people share it."),
		f.entry("pause", report.Time(capacity.UsualPause), "A user's mean time between an answer and the next message."))
	f.view = widgets.Column(0, widgets.Card(
		widgets.Row(look.Gap, widgets.Item{Object: widgets.NewParagraph("Load", look.Heading), Width: 40, Grows: true}, widgets.Item{Object: f.kind}),
		widgets.Column(0, f.amount, f.slider),
		widgets.Section("Targets", pairs(
			f.entry("max-ttft", "", explain("TTFT")),
			f.entry("min-tps", "", explain("tok/s")),
			f.entry("max-e2e", "no limit", explain("End to end")))),
		widgets.Section("Server", pairs(
			f.entry("slots", "", explain("Slot")),
			f.choice(&o.Scheduler, "Batching", explain("Batching"), capacity.Schedulers, "Continuous", "Fixed batches", "One at a time"),
			f.choice(&o.Chunk, "Read prompts", explain("Chunked prefill"), []string{"", "512", "128", "whole"}, "2,048 a time", "512 a time", "128 a time", "Whole"),
			f.choice(&o.PromptCache, "Prompt cache", explain("Prompt cache"), []string{"on", "off"}, "On", "Off"),
			f.entry("replicas", "1", explain("Replica")),
			f.choice(&o.Balancer, "Load balancer", explain("Load balancer"), capacity.Balancers, "Least busy", "Round robin", "All to one"),
			f.entry("round-trip", "0 ms", "The network's time, there and back, such as 40 ms."),
			f.entry("spread", "±"+capacity.Percent(capacity.UsualSpread), "How much longer or shorter than the workload's a prompt or an answer may be."))),
	))
	f.placeSlider(capacity.UsualUsers)
	return f
}

func pairs(cells ...fyne.CanvasObject) *fyne.Container {
	const leastField = 120
	return widgets.Grid(leastField, look.Gap, cells...)
}

func (f *form) entry(name, usual, meaning string) fyne.CanvasObject {
	title := widgets.FieldTitle(name)
	all := f.typed.Fields()
	value := all[slices.IndexFunc(all, func(option settings.Field) bool { return option.Name == name })].Value
	added := &field{name: title, title: widgets.NewTerm(title, meaning), entry: widgets.NewEntry(usual, func(text string) {
		*value = text
		f.changed()
	})}
	added.view = widgets.Column(2, added.title, added.entry)
	f.fields[name] = added
	return added.view
}

func (f *form) choice(value *string, title, meaning string, values []string, names ...string) fyne.CanvasObject {
	return widgets.Column(2, widgets.NewTerm(title, meaning), widgets.NewDropdown(names, func(i int) {
		*value = values[i]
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
