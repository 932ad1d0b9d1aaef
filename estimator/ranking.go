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
	// Newer has the later versions of the model that run here and rank above it, the newest first.
	Newer []*catalog.Model
}

// Ranking orders models for a workload.
type Ranking struct {
	// Entries has each model once: the best pick, then the others by quality and
	// speed; then those too short, those with no file to fetch, and those that do not fit.
	Entries []Entry
	// Best is the best trade of quality against speed, and may be another file than its entry's Best.
	// Fastest is nearly as good and clearly quicker, and Smartest is clearly better and runs
	// bearably. Each is another model, or else Best. All are nil where nothing can be picked.
	Best, Fastest, Smartest *Summary
	// RunnersUp has the other models that could have been picked, in order, without older versions.
	RunnersUp []*Summary
	// OtherFormat is the best file in a format that is not the runtime's own, of Best's
	// model if it has one. It is nil where there is none, or Best is such a file.
	OtherFormat *Summary
	// Usable says that some model is good enough for the work and not far from its goal.
	Usable bool
	// OnlyInstalled says that the picks are all installed files, since the machine is offline.
	OnlyInstalled bool
}

// Lead is the row that stands for an entry: the best pick, or else its recommended file.
func (r *Ranking) Lead(entry *Entry) *Summary {
	if r.Best != nil && r.Best.Model == entry.Best.Model {
		return r.Best
	}
	return entry.Best
}

// Rank forecasts the published files of the models, on all cores.
func (e *Estimator) Rank(models []*catalog.Model) Ranking { return e.rank(models, false) }

// RankEvery is Rank with the quantizations that are not published too. It chooses as Rank does.
func (e *Estimator) RankEvery(models []*catalog.Model) Ranking { return e.rank(models, true) }

func (e *Estimator) rank(models []*catalog.Model, every bool) Ranking {
	entries := iter.Map(models, func(model **catalog.Model) Entry { return e.newJob(*model).entry(every) })
	r := Ranking{Entries: slices.DeleteFunc(entries, func(entry Entry) bool { return entry.Best == nil })}
	others := r.pick(e)
	r.order()
	r.listRunnersUp(others)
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
		j.weigh(f, &p, s)
		if i < candidates && (entry.Best == nil || Compare(s, entry.Best) < 0) {
			entry.Best = s
		}
	}
	return entry
}

// weigh is summarize, with all that counts when files are ranked.
func (j *job) weigh(f *file, p *plan, s *Summary) {
	j.summarize(f, p, s)
	s.bonus += j.modelBonus() + j.placementBonus(s)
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

// Obtainable reports whether the file can be fetched, or is there, and runs in a released runtime.
func (s *Summary) Obtainable() bool { return s.Download != nil && !s.Model.Traits.NeedsFork }

// tier sorts forecasts by what is most wrong with them.
type tier int

const (
	runs tier = iota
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
	}
	return runs
}

// Compare puts the better choice first, of two rows of a ranking.
func Compare(a, b *Summary) int {
	if tiers := a.tier() - b.tier(); tiers != 0 {
		return int(tiers)
	}
	if a.Fit == NoFit && a.Obtainable() != b.Obtainable() {
		return map[bool]int{true: -1, false: 1}[a.Obtainable()]
	}
	if a.Fit == NoFit {
		return cmp.Compare(a.GPU+a.Host, b.GPU+b.Host)
	}
	return cmp.Compare(b.Merit(), a.Merit())
}
