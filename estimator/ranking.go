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
	// All has each quantization that is on offer and that the machine has a runtime for.
	All []Summary
}

// Ranking orders models for a workload.
type Ranking struct {
	// Entries has each model once: the best pick, then the others by quality and
	// speed; then those too short, and those that do not fit.
	Entries []Entry
	// Best is the best model that is fast enough or, if none worth using is, the nearest.
	// Fastest is the fastest whose quality is near to it, and Smartest the best
	// rated that runs bearably. All are nil where nothing runs.
	Best, Fastest, Smartest *Summary
}

// Rank forecasts every quantization of the models, on all cores.
func (e *Estimator) Rank(models []*catalog.Model) Ranking {
	entries := iter.Map(models, func(model **catalog.Model) Entry {
		j := e.newJob()
		j.start(*model)
		return j.entry()
	})
	r := Ranking{Entries: slices.DeleteFunc(entries, func(entry Entry) bool { return entry.Best == nil })}
	slices.SortStableFunc(r.Entries, func(a, b Entry) int { return compare(a.Best, b.Best, tooSlow) })
	r.pick(e)
	return r
}

// entry summarizes the job's quantizations.
func (j *job) entry() Entry {
	var p plan
	rows := make([]Summary, 0, len(j.layout.files))
	var entry Entry
	for _, f := range j.layout.files {
		if !j.Runs(f.quant) {
			continue
		}
		rows = rows[:len(rows)+1]
		s := &rows[len(rows)-1]
		j.summarize(f, &p, s)
		s.bonus += j.placementBonus(s, &p)
		if j.engine == j.engines[0] && (entry.Best == nil || compare(s, entry.Best, fastEnough) < 0) {
			entry.Best = s
		}
	}
	entry.All = slices.Clip(rows)
	return entry
}

func (j *job) defaultQuant() *catalog.Quant {
	entry := j.entry()
	if size := j.options.FileSize; size > 0 {
		distance := func(s Summary) float64 {
			if s.Quant.Format != entry.Best.Quant.Format {
				return math.Inf(1)
			}
			return math.Abs(float64(s.File - size))
		}
		return slices.MinFunc(entry.All, func(a, b Summary) int { return cmp.Compare(distance(a), distance(b)) }).Quant
	}
	return entry.Best.Quant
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
	// rarityPoints is for a file that may have to be searched for, or made.
	rarityPoints = 3
	// downloadPoints is for each doubling of the bits.
	downloadPoints = 1
	// specialtyPoints keeps a model made for one task from topping the others.
	specialtyPoints = 8
)

// fileBonus favours small files that are known to be in the model's own repository.
func fileBonus(model *catalog.Model, f *file) float64 {
	bonus := -downloadPoints * math.Log2(max(f.bits, 1)/4)
	_, listed := model.Files[f.quant.Name]
	switch {
	case listed && f.quant.Staple():
		return bonus
	case listed || f.quant.Staple():
		return bonus - rarityPoints/6.0 // nearly every repository and runtime has the staples
	}
	return bonus - 2*rarityPoints
}

// findable reports whether a command can name the file.
func (s *Summary) findable() bool {
	_, listed := s.Model.Files[s.Quant.Name]
	return listed || s.Quant.Staple() || s.Model.Source != nil
}

// placementBonus is the rating points that a file gains or loses by how it runs here.
func (j *job) placementBonus(s *Summary, p *plan) (bonus float64) {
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
	if spare := float64(p.host.Budget-s.Host) / float64(j.hostBudget); spare < roomyShare {
		bonus -= crampedPoints * (1 - spare/roomyShare)
	}
	if s.offTask {
		bonus -= specialtyPoints
	}
	if j.model.GGUFRepo == "" && j.model.Ollama == "" {
		bonus -= rarityPoints
	}
	return bonus
}

// tier sorts forecasts by what is most wrong with them.
type tier int

const (
	fastEnough tier = iota
	tooSlow
	tooShort
	tooLarge
)

func (s *Summary) tier() tier {
	switch {
	case s.Fit == NoFit:
		return tooLarge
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
	if a.Fit == NoFit {
		return cmp.Compare(a.GPU+a.Host, b.GPU+b.Host)
	}
	return cmp.Compare(b.Quality+b.bonus, a.Quality+a.bonus)
}
