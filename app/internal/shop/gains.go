package shop

import (
	"fmt"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/report"
)

// upgradeDetail tells what the selected upgrade brings, and takes its price.
type upgradeDetail struct {
	view            *fyne.Container
	name, check     *widgets.Paragraph
	price           *priceRow
	heading, nobody *widgets.Paragraph
	unlocked, today *widgets.Table
	upgrade         shop.Upgrade
}

func newUpgradeDetail(st *state.State) *upgradeDetail {
	d := &upgradeDetail{
		name: widgets.NewParagraph("", look.Lead), check: widgets.NewParagraph("", look.Small), price: newPriceRow(st),
		heading: widgets.NewParagraph("", look.Heading), nobody: widgets.NewParagraph("", look.Caption),
	}
	d.unlocked = widgets.NewScrollingTable([]widgets.TableColumn{
		{Title: "Model", Width: 170},
		{Title: "Quality", Meaning: report.Explain("Quality"), Width: 54, Figures: true},
		{Title: "tok/s", Meaning: report.Explain("tok/s"), Width: 46, Figures: true},
		{Title: "Before", Width: 72, Spare: 1},
	}, d.unlockedCells)
	d.today = widgets.NewTable([]widgets.TableColumn{
		{Title: "Model", Width: 170},
		{Title: "tok/s now", Width: 70, Figures: true},
		{Title: "After", Width: 50, Figures: true},
		{Title: "Change", Width: 62, Figures: true},
	}, d.todayCells)
	d.view = widgets.Column(look.Margin,
		widgets.Column(look.Gap, d.name, d.check, d.price.view),
		widgets.Column(0, d.heading, d.nobody, d.unlocked.Showing(6)),
		widgets.Column(0, widgets.NewParagraph("The best models that run today", look.Heading), d.today.View),
	)
	d.view.Hide()
	return d
}

func (d *upgradeDetail) show(u shop.Upgrade) {
	d.upgrade = u
	d.name.Set(u.Heading + ":\n" + u.Name)
	d.check.Set(u.Check)
	d.price.showPrice(u.Cost)
	d.heading.Set(fmt.Sprintf("Models that it unlocks (%d)", len(u.Unlocked)))
	if d.nobody.Set(); len(u.Unlocked) == 0 {
		d.nobody.Set(shop.UnlockedMeans)
	}
	d.unlocked.SetRows(len(u.Unlocked), -1)
	d.unlocked.ScrollTo(0)
	d.today.SetRows(len(u.Today), -1)
}

func modelCell(s *estimator.Summary) widgets.Cell {
	return widgets.Cell{Text: text.Printable(report.Title(s))}
}

func (d *upgradeDetail) unlockedCells(row int) []widgets.Cell {
	g, before := d.upgrade.Unlocked[row], "too slow"
	if g.Before.Fit == estimator.NoFit {
		before = "too big"
	}
	return []widgets.Cell{modelCell(g.After), {Text: report.Quality(g.After)}, {Text: report.Speed(g.After.Decode)}, {Text: before, Color: look.Muted}}
}

func (d *upgradeDetail) todayCells(row int) []widgets.Cell {
	g := d.upgrade.Today[row]
	return []widgets.Cell{modelCell(g.Before), {Text: report.Speed(g.Before.Decode)}, {Text: report.Speed(g.After.Decode)}, factorCell(float64(g.After.Decode / g.Before.Decode))}
}
