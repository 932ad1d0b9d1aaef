package compare

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/report"
)

// sides is the machines side by side: the verdict, the figures and the charts.
type sides struct {
	board *board
	// comparison and round are those in view.
	comparison           *compare.Comparison
	round                *compare.Round
	all, barCard         *fyne.Container
	title, conditions    *widgets.Paragraph
	verdict, differences *widgets.Paragraph
	notes, assumed       *widgets.Paragraph
	table, best          *widgets.Table
	bars                 []*widgets.RangeBars
	plots                *plots
	overview             *overview
	// cost is the last form that was opened.
	cost *costForm
}

// charted starts with the two measures that the verdict weighs.
var charted = []compare.Measure{compare.Decode, compare.TTFT, compare.Prefill, compare.Total}

func newSides(b *board) pane {
	const leastChart = 230
	s := &sides{
		board: b, plots: newPlots(), overview: newOverview(b),
		title: widgets.NewParagraph("", look.Lead), conditions: widgets.NewParagraph("", look.Caption), verdict: widgets.NewBullets(look.Body),
		differences: widgets.NewNotice(look.Small, look.CautionWash), notes: widgets.NewBullets(look.Small), assumed: widgets.NewBullets(look.Caption),
	}
	s.table = widgets.NewTable(figureColumns(), s.cells)
	s.table.OnActivated = func(row int) { s.cost = openCostForm(b, s.comparison.Machines[row], s.table.Body) }
	s.best = widgets.NewTable(bestColumns(), s.bestCells)
	s.best.OnActivated = func(row int) {
		if best := s.comparison.Machines[row].Best; best != nil {
			b.choose(best.Model)
			b.page.ScrollToTop()
		}
	}
	charts := widgets.Grid(leastChart, 2*look.Margin)
	for _, m := range charted {
		bars := widgets.NewRangeBars(m.Title, report.Explain(m.Term), m.Better())
		s.bars, charts.Objects = append(s.bars, bars), append(charts.Objects, bars)
	}
	s.barCard = widgets.Card(charts)
	s.all = widgets.Column(look.Gap, s.overview.view,
		widgets.Card(
			widgets.Row(look.Gap, widgets.Item{Object: s.title, Width: 520, Grows: true}, widgets.Item{Object: s.conditions, Width: 560}),
			s.verdict, s.differences, s.table.View,
			widgets.NewParagraph("Press a row to type your own price or power. A card's price includes the rest of a computer; the notes below say what each price is.", look.Caption)),
		s.barCard, s.plots.view,
		widgets.Card(widgets.Section("The best model that each can run", s.best.View)),
		widgets.Card(widgets.Section("Notes", s.notes, s.assumed)))
	return s
}

func (s *sides) view() fyne.CanvasObject { return s.all }

func (s *sides) stop() {}

func (s *sides) show(c *compare.Comparison, round *compare.Round) {
	s.comparison, s.round = c, round
	var conditions []string
	for _, setting := range compare.Conditions(c.Workload, c.Options) {
		conditions = append(conditions, setting.Value)
	}
	s.title.Set(round.Title())
	s.conditions.Set(strings.Join(conditions, " · "))
	s.verdict.Set(round.Verdict()...)
	s.differences.Set(round.Differences()...)
	s.notes.Set(round.Notes()...)
	s.assumed.Set(append(c.MachineNotes(), "Whiskers and shading: "+report.Explain("Range"), compare.EnergyMeaning)...)
	s.table.SetRows(len(c.Machines), -1)
	s.best.SetRows(len(c.Machines), -1)
	widgets.ShowIf(s.barCard, len(round.Running()) > 0)
	for i, m := range charted {
		s.bars[i].Set(rangeBars(round, m)...)
	}
	s.plots.show(round)
	s.overview.show(c)
}

func rangeBars(round *compare.Round, m compare.Measure) (bars []widgets.RangeBar) {
	for _, x := range round.Results {
		r := m.Of(x)
		bar := widgets.RangeBar{Name: x.On.Name, Figure: report.Fit(x.Fit), Hint: report.Placement(x.Estimate), Color: look.Machine(x.On.Color), Value: r.Value, Low: r.Low, High: r.High}
		if x.Runs() {
			bar.Figure, bar.Hint = m.Text(x), fmt.Sprintf("%s, likely %s. %s.", m.WithUnit(x), m.Bounds(x), report.Label(x.Estimate))
		}
		bars = append(bars, bar)
	}
	return bars
}

func figureColumns() []widgets.TableColumn {
	term := func(title string, width float32, spare int) widgets.TableColumn {
		return widgets.TableColumn{Title: title, Meaning: report.Explain(title), Width: width, Figures: true, Spare: spare}
	}
	cost := func(index int, meaning string, width float32, spare int) widgets.TableColumn {
		return widgets.TableColumn{Title: compare.CostTitles[index], Meaning: meaning, Width: width, Figures: true, Spare: spare}
	}
	return []widgets.TableColumn{
		{Title: "Machine", Width: 200},
		{Title: "Quant", Meaning: report.Explain("Quantization"), Width: 90, Spare: 4},
		{Title: "Fit", Meaning: report.Explain("Fit"), Width: 72},
		term("Largest context", 100, 3), term("Prefill", 66, 1), term("tok/s", 60, 0), term("TTFT", 66, 0), term("End to end", 82, 1),
		cost(0, "The price of a working computer, at launch unless you typed another.", 80, 0),
		cost(1, "What the machine is rated to draw at most.", 74, 2),
		cost(2, "The generation speed for each $1,000 of the price.", 112, 2),
		cost(3, compare.EnergyMeaning, 126, 5),
	}
}

func nameCell(m *compare.Machine) widgets.Cell {
	return widgets.Cell{Text: m.Name, Dot: look.Machine(m.Color)}
}

func (s *sides) cells(row int) []widgets.Cell {
	x := s.round.Results[row]
	cells := []widgets.Cell{nameCell(x.On), {Text: x.Quant.Name, Color: look.Muted}, widgets.FitCell(x.Fit), {Text: x.LargestContext()}}
	for _, m := range compare.Measures {
		cells = append(cells, widgets.Cell{Text: m.Text(x)})
	}
	for _, text := range x.CostCells() {
		cells = append(cells, widgets.Cell{Text: text})
	}
	return cells
}

func bestColumns() []widgets.TableColumn {
	return []widgets.TableColumn{
		{Title: "Machine", Width: 180},
		{Title: "Model", Meaning: "The best model that is fast enough for this work. Press a row to compare the machines on it.", Width: 260},
		{Title: "Fit", Meaning: report.Explain("Fit"), Width: 76, Spare: 1},
		{Title: "Quality", Meaning: report.Explain("Quality"), Width: 66, Figures: true},
		{Title: "tok/s", Meaning: report.Explain("tok/s"), Width: 60, Figures: true},
		{Title: "TTFT", Meaning: report.Explain("TTFT"), Width: 66, Figures: true, Spare: 2},
		{Title: "Feel", Meaning: report.Explain("Feel"), Width: 120},
	}
}

func (s *sides) bestCells(row int) []widgets.Cell {
	c := s.comparison
	m := c.Machines[row]
	if m.Best == nil {
		return []widgets.Cell{nameCell(m), {Text: m.BestModel(), Color: look.Bad}}
	}
	feel := widgets.Cell{Text: report.Feel(m.Best, c.Workload), Color: look.Caution}
	if m.Best.FastEnough() {
		feel.Color = look.Good
	}
	return []widgets.Cell{
		nameCell(m),
		{Text: report.Title(m.Best)},
		widgets.FitCell(m.Best.Fit),
		{Text: report.Quality(m.Best)},
		{Text: report.Speed(m.Best.Decode)},
		{Text: report.Time(m.Best.TTFT)},
		feel,
	}
}
