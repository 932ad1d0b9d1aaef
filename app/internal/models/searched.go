package models

import (
	"strings"

	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/installed"
	"tokcast/internal/forecast/report"
)

// offerSearched shows the way to what the search for installed models left out.
func (l *list) offerSearched() {
	inv := l.state.Inventory()
	if widgets.ShowIf(l.searched, l.installed.On && len(inv.Models()) > 0); !l.searched.Visible() {
		return
	}
	if l.searched.Set("Where it looked", nil); len(inv.Problems) > 0 {
		l.searched.Set(report.Count(len(inv.Problems))+" unreadable", theme.WarningIcon())
	}
}

func (l *list) showSearched() {
	form := widgets.NewForm("Installed models", "Look again", func(done func(error)) {
		done(nil)
		l.state.FindInstalled()
	}, widgets.NewParagraph(searchReport(l.state.Inventory()), look.Small))
	form.Cancel.Text = "Close"
	form.Open(l.searched, form.Cancel)
}

// searchReport says where the search for installed models looked, and what it left out.
func searchReport(inv *installed.Inventory) string {
	const mostProblems = 20
	lines := []string{"Tokcast looked in:"}
	for _, place := range inv.Searched {
		lines = append(lines, place.Tool+": "+text.Printable(place.Dir))
	}
	list := func(heading string, problems []installed.Problem) {
		if len(problems) > 0 {
			lines = append(lines, "", heading)
		}
		for _, problem := range problems[:min(len(problems), mostProblems)] {
			lines = append(lines, problem.String())
		}
		if more := len(problems) - mostProblems; more > 0 {
			lines = append(lines, "And "+report.Count(more)+" more.")
		}
	}
	list("Could not be read:", inv.Problems)
	list("Left out:", inv.Skipped)
	return strings.Join(lines, "\n")
}
