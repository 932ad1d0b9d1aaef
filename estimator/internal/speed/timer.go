package speed

import "tokcast/catalog"

// Layers is so many passes through one kind of attention.
type Layers struct {
	Attention catalog.Attention
	Passes    float64
}

// RecallOf is the attention of a model, averaged over so many tokens after those
// already in the context.
func RecallOf(layers []Layers, before, tokens int) (recall Recall) {
	for i := range layers {
		recall.Add(&layers[i].Attention, layers[i].Passes, float64(before), float64(before+tokens))
	}
	return recall
}

// Timer times a run at any depth of context.
type Timer struct {
	Run
	Layers []Layers
}

// Step is the cost of one token for each of a batch of conversations, at a depth.
func (t *Timer) Step(depth, batch int) Cost {
	recall := RecallOf(t.Layers, depth, 0)
	return t.Decode(&recall, batch)
}

// Read is the cost of a prompt that follows cached tokens.
func (t *Timer) Read(cached, tokens int) Cost {
	recall := RecallOf(t.Layers, cached, tokens)
	return t.Prefill(&recall, tokens)
}
