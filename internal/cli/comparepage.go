package cli

import (
	"fmt"
	"slices"

	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/report"
)

func printComparison(p page, c *compare.Comparison) {
	for _, s := range compare.Conditions(c.Workload, c.Options) {
		p.hanging(fmt.Sprintf("%-10s", s.Name), s.Value)
	}
	for _, round := range c.Rounds {
		printRound(p, round)
	}
	p.heading("The best model that each can run, for " + report.Purpose(c.Workload))
	best := newTable("  ", words(""), words(""))
	for _, m := range c.Machines {
		best.add(m.Name, m.BestModel())
	}
	p.table(best)
	p.bullets("The machines", c.MachineNotes())
	p.heading("Under each figure is the range that four measurements in five fall within. Prefill is in tok/s. " + compare.EnergyMeaning)
}

func printRound(p page, round *compare.Round) {
	p.heading(round.Title())
	for _, sentence := range slices.Concat(round.Verdict(), round.Differences()) {
		p.hanging("  ", sentence)
	}
	speedColumns, costColumns := []column{words("Machine"), words("Fit"), figures("Largest")}, []column{words("Machine")}
	for _, m := range compare.Measures {
		speedColumns = append(speedColumns, figures(m.Term))
	}
	for _, title := range compare.CostTitles {
		costColumns = append(costColumns, figures(title))
	}
	speeds, costs := newTable("  ", speedColumns...), newTable("  ", costColumns...)
	for _, x := range round.Results {
		values, bounds := []string{x.On.Name, report.Fit(x.Fit), x.LargestContext()}, []string{"  " + report.Runtime(x.Options), "", ""}
		for _, m := range compare.Measures {
			values, bounds = append(values, m.Text(x)), append(bounds, m.Bounds(x))
		}
		speeds.add(values...)
		if x.Runs() {
			speeds.add(bounds...)
		}
		costs.add(append([]string{x.On.Name}, x.CostCells()...)...)
	}
	for _, t := range []*table{speeds, costs} {
		p.blank()
		p.table(t)
	}
	if len(round.Notes()) > 0 {
		p.blank()
	}
	for _, note := range round.Notes() {
		p.hanging("  - ", note)
	}
}
