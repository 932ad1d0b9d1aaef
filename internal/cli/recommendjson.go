package cli

import (
	"tokcast/internal/report"
)

type recommendationJSON struct {
	Machine report.MachineJSON `json:"machine"`
	Picks   []pickJSON         `json:"picks"`
	Models  []rowJSON          `json:"models"`
	Message string             `json:"message,omitempty"`
	Offer   string             `json:"offer,omitempty"`
}

type pickJSON struct {
	Title  string `json:"title"`
	Model  string `json:"model"`
	Quant  string `json:"quant"`
	Reason string `json:"reason"`
}

func (p *program) printRecommendationJSON(r *recommendation) error {
	j := recommendationJSON{report.NewMachineJSON(new(r.e.Machine())), []pickJSON{}, []rowJSON{}, r.shortage(), r.offer}
	for _, pick := range r.picks {
		j.Picks = append(j.Picks, pickJSON{pick.Title, pick.Model.ID, pick.Quant.Name, pick.Reason})
	}
	for _, row := range r.rows {
		x, err := r.e.Estimate(row.Model, row.Quant)
		if err != nil {
			return failure{err}
		}
		model := newEstimateJSON(x, r.now)
		if len(r.picks) > 0 && r.picks[0].Summary == row {
			model.Reason = r.picks[0].Reason
		}
		j.Models = append(j.Models, r.newRowJSON(model, row.Model))
	}
	return printJSON(p, j)
}
