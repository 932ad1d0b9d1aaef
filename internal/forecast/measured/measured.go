// Package measured holds speed measurements with their credit. They train
// the coefficients and are shown beside forecasts; no forecast looks one up.
package measured

import (
	"cmp"
	_ "embed" // the measurements
	"strconv"
	"strings"
	"sync"

	"tokcast/estimator"
	"tokcast/internal/base/csvrows"
	"tokcast/internal/forecast/settings"
)

// Era says how far a measurement can be taken at face value.
type Era string

// The eras.
const (
	Current    Era = "current"
	Older      Era = "older"      // builds of 2023-24, up to a third slower
	Llamafile  Era = "llamafile"  // LocalScore's engine of 2025, with no lengths given
	Incomplete Era = "incomplete" // the CPU or the RAM is unknown, so only ratios count
)

// Measurement is one speed that somebody measured.
type Measurement struct {
	// Group is the kind of run: gpu-dense, gpu-moe, cpu, offload, batched, ollama or mlx. Those on the machines
	// that most people own are everyday-cpu, -igpu, -apple, -mlx, -laptop, -offload, -card or -lowbit.
	Group string
	Era   Era
	Date  string
	Model string
	// Settings asks for the forecast of the same run.
	Settings settings.Settings
	// Prefill says that Speed is for reading Tokens, not for writing them.
	Prefill                 bool
	Depth, Tokens, Parallel int
	// Speed is for one conversation.
	Speed estimator.TokensPerSecond
	// Rivals holds other tools' predictions of it, by tool.
	Rivals         map[string]estimator.TokensPerSecond
	Credit, Source string
}

// Tools names the formulas in Rivals.
var Tools = []string{"llmfit", "whichllm", "napkin"}

var (
	//go:embed speeds.csv
	speedsText string
	//go:embed sources.csv
	sourcesText string
)

// All lists the measurements. The list is shared, and must not be changed.
var All = sync.OnceValue(func() (all []*Measurement) {
	sources := map[string]csvrows.Row{}
	for _, r := range csvrows.Read(strings.NewReader(sourcesText)) {
		sources[r.Text("id")] = r
	}
	for _, r := range csvrows.Read(strings.NewReader(speedsText)) {
		all = append(all, newMeasurement(r, sources[r.Text("source")]))
	}
	return all
})

func newMeasurement(r, source csvrows.Row) *Measurement {
	m := &Measurement{
		Group: r.Text("group"), Era: Era(r.Text("era")), Date: r.Text("date"), Model: r.Text("model"),
		Prefill: r.Text("test") == "prefill", Depth: int(r.Number("depth")), Parallel: max(int(r.Number("parallel")), 1),
		Credit: source.Text("credit"), Source: source.Text("source"),
	}
	each := func(column string) estimator.TokensPerSecond {
		return estimator.TokensPerSecond(r.Number(column) / float64(m.Parallel))
	}
	m.Speed = each("tok/s")
	for _, tool := range Tools {
		if r.Text(tool) != "" {
			if m.Rivals == nil {
				m.Rivals = map[string]estimator.TokensPerSecond{}
			}
			m.Rivals[tool] = each(tool)
		}
	}
	s := &m.Settings
	for _, field := range s.Fields() {
		if r.Has(field.Key) {
			*field.Value = r.Text(field.Key)
		}
	}
	// llama-bench's defaults stand in for lengths that were not reported.
	m.Tokens = cmp.Or(int(r.Number("tokens")), 128)
	if m.Prefill {
		m.Tokens = cmp.Or(int(r.Number("tokens")), 512)
		s.Prompt, s.Answer = strconv.Itoa(m.Tokens), "1"
	} else {
		s.Prompt, s.Answer = "1", strconv.Itoa(m.Tokens)
	}
	s.Machine, s.Cached, s.Context = "typical", strconv.Itoa(m.Depth), strconv.Itoa((m.Depth+m.Tokens+1)*m.Parallel)
	s.GPULayers = cmp.Or(s.GPULayers, "all")
	if s.GPU == "" {
		s.GPU, s.GPULayers = "none", "0"
	}
	return m
}

// Device names what did most of the work: the GPUs, or else the CPU.
func (m *Measurement) Device() string {
	if m.onGPU() {
		return m.Settings.GPU
	}
	return m.Settings.CPU
}

func (m *Measurement) onGPU() bool { return m.Settings.GPU != "none" }
