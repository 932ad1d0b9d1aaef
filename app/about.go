package app

import (
	"time"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/version"
)

// showAbout gives the version, the catalog's date and the credits in short.
// packaging/data-credits.txt has the data's in full.
func showAbout(over fyne.CanvasObject) {
	small := look.Small.In(look.Muted)
	inform(over, "Tokcast "+version.Number, "Copy the version", version.Line,
		widgets.NewParagraph("Forecasts how a language model will run on a machine. The catalog of models, hardware and prices is current to "+catalog.Date+".", look.Body),
		widgets.NewParagraph("© The Tokcast authors. Free software under the MIT licence.", look.Body),
		widgets.NewParagraph("Contains information from BuildCores (ODC-By 1.0), Epoch AI (CC BY 4.0), Wikipedia, TechPowerUp, Artificial Analysis, LMArena and others, and speeds that many people measured and published.", small),
		widgets.NewParagraph("Made with Go and Fyne, and set in Noto Sans, Inter, DejaVu Sans Mono and the Go fonts. CREDITS.txt, which comes with Tokcast, has every credit and licence.", small))
}

// showCrash says where the report of the last run's crash is.
func showCrash(over fyne.CanvasObject, report string) {
	inform(over, "Tokcast crashed the last time", "Copy the path", report,
		widgets.NewParagraph("This report says where it went wrong. It has been sent to nobody; attach it if you report the bug.", look.Body),
		widgets.NewParagraph(report, look.Small))
}

// onceDrawn waits for a window's first frame, before which no form can find its canvas.
func onceDrawn(window fyne.Window, clock widgets.Clock, then func()) {
	var stop func()
	stop = clock.Every(50*time.Millisecond, func() {
		if fyne.CurrentApp().Driver().CanvasForObject(window.Content()) != nil {
			stop()
			then()
		}
	})
}

// inform opens a form that asks nothing, and offers a text for copying.
func inform(over fyne.CanvasObject, title, verb, copied string, content ...fyne.CanvasObject) {
	form := widgets.NewForm(title, verb, func(done func(error)) {
		fyne.CurrentApp().Clipboard().SetContent(copied)
		done(nil)
	}, content...)
	form.Cancel.Set("Close", nil)
	form.Open(over, form.Cancel)
}
