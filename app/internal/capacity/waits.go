package capacity

import (
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/feature/capacity"
	"tokcast/internal/forecast/report"
)

// waits is the table of waiting times, in which every name explains itself.
type waits struct {
	widgets.Explained
	rows []capacity.Wait
}

func newWaits() *waits {
	w := &waits{}
	w.Extend(w)
	return w
}

func (w *waits) set(rows []capacity.Wait) {
	w.rows = rows
	w.Refresh()
}

// Draw implements widgets.Drawing.
func (w *waits) Draw(p *widgets.Pen, width float32) float32 {
	const row, column = 22, 76
	right := func(i int) float32 { return width - float32(2-i)*column }
	for i, title := range [][2]string{{"Mean", "Mean"}, {"P50", "Percentile"}, {"P99", "Percentile"}} {
		p.Term(title[0], report.Explain(title[1]), look.Caption.Right(), right(i), 0)
	}
	y := float32(row)
	for _, wait := range w.rows {
		p.Term(wait.Term, report.Explain(wait.Term), look.Small, 0, y)
		for i, figure := range []string{wait.Mean, wait.P50, wait.P99} {
			p.Text(figure, look.Body.Right(), right(i), y)
		}
		y += row
	}
	return y - look.Tight
}
