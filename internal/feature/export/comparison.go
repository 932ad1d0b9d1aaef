package export

import (
	"slices"
	"time"

	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/report"
)

const rangeNote = "Brackets and whiskers show the range that four measurements in five fall within."

// Comparison prepares machines side by side.
func Comparison(c *compare.Comparison, date time.Time) *Document {
	d := &Document{title: "Machines side by side", name: "comparison", date: date, settings: compare.Conditions(c.Workload, c.Options)}
	for _, round := range c.Rounds {
		d.sections = append(d.sections,
			section{heading: round.Title(), lead: slices.Concat(round.Verdict(), round.Differences()), table: speeds(round), charts: charts(round)},
			section{table: costs(round), notes: round.Notes()})
		for _, x := range round.Results {
			d.records = append(d.records, comparisonRecord(x))
		}
	}
	best := table{columns: []column{{"Machine", false}, {"Its best model for " + report.Purpose(c.Workload), false}}}
	for _, m := range c.Machines {
		best.rows = append(best.rows, []string{m.Name, m.BestModel()})
	}
	d.sections = append(d.sections, section{heading: "The machines", table: best, notes: append(c.MachineNotes(), rangeNote, compare.EnergyMeaning)})
	d.body = func(s stamp) ([]byte, error) {
		return indented(struct {
			stamp
			compare.JSON
		}{s, c.JSON()})
	}
	return d
}

func speeds(round *compare.Round) table {
	t := table{columns: []column{{"Machine", false}, {"Quant", false}, {"Runtime", false}, {"Fit", false}, {"Largest context", true}}}
	for _, m := range compare.Measures {
		t.columns = append(t.columns, column{m.Term, true})
	}
	for _, x := range round.Results {
		row := []string{x.On.Name, x.Quant.Name, report.Runtime(x.Options), report.Fit(x.Fit), x.LargestContext()}
		for _, m := range compare.Measures {
			row = append(row, ranged(m, x))
		}
		t.rows = append(t.rows, row)
	}
	return t
}

func ranged(m compare.Measure, x compare.Result) string {
	if !x.Runs() {
		return report.Unknown
	}
	return m.Text(x) + " (" + m.Bounds(x) + ")"
}

func costs(round *compare.Round) table {
	t := table{columns: []column{{"Machine", false}}}
	for _, title := range compare.CostTitles {
		t.columns = append(t.columns, column{title, true})
	}
	for _, x := range round.Results {
		t.rows = append(t.rows, append([]string{x.On.Name}, x.CostCells()...))
	}
	return t
}

func charts(round *compare.Round) (all []chart) {
	if len(round.Running()) == 0 {
		return nil
	}
	for _, m := range []compare.Measure{compare.Decode, compare.TTFT} {
		c := chart{title: m.Title + ": " + m.Better()}
		for _, x := range round.Results {
			b := bar{x.On.Name, m.Text(x), report.MachineColors[x.On.Color][0], m.Of(x)}
			if !x.Runs() {
				b.text = report.Fit(x.Fit)
			}
			c.bars = append(c.bars, b)
		}
		all = append(all, c)
	}
	return all
}

func comparisonRecord(x compare.Result) record {
	r, cost := newRecord(x.On.Name, x.Estimate), x.On.Cost
	r.exact("price_usd", compare.Known(cost.Price.Total()))
	r.exact("power_w", compare.Known(cost.Power.Total()))
	r.figure("tps_per_1000_usd", x.SpeedPerPrice())
	r.figure("max_kwh_per_million_tokens", x.Energy())
	r.text("price_basis", cost.Price.Basis())
	r.text("power_basis", cost.Power.Basis())
	r.text("best_model", x.On.BestModel())
	r.addSettings(x.Estimate)
	return r
}
