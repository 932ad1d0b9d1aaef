package measure

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"tokcast/catalog"
	"tokcast/hwdetect"
	"tokcast/internal/runtime/pasted"
)

// llama-bench names the CPU and NVIDIA's GPUs as the system and the driver do.
func TestAComputerKnowsItsOwnBench(t *testing.T) {
	files, _ := filepath.Glob("../../../hwdetect/testdata/*/*.json")
	if len(files) == 0 {
		t.Fatal("no captures")
	}
	for _, file := range files {
		var capture struct{ Readings hwdetect.Readings }
		var raw struct {
			Readings struct {
				CPU  struct{ Brand string }
				NVML struct{ Devices []struct{ Name string } }
			}
		}
		text, err := os.ReadFile(file)
		if err != nil || json.Unmarshal(text, &capture) != nil || json.Unmarshal(text, &raw) != nil {
			t.Fatalf("%s cannot be read: %v", file, err)
		}
		bench, this := pasted.Test{CPU: raw.Readings.CPU.Brand}, capture.Readings.Machine()
		for _, gpu := range raw.Readings.NVML.Devices {
			if gpu.Name != "" {
				bench.GPUs = append(bench.GPUs, gpu.Name)
			}
		}
		if why := foreign(&bench, &this); why != "" {
			t.Errorf("%s: %s", filepath.Base(file), why)
		}
	}
}

func TestSameGPU(t *testing.T) {
	for _, c := range []struct {
		told, own, generation string
		same                  bool
	}{
		{"AMD Radeon RX 7900 XTX (RADV NAVI31)", "Radeon RX 7900 XTX", "rdna3", true},
		{"AMD Radeon Graphics (RADV GFX1151)", "AMD Ryzen AI Max+ 395", "rdna3", true},
		{"Radeon 8060S Graphics", "AMD Ryzen AI Max+ 395", "rdna3", true},
		{"Intel(R) Arc(tm) A770 Graphics (DG2)", "Intel Arc A770 Graphics", "", true},
		{"Apple M4 Max", "Apple M4 Max 40-core", "apple-m4", true},
		{"Apple M4", "Apple M4 Max 40-core", "apple-m4", false},
		{"NVIDIA GeForce RTX 4070", "NVIDIA GeForce RTX 4070 Ti", "ada", false},
		{"NVIDIA GeForce RTX 4070", "NVIDIA GeForce RTX 4070 Laptop GPU", "ada", false},
		{"AMD Radeon Graphics", "NVIDIA GeForce RTX 4070", "ada", false},
	} {
		if got := sameGPU(c.told, catalog.GPU{Name: c.own, Generation: catalog.From(catalog.LookedUp, c.generation)}); got != c.same {
			t.Errorf("%q against %q: got %v", c.told, c.own, got)
		}
	}
}
