package widgets

import (
	"sync/atomic"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/look"
)

// forgetfulApp has a driver whose cache of canvases has expired.
type (
	forgetfulApp    struct{ fyne.App }
	forgetfulDriver struct{ fyne.Driver }
)

func (a forgetfulApp) Driver() fyne.Driver { return forgetfulDriver{a.App.Driver()} }

func (forgetfulDriver) CanvasForObject(fyne.CanvasObject) fyne.Canvas { return nil }

func TestAFormOpensOverAForgottenObject(t *testing.T) {
	a := test.NewTempApp(t)
	a.Settings().SetTheme(look.Theme{})
	window, button := a.Driver().AllWindows()[0], NewButton("Add", nil, nil)
	window.SetContent(button)
	fyne.SetCurrentApp(forgetfulApp{a})
	form := NewForm("Add a model", "Add", nil)
	if form.Open(button, form.Cancel); window.Canvas().Overlays().Top() == nil {
		t.Error("the form did not open")
	}
}

func TestAPopUpWaitsUntilItsAnchorIsKnownAgain(t *testing.T) {
	a := test.NewTempApp(t)
	anchor := canvas.NewRectangle(nil)
	a.Driver().AllWindows()[0].SetContent(anchor)
	fyne.SetCurrentApp(forgetfulApp{a})
	var painted atomic.Bool
	opened := make(chan bool, 1)
	oncePlaced(anchor, func() { opened <- painted.Load() })
	painted.Store(true)
	if fyne.SetCurrentApp(a); !<-opened {
		t.Error("it opened before the anchor's position was known")
	}
}
