package cli

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

func estimate(t *testing.T, line string) estimateJSON {
	t.Helper()
	return runJSON[estimateJSON](t, strings.Fields("estimate "+line)...)
}

// at follows a dotted path of keys, and gives nil where one is missing.
func at(value json.RawMessage, path string) json.RawMessage {
	for key := range strings.SplitSeq(path, ".") {
		var list []json.RawMessage
		if json.Unmarshal(value, &list) == nil && len(list) > 0 {
			value = list[0]
		}
		var object map[string]json.RawMessage
		if json.Unmarshal(value, &object) != nil {
			return nil
		}
		value = object[key]
	}
	return value
}

func TestPromisedKeys(t *testing.T) {
	for line, paths := range map[string]string{
		"estimate qwen3:8b": "model quant fit max_context ceiling_tps load_s command memory.file memory.gpu.weights memory.gpu.kv " +
			"memory.gpu.state memory.gpu.compute memory.gpu.overhead memory.gpu.budget memory.host.budget " +
			"prefill_tps.value prefill_tps.low prefill_tps.high decode_tps.value ttft_s.value total_s.value",
		"recommend": "machine.cpu models.model models.decode_tps.value models.quality models.reason picks.reason",
		"models":    "models.id",
		"machine":   "cpu.name ram.size gpus.name gpus.memory gpus.bandwidth_gbs warnings",
		"hardware":  "gpus.name chips.name cpus.name systems.name",
	} {
		value := runJSON[json.RawMessage](t, strings.Fields(line)...)
		for path := range strings.FieldsSeq(paths) {
			if found := at(value, path); found == nil || string(found) == "null" {
				t.Errorf("%s: %s is %q", line, path, found)
			}
		}
	}
}

func TestSpeedsAreNullWhereNothingFitsUnlessTheSplitIsGiven(t *testing.T) {
	const call = "estimate llama3.1:405b --quant Q8_0"
	value := runJSON[json.RawMessage](t, strings.Fields(call)...)
	for _, key := range []string{"ceiling_tps", "load_s", "prefill_tps", "decode_tps", "ttft_s", "total_s"} {
		if got := at(value, key); string(got) != "null" {
			t.Errorf("%s is %s, want null", key, got)
		}
	}
	for _, split := range []string{"--gpu-layers all", "--cpu-moe 0"} {
		if x := estimate(t, "llama3.1:405b --quant Q8_0 "+split); x.Fit != estimator.NoFit || x.Decode == nil || x.Decode.Value <= 0 {
			t.Errorf("%s: fit %s, speed %v", split, x.Fit, x.Decode)
		}
	}
}

func TestRecommendListsEachModelThatRunsOnceAndAgreesWithEstimate(t *testing.T) {
	r := runJSON[recommendationJSON](t, "recommend")
	seen := map[string]bool{}
	for _, x := range r.Models {
		if seen[x.Model] || x.Fit == estimator.NoFit || x.Reason == "" {
			t.Errorf("%s: seen %v, fit %s, reason %q", x.Model, seen[x.Model], x.Fit, x.Reason)
		}
		seen[x.Model] = true
	}
	if len(seen) <= usualRows || len(r.Picks) != 3 || r.Picks[0].Model != r.Models[0].Model {
		t.Fatalf("%d models, picks %v", len(seen), r.Picks)
	}
	for _, listed := range r.Models[1:] {
		if diff := cmp.Diff(listed.estimateJSON, estimate(t, listed.Model)); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestModelsListsTheWholeCatalog(t *testing.T) {
	if got, want := len(runJSON[modelsJSON](t, "models").Models), len(catalog.Models()); got != want {
		t.Errorf("got %d models, want %d", got, want)
	}
}

func TestModelsTooShortAreMarkedAndLast(t *testing.T) {
	models := runJSON[recommendationJSON](t, "--workload", "documents").Models
	first := slices.IndexFunc(models, func(x rowJSON) bool { return x.TooShort })
	if first < 1 || slices.ContainsFunc(models[first:], func(x rowJSON) bool { return !x.TooShort }) {
		t.Errorf("the first of the short models is at %d, and longer ones follow", first)
	}
}

func TestContextShrinksToTheModelsLongestForEachConversation(t *testing.T) {
	for flags, want := range map[string]int{"": 4096, "--parallel 3": 3 * 4096} {
		if x := estimate(t, "llama-2-7b "+flags); x.Context != want || len(x.Warnings) != len(computer{card: "RTX 4070"}.Machine().Warnings) {
			t.Errorf("%q: context %d, want %d; warnings %q", flags, x.Context, want, x.Warnings)
		}
	}
}

func TestSplitsAreTakenAsGiven(t *testing.T) {
	if diff := cmp.Diff(estimate(t, "qwen3:8b --gpu-layers all"), estimate(t, "qwen3:8b --gpu-layers 99999999")); diff != "" {
		t.Error(diff)
	}
	if x := estimate(t, "qwen3:8b --gpu-layers 0 --cached 0"); x.Placement.GPULayers != 0 || x.Fit != estimator.OnCPU || x.Workload.Cached != 0 {
		t.Errorf("fit %s, %d layers on the GPU, cached %d; want none", x.Fit, x.Placement.GPULayers, x.Workload.Cached)
	}
	none, all := estimate(t, "gpt-oss:20b --cpu-moe 0"), estimate(t, "gpt-oss:20b --cpu-moe all")
	if none.Placement.CPUMoE != 0 || all.Placement.CPUMoE != 24 || all.Memory.Host.Weights <= none.Memory.Host.Weights {
		t.Errorf("got %+v and %+v", none.Placement, all.Placement)
	}
}

func TestVisionLoadsTheProjector(t *testing.T) {
	const call = "gemma3:4b --quant Q4_K_M "
	if with, without := estimate(t, call+"--vision"), estimate(t, call+"--vision off"); with.Memory.GPU.Weights <= without.Memory.GPU.Weights {
		t.Errorf("weights: %d with vision, %d without", with.Memory.GPU.Weights, without.Memory.GPU.Weights)
	}
}

func TestSharedMemoryBudgetsAreLabelledAssumptions(t *testing.T) {
	for _, c := range []struct {
		gpu                    string
		ram, leastGiB, mostGiB catalog.Bytes
	}{
		{"Ryzen AI Max+ 395", 128, 120, 120},
		{"GB10", 128, 120, 120},
		{"Radeon 780M", 32, 16, 16},    // no sizes are listed, so this computer's RAM stays
		{"M4 Max 40-core", 48, 36, 42}, // its base size
	} {
		m := runJSON[report.MachineJSON](t, "machine", "--gpu", c.gpu)
		gpu := m.GPUs[0]
		if *m.RAM.Size != c.ram*catalog.GiB || *gpu.Usable < c.leastGiB*catalog.GiB || *gpu.Usable > c.mostGiB*catalog.GiB ||
			gpu.Origins["usable"] != catalog.Assumed || m.RAM.Origins["size"] != catalog.Assumed {
			t.Errorf("%s: RAM %v GiB, of which %v for the GPU; %v", c.gpu, m.RAM.Size.GiB(), gpu.Usable.GiB(), gpu.Origins)
		}
	}
}
