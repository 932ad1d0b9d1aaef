package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"tokcast/app/internal/look"
)

// Slider is Fyne's with a track that shows. Fyne gives it the colour of an input, which is nearly the page's.
type Slider struct{ widget.Slider }

// NewSlider makes one that moves between so many stops, counted from 0.
func NewSlider(stops int) *Slider {
	s := &Slider{widget.Slider{Max: float64(stops - 1), Step: 1}}
	s.ExtendBaseWidget(s)
	return s
}

// CreateRenderer implements fyne.Widget.
func (s *Slider) CreateRenderer() fyne.WidgetRenderer {
	r := sliderRenderer{s.Slider.CreateRenderer()}
	r.Refresh()
	return r
}

type sliderRenderer struct{ fyne.WidgetRenderer }

func (r sliderRenderer) Refresh() {
	r.WidgetRenderer.Refresh()
	if track, ok := r.Objects()[0].(*canvas.Rectangle); ok {
		track.FillColor = colorOf(look.Neutral)
	}
}
