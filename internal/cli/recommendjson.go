package cli

import (
	"github.com/sourcegraph/conc/iter"

	"tokcast/estimator"
	"tokcast/internal/forecast/report"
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
	j := recommendationJSON{report.NewMachineJSON(new(r.e.Machine())), []pickJSON{}, nil, r.shortage(), r.offer}
	for _, pick := range r.picks {
		j.Picks = append(j.Picks, pickJSON{pick.Title, pick.Model.ID, pick.Quant.Name, pick.Reason})
	}
	var err error
	j.Models, err = iter.MapErr(r.rows, func(row **estimator.Summary) (rowJSON, error) { return r.rowJSON(*row) })
	if err != nil {
		return failure{err}
	}
	return printJSON(p, j)
}

// rowJSON is an estimate with the files of its model that are installed.
type rowJSON struct {
	estimateJSON
	Installed []itemJSON `json:"installed"`
	// FoldsUnder is the id of the newer version that stands for this one in the table.
	FoldsUnder *string `json:"folds_under"`
}

func (r *recommendation) rowJSON(row *estimator.Summary) (rowJSON, error) {
	x, err := r.e.Estimate(row.Model, row.Quant)
	if err != nil {
		return rowJSON{}, err
	}
	j := rowJSON{newEstimateJSON(x, r.now), []itemJSON{}, nil}
	if newest := r.folds[row.Model]; newest != nil {
		j.FoldsUnder = &newest.ID
	}
	if len(r.picks) > 0 && r.picks[0].Summary == row {
		j.Reason = r.picks[0].Reason
	}
	for _, it := range r.inventory.Of(row.Model) {
		j.Installed = append(j.Installed, newItemJSON(it))
	}
	return j, nil
}
