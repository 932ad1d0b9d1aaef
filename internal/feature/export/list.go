package export

import (
	"errors"
	"slices"
	"strings"
	"time"

	"tokcast/estimator"
	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime/runtimes"
)

// List prepares rows of an estimator's ranking, in their order.
func List(e *estimator.Estimator, rows []*estimator.Summary, date time.Time) (*Document, error) {
	if len(rows) == 0 {
		return nil, errors.New("the list is empty, so there is nothing to export; loosen the filters")
	}
	machine := e.Machine()
	d := &Document{title: "Models on " + machine.Name, name: "models", date: date}
	t := table{columns: []column{{"Model", false}, {"Quant", false}, {"Quality", true}, {"Memory", true}, {"Fit", false}, {"Context", true}}}
	for _, m := range compare.Measures {
		t.columns = append(t.columns, column{m.Term, true})
	}
	var estimates []*estimator.Estimate
	var runtimes []string
	for _, row := range rows {
		x, err := e.Estimate(row.Model, row.Quant)
		if err != nil {
			return nil, err
		}
		r := newRecord(machine.Name, x)
		r.addSettings(x)
		estimates, d.records, t.rows = append(estimates, x), append(d.records, r), append(t.rows, listRow(x))
		if runtime := report.Runtime(x.Options); !slices.Contains(runtimes, runtime) {
			runtimes = append(runtimes, runtime)
		}
	}
	d.settings = append([]compare.Setting{
		{Name: "Machine", Value: report.Hardware(&machine)}, {Name: "Runtime", Value: strings.Join(runtimes, " or ")},
	}, compare.Conditions(e.Workload(), e.Options())...)
	notes := []string{"Quality runs from 0 to 100, and ~ marks an inferred one. Prefill is in tok/s.", "Brackets show the range that four measurements in five fall within."}
	if e.Options().Calibration != nil {
		notes = append(notes, report.Calibrated)
	}
	d.sections = []section{{table: t, notes: append(notes, e.Warnings()...)}}
	d.body = func(s stamp) ([]byte, error) { return listJSON(s, estimates) }
	return d, nil
}

func listRow(x *estimator.Estimate) []string {
	row := []string{x.Model.Name, x.Quant.Name, report.Quality(&x.Summary), report.Memory(x.GPU + x.Host), report.Fit(x.Fit), report.Context(x.Context)}
	for _, m := range compare.Measures {
		row = append(row, ranged(m, compare.Result{Estimate: x}))
	}
	return row
}

func listJSON(s stamp, estimates []*estimator.Estimate) ([]byte, error) {
	models := make([]report.EstimateJSON, len(estimates))
	for i, x := range estimates {
		models[i] = runtimes.EstimateJSON(x)
	}
	return indented(struct {
		stamp
		Machine report.MachineJSON    `json:"machine"`
		Models  []report.EstimateJSON `json:"models"`
	}{s, report.NewMachineJSON(&estimates[0].Machine), models})
}
