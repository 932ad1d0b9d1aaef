package runtime

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
)

// Result is a timed run: what ran, how, and how fast.
type Result struct {
	Program Program `json:"kind"`
	Version string  `json:"version,omitempty"`
	Model   Model   `json:"model"`
	Setup   Setup   `json:"setup,omitzero"`
	Timing  Timing  `json:"timing"`
}

// Setup is what a runtime told of its settings. The rest is zero or nil.
type Setup struct {
	Context int             `json:"context,omitempty"`
	Backend catalog.Backend `json:"backend,omitempty"`
	// GPUShare is the part of the model's memory that is on GPUs, which is all that Ollama tells.
	GPUShare         *float64            `json:"gpu_share,omitempty"`
	GPULayers        *int                `json:"gpu_layers,omitempty"`
	CPUExperts       int                 `json:"cpu_moe,omitempty"`
	Threads          int                 `json:"threads,omitempty"`
	MicroBatch       int                 `json:"ubatch,omitempty"`
	CacheType        estimator.CacheType `json:"kv_type,omitempty"`
	NoFlashAttention bool                `json:"no_flash_attn,omitempty"`
	Speculative      bool                `json:"speculative,omitempty"`
	// Speculate is the method, where that is known.
	Speculate estimator.Speculation `json:"speculate,omitempty"`
	DraftMax  int                   `json:"draft_max,omitempty"`
	SplitMode estimator.SplitMode   `json:"split_mode,omitempty"`
	// Unusual names a setting that no forecast covers.
	Unusual string `json:"unusual,omitempty"`
}

// Set takes a setting under any of llama.cpp's names for it, and ignores others.
func (s *Setup) Set(name, value string) (err error) {
	switch name = strings.ReplaceAll(strings.TrimLeft(name, "-"), "-", "_"); name {
	case "ngl", "n_gpu_layers", "gpu_layers":
		var layers int
		if layers, err = strconv.Atoi(value); err == nil && layers >= 0 {
			s.GPULayers = &layers
		}
	case "ncmoe", "n_cpu_moe":
		s.CPUExperts, err = strconv.Atoi(value)
	case "threads", "n_threads":
		s.Threads, err = strconv.Atoi(value)
		s.Threads = max(s.Threads, 0)
	case "n_ubatch", "ubatch_size":
		s.MicroBatch, err = strconv.Atoi(value)
	case "type_k", "cache_type_k":
		s.CacheType = estimator.CacheType(value)
	case "fa", "flash_attn":
		s.NoFlashAttention = value == "0" || value == "false" || value == "off"
	case "spec_type":
		s.Speculate = map[string]estimator.Speculation{"draft-mtp": estimator.MTP, "draft-simple": estimator.DraftModel, "ngram-mod": estimator.NGram}[value]
		s.Speculative = value != "none"
	case "spec_draft_n_max":
		s.DraftMax, err = strconv.Atoi(value)
	case "dev", "device", "devices":
		if value == "none" {
			s.Backend = catalog.CPUOnly
		}
	case "nkvo", "no_kv_offload", "ot", "override_tensor", "tensor_buft_overrides", "sm", "split_mode", "embd", "embeddings":
		if value == string(estimator.ByTensor) {
			s.SplitMode = estimator.ByTensor
		} else if usual := map[string]bool{"": true, "0": true, "false": true, "none": true, "layer": true}; !usual[value] {
			s.Unusual = fmt.Sprintf("%s %.40s", name, value)
		}
	}
	if err != nil {
		return fmt.Errorf("%s %.20q is no whole number", name, value)
	}
	return nil
}

// Timing holds the medians of the repeats. What was not measured is 0.
type Timing struct {
	// Cached, Prompt and Answer are in tokens.
	Cached  int `json:"cached,omitempty"`
	Prompt  int `json:"prompt,omitempty"`
	Answer  int `json:"answer,omitempty"`
	Repeats int `json:"repeats,omitempty"`
	// Load is known only where the run had to load the model.
	Load    estimator.Seconds         `json:"load_s,omitempty"`
	TTFT    estimator.Seconds         `json:"ttft_s,omitempty"`
	Prefill estimator.TokensPerSecond `json:"prefill_tps,omitempty"`
	Decode  estimator.TokensPerSecond `json:"decode_tps,omitempty"`
	TPOT    estimator.Seconds         `json:"tpot_s,omitempty"`
	Total   estimator.Seconds         `json:"total_s,omitempty"`
	// Variation is the repeats' standard deviation, as a part of the speed.
	Variation float64 `json:"variation,omitempty"`
	// Gaps are those of every repeat, in order.
	Gaps Gaps `json:"gaps_ms,omitempty"`
}

// Limits well above anything real.
const (
	mostTokens = 1 << 24
	mostSpeed  = 1e7
)

// Check refuses a timing that cannot be true.
func (t *Timing) Check() error {
	for _, tokens := range []int{t.Cached, t.Prompt, t.Answer} {
		if tokens < 0 || tokens > mostTokens {
			return fmt.Errorf("a length of %d tokens is impossible", tokens)
		}
	}
	for _, n := range []float64{float64(t.Prefill), float64(t.Decode), float64(t.Load), float64(t.TTFT), float64(t.TPOT), float64(t.Total), t.Variation} {
		if !(n >= 0 && n <= mostSpeed) {
			return fmt.Errorf("a speed or time of %g is impossible", n)
		}
	}
	if t.Prefill == 0 && t.Decode == 0 {
		return errors.New("no speed was measured")
	}
	return nil
}

// Rate is 0 where no time is known.
func Rate(tokens int, took estimator.Seconds) estimator.TokensPerSecond {
	if took == 0 {
		return 0
	}
	return estimator.TokensPerSecond(float64(tokens) / float64(took))
}

// ParamCount reads "8.03 B" or "494.03M", and gives 0 for anything else.
func ParamCount(text string) int64 {
	return int64(math.Round(Scaled(text, map[string]float64{"M": 1e6, "B": 1e9, "T": 1e12})))
}

// Scaled reads a number that ends in one of the units, and gives 0 for anything else.
func Scaled(text string, units map[string]float64) float64 {
	for unit, worth := range units {
		if digits, ok := strings.CutSuffix(text, unit); ok {
			if n, err := Decimal(digits); err == nil && n > 0 && n < 1e5 {
				return n * worth
			}
		}
	}
	return 0
}

// Decimal also reads the comma that llama-bench prints in some locales. It never groups thousands.
func Decimal(text string) (float64, error) {
	text = strings.TrimSpace(text)
	if whole, part, ok := strings.Cut(text, ","); ok && len(part) <= 2 {
		text = whole + "." + part
	}
	return strconv.ParseFloat(text, 64)
}
