package app

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/forecast/report"
)

func TestExplanationsLeadToTheirLessons(t *testing.T) {
	window := apptest.Start(t).NewWindow("")
	shared := apptest.NewState(t, &apptest.Computer{Machine: catalog.Typical()})
	s := newShell(window, screens(shared, &apptest.Clock{}))
	window.Resize(firstSize)
	s.visit(modelsTitle)
	shared.Detect()
	expect := func(texts ...string) {
		t.Helper()
		apptest.Expect(t, window.Content(), texts...)
	}

	test.MoveMouse(window.Canvas(), apptest.Find(t, window.Content(), "Context"))
	expect("Click for the lesson: Will it fit?")
	apptest.Click(t, window, "Context")
	expect("Lesson 2 of 10", report.Explain("Context"))

	s.visit(modelsTitle)
	var header *widgets.TableHeader
	var headline *widgets.Headline
	apptest.Walk(window.Content(), func(o fyne.CanvasObject, _ fyne.Position) {
		switch o := o.(type) {
		case *widgets.TableHeader:
			header = o
		case *widgets.Headline:
			headline = o
		}
	})
	widgets.Focus(headline)
	apptest.Press(headline, fyne.KeyRight)
	expect("Press Enter for the lesson: Reading and writing")
	apptest.Press(headline, fyne.KeyReturn)
	expect("Lesson 5 of 10")

	// A heading keeps its tap and Enter for sorting.
	s.visit(modelsTitle)
	apptest.Tap(t, header, "Quant")
	expect("Best overall", "Right-click for the lesson: Quantization")
	test.TapSecondaryAt(header, apptest.Find(t, header, "Quant"))
	expect("Lesson 3 of 10")
	s.visit(modelsTitle)
	widgets.Focus(header)
	apptest.Press(header, fyne.KeyReturn)
	expect("Best overall", "Press F1 for the lesson")
	apptest.Press(header, fyne.KeyF1)
	expect("Lesson 1 of 10")
}
