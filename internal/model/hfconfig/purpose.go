package hfconfig

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"tokcast/internal/model/purpose"
)

// purpose is empty for what may be a chat model. Known says that its layout is.
func (f file) purpose(known bool) purpose.Other {
	var classes []string
	_ = json.Unmarshal(f.top["architectures"], &classes) // anything but a list names no class
	class, modelType := strings.ToLower(strings.Join(classes, " ")), f.top.text("model_type")
	says := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(class, part) })
	}
	bothWays := string(f.text["use_bidirectional_attention"])
	switch {
	case says("eagle", "dflash", "dsparkdraft", "draftmodel"), f.top.has("speculators_model_type"):
		return purpose.Drafter
	case says("reward"):
		return purpose.Reward
	case says("ranking"):
		return purpose.Reranker
	case says("classification", "questionanswering"):
		return purpose.Classifier
	case f.top.has("_diffusers_version"):
		return purpose.Diffusion
	case f.top.has("peft_type"):
		return purpose.Adapter
	case says("embedding", "bidirectional", "retrieval"), bothWays == "true", bothWays == `"all"`, string(f.text["is_causal"]) == "false",
		// A class such as Qwen3Model ends before the table that picks the next token.
		known && !f.top.has("thinker_config") && class == strings.ReplaceAll(modelType, "_", "")+"model":
		return purpose.Embedding
	case f.top.has("is_encoder_decoder"):
		return cmp.Or(purpose.OfArchitecture(modelType), purpose.Translator)
	}
	return purpose.OfArchitecture(modelType)
}
