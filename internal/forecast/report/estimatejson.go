package report

import (
	"tokcast/catalog"
	"tokcast/estimator"
)

// EstimateJSON is an estimate as programs read it. Sizes are bytes, speeds are
// for one conversation, and null stands for what is unknown or does not apply.
type EstimateJSON struct {
	Model         string          `json:"model"`
	Name          string          `json:"name"`
	Quant         string          `json:"quant"`
	Hardware      string          `json:"hardware"`
	Runtime       catalog.Runtime `json:"runtime"`
	Backend       catalog.Backend `json:"backend"`
	Context       int             `json:"context"`
	Workload      WorkloadJSON    `json:"workload"`
	Fit           estimator.Fit   `json:"fit"`
	FastEnough    bool            `json:"fast_enough"`
	TooShort      bool            `json:"too_short"`
	Reason        string          `json:"reason"`
	Quality       *float64        `json:"quality"`
	Inferred      bool            `json:"quality_inferred"`
	MaxContext    int             `json:"max_context"`
	MaxGPUContext int             `json:"max_gpu_context"`
	Placement     PlacementJSON   `json:"placement"`
	Memory        MemoryJSON      `json:"memory"`
	TimingJSON
	Calibrated   bool          `json:"calibrated"`
	TestDriven   bool          `json:"test_driven"`
	Download     *DownloadJSON `json:"download"`
	Command      string        `json:"command"`
	Link         *string       `json:"link"`
	CommandNotes []string      `json:"command_notes"`
	Assumptions  []string      `json:"assumptions"`
	Warnings     []string      `json:"warnings"`
}

// DownloadJSON is the published file.
type DownloadJSON struct {
	Repo  *string        `json:"repo"`
	File  *string        `json:"file"`
	Tag   *string        `json:"tag"`
	Bytes *catalog.Bytes `json:"bytes"`
	// Path is where it lies, if it needs no download.
	Path *string `json:"path"`
}

// NewDownloadJSON gives nil for nil.
func NewDownloadJSON(d *catalog.Download) *DownloadJSON {
	if d == nil {
		return nil
	}
	return &DownloadJSON{orNull(d.Repo), orNull(d.File), orNull(d.Tag), orNull(d.Size), orNull(d.Path)}
}

func orNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

// WorkloadJSON is the lengths of one turn, in tokens.
type WorkloadJSON struct {
	Name        string `json:"name"`
	Cached      int    `json:"cached"`
	Prompt      int    `json:"prompt"`
	Thinking    int    `json:"thinking"`
	Answer      int    `json:"answer"`
	Parallel    int    `json:"parallel"`
	ThinkingOff bool   `json:"thinking_off"`
}

// PlacementJSON is the runtime's settings, as llama.cpp counts them.
type PlacementJSON struct {
	GPULayers int                   `json:"gpu_layers"`
	CPUMoE    int                   `json:"cpu_moe"`
	KVType    estimator.CacheType   `json:"kv_type"`
	FlashAttn bool                  `json:"flash_attn"`
	UBatch    int                   `json:"ubatch"`
	Summary   string                `json:"summary"`
	Speculate estimator.Speculation `json:"speculate"`
	DraftMax  int                   `json:"draft_max"`
	SplitMode estimator.SplitMode   `json:"split_mode"`
	Tuned     []string              `json:"tuned"`
}

// MemoryJSON is the download, and what each memory holds. GPU sums the Cards.
type MemoryJSON struct {
	File      catalog.Bytes `json:"file"`
	Published bool          `json:"file_published"`
	Unified   bool          `json:"unified"`
	GPU       UseJSON       `json:"gpu"`
	Host      UseJSON       `json:"host"`
	Cards     []CardJSON    `json:"cards"`
}

// UseJSON is what a model takes of one memory, and what that memory can give.
type UseJSON struct {
	Weights  catalog.Bytes `json:"weights"`
	KV       catalog.Bytes `json:"kv"`
	State    catalog.Bytes `json:"state"`
	Compute  catalog.Bytes `json:"compute"`
	Overhead catalog.Bytes `json:"overhead"`
	Budget   catalog.Bytes `json:"budget"`
}

// CardJSON is one GPU's part.
type CardJSON struct {
	Name   string `json:"name"`
	Layers int    `json:"layers"`
	UseJSON
}

// TimingJSON is all null where the model does not fit and no split was given.
type TimingJSON struct {
	Ceiling           *estimator.TokensPerSecond                  `json:"ceiling_tps"`
	Prefill           *estimator.Range[estimator.TokensPerSecond] `json:"prefill_tps"`
	Decode            *estimator.Range[estimator.TokensPerSecond] `json:"decode_tps"`
	Load              *estimator.Seconds                          `json:"load_s"`
	TTFT              *estimator.Range[estimator.Seconds]         `json:"ttft_s"`
	FirstTurn         *estimator.Range[estimator.Seconds]         `json:"first_turn_s"`
	ColdTTFT          *estimator.Range[estimator.Seconds]         `json:"cold_ttft_s"`
	FirstWord         *estimator.Range[estimator.Seconds]         `json:"first_word_s"`
	Generation        *estimator.Range[estimator.Seconds]         `json:"generation_s"`
	Total             *estimator.Range[estimator.Seconds]         `json:"total_s"`
	TPOT              *estimator.Seconds                          `json:"tpot_s"`
	PrefillBottleneck *estimator.Cause                            `json:"prefill_bottleneck"`
	DecodeBottleneck  *estimator.Cause                            `json:"decode_bottleneck"`
	Steps             []Step                                      `json:"steps"`
}

// NewEstimateJSON prepares an estimate for encoding.
func NewEstimateJSON(x *estimator.Estimate, command Command) EstimateJSON {
	o, w := x.Options, x.Workload
	j := EstimateJSON{
		Model: x.Model.ID, Name: x.Model.Name, Quant: x.Quant.Name,
		Hardware: Hardware(&x.Machine), Runtime: o.Runtime, Backend: o.Backend, Context: x.Context,
		Workload: WorkloadJSON{w.Name, w.Cached, w.Prompt, x.ThinkingTokens, w.Answer, o.Parallel, x.ThinkingOff},
		Fit:      x.Fit, FastEnough: x.FastEnough(), TooShort: x.TooShort, Reason: Reason(&x.Summary, w),
		Inferred: x.Model.Quality.Inferred, MaxContext: x.MaxContext, MaxGPUContext: x.MaxGPUContext,
		Placement: PlacementJSON{o.Split.GPULayers, o.Split.CPUExperts, o.CacheType, !o.NoFlashAttention, o.MicroBatch, Placement(x), o.Speculate, o.DraftMax, o.SplitMode, list(Tuned(x))},
		Memory:    MemoryJSON{x.File, x.Published, x.Memory.Unified, UseJSON(x.Memory.GPU), UseJSON(x.Memory.Host), []CardJSON{}},
		Download:  NewDownloadJSON(x.Download), Link: orNull(command.Link),
		Command: command.Line, CommandNotes: list(command.Notes), Assumptions: list(x.Assumptions), Warnings: list(Warnings(x)),
	}
	if x.Model.Quality.Known {
		j.Quality = &x.Quality
	}
	for _, card := range x.Memory.Cards {
		j.Memory.Cards = append(j.Memory.Cards, CardJSON{card.Name, card.Layers, UseJSON(card.Use)})
	}
	if t := x.Timing; t != nil {
		j.Calibrated, j.TestDriven = t.Calibrated, t.TestDriven
		j.TimingJSON = TimingJSON{
			Ceiling: &t.Ceiling, Prefill: &t.Prefill, Decode: &t.Decode, Load: &t.Load,
			TTFT: &t.TTFT, FirstTurn: &t.FirstTurn, ColdTTFT: &t.ColdTTFT, FirstWord: &t.FirstWord,
			Generation: &t.Generation, Total: &t.Total, TPOT: &t.TPOT,
			PrefillBottleneck: &t.PrefillBottleneck, DecodeBottleneck: &t.DecodeBottleneck, Steps: Steps(x),
		}
	}
	return j
}

// list makes an empty list encode as [] and not as null.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
