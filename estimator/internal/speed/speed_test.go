package speed

import (
	"math"
	"testing"

	"tokcast/catalog"
)

func TestAttentionWorkCountsWhatEachKindReads(t *testing.T) {
	heads := catalog.Attention{Heads: 8, KVHeads: 2, KeyDim: 64, ValueDim: 64}
	for name, c := range map[string]struct {
		kind                   catalog.AttentionKind
		window, compress, topK int
		entries                float64
	}{
		"full":       {catalog.Full, 0, 0, 0, 2000},
		"sliding":    {catalog.Sliding, 2000, 0, 0, 1750},
		"sparse":     {catalog.Full, 0, 0, 512, 512},
		"compressed": {catalog.Sliding, 128, 4, 0, 128 + 500},
		"recurrent":  {catalog.Recurrent, 0, 0, 0, 0},
	} {
		a := heads
		a.Kind, a.Window, a.Compress, a.TopK = c.kind, c.window, c.compress, c.topK
		if attention := AttentionWorkOf([]Layers{{a, 1}}, 1000, 2000); attention.Elements != c.entries*256 || attention.Scores != c.entries*8 {
			t.Errorf("%s: %+v, want %g entries", name, attention, c.entries)
		}
	}
}

func TestAnUnmeasuredGenerationBorrowsFromTheNearest(t *testing.T) {
	table := NewTable()
	table.Set(AnyGPU, ReadWaste, 0.1)
	table.Set("generation ada", ReadWaste, 16)
	for generation, want := range map[string]float64{"ada": 1.6, "blackwell": 0.2, "rdna2": 0.1} {
		class := Class{Generation: catalog.GenerationNamed(generation), Backend: catalog.Vulkan, Kind: catalog.Desktop}
		if got := table.Coefficients(class)[ReadWaste]; math.Abs(got-want) > 1e-12 {
			t.Errorf("%s gets %g, want %g", generation, got, want)
		}
	}
}

func TestNoCoefficientBelongsToOneDevice(t *testing.T) {
	classes := map[Scope]bool{}
	for _, generation := range catalog.Generations() {
		for _, backend := range []catalog.Backend{catalog.CUDA, catalog.Metal, catalog.ROCm, catalog.Vulkan, catalog.SYCL, catalog.CPUOnly} {
			for _, kind := range []catalog.Kind{catalog.Desktop, catalog.Laptop, catalog.Workstation, catalog.Server, catalog.Integrated} {
				for _, runtime := range []string{"ollama", "mlx"} {
					for _, scope := range (Class{generation, backend, runtime, kind}).Scopes() {
						classes[scope] = true
					}
				}
			}
		}
	}
	for scope := range Fitted().Factors {
		if !classes[scope] {
			t.Errorf("%q is no class of devices", scope)
		}
	}
}

func TestABadTableIsRefused(t *testing.T) {
	for _, line := range []string{"gpu,Nonsense,1", "gpu,ReadWaste,much", "gpu,ReadWaste"} {
		if _, err := ParseTable("scope,name,value\n" + line); err == nil {
			t.Errorf("%q was read", line)
		}
	}
}
