package compare

import (
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime/runtimes"
)

// JSON is a comparison as programs read it. Null stands for what is unknown.
type JSON struct {
	Machines []machineJSON `json:"machines"`
	Verdicts []verdictJSON `json:"verdicts"`
}

type machineJSON struct {
	Name       string             `json:"name"`
	Machine    report.MachineJSON `json:"machine"`
	Price      *float64           `json:"price_usd"`
	PriceBasis string             `json:"price_basis"`
	Power      *float64           `json:"power_w"`
	PowerBasis string             `json:"power_basis"`
	Best       *bestJSON          `json:"best"`
	Estimates  []estimateJSON     `json:"estimates"`
}

type bestJSON struct {
	Model      string `json:"model"`
	Quant      string `json:"quant"`
	FastEnough bool   `json:"fast_enough"`
	Summary    string `json:"summary"`
}

type estimateJSON struct {
	report.EstimateJSON
	SpeedPerPrice *float64 `json:"tps_per_1000_usd"`
	Energy        *float64 `json:"max_kwh_per_million_tokens"`
}

type verdictJSON struct {
	Model   string   `json:"model"`
	Verdict []string `json:"verdict"`
	// Each names one machine for a clear winner, and several for a tie.
	Fastest     []string `json:"fastest_decode"`
	Soonest     []string `json:"soonest_ttft"`
	Differences []string `json:"differences"`
	Notes       []string `json:"notes"`
}

// JSON prepares the comparison for encoding.
func (c *Comparison) JSON() (j JSON) {
	for i, m := range c.Machines {
		machine := machineJSON{
			Name: m.Name, Machine: report.NewMachineJSON(&m.Hardware),
			Price: Known(m.Cost.Price.Total()), PriceBasis: m.Cost.Price.Basis(), Power: Known(m.Cost.Power.Total()), PowerBasis: m.Cost.Power.Basis(),
		}
		if m.Best != nil {
			machine.Best = &bestJSON{m.Best.Model.ID, m.Best.Quant.Name, m.Best.FastEnough(), m.BestModel()}
		}
		for _, round := range c.Rounds {
			x := round.Results[i]
			machine.Estimates = append(machine.Estimates, estimateJSON{runtimes.EstimateJSON(x.Estimate), x.SpeedPerPrice(), x.Energy()})
		}
		j.Machines = append(j.Machines, machine)
	}
	for _, r := range c.Rounds {
		j.Verdicts = append(j.Verdicts, verdictJSON{
			r.Model.ID, r.Verdict(), names(r.Leaders(Decode)), names(r.Leaders(TTFT)), append([]string{}, r.Differences()...), append([]string{}, r.Notes()...),
		})
	}
	return j
}

func names(results []Result) []string {
	all := make([]string, len(results))
	for i, x := range results {
		all[i] = x.On.Name
	}
	return all
}
