package models

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/controls"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/measured"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime/runtimes"
)

type fixture struct {
	*Screen
	t      testing.TB
	window fyne.Window
	clock  *apptest.Clock
}

func undetected(t testing.TB) *fixture {
	apptest.Start(t)
	f := &fixture{t: t, clock: &apptest.Clock{}}
	f.Screen = New(&state.State{}, f.clock)
	f.window = apptest.Show(t, f.view, 1272, 700)
	return f
}

// open shows the screen on a computer that is detected as these settings say.
func open(t testing.TB, s settings.Settings) *fixture {
	t.Helper()
	s.Machine = "typical"
	machine, err := s.Hardware(settings.Home{})
	if err != nil {
		t.Fatal(err)
	}
	f := undetected(t)
	f.state.SetDetected(machine)
	return f
}

var rtx4090 = settings.Settings{GPU: "4090"}

func (f *fixture) estimate() *estimator.Estimate { return f.state.Result().Estimate }

func (f *fixture) expect(texts ...string) {
	f.t.Helper()
	apptest.Expect(f.t, f.window.Content(), texts...)
}

func (f *fixture) openTab(name string) { apptest.Tap(f.t, f.detail.tabs, name) }

func (f *fixture) find(name string) {
	f.list.search.SetText("")
	test.Type(f.list.search, name)
	apptest.Press(f.list.search, fyne.KeyReturn)
	model, err := catalog.FindModel(name)
	if err != nil {
		f.t.Fatal(err)
	}
	f.list.table.Select(slices.IndexFunc(f.list.rows, func(s *estimator.Summary) bool { return s.Model == model }))
}

func (f *fixture) pickMachine(name string) {
	test.Tap(f.controls.machine.Name)
	search := f.window.Canvas().Focused()
	test.Type(search, name)
	apptest.Press(search, fyne.KeyReturn)
}

func (f *fixture) field(name string) *field {
	if !f.controls.showMore.On {
		test.Tap(f.controls.showMore)
	}
	fields := f.controls.more.fields
	return fields[slices.IndexFunc(fields, func(each *field) bool { return each.key == name })]
}

func TestFillsInWhenDetectionEnds(t *testing.T) {
	f := undetected(t)
	f.expect("Reading this computer")
	apptest.Tap(t, f.controls.work.Workload, "Documents")
	machine := catalog.Typical()
	machine.Warnings = []string{"The **driver** did not answer."}
	f.state.SetDetected(machine)

	result := f.state.Result()
	f.expect("This computer", "The **driver** did not answer.", "for documents at 32K", "Catalog of "+catalog.Date, report.Label(result.Estimate))
	for _, pick := range report.DistinctPicks(result.Ranking, result.Estimator.Workload()) {
		f.expect(pick.Title, pick.Model.Name, pick.Reason)
	}
	if !sameFile(&result.Estimate.Summary, result.Ranking.Best) || f.list.table.Selected() != 0 {
		t.Errorf("the details are for %s, not the best pick", report.Title(&result.Estimate.Summary))
	}
	test.Tap(f.controls.showWarnings)
	if strings.Contains(apptest.Text(f.view), "did not answer") {
		t.Error("the warning cannot be hidden")
	}
}

func TestMachinePicker(t *testing.T) {
	f := open(t, settings.Settings{})
	f.pickMachine("3090")
	f.controls.machine.Cards.Choose(1)
	f.controls.machine.RAM.Choose(slices.Index(f.controls.machine.RAM.Options, "128 GiB RAM"))
	f.expect("2x NVIDIA RTX 3090 24GB, 8-core desktop CPU, 128 GiB", "2 cards")

	f.pickMachine("mac mini m6 16")
	f.expect("16 GiB unified memory", "(Metal)")
	if f.controls.machine.Cards.Visible() {
		t.Error("a Mac offers a number of cards")
	}
	f.field("runtime").dropdown.Choose(2)
	f.pickMachine("this computer")
	if f.expect("64 GiB RAM, no GPU"); f.state.Err() != nil {
		t.Errorf("MLX outlived the Mac: %v", f.state.Err())
	}
}

func TestWorkloadAndContext(t *testing.T) {
	f := open(t, rtx4090)
	f.find("llama 3.1 8b")
	before := f.estimate()
	apptest.Press(f.controls.work.Context, fyne.KeyRight, fyne.KeyRight)
	if x := f.estimate(); x.Context != 16<<10 || x.Model != before.Model || x.Memory.GPU.KV != 2*before.Memory.GPU.KV {
		t.Errorf("two steps up from 8K gave %s with a cache of %d", report.Label(x), x.Memory.GPU.KV)
	}
	apptest.Tap(t, f.controls.work.Workload, "Coding agent")
	f.expect("for a coding agent at 64K", "after 30,000 cached")
	if stop := controls.ContextStops[int(f.controls.work.Context.Value)]; stop != 64 {
		t.Errorf("the slider stands at %dK", stop)
	}
}

func TestBadSettingKeepsTheLastResult(t *testing.T) {
	f := open(t, rtx4090)
	label := report.Label(f.estimate())
	test.Type(f.field("parallel").entry, "-3")
	f.expect(`Parallel "-3" is out of range`, "Parallel (!)", label)

	apptest.Tap(t, f.controls.work.Workload, "Writing")
	f.expect("is out of range", "for writing at 16K")

	f.field("kv-type").dropdown.Choose(2)
	f.field("parallel").entry.SetText("2")
	if o := f.estimate().Options; f.state.Err() != nil || o.Parallel != 2 || o.CacheType != estimator.CacheQ8 {
		t.Errorf("got %+v and %v", o, f.state.Err())
	}
	f.expect("More (2 set)")
	test.Tap(f.controls.more.reset)
	if f.estimate().Options.Parallel != 1 || f.field("parallel").entry.Text != "" {
		t.Error("the reset left a setting")
	}
}

func TestSearchAndFilters(t *testing.T) {
	f := open(t, rtx4090)
	every := func(what string, holds func(*estimator.Summary) bool) {
		t.Helper()
		if len(f.list.rows) == 0 || slices.ContainsFunc(f.list.rows, func(s *estimator.Summary) bool { return !holds(s) }) {
			t.Errorf("of %d rows, not all are %s", len(f.list.rows), what)
		}
	}
	test.Tap(f.list.vision)
	every("for vision", func(s *estimator.Summary) bool { return s.Model.Vision })
	test.Tap(f.list.vision)
	test.Tap(f.list.reasoning)
	every("reasoning", func(s *estimator.Summary) bool { return s.Model.Reasoning })
	test.Tap(f.list.reasoning)
	apptest.Press(f.list.fit, fyne.KeyDown)
	every("on the GPU", func(s *estimator.Summary) bool { return s.Fit == estimator.OnGPU })
	f.list.family.Choose(1)
	every("of the family", func(s *estimator.Summary) bool { return s.Model.Family == f.list.family.Text })
	f.list.family.Choose(0)

	test.Type(f.list.search, "kimi k2.6")
	f.expect("Choose “Everything”")
	f.list.search.SetText("zzzz")
	f.expect("No model matches")

	f.list.search.SetText("llama 3.1 8b")
	models := len(f.list.rows)
	if test.Tap(f.list.everyQuant); len(f.list.rows) < 10*models {
		t.Errorf("%d models have %d quantizations", models, len(f.list.rows))
	}
	apptest.Tap(t, f.list.table.Body, "Q8_0")
	f.expect(" Q8_0, 8K context")
}

func TestSorting(t *testing.T) {
	f := open(t, rtx4090)
	best := f.list.rows[0]
	bySpeed := func(a, b *estimator.Summary) int { return cmp.Compare(a.Decode, b.Decode) }
	if apptest.Tap(t, f.list.table.Header, "tok/s"); f.list.rows[0].Decode != slices.MaxFunc(f.list.rows, bySpeed).Decode {
		t.Error("the fastest is not first")
	}
	if apptest.Tap(t, f.list.table.Header, "tok/s"); !slices.IsSortedFunc(f.list.rows, bySpeed) {
		t.Error("a second tap does not reverse the order")
	}
	if apptest.Tap(t, f.list.table.Header, "tok/s"); f.list.rows[0] != best {
		t.Error("a third tap does not put the best first")
	}
}

func TestKeyboard(t *testing.T) {
	f := open(t, rtx4090)
	apptest.Press(f.list.table.Body, fyne.KeyEnd, fyne.KeyUp)
	row := f.list.rows[len(f.list.rows)-2]
	apptest.Expect(t, f.list.table.Body, row.Quant.Name, report.Memory(row.GPU+row.Host))
	apptest.Expect(t, f.detail.view, report.Title(row))

	f.window.Canvas().Focus(f.list.table.Header)
	apptest.Press(f.list.table.Header, fyne.KeyLeft, fyne.KeyLeft, fyne.KeySpace)
	if f.expect(report.Explain("TTFT")); f.list.query.Sort != listing.ByTTFT {
		t.Errorf("sorted by %v", f.list.query.Sort)
	}

	var reached []fyne.Focusable
	for range 40 {
		f.window.Canvas().FocusNext()
		reached = append(reached, f.window.Canvas().Focused())
	}
	for _, control := range []fyne.Focusable{
		f.controls.machine.Name, f.controls.work.Workload, f.controls.work.Context, f.controls.showMore, f.picks.cards[0],
		f.list.search, f.list.everyQuant, f.list.table.Body, f.detail.tabs, f.detail.overview.memory, f.detail.overview.player.Play,
	} {
		if !slices.Contains(reached, control) {
			t.Errorf("Tab does not reach a %T", control)
		}
	}
}

func TestPicksOpenTheirModel(t *testing.T) {
	f := open(t, rtx4090)
	shown := slices.DeleteFunc(slices.Clone(f.picks.cards[:]), func(c *card) bool { return !c.Visible() })
	f.expect("Best overall", "Fastest good", "Smartest")
	for i, card := range slices.Backward(shown) {
		if i > 0 && sameFile(card.pick.Summary, shown[0].pick.Summary) {
			t.Errorf("%s repeats the first pick", card.pick.Title)
		}
		if test.Tap(card); !sameFile(&f.estimate().Summary, card.pick.Summary) {
			t.Errorf("%s opened %s", card.pick.Title, report.Label(f.estimate()))
		}
	}
}

func TestASearchFindsWhatDoesNotFit(t *testing.T) {
	f := open(t, rtx4090)
	f.find("deepseek v3.1")
	f.expect("too big", "VRAM and RAM together", "Find hardware")
}

func TestACodingAgentIsToldOfItsFirstTurn(t *testing.T) {
	f := open(t, rtx4090)
	apptest.Tap(t, f.controls.work.Workload, "Coding agent")
	f.expect("The first turn, with nothing cached, starts after " + report.Time(f.estimate().Timing.FirstTurn.Value))
}

func TestACommandWithABlankLeadsToOneWithout(t *testing.T) {
	f := open(t, rtx4090)
	f.find("inkling 2 mini")
	quant, err := catalog.FindQuant("UD-Q4_K_M")
	if err != nil {
		t.Fatal(err)
	}
	f.state.Choose(f.estimate().Model, quant)
	f.openTab("Run it")
	f.expect("<GGUF file", "which is published")
	test.Tap(f.detail.run.instead)
	f.expect("llama-server -hf ", "It downloads")
}

func TestDetails(t *testing.T) {
	f := open(t, rtx4090)
	f.find("qwen3 32b")
	f.openTab("Quantizations")
	f.detail.quants.table.Select(slices.IndexFunc(f.detail.quants.rows, func(x *estimator.Estimate) bool { return x.Quant.Name == "Q8_0" }))
	x := f.estimate()
	f.expect("Qwen3 32B Q8_0", "Fits across the GPU and CPU", report.QualityBasis(&x.Summary), report.Download(x.File))

	f.openTab("Overview")
	f.expect("VRAM", "KV cache", "First token,", report.Placement(x), report.SpeedBounds(x.Timing.Decode), report.Tips(f.state.Result().Detail, x)[0])
	test.MoveMouse(f.window.Canvas(), apptest.Find(t, f.view, "KV cache"))
	f.expect(report.Explain("KV cache"))

	f.openTab("Waiting")
	for _, wait := range report.Waits(x) {
		f.expect(wait.Value, wait.Bounds, cmp.Or(report.Explain(wait.Term), "a sentence for "+wait.Term))
	}
	f.openTab("Speed")
	near := measured.Nearest(x)[0]
	f.expect(report.Label(x), report.DecodeBottleneck(x.Timing), report.Steps(x)[0].Text, near.Setup, near.By, x.Assumptions[0])
	if got, want := len(f.detail.speed.ttft.Series[0].Samples), len(f.state.Result().Detail.Curve(x.Model, x.Quant)); got != want || got == 0 {
		t.Errorf("the plot has %d points of %d", got, want)
	}
}

func TestCopiesTheCommandOfEachRuntime(t *testing.T) {
	f := open(t, settings.Settings{GPU: "M4 Max 40-core"})
	f.find("llama 3.1 8b")
	model := f.estimate().Model
	f.openTab("Run it")
	for _, runtime := range [][2]string{{"Ollama", "ollama run"}, {"MLX", "mlx_lm"}, {"llama.cpp", "llama-server"}} {
		apptest.Tap(t, f.detail.run.runtime, runtime[0])
		apptest.Tap(t, f.detail.run.copy, "Copy")
		copied := fyne.CurrentApp().Clipboard().Content()
		if copied != runtimes.Command(f.estimate()).Line || !strings.Contains(copied, runtime[1]) || f.estimate().Model != model {
			t.Errorf("%s copied %q", runtime[0], copied)
		}
	}
	if f.pickMachine("4090"); slices.ContainsFunc(f.detail.run.runtime.Segments, func(s widgets.Segment) bool { return s.Text == "MLX" }) {
		t.Error("MLX is offered for an NVIDIA card")
	}
}

func TestPlayStopsWhenItsForecastGoes(t *testing.T) {
	f := open(t, rtx4090)
	for name, leave := range map[string]func(){
		"another model": func() { apptest.Press(f.list.table.Body, fyne.KeyDown) },
		"another tab":   func() { f.openTab("Speed") },
		"leaving":       f.Leave,
	} {
		f.openTab("Overview")
		test.Tap(f.detail.overview.player.Play)
		f.clock.Advance(float64(report.ScriptFor(f.estimate()).Wait()) + 10/float64(f.estimate().Decode))
		f.expect("This is a sample")
		if leave(); f.clock.Running() {
			t.Errorf("it plays on after %s", name)
		}
	}
}

func TestTheKeyboardDoesNotStayOnATabThatHasGone(t *testing.T) {
	f := open(t, rtx4090)
	widgets.Focus(f.detail.overview.player.Play)
	if f.openTab("Speed"); f.window.Canvas().Focused() != nil {
		t.Error("Enter would still press Play")
	}
}

func TestMachineTooSmall(t *testing.T) {
	f := open(t, settings.Settings{RAM: "512MB"})
	result := f.state.Result()
	f.expect(report.NothingRuns(result.Ranking, result.Estimator, false), "Does not fit", report.Placement(result.Estimate))
	for _, name := range []string{"Waiting", "Speed"} {
		f.openTab(name)
		f.expect("no speed to forecast")
	}
	f.openTab("Run it")
	f.expect("run out of memory")
}

func TestNarrowWindowShowsOneSide(t *testing.T) {
	f := open(t, rtx4090)
	f.window.Resize(fyne.NewSize(800, 500))
	if f.detail.view.Visible() || !f.list.view.Visible() {
		t.Fatal("a narrow window does not start with the list alone")
	}
	row := f.list.rows[1]
	apptest.Press(f.list.table.Body, fyne.KeyDown, fyne.KeyReturn)
	f.expect(report.Title(row), "Overview")
	if apptest.Tap(t, f.side, "List"); !f.list.view.Visible() {
		t.Error("there is no way back to the list")
	}
	f.window.Resize(fyne.NewSize(592, 360))
	apptest.Tap(t, f.side, "Picks")
	f.expect(f.picks.cards[0].pick.Reason)
}

// TestNothingIsCutOff draws every tab for all sorts of model, at three sizes.
func TestNothingIsCutOff(t *testing.T) {
	for gpu, size := range map[string]fyne.Size{"2x 3090": {Width: 1272, Height: 700}, "M4 10-core": {Width: 890, Height: 500}, "none": {Width: 592, Height: 360}} {
		f := open(t, settings.Settings{GPU: gpu})
		f.window.Resize(size)
		f.checkWidths()
		f.side.Choose(detailSide)
		for i := 0; i < len(catalog.Models()); i += 23 {
			f.state.Choose(catalog.Models()[i], nil)
			for tab := range f.detail.tabs.Segments {
				f.detail.tabs.Choose(tab)
				f.checkWidths()
			}
		}
	}
}

func (f *fixture) checkWidths() {
	apptest.Walk(f.view, func(object fyne.CanvasObject, at fyne.Position) {
		drawing, ok := object.(widgets.Drawing)
		if !ok {
			return
		}
		if at.X+object.Size().Width > f.view.Size().Width+1 {
			f.t.Errorf("a %T runs out of a window of %v", object, f.view.Size())
		}
		for _, part := range test.WidgetRenderer(drawing).Objects() {
			text, ok := part.(*canvas.Text)
			if ok && (text.Position().X < -1 || text.Position().X+text.Size().Width > object.Size().Width+3 || strings.Contains(text.Text, "NaN")) {
				f.t.Errorf("%q does not fit a %T of %v", text.Text, object, object.Size())
			}
		}
	})
}

// BenchmarkDragContext is all that a step of the slider costs, short of painting.
func BenchmarkDragContext(b *testing.B) {
	f := open(b, rtx4090)
	slider := f.controls.work.Context
	for i := 0; b.Loop(); i++ {
		slider.SetValue(float64(2 + i%10))
	}
}
