package settings

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
)

func hardware(t *testing.T, s Settings) catalog.Machine {
	t.Helper()
	s.Machine = cmp.Or(s.Machine, "typical")
	m, err := s.Hardware(typicalHome)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestMacsByTheirEverydayNames(t *testing.T) {
	for typed, want := range map[string]string{
		"macbook pro m4":                 "MacBook Pro 14 M4 10-core 16GB, 16",
		"m4 macbook pro":                 "MacBook Pro 14 M4 10-core 16GB, 16",
		"macbook m4 pro":                 "MacBook Pro 14 M4 Pro 16-core 24GB, 24",
		"macbook air m2 8gb":             "MacBook Air 13 M2 8-core 8GB, 8",
		"m2 air 16":                      "MacBook Air 13 M2 8-core 16GB, 16",
		"mbp m3 max":                     "MacBook Pro 14 M3 Max 30-core 36GB, 36",
		`16" MBP M2 Max 96GB 1TB`:        "MacBook Pro 16 M2 Max 38-core 96GB, 96",
		"MacBook Air (M1, 2020)":         "MacBook Air 13 M1 7-core 8GB, 8",
		"m4 mac mini 24/512":             "Mac mini M4 10-core 24GB, 24",
		"mac studio m3 ultra 512gb":      "Mac Studio M3 Ultra 80-core 512GB, 512",
		"Mac14,2":                        "MacBook Air 13 M2 8-core 8GB, 8",
		"m1 16gb":                        "Apple M1 7-core, 16",
		"M2 Pro, 32 GB":                  "Apple M2 Pro 16-core, 32",
		"m4 max 64gb":                    "Apple M4 Max 40-core, 64",
		"M4 Max 40-core":                 "Apple M4 Max 40-core, 48",
		"M4 Pro 14-core CPU 20-core GPU": "Apple M4 Pro 20-core, 24",
		"a10":                            "NVIDIA A10 24GB, 64",
	} {
		if m := hardware(t, Settings{Machine: typed}); fmt.Sprint(m.Name, ", ", m.RAM.Size.Value.GiB()) != want {
			t.Errorf("%q is the %s with %v GiB; want %s", typed, m.Name, m.RAM.Size.Value.GiB(), want)
		}
	}
	if m := hardware(t, Settings{Machine: "macbook pro m4 max", RAM: "128"}); m.GPUs[0].Name != "Apple M4 Max 40-core" {
		t.Errorf("128 GB came with the %s", m.GPUs[0].Name)
	}
	if m := hardware(t, Settings{Machine: "macbook air m4"}); m.CPU.EfficiencyCores.Value != 6 || m.RAM.Size.Origin != catalog.Assumed {
		t.Errorf("got %+v", m)
	}
}

func TestUnclearHardwareIsRefused(t *testing.T) {
	for s, want := range map[Settings]string{
		{Machine: "macbook air m2 32gb"}: "MacBook Air 13 M2 8-core (8/16/24 GB)",
		{Machine: "macbook air 2020"}:    "for a Mac with an Intel CPU",
		{Machine: "macbook pro"}:         "could be several",
		{Machine: "GeForce 840M"}:        "NVIDIA GeForce 940M",
		{GPU: "m4 max"}:                  "Apple M4 Max 32-core, Apple M4 Max 40-core",
		{CPU: "2x i7-7700"}:              "works only alone",
		{CPU: "2x EPYC 7302P"}:           "works only alone",
		{CPU: "0x EPYC 7763"}:            "from 1 to 8 CPUs",
		{CPU: "12th gen i5"}:             "name one of: Intel Core i5-12400,",
		{RAM: "16384"}:                   "needs a unit; write it like 16384MB or 16GB",
		{RAM: "2,048"}:                   "needs a unit",
	} {
		if _, err := s.Hardware(typicalHome); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCardsAsPeopleCountThem(t *testing.T) {
	for typed, want := range map[string]string{
		"dual 3090s": "2x NVIDIA RTX 3090 24GB", "2x 4070s": "2x NVIDIA RTX 4070 12GB", "quad p40": "4x NVIDIA Tesla P40 24GB",
		"K80 24GB": "2x NVIDIA Tesla K80 12GB", "4090 and 3090": "NVIDIA RTX 4090 24GB + NVIDIA RTX 3090 24GB",
	} {
		if m := hardware(t, Settings{GPU: typed}); m.Name != want {
			t.Errorf("%q is %s", typed, m.Name)
		}
	}
}

func TestACPUBringsItsOwn(t *testing.T) {
	for s, want := range map[Settings]string{
		{CPU: "i7-7700"}:                    "4 avx2, 32 DDR4-2400 128, none",
		{CPU: "i5-1235U"}:                   "2 avx2, 16 DDR4-3200 128, Intel Iris Xe 80EU",
		{CPU: "i5-1235U", GPU: "none"}:      "2 avx2, 16 DDR4-3200 128, none",
		{CPU: "i5-1235U", Machine: "this"}:  "2 avx2, 64 DDR4-3200 128, none",
		{CPU: "5800U", GPU: "Vega 8"}:       "8 avx2, 16 DDR4-3200 128, AMD Radeon Vega 8",
		{CPU: "7840HS", GPU: "4060 laptop"}: "8 avx512, 16 DDR5-5600 128, NVIDIA RTX 4060 Laptop 8GB",
		{CPU: "Ultra 5 226V"}:               "4 avx2, 16 LPDDR5X-8533 128, Intel Arc 130V",
		{CPU: "m2"}:                         "4 neon-wide, 8 LPDDR5-6400 128, Apple M2 8-core",
		{Machine: "ryzen 5600g"}:            "6 avx2, 32 DDR4-3200 128, AMD Radeon Vega 7",
		{CPU: "2x Xeon Gold 6138"}:          "40 avx512, 192 DDR4-2666 768, none",
		{CPU: "dual e5-2680 v4"}:            "28 avx2, 128 DDR4-2400 512, none",
	} {
		m := hardware(t, s)
		if got := traits(&m); got != want || m.CPU.Guessed() {
			t.Errorf("%s%s: got %s, want %s", s.Machine, s.CPU, got, want)
		}
	}
}

func traits(m *catalog.Machine) string {
	return fmt.Sprintf("%d %s, %v %s %d, %s", m.CPU.Cores.Value, m.CPU.Vector.Value, m.RAM.Size.Value.GiB(), m.RAM.Label(), m.RAM.Bus.Value, firstGPU(m))
}

func TestAnUnlistedCPUTakesItsFamilysTraits(t *testing.T) {
	for typed, want := range map[string]string{
		"i7-2600K":                        "4 avx, 16 DDR3-1600 128, none",
		"i5-3320M":                        "2 avx, 8 DDR3-1600 128, none",
		"Xeon(R) CPU E5-2670 0 @ 2.60GHz": "8 avx, 64 DDR3-1600 256, none",
		"Ryzen 5 5500X3D":                 "6 avx2, 32 DDR4-3200 128, none",
		"Ryzen 7 10700X":                  "8 avx512, 64 DDR5-5600 128, none",
		"Core Ultra 7 465H":               "4 avx2, 16 LPDDR5X-8533 128, none",
		"EPYC 7C13":                       "64 avx2, 128 DDR4-3200 512, none",
	} {
		m := hardware(t, Settings{CPU: typed})
		if got := traits(&m); got != want || !m.CPU.Guessed() || len(m.Warnings) != 1 {
			t.Errorf("%s: got %s, want %s, with a warning among %q", typed, got, want, m.Warnings)
		}
	}
}

func forecast(t *testing.T, s Settings, model string) *estimator.Estimate {
	t.Helper()
	s.Machine, s.Quant = "typical", "Q4_K_M"
	x, _, err := s.Estimate(typicalHome, model)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestAGuessedCPUHasAWideRange(t *testing.T) {
	width := func(cpu string) estimator.TokensPerSecond {
		decode := forecast(t, Settings{CPU: cpu}, "Llama 3.1 8B").Timing.Decode
		return decode.High / decode.Low
	}
	if listed, unlisted, sockets := width("Ryzen 5 5600X3D"), width("Ryzen 5 5500X3D"), width("2x EPYC 7302"); min(unlisted, sockets) < max(1.2*listed, 2.5) {
		t.Errorf("the ranges span %.2f, %.2f unlisted and %.2f with two sockets", listed, unlisted, sockets)
	}
}

func TestASecondSocketReadsFasterAndWritesAlike(t *testing.T) {
	one, two := forecast(t, Settings{CPU: "Xeon Gold 6138"}, "Llama 3.3 70B"), forecast(t, Settings{CPU: "2x Xeon Gold 6138"}, "Llama 3.3 70B")
	if reads, writes := two.Prefill/one.Prefill, two.Decode/one.Decode; reads < 1.2 || reads > 1.8 || writes < 0.9 || writes > 1.3 {
		t.Errorf("it reads %.2f times as fast, and writes %.2f times", reads, writes)
	}
}

func TestATypedRunTakesTheSmallestAssumedRAMThatHoldsIt(t *testing.T) {
	for s, want := range map[Settings]catalog.Bytes{
		{GPU: "M3 Max 40-core"}:                              48,
		{GPU: "M3 Max 40-core", GPULayers: "all"}:            64,
		{GPU: "M3 Max 40-core", GPULayers: "all", RAM: "48"}: 48,
		{CPU: "i5-1235U", GPU: "none", GPULayers: "0"}:       64,
	} {
		if got := forecast(t, s, "Llama 3.3 70B").Machine.RAM.Size.Value; got != want*catalog.GiB {
			t.Errorf("%+v has %v GiB", s, got.GiB())
		}
	}
}
