package estimator_test

import (
	"flag"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tokcast/catalog"
	"tokcast/estimator"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// request is anything that the estimator accepts.
type request struct {
	machine  catalog.Machine
	workload estimator.Workload
	options  estimator.Options
	model    *catalog.Model
	quant    *catalog.Quant
}

// oneOf draws an index, so that a failure prints no whole model.
func oneOf[T any](t *rapid.T, label string, all []T) T {
	// Rapid favours small numbers; the multiplier spreads them over the list.
	return all[rapid.IntRange(0, len(all)-1).Draw(t, label)*7919%len(all)]
}

func drawRequest(t *rapid.T) (r request) {
	number := func(label string, least, most int) int { return rapid.IntRange(least, most).Draw(t, label) }
	r.machine = catalog.Typical()
	r.machine.CPU = oneOf(t, "cpu", catalog.Processors()).CPU
	r.machine = r.machine.WithParts(slices.Repeat([]*catalog.Part{oneOf(t, "gpu", catalog.Parts())}, oneOf(t, "cards", []int{1, 1, 0, 2, 4}))...)
	r.machine.RAM.Size.Value = oneOf(t, "ram", []catalog.Bytes{64, 16, 1, 8, 512, 4096}) * catalog.GiB
	r.options = estimator.Options{
		Runtime:   oneOf(t, "runtime", []catalog.Runtime{"llama.cpp", "ollama"}),
		CacheType: oneOf(t, "cache", []estimator.CacheType{estimator.CacheF16, estimator.CacheQ8, estimator.CacheQ4}),
		Parallel:  oneOf(t, "parallel", []int{1, 1, 4, 64}), Threads: number("threads", 0, 64), MicroBatch: number("ubatch", 0, 4096),
		NoFlashAttention: rapid.Bool().Draw(t, "no flash"), Vision: rapid.Bool().Draw(t, "vision"),
	}
	if rapid.Bool().Draw(t, "split") {
		r.options.Split = &estimator.Split{GPULayers: number("ngl", 0, 130), CPUExperts: number("cpu moe", 0, 130)}
	}
	r.workload = oneOf(t, "workload", estimator.Workloads())
	w := &r.workload
	w.Cached, w.Prompt, w.Answer = number("cached", 0, 300000), number("prompt", 1, 300000), number("answer", 1, 10000)
	w.Context, w.FixedContext = (w.Conversation()+number("spare", 0, 10000))*r.options.Parallel, true
	r.model = oneOf(t, "model", catalog.Models())
	r.quant = oneOf(t, "quant", slices.DeleteFunc(r.model.Quants(), func(q *catalog.Quant) bool { return q.Format != catalog.GGUF }))
	return r
}

func (r request) estimate(t *rapid.T) *estimator.Estimate {
	x, err := newEstimator(t, r.machine, r.workload, r.options).Estimate(r.model, r.quant)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

const rounding = 1 + 1e-9

func TestMoreBandwidthIsNeverSlower(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := drawRequest(t)
		r.workload.Thinking = 0
		slow, factor := r.estimate(t), rapid.Float64Range(1, 8).Draw(t, "factor")
		r.machine = r.machine.Clone()
		if rapid.Bool().Draw(t, "of the RAM") {
			r.machine.RAM.Speed.Value = int(float64(r.machine.RAM.Speed.Value) * factor)
		} else {
			for i := range r.machine.GPUs {
				r.machine.GPUs[i].Bandwidth.Value *= catalog.Bandwidth(factor)
			}
		}
		fast := r.estimate(t)
		switch {
		case slow.Timing == nil:
		case fast.Timing.Total.Value > slow.Timing.Total.Value*rounding:
			t.Fatalf("the turn takes %v s, up from %v", fast.Timing.Total.Value, slow.Timing.Total.Value)
		case *fast.Options.Split == *slow.Options.Split && (fast.Decode*rounding < slow.Decode || fast.Prefill*rounding < slow.Prefill):
			t.Fatalf("%+v is slower than %+v", fast.Summary, slow.Summary)
		}
	})
}

func TestALongerContextNeverNeedsLessMemory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := drawRequest(t)
		short := r.estimate(t)
		r.workload.Context += rapid.IntRange(1, 200000).Draw(t, "more")
		long := r.estimate(t)
		cache := func(x *estimator.Estimate) catalog.Bytes { return x.Memory.GPU.KV + x.Memory.Host.KV }
		if cache(long) < cache(short) || (r.options.Split != nil && (long.GPU < short.GPU || long.Host-long.Memory.Saved.Total < short.Host-short.Memory.Saved.Total)) {
			t.Fatalf("%+v is less than %+v", long.Memory, short.Memory)
		}
		if short.Fit == estimator.NoFit && long.Fit != estimator.NoFit {
			t.Fatalf("%d tokens fit, and %d do not", long.Context, short.Context)
		}
	})
}

func TestNoForecastBeatsItsCeiling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		timing := drawRequest(t).estimate(t).Timing
		if timing == nil {
			return
		}
		if d := timing.Decode; d.Low > d.Value || d.Value > d.High || d.High > timing.Ceiling*rounding {
			t.Fatalf("%+v under a ceiling of %v", d, timing.Ceiling)
		}
	})
}

func TestEveryNumberIsFiniteAndNotNegative(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := drawRequest(t).estimate(t)
		checkNumbers(t, "summary", reflect.ValueOf(x.Summary))
		checkNumbers(t, "memory", reflect.ValueOf(x.Memory))
		if x.Timing != nil {
			checkNumbers(t, "timing", reflect.ValueOf(*x.Timing))
		}
	})
}

// checkNumbers walks the exported numbers of a value.
func checkNumbers(t failer, path string, v reflect.Value) {
	switch {
	case v.CanFloat() && !(v.Float() >= 0 && !math.IsInf(v.Float(), 0)), v.CanInt() && v.Int() < 0:
		t.Fatal(path, " is ", v)
	case v.Kind() == reflect.Slice:
		for _, item := range v.Seq2() {
			checkNumbers(t, path, item)
		}
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				checkNumbers(t, path+"."+field.Name, value)
			}
		}
	}
}

func TestAChosenPlacementFitsWhenItIsGivenBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := drawRequest(t)
		r.options.Split = nil
		chosen := r.estimate(t)
		if chosen.Fit == estimator.NoFit || len(chosen.Memory.Cards) != len(r.machine.Accelerators()) {
			return
		}
		r.options.Split = chosen.Options.Split
		if given := r.estimate(t); given.Summary != chosen.Summary {
			t.Fatalf("chosen %+v, given %+v", chosen.Summary, given.Summary)
		}
	})
}

func TestEveryModelOnEveryDeviceIsSensible(t *testing.T) {
	for _, part := range catalog.Parts() {
		r := newEstimator(t, catalog.Typical().WithParts(part), workloadNamed("chat"), estimator.Options{}).Rank(catalog.Models())
		for _, entry := range r.Entries {
			if s := entry.Best; s.Fit != estimator.NoFit && !(s.Decode > 0.05 && s.Decode < 5000 && s.Prefill > 0.1 && s.Prefill < 5e5) {
				t.Errorf("%s on %s: %.3g tok/s, %.3g of prefill", s.Model.Name, part.Name, s.Decode, s.Prefill)
			}
		}
	}
}

// A runtime could always read a prompt token by token, as it writes.
func TestNoCPUReadsAPromptMoreSlowlyThanItWrites(t *testing.T) {
	work := estimator.Workload{Context: 1024, Prompt: 512, Answer: 128}
	quant := valueOf(catalog.FindQuant("Q4_K_M"))
	for _, name := range []string{"Qwen/Qwen3-4B", "openai/gpt-oss-20b", "zai-org/GLM-4.7-Flash"} {
		model := valueOf(catalog.FindModel(name))
		for _, processor := range catalog.Processors() {
			machine := catalog.Typical()
			machine.CPU = processor.CPU
			if x := valueOf(newEstimator(t, machine, work, estimator.Options{}).Estimate(model, quant)); x.Prefill <= x.Decode {
				t.Errorf("%s on %s reads %.3g tok/s, and writes %.3g", model.Name, processor.Name, x.Prefill, x.Decode)
			}
		}
	}
}
