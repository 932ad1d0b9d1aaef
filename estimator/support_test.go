package estimator_test

import (
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
)

func TestAnOldCardFallsToWhatItsRuntimeHasForIt(t *testing.T) {
	model, err := catalog.FindModel("Llama 3.1 8B")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		gpus    []string
		runtime catalog.Runtime
		backend catalog.Backend
		warning string
	}{
		{[]string{"K80", "K80", "K80", "K80"}, "ollama", catalog.CPUOnly, "too old for Ollama, which needs compute capability 5.0 or later. The forecast is for the CPU."},
		{[]string{"K80"}, "llama.cpp", catalog.Vulkan, "too old for llama.cpp's cuda backend"},
		{[]string{"K40", "3090"}, "ollama", catalog.CUDA, "The forecast leaves it out."},
		{[]string{"MI50 32GB"}, "ollama", catalog.Vulkan, "needs gfx908 or later"},
		{[]string{"MI50 32GB"}, "llama.cpp", catalog.ROCm, ""},
		{[]string{"MI210"}, "ollama", catalog.ROCm, ""},
		{[]string{"M40 24GB"}, "ollama", catalog.CUDA, ""},
		{[]string{"5090"}, "ollama", catalog.CUDA, ""},
		{[]string{"Max 1100"}, "ollama", catalog.Vulkan, ""},
	} {
		e := newEstimator(t, machineWith(t, c.gpus...), workloadNamed("chat"), estimator.Options{Runtime: c.runtime})
		x, err := e.Estimate(model, nil)
		if err != nil {
			t.Fatal(err)
		}
		said := e.Warnings()
		if x.Options.Backend != c.backend || len(said) != min(len(c.warning), 1) || !strings.Contains(strings.Join(x.Warnings, " "), c.warning) {
			t.Errorf("%v under %s runs on %s, and warns %q", c.gpus, c.runtime, x.Options.Backend, said)
		}
	}
}
