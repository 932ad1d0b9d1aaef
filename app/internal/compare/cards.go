package compare

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/report"
)

// cards is the row of machines, which is also the legend of every chart.
type cards struct {
	board *board
	view  *fyne.Container
	all   [compare.MostMachines]*card
	// editor is the last that was opened.
	editor *editor
}

func newCards(b *board) *cards {
	const leastCard = 180
	c := &cards{board: b, view: widgets.Grid(leastCard, look.Gap)}
	for i := range c.all {
		one := &card{}
		one.OnTapped = func() { c.edit(i, one) }
		one.Extend(one)
		c.all[i], c.view.Objects = one, append(c.view.Objects, one)
	}
	return c
}

// edit opens a machine's form. The index past the last adds one.
func (c *cards) edit(index int, over fyne.CanvasObject) {
	c.editor = newEditor(c.board, index)
	c.editor.open(over)
}

// update needs no comparison, so that a machine at fault can still be changed.
func (c *cards) update() {
	b := c.board
	for i, one := range c.all {
		if widgets.ShowIf(one, b.state.Result() != nil && i < len(b.lineup.Choices)); !one.Visible() {
			continue
		}
		choice := b.lineup.Choices[i]
		if one.color = look.Machine(choice.Color); b.comparison != nil {
			one.name, one.parts = b.comparison.Machines[i].Name, b.comparison.Machines[i].Parts()
		} else if hardware, err := choice.Entrant().Hardware(b.state.Home()); err == nil {
			one.name, one.parts = text.Printable(hardware.Name), report.Hardware(&hardware)
		}
		one.Refresh()
	}
}

// card is a machine, in its colour.
type card struct {
	widgets.Pressable
	name, parts string
	color       look.Color
}

func (c *card) Draw(p *widgets.Pen, width float32) float32 {
	const pad, left, icon = 6, 20, 14
	all := widgets.Box{W: width, H: look.Heading.Line() + look.Caption.Line() + 2*pad}
	p.Frame(all, look.Surface, look.Rule, 1, look.Radius)
	if c.Hovered {
		p.Fill(all, look.Hover, look.Radius)
	}
	p.Fill(widgets.Box{X: 8, Y: pad + 2, W: 5, H: all.H - 2*pad - 4}, c.color, 2.5)
	p.Text(widgets.Shorten(c.name, look.Small.Bold(), width-left-pad), look.Small.Bold(), left, pad)
	p.Text(widgets.Shorten(c.parts, look.Caption, width-left-icon-2*pad), look.Caption, left, pad+look.Heading.Line())
	p.Icon(theme.DocumentCreateIcon(), look.Muted, widgets.Box{X: width - icon - pad, Y: all.H - icon - pad - 1, W: icon, H: icon})
	p.Hint(all, c.name+": "+c.parts+". Press to change or remove it.")
	c.Ring(p, all, look.Radius)
	return all.H
}
