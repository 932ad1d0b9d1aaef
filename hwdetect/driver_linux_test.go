//go:build cgo

package hwdetect

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/hwdetect/internal/probe"
)

// installDriver compiles the stand-in library where the real binding will find it.
func installDriver(t testing.TB, flags ...string) (library string) {
	t.Helper()
	if _, err := os.Stat("/usr/lib/wsl/lib/libnvidia-ml.so.1"); err == nil {
		t.Skip("WSL's library comes before any other")
	}
	dir := t.TempDir()
	library = filepath.Join(dir, "libnvidia-ml.so.1")
	if output, err := exec.Command("cc", append(flags, "-shared", "-fPIC", "-o", library, "testdata/nvml.c")...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	t.Setenv("LD_LIBRARY_PATH", dir)
	t.Setenv("CUDA_VISIBLE_DEVICES", "") // for the end of the test to restore
	_ = os.Unsetenv("CUDA_VISIBLE_DEVICES")
	return library
}

// driverAlone reads through the binding, and drops whatever else on the
// testing computer would add a GPU or a warning.
func driverAlone(ctx context.Context) Readings {
	r := Read(ctx)
	r.capture.Displays, r.capture.Cgroups, r.capture.Modules, r.capture.OnBattery = nil, nil, nil, nil
	r.capture.Kernel, r.capture.Board = "", ""
	return r
}

func TestHealthyDriver(t *testing.T) {
	installDriver(t)
	log := filepath.Join(t.TempDir(), "calls")
	t.Setenv("STUB_LOG", log)
	readings := driverAlone(t.Context())
	wanted := &probe.NVML{Version: "595.71.05", Devices: []probe.NVMLDevice{{
		Name: "NVIDIA GeForce RTX 4080 SUPER", ID: "10de:2702", Memory: probe.Memory{Total: 16376 * catalog.MiB, Free: new(15348 * catalog.MiB)},
		MemoryMHz: 11501, BusBits: 256, Capability: 89, Cores: 10240, PCIe: 4, Lanes: 8, Milliwatts: 300000,
	}}}
	if diff := cmp.Diff(wanted, readings.capture.NVML); diff != "" {
		t.Fatal(diff)
	}
	want{GPUs: []wantGPU{{Name: "4080 SUPER", Usable: new(14.99), Bandwidth: new(736.0), BandwidthOrigin: new(catalog.Detected)}}}.check(t, readings)
	if gpu := readings.Machine().GPUs[0]; gpu.Link.Value != catalog.LinkBandwidth(4, 8) || gpu.Power.Value != 300 {
		t.Errorf("the link or the power is not the driver's: %+v", gpu)
	}
	// The GPU can sleep only once the library is shut down.
	pid := waitForExit(t, log)
	if calls, _ := os.ReadFile(log); string(calls) != "init "+pid+"\nshutdown "+pid+"\n" {
		t.Errorf("the driver saw %q", calls)
	}
}

func TestFreeRAMLetsTheGPUSleep(t *testing.T) {
	installDriver(t)
	log := filepath.Join(t.TempDir(), "calls")
	t.Setenv("STUB_LOG", log)
	got := FreeRAM()
	if calls, _ := os.ReadFile(log); len(calls) > 0 {
		t.Errorf("the driver saw %q", calls)
	}
	if all := Read(t.Context()).Machine().RAM.Size.Value; got.Origin != catalog.Detected || got.Value <= 0 || got.Value > all {
		t.Errorf("%+v is free of %d bytes", got, all)
	}
}

// waitForExit returns the id of the process that started the driver, once it is gone.
func waitForExit(t *testing.T, log string) string {
	t.Helper()
	calls, err := os.ReadFile(log)
	if err != nil {
		t.Fatal(err)
	}
	pid := strings.Fields(string(calls))[1]
	for range 1000 {
		if _, err := os.Stat("/proc/" + pid); err != nil {
			return pid
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Fatalf("process %s lives on", pid)
	return ""
}

func TestFaultyDrivers(t *testing.T) {
	installDriver(t)
	card := []wantGPU{{Name: "4080 SUPER", Bandwidth: new(736.0)}}
	for fault, w := range map[string]want{
		"crash":             {Warnings: []string{"crashed"}},
		"exit":              {Warnings: []string{"crashed"}},
		"not loaded":        {Warnings: []string{"not loaded"}},
		"mismatch":          {Warnings: []string{"different versions"}},
		"unknown":           {Warnings: []string{"NVML error 999"}},
		"lost card":         {GPUs: card, Warnings: []string{"NVML error 15"}},
		"wrong bus":         {GPUs: card, Warnings: []string{"368 GB/s"}},
		"MIG":               {GPUs: card, Warnings: []string{"split into MIG instances"}},
		"MIG pending":       {GPUs: card},
		"crash at shutdown": {GPUs: card},
		"GB10":              {GPUs: []wantGPU{{Name: "GB10", Unified: true, Memory: new(0.0), Bandwidth: new(273.0)}}},
	} {
		t.Run(fault, func(t *testing.T) {
			t.Setenv("STUB_FAULT", fault)
			w.check(t, driverAlone(t.Context()))
		})
	}
}

func TestHiddenGPUs(t *testing.T) {
	installDriver(t)
	t.Setenv("STUB_FAULT", "twins")
	twins := []wantGPU{{Name: "4080 SUPER"}, {Name: "4080 SUPER"}}
	for list, warnings := range map[string][]string{
		"1, 0": nil, "GPU-8932f937,GPU-77": nil,
		"1": {"shows 1 of the 2"}, "0,-1,1": {"shows 1 of the 2"}, "GPU-8932f937": {"shows 1 of the 2"},
		"": {"hides every"}, "-1": {"hides every"}, "2": {"hides every"},
	} {
		t.Run(list, func(t *testing.T) {
			t.Setenv("CUDA_VISIBLE_DEVICES", list)
			readings := driverAlone(t.Context())
			want{GPUs: twins, Warnings: warnings}.check(t, readings)
			if text, _ := readings.MarshalJSON(); strings.Contains(string(text), "GPU-") {
				t.Errorf("the readings identify a GPU: %s", text)
			}
		})
	}
}

func TestHungDriver(t *testing.T) {
	installDriver(t)
	log := filepath.Join(t.TempDir(), "calls")
	t.Setenv("STUB_LOG", log)
	t.Setenv("STUB_FAULT", "hang")
	readings := driverAlone(t.Context())
	want{Warnings: []string{"did not answer in time"}}.check(t, readings)
	if readings.Machine().RAM.Size.Origin != catalog.Detected || !readings.Now().FreeDisk.Known() {
		t.Errorf("the rest of the machine is missing: %+v", readings)
	}
	waitForExit(t, log)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	want{Warnings: []string{"was stopped"}}.check(t, driverAlone(ctx))
}

func TestOldDrivers(t *testing.T) {
	installDriver(t, "-DOLD")
	card := wantGPU{Name: "4080 SUPER", Usable: new(14.99), Bandwidth: new(736.0), BandwidthOrigin: new(catalog.LookedUp)}
	want{GPUs: []wantGPU{card}, Warnings: []string{"is old"}}.check(t, driverAlone(t.Context()))

	installDriver(t, "-DANCIENT")
	want{Warnings: []string{"too old"}}.check(t, driverAlone(t.Context()))
}

func TestDamagedLibrary(t *testing.T) {
	if err := os.WriteFile(installDriver(t), []byte("not a library"), 0o600); err != nil {
		t.Fatal(err)
	}
	want{Warnings: []string{"cannot be loaded"}}.check(t, driverAlone(t.Context()))
}

func TestMissingDriver(t *testing.T) {
	t.Setenv("LD_LIBRARY_PATH", t.TempDir())
	readings := driverAlone(t.Context())
	if readings.capture.NVML != nil {
		t.Skip("this computer has an NVIDIA driver")
	}
	want{}.check(t, readings)
	readings.capture.Displays = []probe.Display{{ID: "10de:2684", Driver: "nouveau"}}
	want{Warnings: []string{"is missing. Install it"}}.check(t, readings)
}

// BenchmarkDetectWithDriver is what detection adds to a driver that starts at once.
func BenchmarkDetectWithDriver(b *testing.B) {
	installDriver(b)
	for b.Loop() {
		Read(b.Context()).Machine()
	}
}
