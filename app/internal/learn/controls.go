package learn

import (
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/lessons"
	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
)

// controls shows a lesson's controls. One that stays on offer keeps its widget,
// and so the keyboard or the drag.
type controlRows struct {
	view     *fyne.Container
	rows     []*control
	onPicked func(name, choice string)
}

type control struct {
	lessons.Control
	view      fyne.CanvasObject
	segmented *widgets.Segmented
	slider    *widgets.Slider
	value     *widgets.Paragraph
}

func (c *controlRows) show(wanted []lessons.Control) {
	var names float32
	for _, w := range wanted {
		names = max(names, look.Caption.Width(w.Name)+look.Tight)
	}
	rows, objects := make([]*control, len(wanted)), make([]fyne.CanvasObject, len(wanted))
	for i, w := range wanted {
		if i < len(c.rows) && c.rows[i].Name == w.Name && slices.Equal(c.rows[i].Choices, w.Choices) {
			rows[i] = c.rows[i]
		} else {
			rows[i] = c.newRow(w, names)
		}
		rows[i].mark(w.Chosen)
		objects[i] = rows[i].view
	}
	c.rows, c.view.Objects = rows, objects
}

func (c *controlRows) newRow(w lessons.Control, nameWidth float32) *control {
	const valueWidth = 84
	row, name := &control{Control: w}, widgets.Item{Object: widgets.NewParagraph(w.Name, look.Caption), Width: nameWidth}
	pick := func(i int) { c.onPicked(w.Name, w.Choices[i]) }
	if !w.Slider {
		segments := make([]widgets.Segment, len(w.Choices))
		for i, choice := range w.Choices {
			segments[i].Text = choice
		}
		row.segmented = widgets.NewSegmented(segments, pick)
		row.view = widgets.Row(look.Gap, name, widgets.Item{Object: row.segmented})
		return row
	}
	row.slider, row.value = widgets.NewSlider(len(w.Choices)), widgets.NewParagraph("", look.Heading)
	row.slider.OnChanged = func(stop float64) { pick(int(stop)) }
	row.view = widgets.Row(look.Gap, name, widgets.Item{Object: row.slider, Width: 120, Grows: true}, widgets.Item{Object: row.value, Width: valueWidth})
	return row
}

func (c *control) mark(chosen int) {
	if !c.Slider {
		c.segmented.Mark(chosen)
		return
	}
	c.slider.Value = float64(chosen)
	c.slider.Refresh()
	c.value.Set(c.Choices[chosen])
}
