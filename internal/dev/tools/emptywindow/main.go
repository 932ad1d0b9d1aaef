// Command emptywindow opens a Fyne window of Tokcast's size with nothing in it:
// the baseline for the app's start-up time and memory.
package main

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
)

func main() {
	window := app.New().NewWindow("Empty")
	window.Resize(fyne.NewSize(1340, 700))
	window.ShowAndRun()
}
