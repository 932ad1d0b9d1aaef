package models

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/installed"
	"tokcast/internal/forecast/report"
	"tokcast/internal/model/library"
)

// own tells of a model that the user has added or installed, and otherwise takes no room.
type own struct {
	state        *state.State
	view         *fyne.Container
	text         *widgets.Paragraph
	file, remove *widgets.Button
	// next is the installed file that the button leads to.
	next *installed.Item
}

func newOwn(st *state.State) *own {
	o := &own{state: st, text: widgets.NewNotice(look.Small, look.AccentWash)}
	o.file = widgets.NewButton("Show my file", nil, func() {
		if o.next != nil { // a hidden button can still have the keyboard
			st.Choose(o.next.Model, nil)
		}
	})
	o.file.Hint = "Every forecast for the file that is on this computer, from its own header."
	o.remove = widgets.NewButton("Remove", theme.DeleteIcon(), o.confirmRemoval)
	o.remove.Hint = "Take it off the list. No file is deleted."
	o.view = widgets.Row(look.Gap, widgets.Item{Object: o.text, Width: 240, Grows: true}, widgets.Item{Object: o.file}, widgets.Item{Object: o.remove})
	return o
}

func (o *own) show(result *state.Result) {
	const mostFiles = 3
	model, added := result.Estimate.Model, o.state.IsAdded(result.Estimate.Model)
	var lines []string
	if added {
		lines = append(lines, "Added from "+text.Printable(library.Origin(model))+".")
	}
	if model.Source != nil && model.BaseModel != "" {
		lines = append(lines, fineTune(model))
	}
	if model.Source != nil {
		for _, assumed := range model.Source.Assumptions { // such as an architecture that is only approximated
			lines = append(lines, text.Printable(assumed))
		}
	}
	o.next = nil
	items := o.state.Inventory().Of(model)
	for _, it := range items[:min(len(items), mostFiles)] {
		f, inView := result.Forecast(it), isFile(model, it)
		lines = append(lines, holding(f, inView))
		if len(items) == 1 {
			lines = append(lines, f.Better...)
		}
		if o.next == nil && !inView && f.Err == nil {
			o.next = it
		}
	}
	if len(items) > 1 {
		lines = append(lines, "Turn on Installed to choose among its files.")
	}
	o.text.Set(lines...)
	widgets.ShowIf(o.file, o.next != nil)
	widgets.ShowIf(o.remove, added)
	widgets.ShowIf(o.view, len(lines) > 0)
}

func fineTune(model *catalog.Model) string {
	quality := "unknown"
	if model.Quality.Known {
		quality = "inferred"
	}
	return "A fine-tune of " + text.Printable(model.BaseModel) + "; its quality is " + quality + "."
}

// isFile reports whether a model was read from an installed file.
func isFile(model *catalog.Model, it *installed.Item) bool {
	return model.Source != nil && slices.ContainsFunc(it.Sources, func(s installed.Source) bool { return s.Path == model.Source.Path })
}

func holding(f installed.Forecast, inView bool) string {
	where := fmt.Sprintf("Installed in %s: %s, %s.", f.ToolNames(), f.Quant.Name, report.Download(f.Size))
	switch x := f.Estimate; {
	case inView:
		return fmt.Sprintf("Installed in %s as %s. The forecast is for that file.", f.ToolNames(), f.Name())
	case f.Err != nil:
		return where + " " + widgets.Sentence(f.Err)
	case x.Timing == nil:
		return where + " That file does not fit."
	default:
		return where + " That file would write " + report.Speed(x.Decode) + " tok/s."
	}
}

func (o *own) confirmRemoval() {
	model := o.state.Result().Estimate.Model
	if !o.state.IsAdded(model) {
		return
	}
	form := widgets.NewForm("Remove “"+text.Printable(model.Name)+"”?", "Remove", func(done func(error)) { o.state.RemoveModel(model, done) },
		widgets.NewParagraph("It goes off the list. No file is deleted, and you can add it again.", look.Body))
	form.Open(o.remove, form.Cancel)
}

// marks are the tag and the note that follow a model's name in the list.
func marks(st *state.State, row *estimator.Summary) (tag string, notes []string) {
	model := row.Model
	switch mark := st.Inventory().Mark(row); {
	case st.IsAdded(model):
		tag = "added"
	case mark == installed.Present:
		tag = "installed"
	case mark == installed.OtherQuant:
		tag = "have " + st.Inventory().Of(model)[0].Quant.Name
	}
	if model.Source != nil && model.BaseModel != "" {
		notes = append(notes, "fine-tune")
	}
	return tag, notes
}
