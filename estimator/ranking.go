package estimator

import (
	"cmp"
	"math"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"tokcast/catalog"
)

// Entry is a model in a ranking.
type Entry struct {
	// Best is the recommended one of All, or the smallest where none fits.
	Best *Summary
	// All has each quantization that a runtime of the machine's can fetch or, failing any, the staples.
	All []Summary
}

// Ranking orders models for a workload.
type Ranking struct {
	// Entries has each model once: the best pick, then the others by quality and
	// speed; then those too short, those with no file to fetch, and those that do not fit.
	Entries []Entry
	// Best is the best model that is fast enough or, if none worth using is, the nearest.
	// Fastest is the fastest whose quality is near to it, and Smartest the best
	// rated that runs bearably. All are nil where nothing runs.
	Best, Fastest, Smartest *Summary
}

// Rank forecasts the published files of the models, on all cores.
func (e *Estimator) Rank(models []*catalog.Model) Ranking { return e.rank(models, false) }

// RankEvery is Rank with the quantizations that are not published too. It chooses as Rank does.
func (e *Estimator) RankEvery(models []*catalog.Model) Ranking { return e.rank(models, true) }

func (e *Estimator) rank(models []*catalog.Model, every bool) Ranking {
	entries := iter.Map(models, func(model **catalog.Model) Entry { return e.newJob(*model).entry(every) })
	r := Ranking{Entries: slices.DeleteFunc(entries, func(entry Entry) bool { return entry.Best == nil })}
	slices.SortStableFunc(r.Entries, func(a, b Entry) int { return compare(a.Best, b.Best, tooSlow) })
	r.pick(e)
	return r
}

// entry summarizes the job's quantizations.
func (j *job) entry(every bool) Entry {
	var files []*file
	candidates := 0
	for i, e := range j.engines {
		offered := j.offered(e)
		files = append(files, offered...)
		if i == 0 {
			if len(offered) == 0 {
				offered = j.unpublished(e, nil, false)
				files = append(files, offered...)
			}
			candidates = len(files)
		}
		if every {
			files = append(files, j.unpublished(e, offered, true)...)
		}
	}
	var p plan
	entry := Entry{All: make([]Summary, len(files))}
	for i, f := range files {
		s := &entry.All[i]
		j.summarize(f, &p, s)
		s.bonus += j.placementBonus(s)
		if i < candidates && (entry.Best == nil || compare(s, entry.Best, fastEnough) < 0) {
			entry.Best = s
		}
	}
	return entry
}

func (j *job) defaultQuant() *catalog.Quant {
	entry := j.entry(j.options.FileSize > 0)
	if size := j.options.FileSize; size > 0 {
		distance := func(s Summary) float64 {
			if s.Quant.Format != entry.Best.Quant.Format {
				return math.Inf(1)
			}
			return j.sizeGap(&s, size)
		}
		return slices.MinFunc(entry.All, func(a, b Summary) int { return cmp.Compare(distance(a), distance(b)) }).Quant
	}
	return entry.Best.Quant
}

// sizeGap is how far a size is from any publisher's file of a quantization, as a share. Published
// sizes are rounded, so the kind that most people download wins a near tie.
func (j *job) sizeGap(s *Summary, size catalog.Bytes) float64 {
	const nearTie = 0.01
	gap := math.Abs(float64(s.File - size))
	for _, d := range j.model.Downloads {
		if d.Quant == s.Quant.Name && d.Tag == "" {
			gap = min(gap, math.Abs(float64(d.Size-size)))
		}
	}
	if s.Quant.Kind != s.Quant.Format.Usual().Name {
		return gap/float64(size) + nearTie
	}
	return gap / float64(size)
}

// What a choice weighs beside quality, in rating points. They are judgements.
const (
	// headroomPoints is the most that speed beyond the goal is worth.
	headroomPoints = 7
	// slownessPoints is lost for each doubling of the time beyond the goal, and
	// half of it for missing the goal at all.
	slownessPoints = 15
	// offloadPoints is for the bother of filling both memories.
	offloadPoints = 2
	// crampedPoints is for leaving no RAM to spare; leaving roomyShare costs nothing.
	crampedPoints, roomyShare = 8, 0.25
	// surePoints is for each of a staple, a tag, a known name and (thrice) a known size, and installedPoints for needing no download.
	surePoints, installedPoints = 0.5, 1.5
	// downloadPoints is for each doubling of the bits.
	downloadPoints = 1
	// specialtyPoints keeps a model made for one task from topping the others.
	specialtyPoints = 8
)

// fileBonus favours small files, those on the machine, and those that are surest to be fetched.
func fileBonus(f *file) float64 {
	bonus := -downloadPoints * math.Log2(max(f.bits, 1)/4)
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
	return bonus
}

// Obtainable reports whether the file can be fetched, or is there, and runs in a released runtime.
func (s *Summary) Obtainable() bool { return s.Download != nil && !s.Model.Traits.NeedsFork }

// placementBonus is the rating points that a file gains or loses by how it runs here.
func (j *job) placementBonus(s *Summary) (bonus float64) {
	if s.Fit == NoFit {
		return 0
	}
	bonus = headroomPoints / 2.0 * (max(1-float64(j.workload.Goal.Speed/s.Decode), 0) + max(1-s.Shortfall, 0))
	if s.Shortfall > 1 {
		bonus -= slownessPoints * (0.5 + math.Log2(s.Shortfall))
	}
	if s.Fit == Offload {
		bonus -= offloadPoints
	}
	// The part of the RAM that is left for other programs to grow into.
	if spare := float64(s.spare) / float64(j.hostBudget); spare < roomyShare {
		bonus -= crampedPoints * (1 - spare/roomyShare)
	}
	if s.offTask {
		bonus -= specialtyPoints
	}
	return bonus
}

// tier sorts forecasts by what is most wrong with them.
type tier int

const (
	fastEnough tier = iota
	tooSlow
	tooShort
	unpublished
	tooLarge
)

func (s *Summary) tier() tier {
	switch {
	case s.Fit == NoFit:
		return tooLarge
	case !s.Obtainable() && s.Model.Source == nil:
		return unpublished
	case s.TooShort:
		return tooShort
	case s.Shortfall > 1:
		return tooSlow
	}
	return fastEnough
}

// compare puts the better choice first. Tiers up to least count as one.
func compare(a, b *Summary, least tier) int {
	if tiers := max(a.tier(), least) - max(b.tier(), least); tiers != 0 {
		return int(tiers)
	}
	if a.Fit == NoFit && a.Obtainable() != b.Obtainable() {
		return map[bool]int{true: -1, false: 1}[a.Obtainable()]
	}
	if a.Fit == NoFit {
		return cmp.Compare(a.GPU+a.Host, b.GPU+b.Host)
	}
	return cmp.Compare(b.Quality+b.bonus, a.Quality+a.bonus)
}
