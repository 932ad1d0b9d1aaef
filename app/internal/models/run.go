package models

import (
	"fmt"
	"slices"
	"strings"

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
	copy, instead             *widgets.Button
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
			s.Runtime = settings.RuntimeText(r.runtimes[i].ID)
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
	r.copy.Primary = true
	r.all = widgets.Column(10,
		r.intro,
		widgets.Row(look.Gap, widgets.Item{Object: r.runtime, Grows: true}, widgets.Item{Object: r.copy, Width: 90}),
		r.line, r.unfit, r.notes, widgets.Row(0, widgets.Item{Object: r.instead}))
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
	r.line.Set(command.Line)
	r.notes.Set(command.Notes...)
	r.copy.Set("Copy", theme.ContentCopyIcon())
	if r.unfit.Set(); x.Fit == estimator.NoFit {
		r.unfit.Set("Expect it to run out of memory. " + report.Placement(x))
	}
}

// offerSurer leads from a command with a blank in it, or one whose file may not
// exist, to one that works as it is.
func (r *run) offerSurer(result *state.Result, command report.Command) {
	var other *estimator.Estimate
	x, why := result.Estimate, "has nothing to fill in"
	if command.Incomplete {
		other = runtimes.NearestComplete(x, everyQuant(result))
	} else if x.Model.GGUFRepo != "" && strings.Contains(command.Line, x.Model.GGUFRepo) && unseen(x) {
		other, why = runtimes.NearestComplete(x, slices.DeleteFunc(everyQuant(result), unseen)), "is known to be there"
	}
	if widgets.ShowIf(r.instead, other != nil); other == nil {
		return
	}
	r.instead.Primary = command.Incomplete
	r.instead.Set("Use "+other.Quant.Name+", which "+why, theme.NavigateNextIcon())
	r.instead.OnTapped = func() {
		choose(r.state, &other.Summary)
		widgets.Focus(r.copy)
	}
}

// unseen reports whether the model's repository is not known to have the file.
func unseen(x *estimator.Estimate) bool {
	_, seen := x.Model.Files[x.Quant.Name]
	return !seen
}

func instructions(x *estimator.Estimate, command report.Command) string {
	does, then := "downloads the model and runs it", ""
	if x.Runtime.ChatPage != "" {
		then = " Then chat at " + x.Runtime.ChatPage + " in a browser."
	}
	if onDisk(x) {
		does = "runs the file that is on this computer"
	} else if command.Incomplete {
		does = "runs the model that you name in it"
	}
	return fmt.Sprintf("Install %s from %s, and paste this into a terminal. It %s with the settings of this forecast.%s",
		x.Runtime.Title, x.Runtime.Source, does, then)
}
