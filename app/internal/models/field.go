package models

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// field is a setting in the More form. It has an entry or a dropdown.
type field struct {
	key      string
	view     *fyne.Container
	title    *widgets.Paragraph
	entry    *widgets.Entry
	dropdown *widgets.Dropdown
}

// newField makes a setting's control. An entry explains itself in help while it has the focus.
func newField(setting settings.Field, set func(key, text string), help *widgets.Paragraph) *field {
	setting = setting.WithAuto()
	f := &field{key: setting.Key, title: widgets.NewParagraph(setting.Title, look.Caption)}
	usage := strings.ReplaceAll(setting.Usage(), "`", "")
	meaning := strings.TrimSpace(setting.Title + ": " + usage + ". " + report.Explain(setting.Term))
	if setting.Choices == nil {
		f.entry = widgets.NewEntry("", func(text string) { set(f.key, text) })
		f.entry.OnFocused = func() { help.Set(meaning) }
		f.view = widgets.Column(1, f.title, f.entry)
		return f
	}
	labels, texts := setting.Menu()
	f.dropdown = widgets.NewFormDropdown(labels, func(i int) { set(f.key, texts[i]) })
	f.dropdown.Hint = meaning
	f.view = widgets.Column(1, f.title, f.dropdown)
	return f
}

func (f *field) showTitle(title string, wrong bool) {
	f.title.Style = look.Caption
	if wrong {
		f.title.Style, title = look.Caption.In(look.Bad).Bold(), title+" (!)"
	}
	f.title.Set(title)
}

func (f *field) showValue(setting settings.Field, placeholder string) {
	if f.dropdown != nil {
		f.dropdown.Mark(labelOf(setting.WithAuto()))
		return
	}
	f.entry.Mark(*setting.Value)
	placeholder = widgets.Shorten(placeholder, look.Body, leastField-look.Margin)
	if f.entry.PlaceHolder != placeholder {
		f.entry.SetPlaceHolder(placeholder)
	}
}

// labelOf is the menu's label for what was chosen, or the text itself where that is no choice.
func labelOf(setting settings.Field) string {
	choice, err := setting.Choice()
	if err != nil {
		return *setting.Value
	}
	labels, texts := setting.Menu()
	return labels[max(slices.Index(texts, choice), 0)]
}
