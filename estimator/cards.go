package estimator

import "tokcast/catalog"

// CardUse is one GPU's part of a model.
type CardUse struct {
	*catalog.GPU
	// Index counts among the machine's accelerators.
	Index int
	// Layers includes the output, on the last card.
	Layers int
	Use
}

// spreadOverCards gives each card consecutive layers. It fills all to about the same share
// of their room or, where that would overfill the last, each in turn.
func (j *job) spreadOverCards(f *file, p *plan) []CardUse {
	if p.pool == nil {
		return nil
	}
	cards := j.deal(f, p, true)
	if p.fits() && !j.leavesRoom(p, cards) {
		return j.deal(f, p, false)
	}
	return cards
}

// leavesRoom reports whether the last card, which takes what the others leave, keeps its margin.
func (j *job) leavesRoom(p *plan, cards []CardUse) bool {
	last := cards[len(cards)-1].Use
	return last.Total()+j.marginOn(last, p) <= last.Budget
}

// marginOn is what must stay free on a card. A typed split needs none.
func (j *job) marginOn(card Use, p *plan) catalog.Bytes {
	switch {
	case j.options.Split != nil:
		return 0
	case p.split.CPUExperts > 0:
		return max(card.margin(), j.engine.FitMargin)
	}
	return card.margin()
}

func (j *job) deal(f *file, p *plan, evenly bool) []CardUse {
	n := catalog.Bytes(len(p.pool.cards))
	if p.pool.tensor {
		return evenShares(p, n)
	}
	movable, room := p.gpu.Weights+p.gpu.KV+p.gpu.State, p.gpu.Budget-p.gpu.Overhead-p.gpu.Compute
	left, layersLeft := p.gpu, p.split.GPULayers
	position, dealt, due := j.hostLayers(p.split), catalog.Bytes(0), 0.0
	cards := make([]CardUse, n)
	for i, c := range p.pool.cards {
		use := &cards[i]
		*use = CardUse{GPU: c.GPU, Index: c.index, Use: Use{Compute: p.gpu.Compute / n, Overhead: c.overhead, Budget: c.budget.Value}}
		if i == len(cards)-1 {
			use.Layers, use.Weights, use.KV, use.State = layersLeft, max(left.Weights, 0), left.KV, left.State
			break
		}
		due += float64(movable) * float64(use.Budget-use.Total()) / float64(max(room, 1))
		for ; position < j.layout.depth; position++ {
			layer, fuller := j.layerOnGPU(f, position, p.split), use.Use
			fuller.Weights, fuller.KV, fuller.State = use.Weights+layer.Weights, use.KV+layer.KV, use.State+layer.State
			if (evenly && float64(dealt+layer.Total()/2) > due) || (p.gpu.Fits() && fuller.Total()+j.marginOn(fuller, p) > use.Budget) {
				break
			}
			dealt, use.Layers, use.Use = dealt+layer.Total(), use.Layers+1, fuller
		}
		left.Weights, left.KV, left.State, layersLeft = left.Weights-use.Weights, left.KV-use.KV, left.State-use.State, layersLeft-use.Layers
	}
	return cards
}

func (j *job) layerOnGPU(f *file, position int, split Split) Use {
	g := j.layout.sites.GroupAt[position]
	layer := Use{Weights: f.groups[g].dense, KV: j.demand.kv[g], State: j.demand.state[g]}
	if position >= split.CPUExperts {
		layer.Weights += f.groups[g].experts
	}
	return layer
}

func evenShares(p *plan, n catalog.Bytes) (cards []CardUse) {
	all := p.gpu
	for _, c := range p.pool.cards {
		cards = append(cards, CardUse{c.GPU, c.index, p.split.GPULayers, Use{all.Weights / n, all.KV / n, all.State / n, all.Compute / n, c.overhead, all.Budget / n}})
	}
	return cards
}
