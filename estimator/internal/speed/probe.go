package speed

import "slices"

// Probe is one speed of a run: its prefill of so many tokens or, with none, a step of generation.
type Probe struct {
	Run           Run
	Attention     AttentionWork
	Tokens, Batch int
}

// Cost is the time of the whole prompt, or of one step.
func (p *Probe) Cost() Cost {
	if p.Tokens > 0 {
		return p.Run.Prefill(&p.Attention, p.Tokens*p.Batch)
	}
	return p.Run.Decode(&p.Attention, p.Batch)
}

// On is the probe on other devices.
func (p *Probe) On(change func(*Device) *Device) Probe {
	q := *p
	q.Run.GPUs, q.Run.CPU = slices.Clone(q.Run.GPUs), change(q.Run.CPU)
	for i := range q.Run.GPUs {
		q.Run.GPUs[i].Device = change(q.Run.GPUs[i].Device)
	}
	return q
}

// Devices lists those that do a part of the work.
func (r *Run) Devices() (all []*Device) {
	for _, stage := range r.GPUs {
		all = append(all, stage.Device)
	}
	if len(all) == 0 || r.usesHost() {
		all = append(all, r.CPU)
	}
	return all
}
