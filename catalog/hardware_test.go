package catalog

import (
	"slices"
	"testing"
)

func TestEveryPartIsCompleteAndFound(t *testing.T) {
	for _, part := range Parts() {
		if got, err := FindPart(part.Name); got != part {
			t.Errorf("%s does not find itself: %v", part.Name, err)
		}
		if (part.Vendor() == "" && part.Generation.Value != "unsupported") || part.Compute.Value <= 0 {
			t.Errorf("%s lacks its vendor or its speed", part.Name)
		}
		if !part.Unified() && (part.Memory.Value <= 0 || part.Bandwidth.Value <= 0) {
			t.Errorf("%s lacks its memory or its bandwidth", part.Name)
		}
	}
}

func TestEveryProcessorAndSystemIsFound(t *testing.T) {
	for _, p := range Processors() {
		if got, err := FindProcessor(p.Name); got != p || p.Cores.Value+p.EfficiencyCores.Value < 1 {
			t.Errorf("%s has no cores, or does not find itself: %v", p.Name, err)
		}
	}
	for _, p := range Processors() {
		if igpu := p.IGPU(); igpu != nil && (igpu.Maker() != makerOf(p.Name) || !igpu.Unified()) {
			t.Errorf("%s has the %s inside", p.Name, igpu.Name)
		}
		if p.RAM.Peak().Value <= 0 || p.RAM.Size.Value <= 0 || len(GenerationNamed(p.Vector.Value).Backends) == 0 {
			t.Errorf("%s lacks its RAM or its instructions", p.Name)
		}
	}
	for _, s := range Systems() {
		if got, err := FindSystem(s.Name); got != s || (s.Price <= 0 && len(Quotes(s.Name)) == 0) || s.Machine().RAM.Size.Value != s.RAM {
			t.Errorf("%s lacks its price or RAM, or does not find itself: %v", s.Name, err)
		}
	}
}

func TestPartNamesOfPeopleAndDrivers(t *testing.T) {
	for typed, want := range map[string]string{
		"4090":                               "NVIDIA RTX 4090 24GB",
		"3090":                               "NVIDIA RTX 3090 24GB",
		"2080 ti":                            "NVIDIA RTX 2080 Ti 11GB", // not the rebuilt one
		"rtx 4060 ti 16gb":                   "NVIDIA RTX 4060 Ti 16GB",
		"RTX4060Ti 16 GB":                    "NVIDIA RTX 4060 Ti 16GB",
		"4070s":                              "NVIDIA RTX 4070 Super 12GB",
		"3090s":                              "NVIDIA RTX 3090 24GB",
		"3060m":                              "NVIDIA RTX 3060 Laptop 6GB",
		"rx 6950":                            "AMD RX 6950 XT 16GB",
		"840m":                               "AMD Radeon 840M",
		"intel a40":                          "Intel Arc Pro A40 6GB",
		"EVGA 3080 FTW3 Ultra 10G":           "NVIDIA RTX 3080 10GB",
		"Sapphire Nitro+ RX 7900 XTX":        "AMD RX 7900 XTX 24GB",
		"GA104 [GeForce RTX 3070] (rev a1)":  "NVIDIA RTX 3070 8GB",
		"7900xtx":                            "AMD RX 7900 XTX 24GB",
		"M4 Max 40-core":                     "Apple M4 Max 40-core",
		"strix halo":                         "AMD Ryzen AI Max+ 395",
		"dgx spark":                          "NVIDIA GB10",
		"NVIDIA H100 80GB HBM3":              "NVIDIA H100 SXM 80GB",
		"NVIDIA A100-SXM4-80GB":              "NVIDIA A100 SXM 80GB",
		"NVIDIA RTX 6000 Ada Generation":     "NVIDIA RTX 6000 Ada 48GB",
		"NVIDIA GeForce RTX 4060 Laptop GPU": "NVIDIA RTX 4060 Laptop 8GB",
		"Intel(R) Arc(TM) B580 Graphics":     "Intel Arc B580 12GB",
		"AMD Radeon 8060S Graphics":          "AMD Ryzen AI Max+ 395",

		"NVIDIA GeForce RTX 2070 with Max-Q Design":               "NVIDIA RTX 2070 Laptop 8GB",
		"NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition": "NVIDIA RTX PRO 6000 Blackwell Max-Q 96GB",
	} {
		if got, err := FindPart(typed); err != nil || got.Name != want {
			t.Errorf("%q finds %v, %v; want %s", typed, got, err, want)
		}
	}
}

func TestALaptopGPUIsNeverTheDesktopCard(t *testing.T) {
	const gbsOn128Bits = 384
	parts := PartsNamed("NVIDIA GeForce RTX 5070 Laptop GPU")
	wrong := func(p *Part) bool { return p.Kind != Laptop || p.Bandwidth.Value != gbsOn128Bits }
	if len(parts) == 0 || slices.ContainsFunc(parts, wrong) {
		t.Errorf("got %v, want only the 128-bit laptop parts", parts)
	}
}

func TestProcessorBrandStrings(t *testing.T) {
	for brand, want := range map[string]string{
		"AMD Ryzen 7 7700 8-Core Processor":         "AMD Ryzen 7 7700",
		"AMD Ryzen 7 7840U w/ Radeon 780M Graphics": "AMD Ryzen 7 7840U",
		"13th Gen Intel(R) Core(TM) i7-13700H":      "Intel Core i7-13700H",
		"Intel(R) Xeon(R) CPU E5-2680 v4 @ 2.40GHz": "Intel Xeon E5-2680 v4",
		"Raspberry Pi 5 Model B Rev 1.0":            "Raspberry Pi 5",
		"intel 7700":                                "Intel Core i7-7700",
		"R7 5800X3D":                                "AMD Ryzen 7 5800X3D",
		"ryzen 5600gt":                              "AMD Ryzen 5 5600GT",
		"threadripper 5975wx":                       "AMD Ryzen Threadripper PRO 5975WX",
		"dual core i5-4278U 2.6GHz":                 "Intel Core i5-4278U",
		"9800x3d":                                   "AMD Ryzen 7 9800X3D",
	} {
		if got, err := FindProcessor(brand); err != nil || got.Name != want {
			t.Errorf("%q finds %v, %v; want %s", brand, got, err, want)
		}
	}
}

func TestUnclearHardwareNamesGetCandidates(t *testing.T) {
	_, err := FindPart("4060 ti")
	wantCandidates(t, err, true, "NVIDIA RTX 4060 Ti 8GB", "NVIDIA RTX 4060 Ti 16GB")
	_, err = FindPart("m4 max")
	wantCandidates(t, err, true, "Apple M4 Max 32-core", "Apple M4 Max 40-core")
	_, err = FindPart("rtx 6090")
	wantCandidates(t, err, false, "NVIDIA RTX 5090 32GB")
	_, err = FindProcessor("Intel Core i5-3570K")
	wantCandidates(t, err, false, "Intel Core i5-4670K")
	_, err = FindProcessor("7700")
	wantCandidates(t, err, true, "AMD Ryzen 7 7700", "Intel Core i7-7700")
	_, err = FindPart("GeForce 840M")
	wantCandidates(t, err, false, "NVIDIA GeForce 940M 2GB")
	_, err = FindPart("770")
	wantCandidates(t, err, true, "Intel Arc A770 16GB", "Intel UHD 770")
	_, err = FindPart("gtx 750")
	wantCandidates(t, err, false, "NVIDIA GTX 750 Ti 2GB")
	_, err = DescribeProcessor("Ryzen 5 5800X")
	wantCandidates(t, err, false, "AMD Ryzen 7 5800X")
	_, err = DescribeProcessor("ryzn 5600x")
	wantCandidates(t, err, false, "AMD Ryzen 5 5600X")
	_, err = FindSystem("framework desktop")
	wantCandidates(t, err, true, "Framework Desktop 128GB")
}

func TestTheCommonCardComesFirst(t *testing.T) {
	for typed, want := range map[string]string{
		"3060": "NVIDIA RTX 3060 12GB", "1060": "NVIDIA GTX 1060 6GB", "3080": "NVIDIA RTX 3080 10GB", "3050": "NVIDIA RTX 3050 8GB",
		"rx 580": "AMD RX 580 8GB", "2080 ti": "NVIDIA RTX 2080 Ti 11GB", "5060 ti": "NVIDIA RTX 5060 Ti 16GB",
	} {
		if parts, _ := PartsMeant(typed); len(parts) < 2 || parts[0].Name != want {
			t.Errorf("%q finds %v; want %s before another", typed, parts, want)
		}
	}
}

func TestAProcessorKeepsItsThreadsAndPower(t *testing.T) {
	p := ProcessorNamed("i5-1245U")
	if p.Kind != Laptop || p.Threads.Value != 12 || p.Power.Value != 15 || p.MaxPower.Value != 55 {
		t.Errorf("got %+v", p)
	}
}

func TestEveryMacIsFoundInEachOfItsSizes(t *testing.T) {
	for _, mac := range Macs() {
		for _, size := range mac.RAMSizes {
			m := mac.Machine(size)
			name, _ := ReadMacName(m.Name)
			if got, err := name.Find(); got != mac || name.RAM != size || m.CPU.EfficiencyCores.Value < 0 {
				t.Errorf("%s finds %v with %v GiB, and %v", m.Name, got, name.RAM.GiB(), err)
			}
		}
	}
}
