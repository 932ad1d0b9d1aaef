package models

import (
	"fmt"
	"net/url"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime/runtimes"
)

// run gives the command that runs the model as it was forecast.
type run struct {
	all                       *fyne.Container
	runtime                   *widgets.Segmented
	copy, instead, open       *widgets.Button
	runtimes                  []*catalog.RuntimeFacts // those that the machine can run
	state                     *state.State
	intro, line, notes, unfit *widgets.Paragraph
}

func newRun(st *state.State) *run {
	r := &run{
		state: st, intro: widgets.NewParagraph("", look.Small),
		line: widgets.NewNotice(look.Code, look.Background), notes: widgets.NewBullets(look.Small), unfit: widgets.NewNotice(look.Small, look.CautionWash),
	}
	r.runtime = widgets.NewSegmented(nil, func(i int) {
		shown := st.Result().Estimate
		st.Choose(shown.Model, shown.Quant) // another runtime may rank another model first
		st.Edit(func(s *settings.Settings) {
			s.Runtime = string(r.runtimes[i].ID)
			if shown.Quant.Format != r.runtimes[i].Format {
				s.Quant = ""
			}
		})
	})
	r.copy = widgets.NewButton("Copy", theme.ContentCopyIcon(), func() {
		fyne.CurrentApp().Clipboard().SetContent(r.line.Text)
		r.copy.Set("Copied", theme.ConfirmIcon())
	})
	r.instead = widgets.NewButton("", theme.NavigateNextIcon(), nil)
	r.open = widgets.NewButton("", theme.NavigateNextIcon(), nil)
	r.copy.Primary = true
	r.all = widgets.Column(10,
		r.intro,
		widgets.Row(look.Gap, widgets.Item{Object: r.runtime, Grows: true}, widgets.Item{Object: r.copy, Width: 90}),
		r.line, r.unfit, r.notes, widgets.Row(0, widgets.Item{Object: r.instead}, widgets.Item{Object: r.open}))
	return r
}

func (r *run) view() fyne.CanvasObject { return r.all }

func (r *run) show(result *state.Result) {
	x := result.Estimate
	r.runtimes, r.runtime.Segments = nil, nil
	for _, runtime := range catalog.Runtimes() {
		if runtime.RunsOn(&x.Machine) {
			r.runtimes = append(r.runtimes, runtime)
			r.runtime.Segments = append(r.runtime.Segments, widgets.Segment{Text: runtime.Title, Hint: report.Explain("Runtime")})
		}
	}
	r.runtime.Mark(slices.Index(r.runtimes, x.Options.Runtime.Facts()))
	command := runtimes.Command(x)
	for _, it := range r.state.Inventory().Of(x.Model) {
		if isFile(x.Model, it) && it.Quant.Name == x.Quant.Name {
			command = result.Forecast(it).Command
		}
	}
	r.intro.Set(instructions(x, command))
	r.offerSurer(result, command)
	r.offerLink(x, command)
	r.line.Set(command.Line)
	r.notes.Set(command.Notes...)
	r.copy.Set("Copy", theme.ContentCopyIcon())
	if r.unfit.Set(); x.Fit == estimator.NoFit {
		r.unfit.Set("Expect it to run out of memory. " + report.Placement(x))
	}
}

// offerSurer leads from a command with a blank in it to one that works as it is.
func (r *run) offerSurer(result *state.Result, command report.Command) {
	var other *estimator.Estimate
	if command.Incomplete {
		other = report.NearestObtainable(result.Estimate, everyQuant(result))
	}
	widgets.ShowIf(r.instead, other != nil)
	if other == nil {
		return
	}
	r.instead.Primary = true
	r.instead.Set("Use "+other.Quant.Name+", which is published", theme.NavigateNextIcon())
	r.instead.OnTapped = func() {
		r.state.ChooseRow(&other.Summary)
		widgets.Focus(r.copy)
	}
}

func (r *run) offerLink(x *estimator.Estimate, command report.Command) {
	link, err := url.Parse(command.Link)
	widgets.ShowIf(r.open, err == nil && command.Link != "")
	r.open.Set("Open the file in "+x.Runtime.Title, theme.NavigateNextIcon())
	r.open.OnTapped = func() {
		if err := fyne.CurrentApp().OpenURL(link); err != nil {
			r.state.Report(err)
		}
	}
}

func instructions(x *estimator.Estimate, command report.Command) string {
	then := ""
	if x.Runtime.ChatPage != "" {
		then = " Then chat at " + x.Runtime.ChatPage + " in a browser."
	}
	return fmt.Sprintf("Install %s from %s, and paste this into %s to run the model with the settings of this forecast. %s%s",
		x.Runtime.Title, x.Runtime.Source, command.Shell, report.Origin(&x.Summary), then)
}
