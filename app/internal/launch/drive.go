package launch

import (
	"context"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/feature/measure"
	"tokcast/internal/feature/testdrive"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// Drive shows the form that test-drives a forecast of the state's or, where that is nil, the whole list.
func Drive(st *state.State, over fyne.CanvasObject, x *estimator.Estimate) {
	f := newForm(st, widgets.WallClock{}, "Test drive", x)
	f.Open(over, f.Cancel)
	what := "Tokcast times a few small files with random weights, to learn how fast this computer really is. Every forecast then follows. It takes about two minutes."
	if x != nil {
		what = "Tokcast times a few of the layers of " + report.Title(&x.Summary) + ", with random weights, to tell how fast it will run here. It takes about a minute."
	}
	f.show("Start", f.drive, words(what), widgets.NewParagraph("Nothing is downloaded, and nothing is left behind. Close busy programs first, and plug a laptop in.", look.Caption))
}

func (f *Form) drive() {
	bar, status, book := widgets.NewProgress(), words("Looking for a program that can run it…"), f.state.Book()
	f.show("", nil, bar, status)
	var result *testdrive.Result
	f.task.Start(f.state, func(ctx context.Context) (err error) {
		last := ""
		result, err = testdrive.Drive(ctx, f.env, book, f.request, func(now runtime.Progress) {
			if now.Stage == last {
				return // drawing takes cores from what is being timed
			}
			last = now.Stage
			fyne.Do(func() {
				status.Set(now.Stage + "…")
				bar.Set(now.Fraction)
			})
		})
		return err
	}, func(err error) {
		if err != nil {
			f.show("Try again", f.drive, notice(look.BadWash, widgets.Sentence(err)))
			return
		}
		f.state.ReloadRuns(func() {})
		f.showDriven(result)
	})
}

func (f *Form) showDriven(r *testdrive.Result) {
	title, content := "Test-driven", []fyne.CanvasObject{}
	if f.request.Model == nil {
		title, content = "Now", append(content, words("Every forecast for this computer now follows the test drive."))
	}
	if rows := r.Rows(); rows != nil {
		table := widgets.NewTable([]widgets.TableColumn{
			{Width: 90},
			{Title: title, Width: 100, Figures: true},
			{Title: "80% range", Width: 100, Figures: true},
			{Title: "Forecast", Width: 100, Figures: true},
			{Title: "80% range", Width: 100, Figures: true, Spare: 1},
		}, func(i int) []widgets.Cell {
			row := rows[i]
			return []widgets.Cell{{Text: row.Name}, {Text: row.Driven, Color: look.Accent}, {Text: row.Bounds}, {Text: row.Forecast}, {Text: row.ForecastBounds}}
		})
		table.SetRows(len(rows), -1)
		content = append(content, widgets.NewParagraph(report.Title(&r.Estimate.Summary), look.Heading), words(report.Reason(&r.Estimate.Summary, r.Estimate.Workload)), table.View)
	}
	undo := widgets.NewButton("Undo all test drives", nil, func() {
		f.state.ChangeRuns(func(b *measure.Book) error {
			_, err := b.ForgetDrives()
			return err
		}, f.Done)
	})
	f.Cancel.Set("Close", nil)
	f.show("", nil, append(content, notice(look.CautionWash, r.Notes...), widgets.NewParagraph(r.Method(), look.Caption), widgets.Row(0, widgets.Item{Object: undo}))...)
}
