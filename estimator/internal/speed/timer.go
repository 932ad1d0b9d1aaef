package speed

import "tokcast/catalog"

// Layers is so many passes through one kind of attention.
type Layers struct {
	Attention catalog.Attention
	Passes    float64
}

// AttentionWorkOf is the work of all the layers, averaged over the tokens that
// follow those already in the context.
func AttentionWorkOf(layers []Layers, before, tokens int) (attention AttentionWork) {
	for i := range layers {
		attention.Add(&layers[i].Attention, layers[i].Passes, float64(before), float64(before+tokens))
	}
	return attention
}

// Timer times a run at any depth of context.
type Timer struct {
	Run
	Layers []Layers
}

// Step is the cost of one token for each of a batch of conversations, at a depth.
func (t *Timer) Step(depth, batch int) Cost {
	attention := AttentionWorkOf(t.Layers, depth, 0)
	return t.Decode(&attention, batch)
}

// Read is the cost of a prompt that follows cached tokens.
func (t *Timer) Read(cached, tokens int) Cost {
	attention := AttentionWorkOf(t.Layers, cached, tokens)
	return t.Prefill(&attention, tokens)
}
