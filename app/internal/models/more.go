package models

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/settings"
)

// The settings that the controls above the form show: in its place, or as well.
var (
	shownInstead = []string{"machine", "workload"}
	shownToo     = []string{"gpu", "ram", "context", "quant"}
)

// section is a titled row of the form.
type section struct {
	title  string
	fields []settings.Field
}

// sections sets out the table of settings by its groups, with the common ones first.
func sections() []section {
	all := []section{{title: "Common"}}
	for _, group := range []struct {
		title string
		of    settings.Group
	}{{"Runtime", settings.OfRuntime}, {"Work", settings.OfFile | settings.OfWork}, {"Machine", settings.OfMachine}} {
		rest := section{title: group.title}
		for _, f := range new(settings.Settings).Fields() {
			switch {
			case !f.In(group.of) || slices.Contains(shownInstead, f.Key):
			case f.Common:
				all[0].fields = append(all[0].fields, f)
			default:
				rest.fields = append(rest.fields, f)
			}
		}
		all = append(all, rest)
	}
	return all
}

// more is the form of every other setting. It is built when it is first opened.
type more struct {
	state  *state.State
	view   *fyne.Container
	fields []*field
	help   *widgets.Paragraph
	reset  *widgets.Button
}

const leastField, titleWidth = 116, 64

func newMore(st *state.State) *more { return &more{state: st, view: widgets.Column(6)} }

func (m *more) build() {
	m.help = widgets.NewParagraph("An empty field takes the default that it shows.", look.Caption)
	m.reset = widgets.NewButton("Reset these", nil, func() {
		m.state.Edit(func(s *settings.Settings) {
			*s = settings.Settings{Machine: s.Machine, Workload: s.Workload, GPU: m.goodGPU()}
		})
	})
	all := sections()
	longest := slices.MaxFunc(all, func(a, b section) int { return len(a.fields) - len(b.fields) })
	for _, section := range all {
		var cells []fyne.CanvasObject
		for _, setting := range section.fields {
			f := newField(setting, m.set, m.help)
			m.fields, cells = append(m.fields, f), append(cells, f.view)
		}
		m.view.Add(widgets.NewRule())
		m.view.Add(widgets.Row(look.Gap,
			widgets.Item{Object: widgets.NewParagraph(section.title, look.Small.Bold()), Width: titleWidth},
			widgets.Item{Object: widgets.Columns(len(longest.fields), leastField, look.Gap, cells...), Width: leastField, Grows: true}))
	}
	m.view.Add(widgets.Row(look.Gap, widgets.Item{Object: m.help, Width: leastField, Grows: true}, widgets.Item{Object: m.reset}))
}

func (m *more) set(key, text string) {
	m.state.Edit(func(s *settings.Settings) { *s.Field(key).Value = text })
}

// goodGPU keeps the machine picker's choice through a reset.
func (m *more) goodGPU() string {
	if result := m.state.Result(); result != nil {
		return result.Settings.GPU
	}
	return ""
}

// countSet counts the settings that only this form shows.
func (m *more) countSet() (count int) {
	typed := m.state.Settings()
	for _, f := range typed.Fields() {
		if *f.Value != "" && !slices.Contains(shownInstead, f.Key) && !slices.Contains(shownToo, f.Key) {
			count++
		}
	}
	return count
}

func (m *more) update(open bool) {
	widgets.ShowIf(m.view, open)
	if !open {
		return
	}
	if m.fields == nil {
		m.build()
	}
	typed, result := m.state.Settings(), m.state.Result()
	current := typed.Fields()
	wrong, _ := errors.AsType[*settings.Error](m.state.Err())
	for _, f := range m.fields {
		setting, _ := settings.Find(current, f.key)
		f.showTitle(setting.Title, wrong != nil && wrong.Setting == f.key)
		placeholder := setting.Default
		if result != nil {
			placeholder = setting.Placeholder(result.Estimate, result.Estimator.Workload())
		}
		f.showValue(setting, placeholder)
	}
}
