package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/model/synthetic"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

// whole is a synthetic model that is run in full, and then test-driven from its header.
// Those with experts keep only so many layers, which is still several times a slice.
type whole struct {
	model
	quant          string
	layers, prompt int
}

var wholes = []whole{
	{model{"meta-llama/Llama-3.2-3B-Instruct", "llama", "dense"}, "Q4_K_M", 0, 128},
	{model{"Qwen/Qwen3-1.7B", "qwen3", "dense-8-bit"}, "Q8_0", 0, 128},
	{model{"Qwen/Qwen3-8B", "qwen3", "dense-deep"}, "Q4_K_M", 0, 48},
	{model{"google/gemma-3-1b-it", "gemma3", "window"}, "Q4_0", 0, 1000},
	{model{"Qwen/Qwen3-30B-A3B", "qwen3moe", "experts"}, "Q4_K_M", 16, 128},
	{model{"openai/gpt-oss-20b", "gpt-oss", "window-experts"}, "MXFP4", 8, 128},
	{model{"zai-org/GLM-4.7-Flash", "deepseek2", "latent"}, "IQ4_XS", 12, 128},
	{model{"Qwen/Qwen3.5-4B", "qwen35", "deltanet"}, "Q5_K_M", 0, 64},
	{model{"ibm-granite/granite-4.0-h-micro", "granitehybrid", "mamba"}, "Q3_K_M", 0, 64},
}

// conda-forge's llama.cpp has no native kernels, so it gets one small model.
var slowWholes = []whole{{model{"meta-llama/Llama-3.2-1B-Instruct", "llama", "dense"}, "Q8_0", 0, 48}}

const wholeAnswer = 24

// misses are errors in percent.
type misses struct{ decode, prefill []float64 }

func lapOf(x *report.EstimateJSON) (lap runtime.Lap) {
	lap.Decode, lap.Prefill = x.Decode.Value, x.Prefill.Value
	return lap
}

func (m *misses) add(x, truth runtime.Lap) string {
	decode, prefill := 100*(float64(x.Decode/truth.Decode)-1), 100*(float64(x.Prefill/truth.Prefill)-1)
	m.decode, m.prefill = append(m.decode, math.Abs(decode)), append(m.prefill, math.Abs(prefill))
	return fmt.Sprintf("%+4.0f %+4.0f", decode, prefill)
}

// summary is the median and the worst error, of generation and then of prefill.
func (m *misses) summary() [4]float64 {
	same := func(n float64) float64 { return n }
	return [4]float64{catalog.Median(m.decode, same), slices.Max(m.decode), catalog.Median(m.prefill, same), slices.Max(m.prefill)}
}

func (m *misses) within(name string, limits [4]float64) error {
	got := m.summary()
	fmt.Printf("%s: median and worst errors of generation and prefill %.0f, with limits of %.0f\n", name, got, limits)
	for i := range got {
		if got[i] > limits[i] {
			return errors.New(name + " misses a limit; was the computer idle?")
		}
	}
	return nil
}

func (l lab) checkDrives(ctx context.Context) error {
	return errors.Join(l.drive(ctx, "ollama", "ollama", wholes), l.drive(ctx, "llama.cpp", "llama-server", slowWholes))
}

func (l lab) drive(ctx context.Context, name, program string, models []whole) error {
	alone, err := l.journeySite("", program)
	surveyed, otherErr := l.journeySite("", program)
	if err = cmp.Or(err, otherErr); err != nil {
		return err
	}
	survey, err := surveyed.testDrive(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("%s: the whole list took %.0f s and %.1f GB.\nFor generation and prefill: the true tok/s; in percent, their drift between two runs, and the errors of the formula, one model's drive, and the list's.\n", name, survey.Seconds, survey.Disk/1e9)
	var drift, formula, one, list misses
	for _, w := range models {
		truth, err := l.timeWhole(ctx, name, w)
		if err != nil {
			fmt.Printf("%-15s does not run whole in this version: %.200v\n", w.name, err)
			continue
		}
		args := []string{l.path(w.model), "--runtime", name, "--context", "2k", "--cached", "0", "--prompt", strconv.Itoa(truth.Prompt), "--answer", strconv.Itoa(wholeAnswer)}
		driven, err := alone.testDrive(ctx, args...)
		var listed report.EstimateJSON
		if err == nil {
			err = surveyed.ask(ctx, &listed, append([]string{"estimate"}, args...)...)
		}
		// A shared machine's speed drifts, so the whole model is timed on both sides of its drive.
		again, againErr := l.timeWhole(ctx, name, w)
		if err = cmp.Or(err, againErr, os.Remove(l.path(w.model)), alone.ask(ctx, new(struct{}), "testdrive", "--undo")); err != nil {
			return err
		}
		drifted := drift.add(again, truth)
		truth.Decode, truth.Prefill = (truth.Decode+again.Decode)/2, (truth.Prefill+again.Prefill)/2
		fmt.Printf("%-15s %-7s %5.1f %6.1f | %s | %s | %s | %s | %.0f s, %.1f GB %q\n", w.name, w.quant, truth.Decode, truth.Prefill, drifted,
			formula.add(lapOf(&driven.Forecast), truth), one.add(lapOf(&driven.Estimate), truth), list.add(lapOf(&listed), truth),
			driven.Seconds, driven.Disk/1e9, driven.Notes)
	}
	if len(one.decode) < len(models)-1 || len(one.decode) == 0 {
		return errors.New("too few models ran")
	}
	if left, _ := os.ReadDir(filepath.Join(alone.dir, "started")); len(left) > 0 {
		return errors.New("a test drive left files behind")
	}
	fmt.Printf("The whole models against themselves: %.0f. The formula: %.0f.\n", drift.summary(), formula.summary())
	return errors.Join(one.within("One model", [4]float64{5, 15, 8, 20}), list.within("The whole list", [4]float64{10, 25, 15, 35}))
}

type driven struct {
	Seconds            float64
	Disk               float64 `json:"disk_bytes"`
	Notes              []string
	Estimate, Forecast report.EstimateJSON
}

func (s site) testDrive(ctx context.Context, args ...string) (d driven, err error) {
	err = s.ask(ctx, &d, append([]string{"testdrive"}, args...)...)
	return d, err
}

func (s site) ask(ctx context.Context, into any, args ...string) error {
	data, err := s.run(ctx, append([]string{"tokcast-cli", "--json"}, args...)...)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// timeWhole leaves the model's file behind.
func (l lab) timeWhole(ctx context.Context, name string, w whole) (truth runtime.Lap, err error) {
	listed := *catalog.ModelWithID(w.id)
	listed.Order = listed.Order[:cmp.Or(w.layers, listed.Depth())]
	quant, err := catalog.FindQuant(w.quant)
	s, siteErr := l.newSite()
	if err = cmp.Or(err, siteErr, synthetic.WriteRandom(ctx, l.path(w.model), &listed, synthetic.Options{Architecture: w.architecture, Quant: quant})); err != nil {
		return truth, err
	}
	defer os.RemoveAll(filepath.Join(l.dir, "ollama"))
	work := func() error {
		truth, err = s.laps(ctx, w)
		return err
	}
	if name == "ollama" {
		err = s.withOllama(ctx, []model{w.model}, work)
	} else {
		err = s.serve(ctx, work, "llama-server", "-m", l.path(w.model), "-c", "2048", "-np", "1", "-fa", "on")
	}
	return truth, err
}

func (s site) laps(ctx context.Context, w whole) (truth runtime.Lap, err error) {
	servers, err := runtimes.Finder().Find(ctx, s.address)
	if err == nil {
		_, err = servers[0].Lap(ctx, w.name, synthetic.Text(32), 8)
	}
	var laps []runtime.Lap
	for start := time.Now(); err == nil && (len(laps) < 3 || time.Since(start) < 15*time.Second); laps = append(laps, truth) {
		truth, err = servers[0].Lap(ctx, w.name, synthetic.Text(w.prompt), wholeAnswer)
	}
	if err != nil {
		return truth, err
	}
	truth.Prefill = catalog.Median(laps, func(l runtime.Lap) estimator.TokensPerSecond { return l.Prefill })
	truth.Decode = catalog.Median(laps, func(l runtime.Lap) estimator.TokensPerSecond { return l.Decode })
	return truth, nil
}
