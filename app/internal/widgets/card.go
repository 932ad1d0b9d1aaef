package widgets

import (
	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
)

// Card stacks objects on a Panel that is as tall as they are.
func Card(objects ...fyne.CanvasObject) *fyne.Container {
	panel, content := NewPanel(look.Radius), Inset(look.Margin, 10, Column(6, objects...))
	return newFlow([]fyne.CanvasObject{panel, content}, func(_ []fyne.CanvasObject, width float32, put func(fyne.CanvasObject, Box)) float32 {
		all := Box{W: width, H: HeightAt(content, width)}
		put(panel, all)
		put(content, all)
		return all.H
	})
}

// Backed sets content on a Panel. Unlike a Card's, the panel fills all the height
// that it is given, so that neighbours in a Grid end together.
func Backed(content fyne.CanvasObject) (backed *fyne.Container) {
	panel := NewPanel(look.Radius)
	backed = newFlow([]fyne.CanvasObject{panel, content}, func(_ []fyne.CanvasObject, width float32, put func(fyne.CanvasObject, Box)) float32 {
		height := HeightAt(content, width)
		put(panel, Box{W: width, H: backed.Size().Height})
		put(content, Box{W: width, H: height})
		return height
	})
	return backed
}

// Section sets objects under a heading.
func Section(heading string, objects ...fyne.CanvasObject) *fyne.Container {
	return Column(6, append([]fyne.CanvasObject{NewParagraph(heading, look.Heading)}, objects...)...)
}
