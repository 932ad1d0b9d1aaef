package mix

import (
	"slices"

	"tokcast/catalog"
)

// condition is a set of facts about a tensor's model and place in it.
type condition uint16

const (
	inSpread    condition = 1 << iota // the first and last eighth, and every third between
	inFirst2                          // the first two
	inFirst4                          // the first four
	inEighth                          // the first eighth
	inSixteenth                       // the first sixteenth
	inMiddle                          // neither the first eighth nor the last
	inLeading                         // among the first down tensors, as many as an eighth of the layers
	isGrouped                         // four or more heads share their keys
	hasExperts                        // any mixture of experts
	hasEight                          // exactly eight experts, as Mixtral has
	is70B                             // 80 layers of width 8,192
	isRouted                          // the tensor holds routed experts
	isShared                          // the tensor holds none
)

var conditionNames = map[string]condition{
	"spread": inSpread, "first2": inFirst2, "first4": inFirst4, "eighth": inEighth, "sixteenth": inSixteenth,
	"middle": inMiddle, "leading": inLeading, "grouped": isGrouped, "experts": hasExperts, "mixtral": hasEight, "70b": is70B,
}

func when(holds bool, c condition) condition {
	if holds {
		return c
	}
	return 0
}

func placeConditions(i, n int) condition {
	middle := i >= n/8 && i < 7*n/8
	return when(!middle || (i-n/8)%3 == 2, inSpread) | when(i < 2, inFirst2) | when(i < 4, inFirst4) |
		when(i < n/8, inEighth) | when(i < n/16, inSixteenth) | when(middle, inMiddle)
}

// grouped asks only the first layer, as the quantizer does. A Gated DeltaNet
// layer has no heads of its own there, and answers with the attention layers'.
func (s shape) grouped() bool {
	for position := range s.Depth() {
		layer := &s.Layers[s.KindAt(position)]
		if layer.Kind != catalog.Recurrent || !slices.ContainsFunc(layer.Tensors, func(t catalog.Tensor) bool { return t.Name == "attn_qkv" }) {
			return layer.KVHeads > 0 && layer.Heads/layer.KVHeads >= 4
		}
	}
	return false
}

func (s shape) conditions() condition {
	c := when(s.grouped(), isGrouped)
	for i := range s.Layers {
		layer := &s.Layers[i]
		c |= when(layer.Experts() >= 4, hasExperts) | when(layer.Experts() == 8, hasEight)
	}
	return c | when(c&isGrouped != 0 && s.Depth() == 80 && s.Hidden == 8192, is70B)
}
