package lessons

import (
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// Exhibit is what a lesson gives to move or play. Any part but the controls may be empty.
type Exhibit struct {
	Controls []Control
	Figures  []Figure
	// Memory is an estimate whose memory is drawn.
	Memory *estimator.Estimate
	Ladder Ladder
	// Phases is a timeline, on a scale of Longest.
	Phases  []report.Phase
	Longest estimator.Seconds
	// Gaps are the waits between an answer's tokens.
	Gaps []estimator.Seconds
	// Script is for a player, which starts by itself on a choice if it is Eager.
	Script report.Script
	Eager  bool
	// Label says what the figures are for.
	Label string
}

// Control offers a few choices.
type Control struct {
	Name    string
	Choices []string
	Chosen  int
	// Slider says that the choices run from less to more.
	Slider bool
}

// Figure is a number in large type. Term names its entry in the glossary.
type Figure struct{ Name, Term, Value, Note string }

// Ladder compares a few cases, each a row of bars.
type Ladder struct {
	Columns []Column
	Rungs   []Rung
}

// Column heads a ladder's bars. Term names its entry in the glossary.
type Column struct{ Name, Term string }

// Rung is a case. The Marked one is that of the exhibit's figures.
type Rung struct {
	Name   string
	Marked bool
	Cells  []Cell
}

// Cell is a bar with its figure.
type Cell struct {
	Text   string
	Amount float64
}

func (s *sheet) rung(name string, marked bool, cells ...Cell) {
	s.Ladder.Rungs = append(s.Ladder.Rungs, Rung{name, marked, cells})
}

// starred marks the name of a case that is partly in RAM, which the text then explains.
func (s *sheet) starred(name string, x *estimator.Estimate) string {
	if x.Fit != estimator.Offload {
		return name
	}
	s.flag("Starred", true)
	return name + " *"
}

func sizeCell(x *estimator.Estimate) Cell { return Cell{report.Download(x.File), float64(x.File)} }

func speedCell(x *estimator.Estimate) Cell {
	if x.Timing == nil {
		return Cell{Text: report.Fit(x.Fit)}
	}
	return Cell{report.Speed(x.Decode), float64(x.Decode)}
}

func speedFigure(x *estimator.Estimate) Figure {
	pace := ""
	if x.Timing != nil {
		pace = report.Pace(x.Decode)
	}
	return Figure{"tok/s", "tok/s", report.Speed(x.Decode), pace}
}

func qualityFigure(x *estimator.Estimate) Figure {
	return Figure{"Quality", "Quality", report.Quality(&x.Summary), "of 100"}
}

func fitFigure(x *estimator.Estimate) Figure {
	return Figure{"Fit", "Fit", report.Fit(x.Fit), report.Memory(x.GPU+x.Host) + " in all"}
}

func timeFigure(term string, time estimator.Seconds, note string) Figure {
	return Figure{term, term, report.Time(time), note}
}
