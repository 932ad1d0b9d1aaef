package widgets

import (
	"tokcast/app/internal/look"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// FitCell is a fit as every table shows it.
func FitCell(fit estimator.Fit) Cell {
	colors := map[estimator.Fit]look.Color{estimator.Offload: look.Caution, estimator.NoFit: look.Bad}
	return Cell{Text: report.Fit(fit), Color: colors[fit]}
}
