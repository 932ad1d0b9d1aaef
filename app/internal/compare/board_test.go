package compare

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"github.com/google/go-cmp/cmp"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

type buyer struct {
	*Screen
	t      *testing.T
	window fyne.Window
	time   *apptest.Clock
}

func openBoard(t *testing.T) *buyer {
	apptest.Start(t)
	st := apptest.NewState(t, &apptest.Computer{Machine: catalog.Typical()})
	b := reopen(t, st)
	st.Detect()
	return b
}

func reopen(t *testing.T, st *state.State) *buyer {
	b := &buyer{t: t, time: &apptest.Clock{}}
	b.Screen = New(st, b.time)
	b.window = apptest.Show(t, b.view, 1272, 700)
	return b
}

func (b *buyer) expect(texts ...string) {
	b.t.Helper()
	apptest.Expect(b.t, b.window.Content(), texts...)
}

func (b *buyer) expectInForm(texts ...string) {
	b.t.Helper()
	apptest.Expect(b.t, b.window.Canvas().Overlays().Top(), texts...)
}

func (b *buyer) pick(button *widgets.Button, model string) {
	test.Tap(button)
	test.Type(b.board.controls.finder.Entry, model)
	apptest.Press(b.board.controls.finder.Entry, fyne.KeyReturn)
}

func (b *buyer) sides() *sides { return b.board.shown.(*sides) }

func TestTheChosenMachineIsAmongTheStarters(t *testing.T) {
	b := openBoard(t)
	b.state.Edit(func(s *settings.Settings) { s.Machine, s.GPU = "typical", "RTX 4070" })
	b.expect("This computer", "NVIDIA RTX 4070 12GB")
}

func TestTheBoardFollowsItsControls(t *testing.T) {
	b := openBoard(t)
	controls := b.board.controls
	b.expect("This computer", "NVIDIA RTX 3090 24GB", "Framework Desktop 128GB", "Generation:", "First token:", "The best model that each can run")
	if n := len(b.board.comparison.Machines); n != len(compare.StartingLineup().Choices) {
		t.Errorf("%d of the starting machines are known", n)
	}
	b.pick(controls.model, "gemma 3 27b")
	apptest.Tap(t, controls.work.Workload, "Documents")
	b.expect("Gemma 3 27B, ", "32K context, llama.cpp")
	apptest.Press(controls.work.Context, fyne.KeyRight)
	b.expect("48K context")
	controls.runtime.Choose(slices.Index(settings.RuntimeNames(), "mlx") + 1)
	b.expect("The runtime differs")
	controls.runtime.Choose(0)

	b.pick(controls.add, "qwen3 235b a22b")
	controls.quant.Choose(len(controls.quant.Options) - 1)
	b.expect("Model: tok/s and TTFT", "No fit")
	b.sides().overview.table.Select(0)
	test.Tap(controls.drop)
	if models := b.board.models; len(models) != 1 || !strings.Contains(models[0].Name, "235B") {
		t.Errorf("after dropping the first of two, there are %d models", len(models))
	}
}

func TestMachinesKeepTheirColoursAndAreRemembered(t *testing.T) {
	b := openBoard(t)
	cards := b.board.cards
	test.Tap(cards.all[1])
	test.Tap(cards.editor.remove)
	if m := b.board.comparison.Machines[1]; m.Color != 2 || b.sides().plots.decode.Series[1].Color != cards.all[1].color {
		t.Errorf("%s has changed its colour", m.Name)
	}

	test.Tap(b.board.controls.addMachine)
	apptest.Tap(t, cards.editor.source, "A mix of cards")
	cards.editor.fields.Entries["Cards"].SetText("RTX 9999")
	test.Tap(cards.editor.form.Confirm)
	b.expectInForm("9999")
	cards.editor.fields.Entries["Cards"].SetText("RTX 5080 + RTX 3090")
	test.Tap(cards.editor.form.Confirm)

	test.Tap(b.board.controls.addMachine)
	apptest.Tap(t, cards.editor.source, "Bare specifications")
	cards.editor.fields.Spec.Generation = machines.Generations()[0]
	for label, text := range map[string]string{"Memory (GiB)": "48", "Bandwidth (GB/s)": "2,000", "FP32 TFLOPS": "120", "Name": "a|b"} {
		test.Type(cards.editor.fields.Entries[label], text)
	}
	test.Tap(cards.editor.form.Confirm)
	if b.board.controls.addMachine.Visible() {
		t.Error("a seventh machine is offered")
	}

	again := reopen(t, b.state)
	again.expect("a|b", "RTX 5080 16GB + NVIDIA RTX 3090")
	b.state.Change(func(l *machines.Library) error { return l.Delete("a|b") }, func(err error) { apptest.Must(t, err) })
	if n := len(again.board.comparison.Machines); n != compare.MostMachines-1 {
		t.Errorf("%d machines are left after one was deleted", n)
	}
}

func TestATypedPriceIsKept(t *testing.T) {
	b := openBoard(t)
	b.sides().table.Select(1)
	b.sides().table.Activate()
	cost := b.sides().cost
	test.Type(cost.fields[0].entry, "-700")
	test.Tap(cost.form.Confirm)
	b.expectInForm("negative")
	cost.fields[0].entry.SetText("$700")
	test.Tap(cost.form.Confirm)
	b.expect("$2,224")
	reopen(t, b.state).expect("$2,224")
}

func TestTheRace(t *testing.T) {
	b := openBoard(t)
	b.pick(b.board.controls.model, "gpt-oss-120b")
	apptest.Tap(t, b.choice, "Race")
	r := b.board.shown.(*race)
	b.expect("Groq (LPU)", "Published 2025-08 for gpt-oss-120b", "no TTFT published")
	r.queue.SetText("later")
	b.expect("is not understood")
	r.queue.SetText("2 s")
	test.Tap(r.start)
	b.expect("Reading the prompt")
	b.time.Advance(1)
	b.expect("Waiting")
	apptest.Tap(t, r.pace, "64×")
	b.time.Advance(60)
	if b.expect("Done in"); b.time.Running() || r.track.elapsed != r.track.last() {
		t.Errorf("the race has not ended at %v", r.track.elapsed)
	}

	r.hosted.Choose(2)
	b.expect("The hosted lanes run another model")
	test.Tap(r.start)
	if apptest.Tap(t, b.choice, "Side by side"); b.time.Running() {
		t.Error("the race goes on out of view")
	}
}

func TestExport(t *testing.T) {
	b := openBoard(t)
	e, dir := b.board.controls.exporter, t.TempDir()
	e.ChooseFile = func(name string, chosen func(fyne.URIWriteCloser, error)) {
		chosen(storage.Writer(storage.NewFileURI(filepath.Join(dir, name))))
	}
	test.Tap(e.Button)
	apptest.Tap(t, e.Format, "Markdown")
	if test.Tap(e.Copy); !strings.Contains(fyne.CurrentApp().Clipboard().Content(), "| Framework Desktop 128GB |") {
		t.Error("the table was not copied")
	}
	apptest.Tap(t, e.Format, "PNG")
	test.Tap(e.Form.Confirm)
	b.expectInForm("Saved to")
	files, err := os.ReadDir(dir)
	if apptest.Must(t, err); len(files) != 1 || filepath.Ext(files[0].Name()) != ".png" {
		t.Errorf("it wrote %v", files)
	}
}

func TestTheBoardTakesUpTheBestPickOnceItIsChosen(t *testing.T) {
	b := openBoard(t)
	b.pick(b.board.controls.model, "gemma 3 27b")
	b.Leave()
	b.state.Choose(nil, nil)
	b.Enter()
	if got, best := b.board.models[b.board.current], b.state.Result().Estimate.Model; got != best {
		t.Errorf("it is on %s, and the best pick is %s", got.Name, best.Name)
	}
}

func TestTheChosenMachineIsComparedAsItWasTyped(t *testing.T) {
	b := openBoard(t)
	st := b.board.state
	st.Edit(func(s *settings.Settings) {
		s.Machine, s.GPU, s.CPU, s.RAM, s.RAMType, s.RAMBus, s.Workload = "typical", "RTX 3060 12GB", "i5-12400", "32", "DDR4", "64", "coding"
	})
	want := st.Result().Estimator.Machine()
	if diff := cmp.Diff(want, b.board.comparison.Machines[1].Hardware); diff != "" {
		t.Error(diff)
	}
}

func TestBuildsGoSideBySide(t *testing.T) {
	b := openBoard(t)
	b.WhatToBuy()
	apptest.Click(t, b.window, "Race them")
	if c := b.board.comparison; b.board.err != nil || len(c.Machines) < 3 || b.tabs()[b.choice.Selected].title != raceTitle {
		t.Errorf("the race has %d machines: %v", len(c.Machines), b.board.err)
	}
}
