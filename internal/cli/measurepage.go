package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tokcast/estimator"
	"tokcast/internal/feature/measure"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

func (p *program) printRun(e measure.Entry) error {
	if p.json {
		return printJSON(p, e.JSON())
	}
	out := page{p.out}
	out.text(fmt.Sprintf("Run %d: %s", e.ID, e.Label()))
	out.text(e.Method())
	out.blank()
	columns := []column{words(""), figures("Measured"), figures("Forecast"), figures("Off by"), figures("80% range"), figures("Calibrated"), figures("Off by")}
	if e.Calibrated == nil {
		columns = columns[:5]
	}
	t := newTable(indent, columns...)
	for _, r := range e.Rows() {
		t.add([]string{r.Name, r.Measured, r.Forecast, r.Miss, r.Bounds, r.Calibrated, r.CalibratedMiss}[:len(columns)]...)
	}
	out.table(t)
	if e.Calibrated != nil {
		out.hanging(indent, "Forecast is without calibration; Calibrated is what this computer's other runs predict.")
	}
	if gaps := e.Timing.Gaps; len(gaps) > 0 {
		out.heading("Gaps between tokens, from the first to the last")
		fmt.Fprint(p.out, gapPlot(gaps))
		out.hanging(indent, measure.Stutter(gaps))
	}
	out.bullets("Notes", e.Notes())
	out.heading(e.Standing() + " " + nextStep(&e))
	return nil
}

func nextStep(e *measure.Entry) string {
	switch {
	case e.Model.Cloud:
		return ""
	case e.Unclaimed() && e.Setup.Unusual == "" && e.Subject == nil:
		return fmt.Sprintf("If it is this computer's: tokcast-cli measure claim %d. To name its model: tokcast-cli measure name %[1]d MODEL", e.ID)
	case e.Unclaimed() && e.Setup.Unusual == "":
		return fmt.Sprintf("If it is this computer's: tokcast-cli measure claim %d. If not, import it with --machine or --gpu for a forecast beside it.", e.ID)
	case e.Subject == nil:
		return fmt.Sprintf("To name its model: tokcast-cli measure name %d MODEL", e.ID)
	case e.Machine == nil:
		return "For a forecast beside such a run, give its hardware with --machine or --gpu."
	case e.Excluded == "":
		return fmt.Sprintf("To undo that: tokcast-cli measure forget %d", e.ID)
	}
	return ""
}

// gapPlot draws each column as high as its longest gap, so that no pause is averaged away.
func gapPlot(gaps runtime.Gaps) string {
	const mostColumns, height, steps = 80, 4, 8
	columns := make([]estimator.Seconds, min(len(gaps), mostColumns))
	for i, gap := range gaps {
		at := i * len(columns) / len(gaps)
		columns[at] = max(columns[at], gap)
	}
	top, blocks := max(slices.Max(columns), 2*gaps.Percentile(50), 1e-6), []rune(" ▁▂▃▄▅▆▇█")
	var plot strings.Builder
	for row := height - 1; row >= 0; row-- {
		line := []rune(fmt.Sprintf("%9s │", map[int]string{height - 1: report.TPOT(top), 0: "0"}[row]))
		for _, gap := range columns {
			filled := max(int(math.Round(float64(gap/top)*height*steps)), 1)
			line = append(line, blocks[min(max(filled-row*steps, 0), steps)])
		}
		plot.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	return plot.String()
}

func (p *program) printRuns(entries []measure.Entry, none string) error {
	if p.json {
		all := []measure.EntryJSON{}
		for _, e := range entries {
			all = append(all, e.JSON())
		}
		return printJSON(p, map[string][]measure.EntryJSON{"runs": all})
	}
	out := page{p.out}
	if len(entries) == 0 {
		out.text(none)
	}
	for i, e := range entries {
		if i > 0 {
			out.blank()
		}
		lead := fmt.Sprintf("%-5s", strconv.Itoa(e.ID))
		out.hanging(lead, e.Label()+", "+e.When.Format("2006-01-02"))
		lead = strings.Repeat(" ", len(lead))
		out.hanging(lead, speedsInWords(&e)+e.Method())
		if e.Subject != nil && e.Subject.Assumed != "" {
			out.hanging(lead, e.Subject.Assumed)
		}
		out.hanging(lead, e.Standing()+" "+nextStep(&e))
	}
	return nil
}

func speedsInWords(e *measure.Entry) (text string) {
	for _, r := range e.Rows() {
		switch {
		case !strings.HasSuffix(r.Measured, "tok/s"):
		case r.Forecast == report.Unknown:
			text += fmt.Sprintf("%s %s. ", r.Name, r.Measured)
		default:
			text += fmt.Sprintf("%s %s, forecast %s (%s). ", r.Name, r.Measured, r.Forecast, r.Miss)
		}
	}
	return text
}
