package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tokcast/app/internal/look"
)

// Dropdown is a button that shows one of its options, and opens a menu of all.
// The arrow keys move the choice without opening it.
type Dropdown struct {
	Button
	Options   []string
	OnChanged func(index int)
	inForm    bool
}

// NewDropdown starts with the first option chosen.
func NewDropdown(options []string, onChanged func(index int)) *Dropdown {
	d := &Dropdown{Options: options, OnChanged: onChanged}
	d.After, d.OnTapped = theme.MenuDropDownIcon(), d.open
	if len(options) > 0 {
		d.Text = options[0]
	}
	d.Extend(d)
	return d
}

// NewFormDropdown is drawn as an entry is, for a form that has both.
func NewFormDropdown(options []string, onChanged func(index int)) *Dropdown {
	d := NewDropdown(options, onChanged)
	d.inForm = true
	return d
}

// Mark shows a text, which need not be an option, without calling OnChanged.
func (d *Dropdown) Mark(text string) { d.Set(text, nil) }

// Choose acts as a tap on an option.
func (d *Dropdown) Choose(index int) {
	if index >= 0 && index < len(d.Options) {
		d.Mark(d.Options[index])
		d.OnChanged(index)
	}
}

func (d *Dropdown) open() {
	menu := fyne.NewMenu("")
	for i, option := range d.Options {
		item := fyne.NewMenuItem(option, func() { d.Choose(i) })
		item.Checked = option == d.Text
		menu.Items = append(menu.Items, item)
	}
	oncePlaced(d, func() { widget.ShowPopUpMenuAtRelativePosition(menu, canvasOf(d), fyne.NewPos(0, controlHeight+2), d) })
}

// TypedKey implements fyne.Focusable.
func (d *Dropdown) TypedKey(event *fyne.KeyEvent) {
	if by := arrow(event); by != 0 {
		d.Choose(slices.Index(d.Options, d.Text) + by)
		return
	}
	d.Button.TypedKey(event)
}

// Draw implements Drawing.
func (d *Dropdown) Draw(p *Pen, width float32) float32 {
	if !d.inForm {
		return d.Button.Draw(p, width)
	}
	const radius, pad = 6, 6
	all := Box{0.5, 0.5, width - 1, controlHeight - 1}
	if p.Frame(all, look.Input, look.InputEdge, 1, radius); d.Hovered {
		p.Fill(all, look.Hover, radius)
	}
	p.Text(Shorten(d.Text, look.Body, width-2*pad-buttonIcon), look.Body, pad, (controlHeight-look.Body.Line())/2)
	p.Icon(d.After, look.Ink, Box{width - pad - buttonIcon, (controlHeight - buttonIcon) / 2, buttonIcon, buttonIcon})
	p.Hint(all, d.Hint)
	d.Ring(p, all, radius)
	return controlHeight
}
