package home

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/controls"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/base/host"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// header is the computer and the work, and what must be said before the advice.
type header struct {
	state *state.State
	view  *fyne.Container

	whose, computer, example *widgets.Paragraph
	back, chat               *widgets.Button
	work                     *widgets.Segmented
	notices                  *controls.Notices
	shortage, notes          *widgets.Paragraph
}

func newHeader(st *state.State) *header {
	h := &header{
		state: st, work: controls.NewWorkBar(st).Workload, notices: controls.NewNotices(st),
		whose: widgets.NewParagraph("Your computer", look.Caption), computer: widgets.NewParagraph("Looking at what it can do…", look.Lead),
		example: widgets.NewParagraph("", look.Body.In(look.Muted)), notes: widgets.NewParagraph("", look.Caption),
		shortage: widgets.NewNotice(look.Body, look.CautionWash),
	}
	change := controls.NewMachinePicker(st.Edit, st.Library().Saved).Name
	change.Set("Change", theme.ComputerIcon())
	change.Hint = "See what another computer or graphics card would run."
	h.back = widgets.NewButton("Back to my computer", nil, func() {
		st.Edit(func(s *settings.Settings) { *s = s.Without(settings.OfMachine) })
	})
	h.chat = widgets.NewButton("See the best for chat", nil, func() {
		h.work.Choose(0)
		widgets.Focus(h.work)
	})
	for i, w := range estimator.Workloads() {
		h.work.Segments[i] = widgets.Segment{Text: report.TaskOf(w).Title}
	}
	h.view = widgets.Column(look.Margin,
		widgets.Row(look.Gap, widgets.Item{Object: widgets.Column(0, h.whose, h.computer), Width: 240, Grows: true}, widgets.Item{Object: h.back}, widgets.Item{Object: change}),
		h.notices.View, widgets.NewRule(),
		widgets.Column(6, widgets.NewParagraph("What do you want to do?", look.Lead),
			widgets.Row(look.Margin, widgets.Item{Object: h.work}, widgets.Item{Object: h.example, Width: 200, Grows: true})),
		widgets.Row(look.Gap, widgets.Item{Object: h.shortage, Width: 300, Grows: true}, widgets.Item{Object: h.chat}),
		h.notes,
	)
	return h
}

func (h *header) update(result *state.Result) {
	h.notices.Update()
	widgets.ShowIf(h.back, result != nil && !result.Settings.OnThisComputerUnchanged())
	widgets.ShowIf(h.chat, result != nil && !result.Ranking.Usable && result.Estimator.Workload().Coding)
	if result == nil {
		return
	}
	machine, w := result.Estimator.Machine(), result.Estimator.Workload()
	if h.back.Visible() {
		h.whose.Set("Another computer")
	} else {
		h.whose.Set("Your computer")
	}
	h.computer.Set(report.PlainComputer(&machine))
	h.work.Mark(slices.IndexFunc(estimator.Workloads(), func(other estimator.Workload) bool { return other.Name == w.Name }))
	h.example.Set(report.TaskOf(w).Example)
	h.shortage.Set(report.PlainShortage(result.Ranking, w))
	h.notes.Set(notes(result, machine.Warnings)...)
}

// notes are the circumstances that bear on the advice.
func notes(result *state.Result, warnings []string) (lines []string) {
	if result.Estimator.Options().Offline {
		lines = append(lines, report.PlainOffline(result.Ranking))
	}
	if slices.Contains(warnings, host.BatteryWarning) {
		lines = append(lines, host.BatteryWarning)
	}
	rest := result.Settings.Without(settings.OfMachine | settings.OfFile)
	if rest.Workload = ""; rest != (settings.Settings{}) {
		lines = append(lines, "This follows the settings that you changed on Models.")
	}
	return lines
}
