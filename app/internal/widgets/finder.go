package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tokcast/app/internal/look"
)

// Finder is a pop-up that narrows a table as one types.
type Finder[T any] struct {
	Entry *Entry

	table   *Table
	nothing *Paragraph
	view    *fyne.Container
	popUp   *widget.PopUp
	found   []T
	match   func(typed string) []T
	chosen  func(T)
}

// NewFinder makes a closed search, which says nothing where no row matches.
func NewFinder[T any](placeholder, nothing string, columns []TableColumn, cells func(T) []Cell, below ...Item) *Finder[T] {
	f := &Finder[T]{nothing: NewParagraph(nothing, look.Body.In(look.Muted))}
	f.Entry = NewEntry(placeholder, f.search)
	f.Entry.OnKey = f.key
	f.table = NewScrollingTable(columns, func(row int) []Cell { return cells(f.found[row]) })
	f.table.OnActivated = func(row int) {
		f.popUp.Hide()
		f.chosen(f.found[row])
	}
	panel, footer := NewPanel(look.Tight), Row(look.Gap, below...)
	f.view = Arranged(func(size fyne.Size) {
		const pad, top = look.Tight, controlHeight + look.Gap
		bottom := size.Height - HeightAt(footer, size.Width) - pad
		Put(panel, Box{W: size.Width, H: size.Height})
		Put(f.Entry, Box{pad, pad, size.Width - 2*pad, controlHeight})
		Put(f.table.View, Box{0, top, size.Width, bottom - top})
		Put(f.nothing, Box{look.Gap, top + headerHeight + look.Gap, size.Width - 2*look.Gap, size.Height / 2})
		Put(footer, Box{0, bottom, size.Width, size.Height - bottom})
	}, panel, f.Entry, f.table.View, f.nothing, footer)
	return f
}

// Open shows the search under an object. Match gives the rows for what is typed.
func (f *Finder[T]) Open(under fyne.CanvasObject, match func(typed string) []T, chosen func(T)) {
	f.match, f.chosen = match, chosen
	oncePlaced(under, func() { f.showUnder(under) })
}

func (f *Finder[T]) showUnder(under fyne.CanvasObject) {
	c := canvasOf(under)
	f.popUp = widget.NewPopUp(f.view, c)
	f.popUp.Resize(fyne.NewSize(600, 440).Min(c.Size().SubtractWidthHeight(look.Margin, look.Margin)))
	f.popUp.ShowAtRelativePosition(fyne.NewPos(0, controlHeight+look.Tight), under)
	f.Entry.Mark("")
	f.search("")
	c.Focus(f.Entry)
}

func (f *Finder[T]) search(typed string) {
	f.found = f.match(typed)
	ShowIf(f.nothing, len(f.found) == 0)
	f.table.SetRows(len(f.found), -1)
	f.table.Select(0)
}

func (f *Finder[T]) key(event *fyne.KeyEvent) bool {
	switch event.Name {
	case fyne.KeyEscape:
		f.popUp.Hide()
	case fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown, fyne.KeyReturn, fyne.KeyEnter:
		f.table.Body.TypedKey(event)
	default:
		return false
	}
	return true
}
