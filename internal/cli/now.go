package cli

import (
	"fmt"
	"slices"

	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
	"tokcast/internal/runtime/runtimes"
)

// moment gives the second answer. It is empty for any machine but this computer.
type moment struct{ here *machines.Moment }

func (p *program) moment(s settings.Settings, e *estimator.Estimator) moment {
	if !s.OnThisComputer() {
		return moment{}
	}
	return moment{machines.Now(e, p.state())}
}

func (m moment) answer(x *estimator.Estimate) report.Now {
	if m.here == nil {
		return report.Now{Usual: x, Estimate: x}
	}
	return m.here.Answer(x)
}

// notes tells how the picks would fare now, and counts the other rows that differ.
func (m moment) notes(e *estimator.Estimator, picks []report.Pick, rows []*estimator.Summary) (notes []string) {
	if m.here == nil {
		return nil
	}
	var picked []*estimator.Summary
	for _, pick := range picks {
		if slices.Contains(picked, pick.Summary) {
			continue
		}
		picked = append(picked, pick.Summary)
		x, err := e.Estimate(pick.Model, pick.Quant)
		if err != nil {
			continue
		}
		now := m.here.Answer(x)
		if now.Differs() {
			notes = append(notes, fmt.Sprintf("%s %s: %s.", report.Title(pick.Summary), now.Outcome(), now.Lacks()))
		}
		if full := now.FullDisk(); full != "" {
			notes = append(notes, report.Title(pick.Summary)+": "+full)
		}
	}
	short := 0
	for _, row := range rows {
		if x, err := e.Estimate(row.Model, row.Quant); err == nil && m.here.Short(x) {
			short++
		}
	}
	if short > 0 {
		notes = append(notes, fmt.Sprintf("The free memory falls short for %d of the %d listed. %s", short, len(rows), report.FreeMemory))
	}
	return notes
}

type estimateJSON struct {
	report.EstimateJSON
	RightNow *report.NowJSON `json:"right_now"`
}

func newEstimateJSON(x *estimator.Estimate, m moment) estimateJSON {
	return m.estimateJSON(x, runtimes.Command(x))
}

func (m moment) estimateJSON(x *estimator.Estimate, command report.Command) estimateJSON {
	j := estimateJSON{EstimateJSON: report.NewEstimateJSON(x, command)}
	if m.here != nil {
		j.RightNow = report.NewNowJSON(m.here.Answer(x))
	}
	return j
}
