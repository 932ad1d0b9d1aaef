package cli

import (
	"fmt"

	"tokcast/internal/forecast/report"
)

// printCalibration says how many of the listed speeds this computer's runs bear on.
func (r *recommendation) printCalibration(p page) {
	if r.e.Options().Calibration == nil {
		return
	}
	calibrated := 0
	for _, row := range r.rows {
		if x, err := r.e.Estimate(row.Model, row.Quant); err == nil && x.Timing != nil && x.Timing.Calibrated {
			calibrated++
		}
	}
	switch calibrated {
	case 0:
	case len(r.rows):
		p.hanging("Runs      ", report.Calibrated)
	default:
		p.hanging("Runs      ", fmt.Sprintf("The speeds of %d of the %d listed are calibrated on this computer's own runs.", calibrated, len(r.rows)))
	}
}
