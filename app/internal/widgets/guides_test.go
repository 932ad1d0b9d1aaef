package widgets_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
)

func boxOf(o fyne.CanvasObject, at fyne.Position) image.Rectangle {
	return image.Rect(int(at.X), int(at.Y), int(at.X+o.Size().Width), int(at.Y+o.Size().Height))
}

func TestLabelsAreClearOfLinesAndOfEachOther(t *testing.T) {
	apptest.Start(t)
	random, linear := rand.New(rand.NewPCG(1, 2)), widgets.Axis{Format: report.Tick}
	plot := widgets.NewPlot(linear, linear)
	column := widgets.Column(0, plot)
	apptest.Show(t, column, 420, 300)
	for round := range 100 {
		series := widgets.Series{Color: look.Accent}
		for x, y := 0.0, 20+80*random.Float64(); x <= 8; x, y = x+2, y*(0.4+0.6*random.Float64()) {
			series.Samples = append(series.Samples, widgets.Sample{X: x, Y: y, Low: 0.9 * y, High: 1.1 * y})
		}
		plot.Across = []widgets.Guide{{At: series.Samples[0].Y * random.Float64(), Label: "15 wanted for chat"}}
		plot.Upright = []widgets.Guide{{At: 8 * random.Float64(), Label: "this turn"}, {At: 8 * random.Float64(), Label: "now GPU+CPU"}}
		plot.Set(series)

		var labels, others []image.Rectangle
		var curves image.Image
		var area image.Rectangle
		apptest.Walk(plot, func(o fyne.CanvasObject, at fyne.Position) {
			switch o := o.(type) {
			case *canvas.Raster:
				area = boxOf(o, at)
				curves = o.Generator(area.Dx(), area.Dy())
			case *canvas.Text:
				if others = append(others, boxOf(o, at)); strings.Contains(o.Text, " ") {
					labels = append(labels, boxOf(o, at))
				}
			case *canvas.Rectangle:
				if o.Size().Width == 1 {
					others = append(others, boxOf(o, at))
				}
			}
		})
		for _, label := range labels {
			if slices.ContainsFunc(others, func(o image.Rectangle) bool { return o != label && o.Overlaps(label) }) || isPainted(curves, label.Sub(area.Min)) {
				t.Errorf("in round %d, the label at %v is struck", round, label)
			}
		}
		if len(labels) != 3 {
			t.Errorf("in round %d, %d labels show", round, len(labels))
		}
	}
}

func isPainted(picture image.Image, within image.Rectangle) bool {
	within = within.Intersect(picture.Bounds())
	for i := range within.Dx() * within.Dy() {
		if _, _, _, alpha := picture.At(within.Min.X+i%within.Dx(), within.Min.Y+i/within.Dx()).RGBA(); alpha > 0 {
			return true
		}
	}
	return false
}
