package estimator

import "tokcast/catalog"

// Saved is the RAM in which a server keeps earlier work, so that it need not read a prompt again.
type Saved struct {
	// Checkpoints counts, for each conversation, the copies of a sliding window or a
	// recurrent state, which cannot be rolled back. It is 0 for a model with neither.
	Checkpoints int
	// Cache holds idle conversations. Total includes it.
	Cache, Total catalog.Bytes
}

// From llama.cpp's tools/server/server-context.cpp: it makes two checkpoints near the end of
// a prompt, which serve the next turn, and keeps older ones so many tokens apart.
const leastCheckpoints, checkpointStep = 2, 8192

// checkpoints is the number that the runtime keeps: the fewest where a command can
// bound them, and otherwise those that the context gathers.
func (j *job) checkpoints() int {
	switch {
	case j.demand.checkpoint == 0:
		return 0
	case j.engine.Schedules:
		return leastCheckpoints
	}
	return min(j.gatheredCheckpoints(), j.engine.Checkpoints)
}

func (j *job) gatheredCheckpoints() int {
	return leastCheckpoints + j.context/j.options.Parallel/checkpointStep
}

func (j *job) saved(checkpoints int, cache catalog.Bytes) Saved {
	return Saved{checkpoints, cache, cache + catalog.Bytes(checkpoints*j.options.Parallel)*j.demand.checkpoint}
}

// saveMore gives up to half of the spare RAM to work that switches between prompts, as an
// agent's and several users' does. One conversation at a time stays in its slot.
func (j *job) saveMore(p *plan) {
	if !j.engine.Schedules || p.fit() == NoFit || (!j.workload.Coding && j.options.Parallel == 1) {
		return
	}
	room, least := p.saved.Total+(p.host.Budget-p.host.Total()-p.host.margin())/2, p.saved
	if more := j.saved(min(j.gatheredCheckpoints(), j.engine.Checkpoints), 0); least.Checkpoints > 0 && more.Total <= room {
		p.saved = more
	}
	whole := j.demand.kvTotal + j.demand.stateTotal + p.saved.Total
	cache := min(whole, j.engine.PromptCache, room-p.saved.Total) / catalog.MiB * catalog.MiB
	if cache >= whole.Times(float64(j.workload.Conversation())/float64(j.context)) {
		p.saved = j.saved(p.saved.Checkpoints, cache)
	}
	p.host.Overhead += p.saved.Total - least.Total
}
