package speed

// shareAmongCards turns one card's cost into that of a tensor split. Each card still launches every
// kernel, and all of them sum their parts after a layer's attention and after its feed-forward part.
func (r *Run) shareAmongCards(cost *Cost, tokens float64) {
	const sumsPerLayer, bytesPerValue = 2, 4
	cards, d := float64(r.Cards), r.lead()
	cost.Ideal, cost.Memory, cost.Compute, cost.Attention = cost.Ideal/cards, cost.Memory/cards, cost.Compute/cards, cost.Attention/cards
	bytes := tokens * r.Graph.Width * bytesPerValue
	cost.Transfer += sumsPerLayer * r.Graph.Layers * (cards - 1) * (d.Coefficients[ReduceTime] + bytes*(1/d.Link+d.Coefficients[ReduceByteTime]))
}
