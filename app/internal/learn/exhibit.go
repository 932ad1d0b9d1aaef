package learn

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/lessons"
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// exhibit is the card with something to move or play.
type exhibit struct {
	view                *fyne.Container
	invitation, outcome *prose
	controls            *controlRows
	figures             *widgets.Headline
	bars                *widgets.Bars
	ladder              *ladder
	gaps                *widgets.Spikes
	player              *widgets.Player
	label               *widgets.Paragraph
}

func newExhibit(clock widgets.Clock, onPicked func(name, choice string)) *exhibit {
	e := &exhibit{
		invitation: newProse(look.Body, ""), outcome: newProse(look.Body, look.Background),
		controls: &controlRows{view: widgets.Column(6), onPicked: onPicked}, figures: widgets.NewHeadline(), bars: widgets.NewBars(),
		ladder: newLadder(), gaps: widgets.NewSpikes(milliseconds, "First token", "Last token"), player: widgets.NewPlayer(clock),
		label: widgets.NewParagraph("", look.Caption),
	}
	e.view = card(widgets.Column(look.Tight, kicker("Try it"), e.invitation),
		e.controls.view, e.figures, e.bars, e.ladder, e.gaps, e.outcome, e.player.View, e.label)
	return e
}

func milliseconds(ms float64) string {
	if ms >= 1000 {
		return report.Tick(ms/1000) + " s"
	}
	return report.Tick(ms) + " ms"
}

// show fills the card. Picked says that the user has just made a choice.
func (e *exhibit) show(page *lessons.Page, picked bool) {
	x := &page.Exhibit
	e.invitation.set(page.Invitation...)
	e.outcome.set(page.Outcome...)
	e.controls.show(x.Controls)
	e.label.Set(x.Label)

	facts := make([]widgets.Fact, len(x.Figures))
	for i, f := range x.Figures {
		facts[i] = widgets.Fact{Name: f.Name, Value: f.Value, Bounds: f.Note, Meaning: report.Explain(f.Term)}
	}
	e.figures.Set(facts...)
	widgets.ShowIf(e.figures, len(facts) > 0)

	e.bars.Set(bars(x)...)
	widgets.ShowIf(e.bars, len(e.bars.Bars) > 0)

	e.ladder.Ladder = x.Ladder
	e.ladder.Refresh()
	widgets.ShowIf(e.ladder, len(x.Ladder.Rungs) > 0)

	gaps := make([]float64, len(x.Gaps))
	for i, gap := range x.Gaps {
		gaps[i] = 1000 * float64(gap)
	}
	e.gaps.Set(gaps)

	widgets.ShowIf(e.player.View, x.Script.Speed > 0)
	if e.player.Load(x.Script); picked && x.Eager {
		e.player.Stop()
		e.player.Play.OnTapped()
	}
}

func bars(x *lessons.Exhibit) []widgets.Bar {
	if x.Memory != nil {
		return widgets.MemoryBars(x.Memory)
	}
	if len(x.Phases) == 0 {
		return nil
	}
	// The timeline ends in writing, and may lack its start.
	colors := look.Phases[len(look.Phases)-len(x.Phases):]
	var bar widgets.Bar
	var total estimator.Seconds
	for i, phase := range x.Phases {
		total += phase.Time
		bar.Parts = append(bar.Parts, widgets.Part{
			Name: phase.Name, Figure: report.Time(phase.Time), Meaning: report.Explain(phase.Term), Amount: float64(phase.Time), Color: colors[i],
		})
	}
	if x.Longest > 1.001*total {
		bar.Room = float64(x.Longest)
	}
	return []widgets.Bar{bar}
}
