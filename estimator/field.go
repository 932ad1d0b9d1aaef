package estimator

import (
	"cmp"
	"slices"
	"sync"

	"tokcast/catalog"
)

// Field finds the best pick on many machines, for one workload and set of options, without
// ranking every file on each. It is safe for concurrent use.
type Field struct {
	models []*catalog.Model
	mu     sync.Mutex
	// contenders has the files that an engine can fetch, from the highest ceiling.
	contenders map[offerKey][]contender
}

// contender is a file that may be picked.
type contender struct {
	model *catalog.Model
	file  *file
	// quality and ceiling are its quality and its merit where nothing is slow or cramped.
	quality, ceiling float64
}

// NewField starts a search among models.
func NewField(models []*catalog.Model) *Field {
	return &Field{models: models, contenders: map[offerKey][]contender{}}
}

// Best is the file that Rank would pick as the best, or nil unless it has more merit than the floor.
func (f *Field) Best(e *Estimator, floor float64) *Summary {
	best := f.lead(e, floor, 0)
	if best == nil || !e.workload.Coding || best.Quality >= agentQuality {
		return best
	}
	if agent := f.lead(e, agentQuality/2, agentQuality); agent != nil && agent.Serves(e.workload) {
		return agent
	}
	return best
}

// lead tries files for as long as their ceiling is above the best so far.
func (f *Field) lead(e *Estimator, floor, leastQuality float64) (best *Summary) {
	// A download may hold a projector or tables that need not be loaded.
	const unloaded = 1.2
	jobs := map[*catalog.Model]*job{}
	var p plan
	var s Summary
	for i, engine := range e.engines {
		if i > 0 && !e.anyRuntime {
			break
		}
		most := e.room(engine).Times(unloaded)
		for _, c := range f.of(e, engine) {
			if c.ceiling <= floor {
				break
			}
			if c.file.size > most || c.quality < leastQuality {
				continue
			}
			if jobs[c.model] == nil {
				jobs[c.model] = e.newJob(c.model)
			}
			jobs[c.model].weigh(c.file, &p, &s)
			if s.Fit != NoFit && s.Quality >= leastQuality && s.Merit() > floor {
				best, floor = new(s), s.Merit()
			}
		}
	}
	return best
}

func (f *Field) of(e *Estimator, engine *engine) []contender {
	key := offerKey{engine.Format, engine.Tagged, e.onApple}
	f.mu.Lock()
	defer f.mu.Unlock()
	all, known := f.contenders[key]
	if known {
		return all
	}
	for _, model := range f.models {
		if model.Traits.NeedsFork || e.workload.Conversation() > model.MaxContext || !e.mayPick(model, nil) {
			continue
		}
		j := e.newJob(model)
		for _, file := range j.offered(engine) {
			quality := max(j.quality(file, false), j.quality(file, true))
			all = append(all, contender{model, file, quality, quality + file.bonus + j.modelBonus()})
		}
	}
	slices.SortStableFunc(all, func(a, b contender) int { return cmp.Compare(b.ceiling, a.ceiling) })
	f.contenders[key] = all
	return all
}
