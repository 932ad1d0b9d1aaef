package hwdetect

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/hwdetect/internal/probe"
)

// replay parses a capture's fields, on Linux with 32 GiB unless they say otherwise.
func replay(t *testing.T, fields string) Readings {
	t.Helper()
	var r Readings
	if err := json.Unmarshal([]byte(`{"format": 1, "os": "linux", "ram": {"total": 34359738368, "free": 25769803776}, `+fields+`}`), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

type situation struct {
	name, fields string
	want         want
}

func checkSituations(t *testing.T, situations []situation) {
	for _, s := range situations {
		t.Run(s.name, func(t *testing.T) { s.want.check(t, replay(t, s.fields)) })
	}
}

func TestCPUs(t *testing.T) {
	const hybrid = `"cpu_atom": "4-5", "topology": [{"threads": "0-1"}, {"threads": "2-3"}, {"threads": "4"}, {"threads": "5"}]`
	cores := func(fast, efficient int) want { return want{Cores: &fast, EfficiencyCores: &efficient} }
	checkSituations(t, []situation{
		{"siblings count once", `"cpu": {` + hybrid + `}`, cores(2, 2)},
		{"affinity", `"cpu": {"allowed": "0-1,5", ` + hybrid + `}`, cores(1, 1)},
		{"only efficiency cores allowed", `"cpu": {"allowed": "4-5", ` + hybrid + `}`, cores(2, 0)},
		{"cgroup v2 quota", `"cpu": {` + hybrid + `}, "cgroups": [{"cpu.max": "max 100000"}, {"cpu.max": "250000 100000"}]`, cores(2, 1)},
		{"cgroup v1 quota", `"cpu": {"cores": 64}, "cgroups": [{"cpu.cfs_quota_us": "50000", "cpu.cfs_period_us": "100000"}]`, cores(1, 0)},
		{"ARM capacities", `"cpu": {"topology": [{"class": 718}, {"class": 997}, {"class": 1024}]}`, cores(2, 1)},
		{"Windows classes", `"os": "windows", "cpu": {"topology": [{"class": 0}, {"class": 1}, {"class": 0}]}`, cores(1, 2)},
		{"a virtual machine hides the kinds", `"cpu": {"brand": "13th Gen Intel(R) Core(TM) i7-13700K", "cores": 12, "threads": 24}`, cores(8, 8)},
		{"a small virtual machine", `"cpu": {"brand": "13th Gen Intel(R) Core(TM) i7-13700K", "cores": 2, "threads": 4}`, cores(2, 0)},
		{"features beat the table", `"cpu": {"brand": "AMD Ryzen 9 7950X 16-Core Processor", "features": ["sse2"]}`, want{Vector: new("sse")}},
		{"the widest feature", `"cpu": {"features": ["amx", "avx2", "avx512", "sse2"]}`, want{Vector: new("amx")}},
		{"a board names its CPU", `"board": "Raspberry Pi 5 Model B Rev 1.0"`, want{Cores: new(4), Vector: new("neon-dot")}},
	})
}

func TestTwoSocketsAreToldByTheirCores(t *testing.T) {
	for fields, want := range map[string][2]int{`"cores": 40, "threads": 80`: {2, 768}, `"cores": 20, "threads": 40`: {0, 384}, `"cores": 40, "threads": 40`: {0, 384}} {
		m := replay(t, `"cpu": {"brand": "Intel(R) Xeon(R) Gold 6138 CPU @ 2.00GHz", `+fields+`}`).Machine()
		if got := [2]int{m.CPU.Sockets, m.RAM.Bus.Value}; got != want {
			t.Errorf("%s: got the sockets and bus %v", fields, got)
		}
	}
}

func TestACPUTellsApartTheGPUsThatShareAnID(t *testing.T) {
	m := replay(t, `"cpu": {"brand": "AMD Ryzen 5 3500U with Radeon Vega Mobile Gfx"}, "displays": [{"id": "1002:15d8", "name": "AMD Radeon Vega 8 Graphics", "driver": "amdgpu"}]`).Machine()
	if want := catalog.From[catalog.TFLOPS](catalog.LookedUp, 1.23); m.GPUs[0].Compute != want {
		t.Errorf("got %+v", m.GPUs[0])
	}
}

func TestRAM(t *testing.T) {
	const two = `{"type": "DDR4", "locator": "DIMM_A1"}, {"type": "DDR4", "locator": "DIMM_B1"}`
	const four = two + `, {"type": "DDR4", "locator": "DIMM_C1"}, {"type": "DDR4", "locator": "DIMM_D1"}`
	checkSituations(t, []situation{
		{
			"the lowest cgroup limit, less what is not cache",
			`"cgroups": [{"memory.max": "max"}, {"memory.max": "17179869184"},
				{"memory.max": "8589934592", "memory.current": "6442450944", "memory.stat": "active_file 1073741824\ninactive_file 3221225472"}]`,
			want{RAM: new(8.0), FreeRAM: new(6.0), Warnings: []string{"allows 8.0 of the 32.0 GiB"}},
		},
		{
			"cgroup v1",
			`"cgroups": [{"memory.limit_in_bytes": "4294967296", "memory.usage_in_bytes": "2147483648", "memory.stat": "inactive_file 0\ntotal_inactive_file 1073741824"}]`,
			want{RAM: new(4.0), FreeRAM: new(3.0), Warnings: []string{"allows 4.0"}},
		},
		{"cgroup v1 without a limit", `"cgroups": [{"memory.limit_in_bytes": "9223372036854771712"}]`, want{RAM: new(32.0), FreeRAM: new(24.0)}},
		{"a desktop has two channels", `"cpu": {"brand": "AMD Ryzen 5 5600X 6-Core Processor"}, "modules": [` + four + `]`, want{RAMBus: new(128)}},
		{"a server has more", `"cpu": {"brand": "AMD EPYC 7B13 64-Core Processor"}, "modules": [` + four + `]`, want{RAMBus: new(256)}},
		{"a half-filled server", `"cpu": {"brand": "AMD EPYC 7763 64-Core Processor"}, "modules": [` + two + `]`, want{RAMBus: new(128)}},
		{
			"two slots of one channel", `"modules": [{"type": "DDR4", "locator": "DIMM_A1"}, {"type": "DDR4", "locator": "DIMM_A2"}]`,
			want{RAMBus: new(64), Warnings: []string{"only one channel"}},
		},
		{"a narrow soldered bus", `"cpu": {"brand": "AMD Ryzen 5 7520U with Radeon Graphics"}, "modules": [{"type": "LPDDR5"}]`, want{RAMBus: new(64)}},
		{
			"systemd 255", `"modules": [{"type": "<OUT OF SPEC>", "form": "SODIMM", "configured_mts": 5600}, {"type": "<OUT OF SPEC>", "form": "SODIMM"}]`,
			want{RAMType: new("DDR5"), RAMSpeed: new(5600), RAMBus: new(128)},
		},
		{"a clock in place of a speed", `"modules": [{"type": "LPDDR4", "rated_mts": 4266, "configured_mts": 1066}]`, want{RAMSpeed: new(4266)}},
		{"a virtual machine's module", `"modules": [{"type": "RAM", "locator": "DIMM 0"}]`, want{RAMBus: new(128)}},
	})
}

func TestGPUs(t *testing.T) {
	const (
		rtx   = `{"id": "10de:2204", "name": "NVIDIA GeForce RTX 3090", "bus": "PCI"}`
		dxgi  = `{"id": "10de:2204", "name": "NVIDIA GeForce RTX 3090", "dedicated": 25769803776}`
		amd16 = `"driver": "amdgpu", "vram": {"total": 17179869184}`
	)
	card := func(name string, gbs float64, origin catalog.Origin) []wantGPU {
		return []wantGPU{{Name: name, Bandwidth: &gbs, BandwidthOrigin: &origin}}
	}
	chip := func(name string, gbs float64, origin catalog.Origin) []wantGPU {
		return []wantGPU{{Name: name, Unified: true, Bandwidth: &gbs, BandwidthOrigin: &origin}}
	}
	twin := wantGPU{Name: "3090", Memory: new(24.0)}
	checkSituations(t, []situation{
		{
			"a laptop part with the desktop's name", `"nvml": {"devices": [{"name": "NVIDIA GeForce GTX 1650", "id": "10de:1f99"}]}`,
			want{GPUs: card("GTX 1650", 192, catalog.LookedUp)},
		},
		{
			"a slower laptop board", `"nvml": {"devices": [{"name": "NVIDIA GeForce RTX 3070 Laptop GPU", "memory_mhz": 6001, "bus_bits": 256}]}`,
			want{GPUs: card("3070 Laptop", 384, catalog.Detected)},
		},
		{
			"an unlisted laptop part with a desktop card's id", `"displays": [{"id": "1002:73ef", "name": "AMD Radeon RX 6600S", "driver": "amdgpu", "vram": {"total": 8589934592}}]`,
			want{GPUs: []wantGPU{{Name: "6600S", BandwidthOrigin: new(catalog.Assumed)}}, Warnings: []string{"not in the catalog"}},
		},
		{
			"an unlisted NVIDIA card", `"nvml": {"devices": [{"name": "NVIDIA Future", "capability": 130, "memory_mhz": 16000, "bus_bits": 384}]}`,
			want{GPUs: card("Future", 1536, catalog.Detected), Accelerators: new(1), Warnings: []string{"not in the catalog"}},
		},
		{
			"a card too old for CUDA 12", `"nvml": {"version": "470.256.02", "devices": [{"name": "GeForce GTX 780", "capability": 35}]}`,
			want{GPUs: []wantGPU{{Name: "GTX 780"}}, Accelerators: new(0), Warnings: []string{"leave it out", "470.256.02 is old"}},
		},
		{
			"a busy card fits as much as an idle one", `"nvml": {"devices": [{"name": "NVIDIA L4", "memory": {"total": 25769803776, "free": 1073741824}}]}`,
			want{GPUs: []wantGPU{{Name: "L4", Usable: new(23.4), Free: new(1.0)}}, Warnings: []string{"hold 23.0 GiB"}},
		},
		{
			"a GB10 that gives the RAM as its memory", `"nvml": {"devices": [{"name": "NVIDIA GB10", "memory_mhz": 8533, "bus_bits": 256, "memory": {"total": 34359738368}}]}`,
			want{GPUs: []wantGPU{{Name: "GB10", Unified: true, Memory: new(0.0), Bandwidth: new(273.0)}}},
		},
		{
			"a Jetson by its board", `"board": "NVIDIA Jetson Orin Nano Engineering Reference Developer Kit Super", "nvml": {"devices": [{"name": "Orin (nvgpu)"}]}`,
			want{GPUs: chip("Orin Nano Super", 102.4, catalog.LookedUp)},
		},
		{"a Jetson without NVML", `"board": "NVIDIA Jetson AGX Orin Developer Kit"`, want{GPUs: chip("AGX Orin (32GB", 204.8, catalog.LookedUp)}},
		{"no cgo", `"nvml": {"failure": "built without cgo"}, "displays": [{"id": "10de:2684"}]`, want{Warnings: []string{"RTX 4090"}}},
		{"models that share an id", `"displays": [{"id": "1002:73bf", ` + amd16 + `}]`, want{GPUs: card("RX 6800", 512, catalog.LookedUp), Warnings: []string{"one of several"}}},
		{
			"an unlisted model with a listed id", `"displays": [{"id": "1002:73bf", "name": "AMD Radeon RX 6850", ` + amd16 + `}]`,
			want{GPUs: card("RX 6850", 512, catalog.Assumed), Warnings: []string{"not in the catalog"}},
		},
		{
			"an iGPU that the CPU's name tells", `"cpu": {"brand": "AMD Ryzen 7 7840U w/ Radeon  780M Graphics"}, "displays": [{"id": "1002:15bf", "driver": "amdgpu"}]`,
			want{GPUs: []wantGPU{{Name: "780M", Unified: true}}},
		},
		{
			"an unlisted iGPU beside a card is worth no warning", `"displays": [{"id": "8086:0412", "driver": "i915"}, {"id": "8086:e20b", "driver": "xe"}]`,
			want{GPUs: []wantGPU{{Name: "B580"}, {Name: "8086:0412", Unified: true}}},
		},
		{"no driver", `"displays": [{"id": "1002:7551"}]`, want{Warnings: []string{"no driver"}}},
		{"passed to a virtual machine", `"displays": [{"id": "8086:e20b", "driver": "vfio-pci"}]`, want{Warnings: []string{"virtual machine"}}},
		{"hidden from a container", `"displays": [{"id": "1002:7551", "no_node": true, ` + amd16 + `}]`, want{Warnings: []string{"/dev/dri"}}},
		{"a server's display", `"displays": [{"id": "1a03:2000", "driver": "ast"}]`, want{}},
		{"an Intel iGPU", `"displays": [{"id": "8086:7d55", "driver": "i915"}]`, want{GPUs: []wantGPU{{Name: "Arc", Unified: true, Usable: new(16.0), Free: new(16.0)}}}},
		{
			"twins over Remote Desktop", `"os": "windows", "displays": [` + rtx + `,` + rtx + `], "dxgi": {"adapters": [` + dxgi + `,` + dxgi + `,` + dxgi + `]}`,
			want{GPUs: []wantGPU{twin, twin}},
		},
		{"repeats without a device list", `"os": "windows", "dxgi": {"adapters": [` + dxgi + `,` + dxgi + `]}`, want{GPUs: []wantGPU{twin}}},
		{
			"Windows with hung drivers", `"os": "windows", "displays": [` + rtx + `], "nvml": {"failure": "hung"}, "dxgi": {"failure": "hung"}`,
			want{GPUs: []wantGPU{twin}, Warnings: []string{"did not answer", "driver hung"}},
		},
		{"Windows without a driver", `"os": "windows", "displays": [{"id": "10de:2204", "bus": "PCI", "driver": "BasicDisplay"}]`, want{Warnings: []string{"Install NVIDIA's"}}},
		{
			"a Snapdragon", `"os": "windows", "cpu": {"brand": "Snapdragon(R) X Elite - X1E80100 - Qualcomm(R) Oryon(TM) CPU", "features": ["sse2"]},
				"displays": [{"bus": "ACPI", "name": "Qualcomm(R) Adreno(TM) X1-85 GPU"}]`,
			want{GPUs: chip("Adreno X1-85", 135.2, catalog.LookedUp), Vector: new("neon-wide"), Cores: new(12)},
		},
		{"an Intel Mac", `"os": "darwin", "arch": "amd64", "cpu": {"brand": "Intel(R) Core(TM) i7-9750H CPU @ 2.60GHz"}`, want{Cores: new(6)}},
		{"a Mac by its GPU cores", `"os": "darwin", "arch": "arm64", "cpu": {"brand": "Apple M4 Max"}, "metal": {"cores": 40}`, want{GPUs: chip("M4 Max 40-core", 546, catalog.LookedUp)}},
		{
			"a Mac whose Metal crashed", `"os": "darwin", "arch": "arm64", "cpu": {"brand": "Apple M4 Max"}, "metal": {"failure": "crashed"}`,
			want{GPUs: chip("M4 Max", 409.6, catalog.Assumed), Warnings: []string{"Metal crashed"}},
		},
		{
			"Rosetta hides the chip's name", `"os": "darwin", "cpu": {"brand": "VirtualApple @ 2.50GHz processor"}, "sysctl": {"hw.optional.arm64": "1"}, "metal": {"name": "Apple M2 Pro"}`,
			want{GPUs: chip("M2 Pro", 204.8, catalog.LookedUp)},
		},
		{
			"a future Mac", `"os": "darwin", "arch": "arm64", "cpu": {"brand": "Apple M9 Pro"}`,
			want{GPUs: []wantGPU{{Name: "M9 Pro", Unified: true, BandwidthOrigin: new(catalog.Assumed)}}, Warnings: []string{"not in the catalog"}},
		},
	})
}

func TestUnknownIsNotZero(t *testing.T) {
	unread := Readings{probe.Capture{Displays: []probe.Display{{ID: "8086:e20b", Driver: "xe"}}}}
	if diff := cmp.Diff(State{FreeGPU: []size{{}}}, unread.Now()); diff != "" {
		t.Error(diff)
	}
	full := replay(t, `"disk_free": 0, "on_battery": true`)
	if now := full.Now(); now.FreeDisk != catalog.From[catalog.Bytes](catalog.Detected, 0) || !now.OnBattery.Value {
		t.Errorf("got %+v", now)
	}
	checkWarnings(t, full.Machine(), "Plug it in")
}

// Every card that the catalog has an id for is found by that id and its size.
func TestEveryCardByID(t *testing.T) {
	for _, part := range catalog.Parts() {
		for _, id := range part.PCIIDs {
			found := newReportedGPU(id, "", part.Memory.Value.Times(0.99)).candidates()
			if !slices.Contains(found, part) {
				t.Errorf("%s is not found by the id %s", part.Name, id)
			}
		}
	}
}

func FuzzReadings(f *testing.F) {
	cases := captureCases(f)
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		text, _ := json.Marshal(cases[name].Readings)
		f.Add(text)
	}
	f.Add([]byte(`{"format": 1}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var r Readings
		if json.Unmarshal(text, &r) == nil {
			checkWhole(t, r)
		}
	})
}
