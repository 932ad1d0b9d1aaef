package measure

import (
	"cmp"
	"math/bits"
	"reflect"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/runtime"
)

// Only the latest runs count, which bounds the work at every start and follows
// updates of the runtime. Repeats of one run share its quirks, so few of them do.
const mostCounted, mostAlike = 16, 2

// lessons is what some runs say of a machine.
type lessons struct {
	from    *contents
	machine catalog.Machine
	// ids goes with measurements.
	ids          []int
	measurements []estimator.Measurement
	calibration  *estimator.Calibration
}

// likeness is equal for repeats of one run.
type likeness struct {
	model, quant           string
	program                runtime.Program
	fit                    estimator.Fit
	cached, prompt, answer int
}

// learn works afresh only once the runs or this computer's figures have changed.
func (b *Book) learn(c *contents) *lessons {
	machine := b.home.This()
	b.lock.Lock()
	defer b.lock.Unlock()
	if l := b.lessons; l != nil && l.from == c && reflect.DeepEqual(l.machine, machine) {
		return l
	}
	l, alike := &lessons{from: c, machine: machine}, map[likeness]int{}
	versions, counted := map[runtime.Program]string{}, 0
	for i := len(c.Runs) - 1; i >= 0; i-- {
		r := &c.Runs[i]
		if r.excluded(&machine) != "" || (counted >= mostCounted && r.Evidence != estimator.Slice) {
			continue
		}
		versions[r.Program] = cmp.Or(versions[r.Program], r.Version)
		if r.Evidence != estimator.RealRun && r.Version != versions[r.Program] {
			continue
		}
		x, err := r.forecast(machine, nil)
		if err != nil || x.Fit == estimator.NoFit {
			continue
		}
		t := &r.Timing
		like := likeness{x.Model.ID, x.Quant.Name, r.Program, x.Fit, scale(t.Cached), scale(t.Prompt), scale(t.Answer)}
		if alike[like]++; alike[like] <= mostAlike {
			l.ids, l.measurements = append(l.ids, r.ID), append(l.measurements, r.Measurement(x))
			if r.Evidence != estimator.Slice {
				counted++
			}
		}
	}
	l.calibration = estimator.Calibrate(l.measurements)
	b.lessons = l
	return l
}

// scale is the same for lengths that are near the same power of two.
func scale(tokens int) int { return bits.Len(uint(tokens * 3 / 2)) }

// without is the calibration that the other runs give.
func (l *lessons) without(id int) *estimator.Calibration {
	i := slices.Index(l.ids, id)
	if i < 0 {
		return l.calibration
	}
	return estimator.Calibrate(slices.Concat(l.measurements[:i], l.measurements[i+1:]))
}

// excluded says why a run tells nothing of this computer, or is empty.
func (r *Run) excluded(this *catalog.Machine) string {
	switch {
	case r.Model.Cloud:
		return "the model runs in the cloud"
	case r.Elsewhere != "":
		return r.Elsewhere
	case !r.ranOn(this):
		return "it was on other hardware than this computer has now"
	case r.Build.replaced():
		return "the runtime has been updated or removed since"
	case r.OnBattery:
		return "the computer was on battery"
	case r.Setup.Speculative:
		return "it used speculative decoding"
	case r.Setup.Unusual != "":
		return "no forecast covers its setting " + r.Setup.Unusual
	case r.Subject == nil:
		return "its model is not known"
	case r.Timing.Prompt == 0 && !r.Program.Bench:
		return "the server did not count its tokens"
	}
	return ""
}

// ranOn goes by the parts' names, since their figures can be corrected.
func (r *Run) ranOn(this *catalog.Machine) bool {
	return r.Elsewhere == "" && r.Machine != nil && r.Machine.CPU.Name == this.CPU.Name &&
		slices.EqualFunc(r.Machine.Accelerators(), this.Accelerators(), func(a, b catalog.GPU) bool { return a.Name == b.Name })
}
