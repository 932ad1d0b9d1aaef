package controls

import (
	"context"
	"time"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/model/update"
)

// updater is the form that asks Hugging Face for news.
type updater struct {
	*widgets.Form
	state                     *state.State
	status, added, left, note *widgets.Paragraph
	bar                       *widgets.Progress
	undo                      *widgets.Button
	task                      state.Task
}

// OpenUpdate shows the form that updates the catalog. Nothing is asked until its button is pressed.
func OpenUpdate(st *state.State, over fyne.CanvasObject) {
	u := &updater{
		state: st, bar: widgets.NewProgress(), added: widgets.NewBullets(look.Body), left: widgets.NewBullets(look.Caption),
		status: widgets.NewParagraph("The catalog is of "+catalog.Current().Month()+". Tokcast can ask Hugging Face for newer chat models, and for the latest files of those that it has.", look.Body),
		note:   widgets.NewParagraph("It takes a minute or two, sends nothing about you, and downloads no model.", look.Caption),
	}
	u.undo = widgets.NewButton("Go back to the built-in catalog", nil, u.drop)
	u.Form = widgets.NewForm("Update the catalog", "Update", u.run, u.status, u.bar, u.added, u.note, widgets.Row(0, widgets.Item{Object: u.undo}), u.left)
	u.OnCancelled = u.task.Cancel
	u.bar.Hide()
	widgets.ShowIf(u.undo, catalog.Current() != catalog.BuiltIn())
	u.Open(over, u.Confirm)
}

func (u *updater) run(done func(error)) {
	var r *update.Report
	client, store, now, shown := u.state.Hub, u.state.Store, u.state.Today(), time.Time{}
	u.bar.Show()
	u.undo.Hide()
	u.Changed()
	u.task.Start(u.state, func(ctx context.Context) (err error) {
		r, err = update.Run(ctx, &client, store, now, func(p update.Progress) {
			if time.Since(shown) > time.Second/5 {
				shown = time.Now()
				fyne.Do(func() {
					u.status.Set(p.Stage + "…")
					u.bar.Set(p.Fraction)
				})
			}
		})
		return err
	}, func(err error) {
		if u.bar.Hide(); err != nil {
			u.status.Set("The catalog is as it was. Another try goes on from here.")
			done(err)
			return
		}
		u.state.CatalogChanged()
		u.show(r)
	})
}

func (u *updater) show(r *update.Report) {
	var names []string
	for _, m := range r.Added {
		names = append(names, m.Name+", "+report.Byline(m))
	}
	u.status.Set(r.Summary())
	u.added.Set(names...)
	if u.note.Set(); len(names) > 0 {
		u.note.Set(update.Guessed)
	}
	var reasons []string
	for _, reason := range r.Reasons() {
		reasons = append(reasons, "Left out "+reason)
	}
	u.left.Set(reasons...)
	u.undo.Show()
	u.Confirm.Hide()
	u.Cancel.Set("Close", nil)
	u.Changed()
	widgets.Focus(u.Cancel)
}

func (u *updater) drop() {
	store := u.state.Store
	u.task.Start(u.state, func(context.Context) error {
		_, err := update.Undo(store)
		return err
	}, func(err error) {
		u.state.CatalogChanged()
		u.Done(err)
	})
}
