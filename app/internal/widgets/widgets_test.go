package widgets_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

func TestPlayer(t *testing.T) {
	apptest.Start(t)
	clock := &apptest.Clock{}
	player := widgets.NewPlayer(clock)
	apptest.Show(t, player.View, 500, 200)
	player.Load(report.Script{TTFT: 100, Speed: 10, Thinking: 50, Answer: 20})

	test.Tap(player.Play)
	clock.Advance(30)
	apptest.Expect(t, player.View, "Reading the prompt", "1 min 15 s", "Stop")
	clock.Advance(72)
	apptest.Expect(t, player.View, "Thinking", "3.0 s")
	apptest.Tap(t, player.Skip, "Skip the wait")
	clock.Advance(0.35)
	if shown := apptest.Text(player.View); !strings.HasSuffix(shown, "This is a sample") {
		t.Errorf("after four tokens it shows %q", shown)
	}
	clock.Advance(2)
	if apptest.Expect(t, player.View, "That was 20 tokens", "Play"); clock.Running() {
		t.Error("the clock runs on after the end")
	}
}

func TestParagraphWrapsAndStaysText(t *testing.T) {
	apptest.Start(t)
	const text = "# *Not* [Markdown](x), after 0.13 s, with a-word-that-is-far-too-long-for-any-line"
	paragraph := widgets.NewParagraph(text, look.Body)
	for width := float32(60); width < 300; width += 7 {
		paragraph.Resize(fyne.NewSize(width, paragraph.HeightAt(width)))
		var lines []string
		apptest.Walk(paragraph, func(o fyne.CanvasObject, _ fyne.Position) {
			if line, ok := o.(*canvas.Text); ok {
				if lines = append(lines, line.Text); line.Size().Width > width+1 || strings.HasSuffix(line.Text, "0.13") {
					t.Errorf("at %v a line is %q", width, line.Text)
				}
			}
		})
		if got := strings.Join(lines, ""); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Errorf("at %v it shows %q", width, got)
		}
	}
}

func TestPlotDrawsLineWithinBand(t *testing.T) {
	apptest.Start(t)
	linear := widgets.Axis{Format: report.Tick}
	plot := widgets.NewPlot(linear, linear)
	plot.Set(widgets.Series{Name: "Level", Color: look.Accent, Samples: []widgets.Sample{{X: 0, Y: 20, Low: 10, High: 30}, {X: 8, Y: 20, Low: 10, High: 40, Hint: "The end"}}})
	window := apptest.Show(t, widgets.Column(0, plot), 400, 300)
	apptest.Expect(t, plot, "0 10 20 30 40", "Level")

	var picture image.Image
	apptest.Walk(plot, func(o fyne.CanvasObject, _ fyne.Position) {
		if raster, ok := o.(*canvas.Raster); ok {
			picture = raster.Generator(400, 100)
		}
	})
	alpha := func(y int) uint8 { return color.AlphaModel.Convert(picture.At(40, y)).(color.Alpha).A }
	if above, band, line, below := alpha(10), alpha(35), alpha(50), alpha(90); above != 0 || below != 0 || band == 0 || line <= band {
		t.Errorf("from the top, the opacity is %d, %d, %d and %d", above, band, line, below)
	}
	window.Canvas().Focus(plot)
	apptest.Expect(t, window.Content(), "The end")
}

func TestKeyboardScrollsToWhatItReaches(t *testing.T) {
	apptest.Start(t)
	button := widgets.NewButton("Far down", nil, nil)
	page := widgets.NewPage(widgets.Column(0, widgets.NewParagraph(strings.Repeat("line\n", 50), look.Body), widgets.Inset(5, 5, button)))
	window := apptest.Show(t, page.View, 200, 100)
	window.Canvas().FocusNext()
	if y := apptest.Find(t, page.View, "Far down").Y; y < 0 || y > 100 {
		t.Errorf("the focused button is at %v", y)
	}
}

func TestAGridEvensItsRows(t *testing.T) {
	apptest.Start(t)
	var cells []fyne.CanvasObject
	for range 8 {
		cells = append(cells, widgets.NewParagraph("cell", look.Body))
	}
	grid := widgets.Grid(100, 0, cells...)
	for width, first := range map[float32]int{800: 8, 750: 4, 400: 4, 399: 3, 50: 1} {
		grid.Resize(fyne.NewSize(width, 500))
		inFirstRow := 0
		for _, cell := range cells {
			if cell.Position().Y == 0 {
				inFirstRow++
			}
		}
		if inFirstRow != first {
			t.Errorf("at a width of %v the first row has %d cells, want %d", width, inFirstRow, first)
		}
	}
}

func TestEscapeClosesTheFileDialog(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	apptest.Start(t)
	window := widgets.Window().Canvas()
	widgets.ChooseFile(nil, nil)
	if window.Overlays().Top() == nil {
		t.Fatal("no dialog opened")
	}
	window.OnTypedKey()(&fyne.KeyEvent{Name: fyne.KeyEscape})
	if window.Overlays().Top() != nil || window.OnTypedKey() != nil {
		t.Error("the dialog, or its key, is still there")
	}
}
