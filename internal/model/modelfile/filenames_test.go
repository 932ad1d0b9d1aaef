package modelfile

import "testing"

func TestQuantOf(t *testing.T) {
	for name, want := range map[string]string{
		"Qwen3-8B-UD-Q4_K_XL-00001-of-00002.gguf": "UD-Q4_K_XL", "llama-2-7b.q4_k_m.gguf": "Q4_K_M", "x.i1-IQ3_XXS.gguf": "IQ3_XXS",
		"gpt-oss-20b-MXFP4_MOE.gguf": "MXFP4", "x-fp16.gguf": "F16", "x-BF16-Q8_0.gguf": "Q8_0", "x_Q2_K_S.gguf": "Q2_K_S",
		"x-UD-TQ1_0.gguf": "UD-TQ1_0", "x-IQ4_NL.gguf": "IQ4_NL", "x-Q6_K.gguf": "Q6_K", "Qwen3-8B.gguf": "", "sha256-f16a0c": "",
	} {
		if got := QuantOf(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
