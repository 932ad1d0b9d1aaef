package estimator

import (
	"cmp"
	"fmt"
	"slices"

	"tokcast/catalog"
)

// formPools lists the sets of GPUs that a model could be given, the fewest cards first and
// all of them last. A further card only adds sets, and so never makes a forecast worse.
func (e *Estimator) formPools(runtime *catalog.RuntimeFacts) ([]*pool, error) {
	backend := cmp.Or(runtime.Backend, e.options.Backend)
	if backend == catalog.CPUOnly {
		return nil, nil
	}
	cards, integrated := e.cardsUnder(runtime, backend)
	if backend != "" && len(cards)+len(integrated) == 0 {
		return nil, fmt.Errorf("no GPU of this machine runs under the backend %.40q of %s; leave it out for the best one", backend, runtime.Title)
	}
	var pools []*pool
	for _, set := range append(subsets(integrated), subsets(cards)...) {
		if shared := sharedBackend(set); shared != "" {
			pools = append(pools, e.newPool(set, cmp.Or(backend, shared), runtime))
		}
	}
	return pools, nil
}

// cardsUnder gives the GPUs that a runtime drives, under a backend unless that is empty.
// An integrated GPU beside cards is kept apart, since it is never pooled with them.
func (e *Estimator) cardsUnder(runtime *catalog.RuntimeFacts, backend catalog.Backend) (cards, integrated []card) {
	usable := func(gpu *catalog.GPU, index int) []card {
		backends := runtime.Backends(*gpu)
		if len(backends) == 0 || (backend != "" && !slices.Contains(backends, backend)) {
			return nil
		}
		return []card{{gpu, index, e.machine.GPUBudget(*gpu, index == 0), driverOverhead(*gpu), backends}}
	}
	accelerators := e.machine.Accelerators()
	for i := range accelerators {
		cards = append(cards, usable(&accelerators[i], i)...)
	}
	if i := slices.IndexFunc(e.machine.GPUs, catalog.GPU.Unified); i >= 0 && !slices.Contains(accelerators, e.machine.GPUs[i]) {
		integrated = usable(&e.machine.GPUs[i], len(accelerators))
	}
	if len(accelerators) == 0 && backend == catalog.Vulkan && len(e.machine.GPUs) > 0 && e.machine.GPUs[0].Vendor() != "" {
		// A GPU that is not worth using still runs, where it is asked for.
		gpu := e.machine.GPUs[0]
		integrated = []card{{&gpu, 0, e.machine.GPUBudget(gpu, true), driverOverhead(gpu), []catalog.Backend{backend}}}
	}
	return cards, integrated
}

// mostSubsets bounds the sets that are tried of many unlike cards.
const mostSubsets = 64

// subsets gives each choice of how many cards to take of each kind.
func subsets(cards []card) [][]card {
	var kinds [][]card
	for _, c := range cards {
		if i := slices.IndexFunc(kinds, func(kind []card) bool { return kind[0].Name == c.Name }); i >= 0 {
			kinds[i] = append(kinds[i], c)
		} else {
			kinds = append(kinds, []card{c})
		}
	}
	slices.SortStableFunc(kinds, func(a, b []card) int { return cmp.Compare(b[0].Bandwidth.Value, a[0].Bandwidth.Value) })
	sets := [][]card{nil}
	for _, kind := range kinds {
		bases := sets
		if len(sets)*(len(kind)+1) > mostSubsets {
			bases = slices.CompactFunc([][]card{nil, sets[len(sets)-1]}, func(a, b []card) bool { return len(a) == len(b) })
		}
		for _, base := range bases {
			for n := range kind {
				sets = append(sets, slices.Concat(base, kind[:n+1]))
			}
		}
	}
	slices.SortStableFunc(sets, func(a, b []card) int { return len(a) - len(b) })
	return sets[1:]
}

// sharedBackend is the fastest card's best backend that drives them all, or "".
func sharedBackend(cards []card) catalog.Backend {
	for _, backend := range cards[0].Backends() {
		if !slices.ContainsFunc(cards, func(c card) bool { return !slices.Contains(c.Backends(), backend) }) {
			return backend
		}
	}
	return ""
}

// addsNothingTo reports whether the pool is the other with more cards that are no faster.
// Where the other holds the whole model, they add no bandwidth to one conversation.
func (p *pool) addsNothingTo(other *pool) bool {
	if other == nil || len(p.cards) <= len(other.cards) {
		return false
	}
	sameKind := func(a, b card) bool { return a.index == b.index }
	return slices.EqualFunc(p.cards[:len(other.cards)], other.cards, sameKind)
}

// byTensor gives the pools of several like cards, each of which then holds an even share.
func byTensor(runtime *catalog.RuntimeFacts, pools []*pool) (even []*pool) {
	for _, p := range pools {
		if len(runtime.NoTensorSplit) > 0 && len(p.cards) > 1 && !slices.ContainsFunc(p.cards, func(c card) bool { return c.Name != p.cards[0].Name }) {
			shared := *p
			least := slices.MinFunc(p.cards, func(a, b card) int { return cmp.Compare(a.budget.Value, b.budget.Value) })
			shared.tensor, shared.budget = true, least.budget.Value*catalog.Bytes(len(p.cards))
			even = append(even, &shared)
		}
	}
	return even
}
