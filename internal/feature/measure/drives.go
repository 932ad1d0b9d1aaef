package measure

import (
	"os"
	"slices"
	"time"

	"tokcast/estimator"
	"tokcast/internal/runtime"
)

// Build tells one version of a program from another, without running it.
type Build struct {
	Path     string    `json:"path"`
	Size     int64     `json:"size"`
	Modified time.Time `json:"modified"`
}

// BuildOf is nil where there is no such program.
func BuildOf(program string) *Build {
	info, err := os.Stat(program)
	if err != nil {
		return nil
	}
	return &Build{program, info.Size(), info.ModTime()}
}

func (b *Build) replaced() bool {
	if b == nil {
		return false
	}
	now := BuildOf(b.Path)
	return now == nil || now.Size != b.Size || !now.Modified.Equal(b.Modified)
}

// Planned describes a run that follows a forecast's plan, and has yet to get its Timing.
func Planned(x *estimator.Estimate, version string, loaded runtime.Setup) Run {
	r := Run{Result: runtime.Result{Program: runtime.Program{Runtime: x.Runtime.ID}, Version: version}, Machine: &x.Machine}
	r.follow(x, loaded)
	return r
}

// Estimate forecasts a run that has a subject and a machine. The calibration may be nil.
func (r *Run) Estimate(calibration *estimator.Calibration) (*estimator.Estimate, error) {
	return r.forecast(*r.Machine, calibration)
}

// Measurement sets the run beside its forecast.
func (r *Run) Measurement(x *estimator.Estimate) estimator.Measurement {
	return estimator.Measurement{Forecast: x, Prefill: r.Timing.Prefill, Decode: r.Timing.Decode, Evidence: r.Evidence, Margins: r.Margins}
}

// KeepDrive stores the runs of a test drive, in place of the earlier ones of the same thing.
func (b *Book) KeepDrive(runs []Run) error {
	first := &runs[0]
	return b.update(func(c *contents) (err error) {
		c.Runs = slices.DeleteFunc(c.Runs, func(r Run) bool {
			sameFile := r.Subject != nil && r.Subject.Model.ID == first.Subject.Model.ID && r.Subject.Quant == first.Subject.Quant
			return r.Evidence == first.Evidence && r.Program == first.Program && r.ranOn(first.Machine) && (sameFile || r.Evidence == estimator.Slice)
		})
		for i := 0; i < len(runs) && err == nil; i++ {
			_, err = c.add(runs[i])
		}
		return err
	})
}

// ForgetDrives deletes what test drives stored, and counts its runs.
func (b *Book) ForgetDrives() (forgotten int, err error) {
	err = b.update(func(c *contents) error {
		before := len(c.Runs)
		c.Runs = slices.DeleteFunc(c.Runs, func(r Run) bool { return r.Evidence != estimator.RealRun })
		forgotten = before - len(c.Runs)
		return nil
	})
	return forgotten, err
}
