package hfconfig

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/internal/model/purpose"
)

func quoted(kinds ...string) string { return `["` + strings.Join(kinds, `", "`) + `"]` }

func repeated(times int, kinds ...string) string { return quoted(slices.Repeat(kinds, times)...) }

// Each config spells a model of the catalog in another way than the one that its entry was made from.
func TestOtherSpellingsGiveTheCatalogsShape(t *testing.T) {
	const exaone = `"hidden_size": 5120, "intermediate_size": 27392, "num_hidden_layers": 64, "num_attention_heads": 40,
		"num_key_value_heads": 8, "sliding_window": 4096, "model_type": "exaone4"`
	ultra, err := catalog.FindModel("nemotron 3 ultra")
	if err != nil {
		t.Fatal(err)
	}
	nemotron := func(mamba, attention string) string {
		var kinds []string
		for position := range ultra.Depth() {
			kinds = append(kinds, map[catalog.AttentionKind]string{catalog.Recurrent: mamba, catalog.Full: attention, "": "moe"}[ultra.Layers[ultra.KindAt(position)].Kind])
		}
		return `"model_type": "nemotron_h", "hidden_size": 8192, "mamba_num_heads": 256, "moe_intermediate_size": 5120, "moe_latent_size": 2048,
		"moe_shared_expert_intermediate_size": 10240, "n_routed_experts": 512, "num_attention_heads": 64, "num_key_value_heads": 2,
		"num_experts_per_tok": 22, "layers_block_type": ` + quoted(kinds...)
	}
	flags := "[0, 0, 0" + strings.Repeat(", 1", 57) + "]"
	for name, spellings := range map[string][]string{
		"exaone 4.0 32b": {
			exaone, exaone + `, "sliding_window_pattern": "LLLG"`, exaone + `, "sliding_window_pattern": "lllglllg"`,
			exaone + `, "sliding_window_pattern": [true, true, true, false]`, exaone + `, "sliding_window_pattern": null`,
		},
		"nemotron 3 ultra": {nemotron("mamba", "attention"), nemotron("linear_attention", "full_attention")},
		"MiniMaxAI/MiniMax-M3": {`"model_type": "minimax_m3_vl", "text_config": {"dense_intermediate_size": 12288, "moe_layer_freq": ` + flags + `,
			"sparse_attention_config": {"sparse_index_dim": 128, "sparse_num_index_heads": 4, "sparse_topk_blocks": 16, "sparse_block_size": 128,
			"sparse_attention_freq": ` + flags + `}}`},
		"step 3.7 flash": {`"model_type": "step3p7", "vocab_size": 128896, "sliding_window": 512, "first_k_dense_replace": 3, "moe_num_experts": 288,
			"attention_other_setting": {"num_attention_heads": 96}, "layer_types": ` + repeated(12, "full_attention", "sliding_attention", "sliding_attention", "sliding_attention") +
			`, "num_hidden_layers": 45`},
		"gpt-oss 20b":             {`"model_type": "gpt_oss", "num_hidden_layers": 24, "num_local_experts": 32`},
		"qwen3 next 80b instruct": {`"model_type": "qwen3_next"`},
		"mixtral 8x7b":            {`"model_type": "novel_vl", "llm_config": {"model_type": "mixtral"}`, `"thinker_config": {"text_config": {"model_type": "mixtral"}}`},
		"llama 2 7b":              {`"model_type": "llava", "text_config": {"model_type": "llama"}`, `"model_type": "llava_next", "text_config": {}`},
	} {
		want, err := catalog.FindModel(name)
		if err != nil {
			t.Fatal(err)
		}
		for i, keys := range spellings {
			got, err := Parse([]byte("{" + keys + "}"))
			if err != nil {
				t.Errorf("%s %d: %v", name, i, err)
			} else if diff := cmp.Diff(want.Shape, got.Shape); diff != "" {
				t.Errorf("%s %d: %s", name, i, diff)
			}
		}
	}
}

func TestOnlyAnAbsentKeyTakesItsDefaultAndIsNamed(t *testing.T) {
	m, err := Parse([]byte(`{"model_type": "mistral", "num_key_value_heads": null, "hidden_size": 2048, "num_hidden_layers": 2, "vocab_size": 99}`))
	if err != nil {
		t.Fatal(err)
	}
	want := "Its config.json leaves out num_attention_heads, max_position_embeddings, and intermediate_size, so the defaults of Transformers are used."
	if m.Layers[0].KVHeads != 32 || !slices.Equal(m.Source.Assumptions, []string{want}) {
		t.Errorf("%d KV heads, assuming %q", m.Layers[0].KVHeads, m.Source.Assumptions)
	}
}

func TestLayersAsTransformersSavesThem(t *testing.T) {
	m, err := Parse([]byte(`{"model_type": "glm_moe_dsa", "num_hidden_layers": 3, "index_topk_pattern": "FSF", "mlp_layer_types": ["dense", "sparse", "sparse"]}`))
	if err != nil || m.Order != "ABC" || m.Layers[0].Experts() != 0 || m.Layers[1].IndexDim != 0 || m.Layers[2].IndexDim != 128 || m.Layers[2].Experts() != 256 {
		t.Errorf("got %+v, %v", m, err)
	}
	m, err = Parse([]byte(`{"model_type": "gemma4_text", "num_hidden_layers": 6, "per_layer_config": {"05": {"num_key_value_heads": 1}}}`))
	if err != nil || m.Order != "AAAAAB" || m.Layers[1].KVHeads != 1 || m.Layers[1].KeyDim != 512 {
		t.Errorf("got %+v, %v", m, err)
	}
	m, err = Parse([]byte(`{"model_type": "lfm2", "num_hidden_layers": 3, "full_attn_idxs": [2]}`))
	if err != nil || m.Order != "AAB" || m.Layers[0].State != 2*2560 {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestWhatDoesNotChatIsNamed(t *testing.T) {
	for keys, want := range map[string]purpose.Other{
		`"qwen3", "architectures": ["Qwen3ForCausalLM"]`:                     "",
		`"gemma4_text", "use_bidirectional_attention": "vision"`:             "",
		`"chatglm", "architectures": ["ChatGLMModel"]`:                       "",
		`"qwen3", "architectures": ["Qwen3ForSequenceClassification"]`:       purpose.Classifier,
		`"qwen2", "architectures": ["Qwen2ForRewardModel"]`:                  purpose.Reward,
		`"mistral", "architectures": ["MistralModel"]`:                       purpose.Embedding,
		`"gemma3_text", "architectures": ["Gemma3TextModel"]`:                purpose.Embedding,
		`"qwen2", "architectures": ["Qwen2ForCausalLM"], "is_causal": false`: purpose.Embedding,
		`"xlm-roberta"`:                                        purpose.Encoder,
		`"whisper", "is_encoder_decoder": true`:                purpose.Listener,
		`"t5", "is_encoder_decoder": true`:                     purpose.Translator,
		`"llama", "architectures": ["LlamaForCausalLMEagle3"]`: purpose.Drafter,
		`"qwen3", "architectures": ["DFlashDraftModel"]`:       purpose.Drafter,
		`"gemma4_assistant"`:                                   purpose.Drafter,
	} {
		_, err := Parse([]byte(`{"model_type": ` + keys + "}"))
		if got, _ := errors.AsType[purpose.Other](err); got != want {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}
