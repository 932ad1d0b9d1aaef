package machines

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/hwdetect"
	"tokcast/internal/base/store"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/speedtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %q", err, text)
	}
}

// sample gives a file that every later version must open as it is.
func sample(t *testing.T) (text string, m catalog.Machine) {
	data, err := os.ReadFile("testdata/format1/machine.json")
	must(t, err)
	m, err = Import(bytes.NewReader(data))
	must(t, err)
	return string(data), m
}

// open gives a library of a computer that the test can upgrade.
func open(t *testing.T) (*Library, *catalog.Machine) {
	_, m := sample(t)
	return Open(store.Store{Dir: t.TempDir()}, func() catalog.Machine { return m }), &m
}

func TestStoreOfFormat1(t *testing.T) {
	_, m := sample(t)
	l := Open(store.Store{Dir: "testdata/format1"}, func() catalog.Machine { return m })
	must(t, l.Problem())
	if this := l.This(); this.RAM.Reached != catalog.From[catalog.Bandwidth](catalog.Measured, 61.5) || this.GPUs[0].Bandwidth.Value != 550 {
		t.Errorf("got %+v", this)
	}
	m.CPU.Cores = catalog.From(catalog.Typed, 12)
	if diff := cmp.Diff([]catalog.Machine{m}, l.Saved()); diff != "" {
		t.Error(diff)
	}
}

func TestEveryFigureCanBeSetAndReset(t *testing.T) {
	l, detected := open(t)
	for i, f := range Figures(*detected) {
		if f.Derived {
			continue
		}
		if f.Text == "" {
			f.Text = "2"
		}
		wantError(t, l.Set(This, f.Key, "-3"), f.Key)
		must(t, l.Set(This, strings.ToUpper(f.Key), " "+f.Text+" "+f.Unit))
		if after, _ := l.Figures(This); after[i].Text != f.Text || after[i].Origin != catalog.Typed || !after[i].Corrected {
			t.Errorf("set %s to %s, got %+v", f.Key, f.Text, after[i])
		}
		must(t, l.Reset(This, f.Key))
		if diff := cmp.Diff(*detected, l.This()); diff != "" {
			t.Errorf("%s: %s", f.Key, diff)
		}
	}
	wantError(t, l.Set(This, "gpu1.usable", "17"), "more than the GPU's memory")
	wantError(t, l.Set(This, "ram.usable", "33"), "more than the RAM's size")
}

func TestTheRAMForAModelDecidesWhatFits(t *testing.T) {
	l, _ := open(t)
	budget := func() catalog.Bytes {
		e, err := estimator.New(l.This(), estimator.Workloads()[0], estimator.Options{})
		must(t, err)
		x, err := e.Estimate(catalog.Models()[0], nil)
		must(t, err)
		return x.Memory.Host.Budget
	}
	assumed := budget()
	must(t, l.Set(This, "ram.usable", "30"))
	if typed := budget(); assumed != 28*catalog.GiB || typed != 30*catalog.GiB {
		t.Errorf("got %v, then %v", assumed, typed)
	}
}

func TestTheRAMForAModelLimitsAGPUThatSharesIt(t *testing.T) {
	l, _ := open(t)
	mac, err := l.Build(settings.Settings{Machine: "typical", GPU: "M4 Max 40-core", RAM: "64"}, Spec{})
	must(t, err)
	must(t, l.Save("Mac", mac))
	budget := func() catalog.Bytes { return l.Saved()[0].GPUBudget(l.Saved()[0].GPUs[0], true).Value }
	usual := budget()
	must(t, l.Set("Mac", "ram.usable", "20"))
	if budget() != 20*catalog.GiB {
		t.Errorf("the GPU has %.1f of 20 GiB", budget().GiB())
	}
	// An exported machine carries the limit, which must still give way.
	must(t, l.Replace("Mac", l.Saved()[0]))
	must(t, l.Set("Mac", "ram.usable", "62"))
	if budget() != usual {
		t.Errorf("the GPU has %.1f GiB, where it had %.1f", budget().GiB(), usual.GiB())
	}

	must(t, l.SetAll("Mac", []Entry{{"ram.usable", "20"}, {"gpu.usable", "50"}}))
	m := l.Saved()[0]
	if room := report.Room(&estimator.Estimate{Machine: m, Memory: estimator.Memory{Unified: true, GPU: estimator.Use{Budget: budget()}}}); room != 20*catalog.GiB {
		t.Errorf("a model is said to have %.1f of 20 GiB", room.GiB())
	}
}

func TestNoSavedMachineIsCalledThisComputer(t *testing.T) {
	l, m := open(t)
	m.Name = "This computer"
	wantError(t, l.Save(m.Name, *m), "built-in")
	data, err := Export(*m)
	must(t, err)
	if imported, err := Import(bytes.NewReader(data)); err != nil || imported.Name != "Imported computer" {
		t.Errorf("got %q, %v", imported.Name, err)
	}
}

func ramTest(warning string) speedtest.Result {
	return speedtest.Result{RAM: speedtest.Measurement{Bandwidth: 60, Variation: 0.02, Runs: 7, Warning: warning}}
}

func TestADoubtLastsAsLongAsItsMeasurement(t *testing.T) {
	l, _ := open(t)
	expect := func(when string, doubted bool) {
		t.Helper()
		l.Reload()
		if strings.HasSuffix(l.RAMDoubt(), "The runs disagree.") != doubted {
			t.Errorf("%s, the doubt is %q", when, l.RAMDoubt())
		}
	}
	must(t, l.Record(ramTest("The runs disagree.")))
	expect("once stored", true)
	must(t, l.Set(This, "ram.bandwidth", "70"))
	expect("under a typed figure", false)
	must(t, l.Reset(This, "ram.bandwidth"))
	expect("after a reset", true)
	must(t, l.Record(ramTest("")))
	expect("after a sound test", false)
}

func TestATypedFigureCoversAMeasuredOne(t *testing.T) {
	l, _ := open(t)
	must(t, l.Record(ramTest("")))
	must(t, l.Set(This, "ram.bandwidth", "70"))
	typed := l.This().RAM.Reached.Value
	must(t, l.Reset(This, "ram.bandwidth"))
	if measured := l.This().RAM.Reached.Value; typed != 70 || measured != 60 {
		t.Errorf("got %v, then %v", typed, measured)
	}
}

func TestCorrectionsStayWithTheirParts(t *testing.T) {
	l, detected := open(t)
	must(t, l.Set(This, "gpu1.bandwidth", "550"))
	must(t, l.Record(ramTest("")))
	old, bigger := detected.GPUs[0], detected.GPUs[0]
	bigger.Memory.Value *= 2

	detected.GPUs, detected.RAM.Size.Value = []catalog.GPU{bigger}, 64*catalog.GiB
	must(t, l.Set(This, "cpu.cores", "6"))
	if m := l.This(); m.GPUs[0] != bigger || m.RAM.Reached.Known() || len(m.Warnings) != 2 || l.SetAside() != 2 {
		t.Errorf("after an upgrade: %+v", m)
	}
	detected.GPUs, detected.RAM.Size.Value = []catalog.GPU{bigger, old, old}, 32*catalog.GiB-200*catalog.MiB
	if m := l.This(); m.GPUs[0] != bigger || m.GPUs[1].Bandwidth.Value != 550 || m.GPUs[2] != old || m.RAM.Reached.Value != 60 || len(m.Warnings) > 0 {
		t.Errorf("with the old parts back: %+v", m)
	}
}

func TestTwoProgramsKeepEachOthersMachines(t *testing.T) {
	a, detected := open(t)
	b := Open(a.document.Store, a.detected)
	must(t, b.Problem())
	must(t, a.Save("One", *detected))
	if err := b.Save(" one", *detected); !errors.Is(err, ErrNameTaken) {
		t.Errorf("got %v", err)
	}
	must(t, b.Copy("typical", "Two"))
	wantError(t, a.Rename("one", "TWO"), "has that name")
	wantError(t, a.Rename("one", "This"), "built-in")
	a.Reload()
	if len(a.Saved()) != 2 || a.FreeName("Two") != "Two 2" {
		t.Errorf("got %+v", a.Saved())
	}
}

func TestImport(t *testing.T) {
	text, want := sample(t)
	got, err := Import(strings.NewReader("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")))
	must(t, err)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for _, c := range [][3]string{
		{`"value": 8,`, `"value": -8,`, "cpu.cores"},
		{`"value": 8,`, `"value": 8.5,`, "cpu.cores"},
		{`"value": 500,`, `"value": 5e11,`, "gpu1.bandwidth"},
		{`34359738368`, `32`, "ram.size"},
		{`"ada"`, `"adda"`, "gpu1.generation"},
		{`"bus_bits": {"value": 128, "origin": "assumed"}`, `"bus_bits": null`, "ram.bus is missing"},
		{`"fp32_tflops"`, `"flops"`, `"flops"`},
		{`"My rig"`, `"` + strings.Repeat("x", 1e6) + `"`, "1 MB"},
	} {
		_, err := Import(strings.NewReader(strings.Replace(text, c[0], c[1], 1)))
		wantError(t, err, c[2])
	}
}

func TestEveryCatalogMachineSurvivesExport(t *testing.T) {
	var all []catalog.Machine
	for _, part := range catalog.Parts() {
		all = append(all, catalog.Typical().WithParts(part))
	}
	for _, p := range catalog.Processors() {
		p := *p
		p.RAM.Size = catalog.Typical().RAM.Size
		all = append(all, catalog.Machine{Name: p.Name, CPU: p.CPU, RAM: p.RAM})
	}
	for _, m := range all {
		data, err := Export(m)
		got, _ := Import(bytes.NewReader(data))
		if diff := cmp.Diff(m, got); err != nil || diff != "" {
			t.Errorf("%s, %v: %v %.300s", m.CPU.Name, m.GPUs, err, diff)
		}
	}
}

func TestBareSpecificationsForecastLikeTheirPart(t *testing.T) {
	l, _ := open(t)
	for part, spec := range map[string]Spec{
		"RTX 4090":       {Memory: "24GB", Bandwidth: "1,008", TFLOPS: "82.6", Generation: "Ada"},
		"M4 Max 40-core": {Memory: "128", Bandwidth: "546", TFLOPS: "16", Generation: "apple m4", Unified: true},
	} {
		m, err := l.Build(settings.Settings{Machine: "typical"}, spec)
		must(t, err)
		must(t, l.Replace("Next", m))
		var speeds []float64
		for _, machine := range []string{"next", part} {
			x, _, err := settings.Settings{Machine: machine, Quant: "Q4_K_M"}.Estimate(l.Home(), "llama 3.1 8b")
			must(t, err)
			speeds = append(speeds, float64(x.Decode))
		}
		if ratio := speeds[0] / speeds[1]; ratio < 0.9 || ratio > 1.1 {
			t.Errorf("%s: %v tok/s", part, speeds)
		}
	}
}

func TestACardOfBareSpecificationsIsOnAnOrdinaryLink(t *testing.T) {
	l, _ := open(t)
	m, err := l.Build(settings.Settings{Machine: "typical"}, Spec{Memory: "24", Bandwidth: "1008", TFLOPS: "82.6", Generation: "ada"})
	must(t, err)
	must(t, l.Replace("Next", m))
	spilled := func(machine string) *estimator.Estimate {
		x, _, err := settings.Settings{Machine: machine, Workload: "documents"}.Estimate(l.Home(), "gpt-oss 120b")
		must(t, err)
		return x
	}
	bare, listed := spilled("next"), spilled("RTX 4090")
	if ratio := bare.Prefill / listed.Prefill; ratio < 0.9 || ratio > 1.1 || !strings.Contains(strings.Join(bare.Assumptions, " "), "PCIe") {
		t.Errorf("%v times the prefill, assuming %q", ratio, bare.Assumptions)
	}
}

// Users of other tools reported a fit on a card that another program had filled,
// and a refusal because the loaded model was counted.
func TestAFitOnACardThatAnotherProgramHadFilled(t *testing.T) {
	l, _ := open(t)
	x, e, err := settings.Settings{Quant: "Q4_K_M"}.Estimate(l.Home(), "llama 3.1 8b")
	must(t, err)
	gib := func(n float64) catalog.Figure[catalog.Bytes] {
		return catalog.From(catalog.Detected, catalog.GiB.Times(n))
	}
	for _, c := range []struct {
		gpu, ram catalog.Figure[catalog.Bytes]
		want     estimator.Fit
	}{
		{want: estimator.OnGPU},
		{gib(15), gib(20), estimator.OnGPU},
		{gib(3), gib(20), estimator.Offload},
		{gib(0), gib(20), estimator.OnCPU},
		{gib(1), gib(2), estimator.NoFit},
	} {
		now := Now(e, hwdetect.State{FreeRAM: c.ram, FreeGPU: []catalog.Figure[catalog.Bytes]{c.gpu}}).Answer(x)
		if now.Usual.Fit != estimator.OnGPU || now.Estimate.Fit != c.want || (c.want != estimator.OnGPU) != strings.Contains(now.Sentence(), "Test card") {
			t.Errorf("want %s, got %s: %s", c.want, now.Estimate.Fit, now.Sentence())
		}
	}
}

func TestUnifiedMemoryIsFreeOnlyOnce(t *testing.T) {
	x, e, err := settings.Settings{Machine: "M4 Max 40-core", Quant: "Q4_K_M"}.Estimate(settings.Home{}, "llama 3.1 8b")
	must(t, err)
	free := catalog.From(catalog.Detected, 4*catalog.GiB)
	if now := Now(e, hwdetect.State{FreeRAM: free, FreeGPU: []catalog.Figure[catalog.Bytes]{free}}).Answer(x); now.Estimate.Fit != estimator.NoFit {
		t.Error(now.Sentence())
	}
}

func TestWhatIsAssumedOfACPUSurvivesASave(t *testing.T) {
	l, _ := open(t)
	for _, cpu := range []string{"i7-2600", "2x Xeon Gold 6138"} {
		built, err := l.Build(settings.Settings{Machine: "typical", CPU: cpu}, Spec{})
		must(t, err)
		must(t, l.Replace("Old", built))
		l.Reload()
		saved, err := settings.Settings{Machine: "Old"}.Hardware(l.Home())
		must(t, err)
		if saved.CPU != built.CPU || len(saved.Warnings) != 1 || !slices.Equal(saved.Warnings, built.Warnings) {
			t.Errorf("%s comes back as %+v, with the warnings %q", cpu, saved.CPU, saved.Warnings)
		}
	}
}

func TestFilesOfFormat2KeepTheirSockets(t *testing.T) {
	data, err := os.ReadFile("testdata/format2/machine.json")
	must(t, err)
	m, err := Import(bytes.NewReader(data))
	must(t, err)
	l := Open(store.Store{Dir: "testdata/format2"}, catalog.Typical)
	must(t, l.Problem())
	if diff := cmp.Diff([]catalog.Machine{m}, l.Saved()); diff != "" || m.CPU.Sockets != 2 {
		t.Errorf("%d sockets, and %s", m.CPU.Sockets, diff)
	}
}

func TestMegabytesWithoutAUnitAreRefused(t *testing.T) {
	l, _ := open(t)
	for key, text := range map[string]string{"ram.size": "16384", "ram.usable": "8000", "gpu1.memory": "512", "gpu1.usable": "7800"} {
		wantError(t, l.Set(This, key, text), "needs a unit")
	}
	_, err := l.Build(settings.Settings{}, Spec{Memory: "24576", Bandwidth: "900", TFLOPS: "40", Generation: "ada"})
	wantError(t, err, "needs a unit")
}
