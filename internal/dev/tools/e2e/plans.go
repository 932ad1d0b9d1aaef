package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/model/synthetic"
)

// kinds cover each kind of layer that synthetic files have. Each is cut to its first layers.
var kinds = []struct {
	model
	layers int
}{
	{model{"meta-llama/Llama-3.2-1B-Instruct", "llama", "dense"}, 4},
	{model{"Qwen/Qwen3-30B-A3B", "qwen3moe", "experts"}, 2},
	{model{"google/gemma-3-1b-it", "gemma3", "window"}, 12},
	{model{"openai/gpt-oss-20b", "gpt-oss", "window-experts"}, 2},
	{model{"zai-org/GLM-4.7-Flash", "deepseek2", "latent"}, 2},
	{model{"Qwen/Qwen3.5-0.8B", "qwen35", "deltanet"}, 8},
	{model{"ibm-granite/granite-4.0-h-micro", "granitehybrid", "mamba"}, 6},
	{model{"LiquidAI/LFM2.5-1.2B-Instruct", "lfm2", "convolution"}, 6},
}

// loaded is what a runtime's log reports, in MiB.
type loaded struct {
	context, slots, gpuLayers int
	cacheType                 string
	weights, cache, compute   float64
	// former marks an Ollama before 0.30, which did not run llama-server. Forecasts are for later ones.
	former bool
}

// checkPlans carries out each kind's printed command, and holds the runtime's log against the estimate.
func (l lab) checkPlans(ctx context.Context) (all error) {
	fmt.Println("Each figure is the runtime's, and then the estimate's. Sizes are MiB.")
	for _, kind := range kinds {
		listed, path := *catalog.ModelWithID(kind.id), l.path(kind.model)
		listed.Order = listed.Order[:kind.layers]
		if err := synthetic.Write(path, &listed, synthetic.Options{Architecture: kind.architecture, Quant: catalog.GGUF.Usual(), Tokenizer: true}); err != nil {
			return err
		}
		for _, runtime := range []string{"llama.cpp", "ollama"} {
			if err := l.checkPlan(ctx, kind.model, path, runtime); err != nil {
				all = errors.Join(all, fmt.Errorf("%s under %s: %w", kind.name, runtime, err))
			}
		}
		all = errors.Join(all, os.Remove(path), os.RemoveAll(filepath.Join(l.dir, "ollama")))
	}
	return all
}

func (l lab) checkPlan(ctx context.Context, kind model, path, runtime string) error {
	s, err := l.newSite()
	if err != nil {
		return err
	}
	data, err := s.run(ctx, "tokcast-cli", "estimate", path, "--json", "--gpu", "none", "--runtime", runtime, "--context", "12k", "--parallel", "2", "--kv-type", "q8_0")
	if err != nil {
		return err
	}
	var x report.EstimateJSON
	if err := json.Unmarshal(data, &x); err != nil {
		return err
	}
	log, err := s.load(ctx, x.Command)
	if err != nil && strings.Contains(log, "missing tensor") {
		fmt.Printf("%-15s %-10s is too old for the file\n", kind.name, runtime)
		return nil
	}
	if err != nil {
		return err
	}
	host, got := x.Memory.Host, readLog(log)
	mib := func(b catalog.Bytes) float64 { return float64(b) / float64(catalog.MiB) }
	want := loaded{x.Context, x.Workload.Parallel, x.Placement.GPULayers, string(x.Placement.KVType), mib(host.Weights), mib(host.KV + host.State), mib(host.Compute), got.former}
	fmt.Printf("%-15s %-10s context %d %d, slots %d %d, GPU layers %d %d, %s %s, weights %.0f %.0f, cache %.0f %.0f, compute %.0f %.0f%s\n", kind.name, runtime,
		got.context, want.context, got.slots, want.slots, got.gpuLayers, want.gpuLayers, got.cacheType, want.cacheType,
		got.weights, want.weights, got.cache, want.cache, got.compute, want.compute, map[bool]string{true: " (before 0.30)"}[got.former])
	if got.context != want.context || got.slots != want.slots || got.gpuLayers != want.gpuLayers || (got.cacheType != want.cacheType && !got.former) {
		return errors.New("its settings differ from the estimate's")
	}
	// Builds before mid-2026 keep the logits of a whole micro-batch, which today's do not.
	logits := mib(catalog.Bytes(4 * x.Placement.UBatch * catalog.ModelWithID(kind.id).Vocab))
	near := func(a, b float64) bool { return math.Abs(a-b) <= 0.02*b+1 }
	if !got.former && (!near(got.weights, want.weights) || !near(got.cache, want.cache) || got.compute > want.compute+logits) {
		return errors.New("its memory differs from the estimate's")
	}
	return nil
}

// load runs a command until its model has loaded, and gives the server's log.
func (s site) load(ctx context.Context, line string) (string, error) {
	logFile := filepath.Join(s.dir, "server.log")
	s.env = append(s.env, "LLAMA_LOG_VERBOSITY=4", "LLAMA_ARG_LOG_VERBOSITY=4")
	var err error
	if strings.HasPrefix(line, "llama-server") {
		err = s.serve(ctx, func() error { return nil }, "bash", "-c", "exec "+line+" 2>"+logFile)
	} else {
		// With no input, `ollama run` loads the model and ends.
		_, err = s.run(ctx, "bash", "-c", strings.Replace(s.onOwnPort(line), "/dev/null", logFile, 1))
	}
	log, readErr := os.ReadFile(logFile)
	return string(log), errors.Join(err, readErr)
}

// onOwnPort moves a second Ollama to the site's free port.
func (s site) onOwnPort(line string) string {
	return strings.ReplaceAll(line, "127.0.0.1:11435", s.address)
}

// readLog reads llama.cpp's lines or, where Ollama ran its own engine, that one's.
func readLog(log string) (got loaded) {
	last := func(pattern string) string {
		matches := regexp.MustCompile(pattern).FindAllStringSubmatch(log, -1)
		if len(matches) == 0 {
			return ""
		}
		return matches[len(matches)-1][1]
	}
	number := func(pattern string) int {
		n, _ := strconv.Atoi(last(pattern))
		return n
	}
	sum := func(pattern string) (mib float64) {
		for _, match := range regexp.MustCompile(pattern+`([\d.]+) ([KMG])iB`).FindAllStringSubmatch(log, -1) {
			n, _ := strconv.ParseFloat(match[1], 64)
			mib += n * map[string]float64{"K": 1.0 / 1024, "M": 1, "G": 1024}[match[2]]
		}
		return mib
	}
	got = loaded{
		context: number(`(?:n_ctx += |KvSize:)(\d+)`), slots: number(`(?:n_seq_max += |Parallel:)(\d+)`),
		gpuLayers: number(`offloaded (\d+)/`), cacheType: last(`(?:K \(|KvCacheType:)(\w+)`), former: strings.Contains(log, "msg=load request="),
	}
	if start := strings.LastIndex(log, "load_tensors: loading model tensors"); start >= 0 {
		log = log[start:]
		got.cache = sum(`(?:KV|RS) buffer size = +`)
		got.weights, got.compute = sum(`model buffer size = +`), sum(`compute buffer size = +`)
		return got
	}
	part := func(name string) float64 { return sum(`msg="` + name + `" device=CPU size="`) }
	got.weights, got.cache, got.compute = part("model weights"), part("kv cache"), part("compute graph")
	return got
}
