package estimator

import "tokcast/catalog"

// CardUse is one GPU's part of a model.
type CardUse struct {
	Name string
	// Index counts among the machine's accelerators.
	Index int
	// Layers includes the output, on the last card.
	Layers int
	Use
}

// spreadOverCards gives each card consecutive layers, filling all to about the same share
// of their room.
func (j *job) spreadOverCards(f *file, p *plan) []CardUse {
	if p.pool == nil {
		return nil
	}
	n := catalog.Bytes(len(p.pool.cards))
	movable, room := p.gpu.Weights+p.gpu.KV+p.gpu.State, p.gpu.Budget-p.gpu.Overhead-p.gpu.Compute
	left, layersLeft := p.gpu, p.split.GPULayers
	position, dealt, due := j.hostLayers(p.split), catalog.Bytes(0), 0.0
	cards := make([]CardUse, n)
	for i, c := range p.pool.cards {
		use := &cards[i]
		*use = CardUse{Name: c.Name, Index: c.index, Use: Use{Compute: p.gpu.Compute / n, Overhead: c.overhead, Budget: c.budget.Value}}
		if i == len(cards)-1 {
			use.Layers, use.Weights, use.KV, use.State = layersLeft, max(left.Weights, 0), left.KV, left.State
			break
		}
		due += float64(movable) * float64(use.Budget-use.Total()) / float64(max(room, 1))
		for ; position < j.layout.depth; position++ {
			layer := j.layerOnGPU(f, position, p.split)
			if float64(dealt+layer.Total()/2) > due || (p.fits() && use.Total()+layer.Total() > use.Budget) {
				break
			}
			dealt, use.Layers = dealt+layer.Total(), use.Layers+1
			use.Weights, use.KV, use.State = use.Weights+layer.Weights, use.KV+layer.KV, use.State+layer.State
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
