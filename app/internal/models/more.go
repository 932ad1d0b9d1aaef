package models

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// setting describes a field of the form.
type setting struct {
	// name is the one on the command line, and term the one in the glossary.
	name, term string
	// choices, where there are any, start with the default.
	choices []string
	// shared marks a setting that a control outside the form shows too.
	shared bool
}

// formRows has every setting but the base machine and the workload, which have
// controls of their own.
var formRows = [][]setting{
	{
		{name: "gpu", shared: true},
		{name: "cpu"},
		{name: "threads"},
		{name: "ram", term: "RAM", shared: true},
		{name: "ram-type"},
		{name: "ram-bus"},
		{name: "ram-bandwidth", term: "Bandwidth"},
		{name: "backend", term: "Backend", choices: []string{"best", "cuda", "metal", "rocm", "vulkan", "sycl", "cpu"}},
	},
	{
		{name: "context", term: "Context", shared: true},
		{name: "cached", term: "Prompt cache"},
		{name: "prompt", term: "Token"},
		{name: "answer", term: "Token"},
		{name: "parallel", term: "Parallel"},
		{name: "thinking", term: "Thinking", choices: []string{"auto", "on", "off"}},
		{name: "vision", term: "Vision", choices: []string{"off", "on"}},
		{name: "quant", term: "Quantization", shared: true},
	},
	{
		{name: "runtime", term: "Runtime", choices: settings.RuntimeNames()},
		{name: "kv-type", term: "KV cache", choices: []string{"f16", "q8_0", "q5_1", "q5_0", "q4_1", "q4_0", "iq4_nl", "bf16", "f32"}},
		{name: "flash-attn", term: "Flash attention", choices: []string{"on", "off"}},
		{name: "ubatch", term: "Micro-batch"},
		{name: "gpu-layers"},
		{name: "cpu-moe", term: "MoE"},
		{name: "file-size"},
	},
}

func (s setting) in(all *settings.Settings) settings.Field {
	fields := all.Fields()
	return fields[slices.IndexFunc(fields, func(f settings.Field) bool { return f.Name == s.name })]
}

func (s setting) help() string {
	usage := strings.ReplaceAll(s.in(&settings.Settings{}).Usage, "`", "")
	return strings.TrimSpace(widgets.FieldTitle(s.name) + ": " + usage + ". " + report.Explain(s.term))
}

// field is a setting on the screen. It has an entry or a dropdown.
type field struct {
	setting
	title    *widgets.Paragraph
	entry    *widgets.Entry
	dropdown *widgets.Dropdown
}

// more is the form of every other setting. It is built when it is first opened.
type more struct {
	state  *state.State
	view   *fyne.Container
	fields []*field
	help   *widgets.Paragraph
	reset  *widgets.Button
}

const leastField = 116

func newMore(st *state.State) *more { return &more{state: st, view: widgets.Column(6)} }

func (m *more) build() {
	m.help = widgets.NewParagraph("An empty field takes the default that it shows.", look.Caption)
	m.reset = widgets.NewButton("Reset these", nil, func() {
		m.state.Edit(func(s *settings.Settings) {
			*s = settings.Settings{Machine: s.Machine, Workload: s.Workload, GPU: m.goodGPU()}
		})
	})
	for i, row := range formRows {
		var cells []fyne.CanvasObject
		for _, s := range row {
			cells = append(cells, m.addField(s))
		}
		if i == len(formRows)-1 {
			cells = append(cells, widgets.Column(1, widgets.NewParagraph(" ", look.Caption), m.reset))
		}
		m.view.Add(widgets.Grid(leastField, look.Gap, cells...))
	}
	m.view.Add(m.help)
}

// goodGPU keeps the machine picker's choice through a reset.
func (m *more) goodGPU() string {
	if result := m.state.Result(); result != nil {
		return result.Settings.GPU
	}
	return ""
}

func (m *more) addField(s setting) fyne.CanvasObject {
	f := &field{setting: s, title: widgets.NewParagraph(widgets.FieldTitle(s.name), look.Caption)}
	m.fields = append(m.fields, f)
	set := func(value string) {
		m.state.Edit(func(all *settings.Settings) { *s.in(all).Value = value })
	}
	if s.choices == nil {
		f.entry = widgets.NewEntry("", set)
		f.entry.OnFocused = func() { m.help.Set(s.help()) }
		return widgets.Column(1, f.title, f.entry)
	}
	f.dropdown = widgets.NewDropdown(s.choices, func(i int) {
		if i == 0 {
			set("")
		} else {
			set(s.choices[i])
		}
	})
	f.dropdown.Hint = s.help()
	return widgets.Column(1, f.title, f.dropdown)
}

// countSet counts the settings that only this form shows.
func (m *more) countSet() (count int) {
	typed := m.state.Settings()
	for _, s := range slices.Concat(formRows...) {
		if !s.shared && *s.in(&typed).Value != "" {
			count++
		}
	}
	return count
}

func (m *more) update(open bool) {
	if widgets.ShowIf(m.view, open); !open {
		return
	}
	if m.fields == nil {
		m.build()
	}
	typed, defaults := m.state.Settings(), defaultsOf(m.state.Result())
	wrong, _ := errors.AsType[*settings.Error](m.state.Err())
	for _, f := range m.fields {
		f.show(*f.in(&typed).Value, defaults[f.name], wrong != nil && wrong.Setting == f.name)
	}
}

func (f *field) show(value, fallback string, wrong bool) {
	f.title.Style = look.Caption
	if f.title.Set(widgets.FieldTitle(f.name)); wrong {
		f.title.Style = look.Caption.In(look.Bad).Bold()
		f.title.Set(widgets.FieldTitle(f.name) + " (!)")
	}
	if f.dropdown != nil {
		if value == "" {
			value = f.choices[0]
		}
		f.dropdown.Mark(value)
		return
	}
	fallback = widgets.Shorten(fallback, look.Body, leastField-look.Margin)
	if f.entry.Mark(value); f.entry.PlaceHolder != fallback {
		f.entry.SetPlaceHolder(fallback)
	}
}

// defaultsOf is what each empty field stands for at present.
func defaultsOf(result *state.Result) map[string]string {
	if result == nil {
		return nil
	}
	x, work := result.Estimate, result.Estimator.Workload()
	machine := &x.Machine
	defaults := map[string]string{
		"gpu": "none", "cpu": machine.CPU.Name, "threads": "all cores",
		"ram": report.Capacity(machine.RAM.Size.Value), "ram-type": machine.RAM.Label(), "ram-bus": report.Count(machine.RAM.Bus.Value), "ram-bandwidth": "from its type",
		"context": report.Context(work.Context), "cached": report.Count(work.Cached), "prompt": report.Count(work.Prompt), "answer": report.Count(work.Answer),
		"parallel": "1", "quant": x.Quant.Name, "file-size": report.Download(x.File),
		"ubatch": report.Count(x.Options.MicroBatch), "gpu-layers": "fastest", "cpu-moe": "fastest",
	}
	if gpus := machine.Accelerators(); len(gpus) > 0 {
		defaults["gpu"] = gpus[0].Name
	}
	if !x.Runtime.Splits {
		defaults["gpu-layers"], defaults["cpu-moe"] = "all", "0"
	}
	return defaults
}
