package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"tokcast/app/internal/look"
)

// TableColumn describes a column. The first one takes the width that is left over.
type TableColumn struct {
	Title, Meaning string
	Width          float32
	// Figures aligns it to the right.
	Figures bool
	// Spare lets it go where the table is too narrow, the highest first.
	Spare int
}

// Cell is what a row shows in a column.
type Cell struct {
	Text string
	// Caveat and then Note follow the text faintly. The text makes room for the Caveat, and a Note shows where there is some.
	Caveat, Note string
	// Tag follows the text in a coloured pill, for which the text makes room.
	Tag   string
	Color look.Color
	// Dot, where it is set, is the colour of a mark before the text.
	Dot look.Color
	// Share, where it is above 0, draws a small bar beside a figure.
	Share float64
}

// Table shows rows of which one may be selected, and draws only those in view.
type Table struct {
	// View is what goes on the screen.
	View *fyne.Container
	// Header and Body take the keyboard.
	Header *TableHeader
	Body   *TableBody
	// OnSelected is called for a tap on a row and for the keys that move to one.
	// OnActivated follows it for a tap, Space or Enter.
	OnSelected, OnActivated func(row int)
	// OnSorted, where it is set, makes the headings buttons.
	OnSorted func(column int)

	columns    []TableColumn
	cells      func(row int) []Cell
	count      int
	selected   int
	sorted     int
	descending bool
	scroll     *container.Scroll
}

const (
	rowHeight, headerHeight = 26, 28
	cellPad                 = 5
	tablePad                = 4
)

// NewTable makes a table that is as tall as all its rows, for use on a Page.
func NewTable(columns []TableColumn, cells func(row int) []Cell) *Table {
	t := &Table{columns: columns, cells: cells, selected: -1, sorted: -1}
	t.Header, t.Body = &TableHeader{table: t}, &TableBody{table: t, hovered: -1}
	t.Header.Extend(t.Header)
	t.Body.Extend(t.Body)
	t.View = Column(0, t.Header, t.Body)
	return t
}

// NewScrollingTable makes a table that fills its space, and scrolls under its header.
func NewScrollingTable(columns []TableColumn, cells func(row int) []Cell) *Table {
	t := NewTable(columns, cells)
	t.scroll = container.NewVScroll(t.Body)
	t.scroll.OnScrolled = func(fyne.Position) { t.Body.Refresh() }
	t.View = Arranged(func(size fyne.Size) {
		Put(t.Header, Box{0, 0, size.Width, headerHeight})
		before := t.scroll.Size()
		Put(t.scroll, Box{0, headerHeight, size.Width, max(size.Height-headerHeight, 0)})
		if t.scroll.Size() != before {
			t.Body.Refresh()
		}
	}, t.Header, t.scroll)
	return t
}

// Showing makes a scrolling table as tall as its rows, up to so many.
func (t *Table) Showing(rows int) *fyne.Container {
	return Tall(func(float32) float32 {
		if t.count == 0 {
			return 0
		}
		return headerHeight + rowHeight*float32(min(t.count, rows))
	}, t.View)
}

// SetRows says how many rows there are now, and which is selected: -1 for none.
func (t *Table) SetRows(count, selected int) {
	t.count, t.selected = count, selected
	t.Body.Refresh()
	if t.scroll != nil {
		t.scroll.Refresh()
	}
}

// SetSorted marks the column that orders the rows: -1 for none.
func (t *Table) SetSorted(column int, descending bool) {
	t.sorted, t.descending = column, descending
	t.Header.Refresh()
}

// Selected is the selected row, or -1.
func (t *Table) Selected() int { return t.selected }

// Select moves to a row, or the nearest that there is, as the keyboard does.
func (t *Table) Select(row int) {
	if t.count == 0 {
		return
	}
	t.selected = min(max(row, 0), t.count-1)
	t.ScrollTo(t.selected)
	if t.OnSelected != nil {
		t.OnSelected(t.selected)
	}
}

// Activate acts as a tap on the selected row.
func (t *Table) Activate() {
	if t.selected >= 0 && t.OnActivated != nil {
		t.OnActivated(t.selected)
	}
}

// ScrollTo brings a row into view.
func (t *Table) ScrollTo(row int) {
	top := float32(max(row, 0)) * rowHeight
	if t.scroll == nil {
		reveal(t.Body, Box{Y: top, H: rowHeight})
	} else {
		t.scroll.ScrollToOffset(fyne.NewPos(0, min(max(t.scroll.Offset.Y, top+rowHeight-t.scroll.Size().Height), top)))
	}
	t.Body.Refresh()
}

// CenterOn brings a row to the middle of a scrolling table.
func (t *Table) CenterOn(row int) {
	half := int(t.scroll.Size().Height/rowHeight) / 2
	t.ScrollTo(min(row+half, t.count-1))
	t.ScrollTo(row - half)
}

// inView is the rows to draw: from the first, up to but not including the last.
func (t *Table) inView() (first, last int) {
	if t.scroll == nil {
		return 0, t.count
	}
	first = max(int(t.scroll.Offset.Y/rowHeight), 0)
	return first, min(first+int(t.scroll.Size().Height/rowHeight)+2, t.count)
}

// spans places the columns at a width. One that had to go has none.
func (t *Table) spans(width float32) []Box {
	spans := make([]Box, len(t.columns))
	spare := width - 2*tablePad
	for i, column := range t.columns {
		spans[i].W, spare = column.Width, spare-column.Width
	}
	most := slices.MaxFunc(t.columns, func(a, b TableColumn) int { return a.Spare - b.Spare }).Spare
	for level := most; level > 0 && spare < 0; level-- {
		for i, column := range t.columns {
			if column.Spare == level {
				spans[i].W, spare = 0, spare+column.Width
			}
		}
	}
	spans[0].W += spare
	x := float32(tablePad)
	for i := range spans {
		spans[i].X, x = x, x+spans[i].W
		// Words that follow figures would otherwise touch them.
		if i > 0 && spans[i].W > 0 && t.columns[i-1].Figures && !t.columns[i].Figures {
			spans[i].X, spans[i].W = spans[i].X+look.Gap, spans[i].W-look.Gap
		}
	}
	return spans
}
