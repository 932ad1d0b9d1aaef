package estimator

import (
	"math"

	"tokcast/catalog"
)

// What a choice weighs beside quality, in rating points. They are judgements.
const (
	// goalPoints is what it costs to be only just fast enough. Nothing is lost at ampleDoublings
	// of the goal's speed, and no doubling of the time costs more than steepestPoints.
	goalPoints, ampleDoublings, steepestPoints = 5, 1.5, 15
	// offloadPoints is for the bother of filling two memories.
	offloadPoints = 2
	// crampedPoints is for leaving no RAM to spare; leaving roomyShare costs nothing.
	crampedPoints, roomyShare = 6, 0.25
	// surePoints is for each of a staple, a tag, a known name and (thrice) a known size, and installedPoints for needing no download.
	surePoints, installedPoints = 0.5, 1.5
	// downloadPoints is for each doubling of the bits, and of a download beyond largeDownload.
	downloadPoints, largeDownload = 1, 16e9
	// coarsePoints is for each bit under usualBits, where a file's faults vary more than its rating shows.
	coarsePoints, usualBits = 3, 4.2
	// specialtyPoints keeps a model made for one task from topping the others, and one that calls no tools from leading agents.
	specialtyPoints = 8
	// thinPoints is for a rating that rests on thinBenchmarks or fewer.
	thinPoints, thinBenchmarks = 3, 2
	// programPoints is for needing a second program.
	programPoints = 1
)

// Merit is the one score by which files, thinking and models are chosen, in rating points.
func (s *Summary) Merit() float64 { return s.Quality + s.bonus - s.slow }

// slowPoints is for the worse of two shortfalls. Where a long wait would hide that it writes
// too slowly as well, a file also loses for the bits that slow it.
func slowPoints(waiting, writing, bits float64) float64 {
	points := slowness(max(waiting, writing))
	if lesser := min(waiting, writing); lesser > 1 && bits > usualBits {
		points += min(math.Log2(lesser), 1) * steepestPoints / 2 * math.Log2(bits/usualBits)
	}
	return points
}

// slowness is the points that a shortfall costs: a parabola in its logarithm, which goes on as
// a line. It has no step at the goal.
func slowness(shortfall float64) float64 {
	const curve = float64(goalPoints) / (ampleDoublings * ampleDoublings)
	doublings := max(math.Log2(shortfall)+ampleDoublings, 0)
	curved := min(doublings, steepestPoints/(2*curve))
	return curve*curved*curved + steepestPoints*(doublings-curved)
}

// fileBonus favours small files that are not coarse, those on the machine, and those that are surest to be fetched.
func fileBonus(f *file) float64 {
	bonus := -downloadPoints*math.Log2(max(f.bits, 1)/4) - min(coarsePoints*max(usualBits-f.bits, 0), f.loss)
	switch d := f.download; {
	case d.OnDisk():
		return bonus + installedPoints
	case d != nil && d.Tag != "":
		bonus += surePoints
	case d != nil && d.File == "" && f.quant.Format == catalog.GGUF:
		bonus -= surePoints
	}
	if d := f.download; d != nil && d.Size == 0 {
		bonus -= 3 * surePoints
	}
	if !f.quant.Staple() {
		bonus -= surePoints
	}
	return bonus - downloadPoints*math.Log2(max(float64(f.size)/largeDownload, 1))
}

// modelBonus is the points that every file of the model loses.
func (j *job) modelBonus() (bonus float64) {
	if len(j.model.Quality.Benchmarks) <= thinBenchmarks {
		bonus -= thinPoints
	}
	if j.offTask() || (j.workload.Coding && !j.model.CallsTools()) {
		bonus -= specialtyPoints
	}
	return bonus
}

// offTask reports whether the model was made for another kind of work.
func (j *job) offTask() bool {
	return j.model.Specialty != "" && (j.model.Specialty != "code" || !j.workload.Coding)
}

// placementBonus is the points that a file loses by where it runs.
func (j *job) placementBonus(s *Summary) (bonus float64) {
	if s.Fit == NoFit {
		return 0
	}
	if s.Fit == Offload && !s.unified {
		bonus -= offloadPoints
	}
	// The part of the RAM that is left for other programs to grow into.
	if spare := float64(s.spare) / float64(j.hostBudget); spare < roomyShare {
		bonus -= crampedPoints * (1 - spare/roomyShare)
	}
	if s.Runtime.ID != j.options.Runtime {
		bonus -= programPoints
	}
	return bonus
}
