package machine

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/google/go-cmp/cmp"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/hwdetect"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
	"tokcast/internal/machine/speedtest"
)

type fixture struct {
	*Screen
	t        *testing.T
	canvas   fyne.Canvas
	computer *apptest.Computer
}

func open(t *testing.T) *fixture {
	apptest.Start(t)
	f := &fixture{t: t, computer: &apptest.Computer{
		Machine: catalog.Typical(),
		Now:     hwdetect.State{FreeRAM: catalog.From(catalog.Detected, 20*catalog.GiB), OnBattery: catalog.From(catalog.Detected, true)},
		Result:  speedtest.Result{RAM: speedtest.Measurement{Bandwidth: 21.5, Variation: 0.03, Runs: 7}, Disk: speedtest.Measurement{Reason: "Not measured: the disk is full."}},
	}}
	f.computer.Machine.Warnings = []string{"The driver did not answer."}
	f.Screen = New(apptest.NewState(t, f.computer))
	f.canvas = apptest.Show(t, f.View(), 1272, 700).Canvas()
	f.expect("Reading this computer")
	f.state.Detect()
	model, err := catalog.FindModel("llama 3.1 8b")
	f.check(err)
	quant, err := catalog.FindQuant("Q4_K_M")
	f.check(err)
	f.state.Choose(model, quant)
	return f
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// front is the open form, or else the screen.
func (f *fixture) front() fyne.CanvasObject {
	if top := f.canvas.Overlays().Top(); top != nil {
		return top
	}
	return f.canvas.Content()
}

func (f *fixture) expect(texts ...string) {
	f.t.Helper()
	apptest.Expect(f.t, f.front(), texts...)
}

func shown[T fyne.CanvasObject](f *fixture, wanted func(T) bool) T {
	f.t.Helper()
	var found []T
	apptest.Walk(f.front(), func(o fyne.CanvasObject, _ fyne.Position) {
		if object, ok := o.(T); ok && wanted(object) {
			found = append(found, object)
		}
	})
	if len(found) == 0 {
		f.t.Fatalf("the control is not shown in: %s", apptest.Text(f.front()))
	}
	return found[0]
}

func (f *fixture) tap(text string) {
	f.t.Helper()
	test.Tap(shown(f, func(b *widgets.Button) bool { return b.Text == text }))
}

func (f *fixture) fill(example, text string) {
	f.t.Helper()
	test.Type(shown(f, func(e *widgets.Entry) bool { return strings.HasPrefix(e.PlaceHolder, "e.g. "+example) }), text)
}

func (f *fixture) answer(text string) {
	entry := f.canvas.Focused()
	test.Type(entry, text)
	apptest.Press(entry, fyne.KeyReturn)
}

func (f *fixture) row(key string) *row {
	return f.sheet.rows[slices.IndexFunc(f.sheet.rows, func(r *row) bool { return r.figure.Key == key })]
}

func (f *fixture) correct(key, text string) *row {
	r := f.row(key)
	f.canvas.Focus(r.entry)
	r.entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	f.answer(text)
	return r
}

func (f *fixture) speed() estimator.TokensPerSecond { return f.state.Result().Estimate.Decode }

// stored is the library as another program would find it.
func (f *fixture) stored() *machines.Library { return machines.Open(f.state.Store, catalog.Typical) }

func (f *fixture) expectSaved(wanted ...string) {
	f.t.Helper()
	var names []string
	for _, m := range f.stored().Saved() {
		names = append(names, m.Name)
	}
	if diff := cmp.Diff(wanted, names); diff != "" {
		f.t.Error(diff)
	}
}

func TestShowsFiguresAndWhatIsFree(t *testing.T) {
	f := open(t)
	f.expect("The driver did not answer.", "20.0 GiB", "on battery")
	apptest.Expect(t, f.row("ram.speed").view, "Speed", "MT/s", "assumed", "5600")
	apptest.Expect(t, f.row("disk.speed").view, "unknown")
	f.computer.Now.FreeRAM.Value = 9 * catalog.GiB
	f.tap("Read again")
	f.expect("9.0 GiB")
}

func TestCorrectAndReset(t *testing.T) {
	f := open(t)
	before := f.speed()
	r := f.correct("ram.speed", " 2,800 MT/s")
	if f.speed() > 0.7*before || f.stored().This().RAM.Speed != catalog.From(catalog.Typed, 2800) {
		t.Errorf("at half the RAM's speed, %v tok/s became %v", before, f.speed())
	}
	apptest.Expect(t, r.view, "typed")
	apptest.Expect(t, f.forecast.view, report.Speed(f.speed()))

	f.correct("ram.speed", "fast")
	apptest.Expect(t, r.view, `Speed "fast"`)
	if apptest.Press(r.entry, fyne.KeyEscape); r.entry.Text != "2800" || r.problem.Text != "" {
		t.Errorf("Escape left %q and %q", r.entry.Text, r.problem.Text)
	}
	if test.Tap(r.reset); f.speed() != before || r.entry.Text != "5600" {
		t.Errorf("the reset left %s MT/s and %v tok/s", r.entry.Text, f.speed())
	}

	f.correct("ram.size", "32")
	f.row("ram.type").dropdown.Choose(2)
	f.tap("Reset all…")
	f.tap("Reset")
	if diff := cmp.Diff(catalog.Typical(), f.stored().This()); diff != "" {
		t.Error(diff)
	}
}

func TestTypingIsKeptForItsOwnMachine(t *testing.T) {
	f := open(t)
	entry := f.row("disk.speed").entry
	f.canvas.Focus(entry)
	test.Type(entry, "3")
	use(f.state, "typical")
	if speed := f.stored().This().DiskSpeed.Value; speed != 3 {
		t.Errorf("this computer's disk reads %v GB/s", speed)
	}
}

func TestSpeedTest(t *testing.T) {
	f := open(t)
	before := f.speed()
	f.computer.Halfway = func() {
		f.expect("Reading the disk… 50%")
		f.tap("Cancel")
	}
	f.tap("Measure")
	if f.expect("Cancelled"); f.speed() != before {
		t.Error("a cancelled test changed the forecast")
	}
	f.computer.Halfway, f.computer.Result.RAM.Warning = nil, "Close busy programs."
	f.tap("Measure")
	f.expect("RAM: Close busy programs.", "21.5 GB/s", "varied by 3%", "the disk is full")
	if apptest.Expect(t, f.row("ram.bandwidth").view, "measured"); f.speed() >= before {
		t.Errorf("with slow RAM, %v tok/s became %v", before, f.speed())
	}
}

func TestBuildRenameCopyAndDelete(t *testing.T) {
	f := open(t)
	f.tap("New")
	f.fill("4090", "2x 3090")
	f.fill("64 GiB", "lots")
	f.answer("Rig")
	f.expect("New machine", `"lots"`)
	shown(f, func(e *widgets.Entry) bool { return e.Text == "lots" }).SetText("128")
	f.tap("Save")
	f.expect("Rig", "GPU 2: NVIDIA RTX 3090", "128 GiB")

	f.tap("Rename")
	f.answer("Attic")
	f.tap("Copy")
	f.answer("attic")
	f.expect("has that name")
	f.answer(" 2")
	f.expectSaved("Attic", "attic 2")

	f.tap("Delete")
	f.tap("Cancel")
	f.expectSaved("Attic", "attic 2")
	f.tap("Delete")
	f.tap("Delete")
	f.expectSaved("Attic")

	test.Tap(f.picker.Name)
	f.answer("attic")
	if name := f.state.Result().Settings.Machine; name != "Attic" || len(f.state.Notices()) > 0 {
		t.Errorf("the picker chose %q, with %q", name, f.state.Notices())
	}
	f.check(f.stored().Delete("Attic"))
	f.Enter()
	f.expect("This computer", `"Attic" was not found`)
}

func TestBareSpecifications(t *testing.T) {
	f := open(t)
	f.tap("New")
	apptest.Tap(t, shown(f, func(*widgets.Segmented) bool { return true }), "GPU from bare specifications")
	f.fill("32", "48")
	f.fill("1800", "2200")
	f.fill("100", "140")
	f.tap("Save")
	f.expect("nearest generation.")
	shown(f, func(d *widgets.Dropdown) bool { return d.Text == "Choose…" }).Choose(0)
	f.tap("Save")
	apptest.Expect(t, f.row("gpu1.bandwidth").view, "2200", "typed")
}

func TestCatalogMachineIsCopiedToBeCorrected(t *testing.T) {
	f := open(t)
	f.state.Edit(func(s *settings.Settings) { s.Machine, s.GPU = "typical", "4090" })
	apptest.Expect(t, f.row("gpu1.bandwidth").view, "looked up")
	before := f.speed()
	f.tap("Save a copy…")
	f.answer("Mine")
	if f.correct("gpu1.bandwidth", "500"); f.speed() >= before {
		t.Errorf("at half the bandwidth, %v tok/s became %v", before, f.speed())
	}
}

func TestExportAndImport(t *testing.T) {
	f := open(t)
	f.computer.Machine.Name = "This computer"
	f.state.Detect()
	f.correct("ram.size", "48")
	path := filepath.Join(t.TempDir(), "mine.json")
	file, err := os.Create(path)
	f.check(err)
	f.actions.exportTo("mine.json", file)
	f.expect("Exported to mine.json")
	load := func() {
		file, err := os.Open(path)
		f.check(err)
		f.actions.importFrom("mine.json", file)
	}
	load()
	load()
	f.expectSaved("Imported computer", "Imported computer 2")
	f.expect("48 GiB")
	f.check(os.WriteFile(path, []byte("{"), 0o600))
	load()
	f.expect("mine.json was not imported")
}

func TestDamagedStoreIsReportedAndKept(t *testing.T) {
	f := open(t)
	path := filepath.Join(f.state.Store.Dir, "machines.json")
	f.check(os.WriteFile(path, []byte("{oops"), 0o600))
	f.state.Detect()
	f.expect("left untouched", "Forecast")
	f.tap("Dismiss")
	apptest.Expect(t, f.correct("ram.size", "32").view, "left untouched")
	if data, _ := os.ReadFile(path); string(data) != "{oops" {
		t.Errorf("the file now holds %s", data)
	}
}

func TestALongFormKeepsItsButtonsInALowWindow(t *testing.T) {
	const height = 300
	f := open(t)
	f.canvas.(test.WindowlessCanvas).Resize(fyne.NewSize(683, height))
	b := newBuilder(f.actions)
	b.open()
	save := b.form.Confirm
	if bottom := fyne.CurrentApp().Driver().AbsolutePositionForObject(save).Y + save.Size().Height; bottom > height || bottom < height/2 {
		t.Errorf("Save ends at %v of %v", bottom, height)
	}
}
