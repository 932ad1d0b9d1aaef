package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/model/update"
)

func (p *program) updateCommand() *cobra.Command {
	var undo bool
	cmd := &cobra.Command{
		Use:   "update",
		Short: "Ask Hugging Face for new models and files",
		Long:  "Ask Hugging Face for the chat models that trusted makers have published since the catalog's date, and for\nthe files of the models that it has. The result is kept, and works offline.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if undo {
				return p.undoUpdate()
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return p.update(ctx)
		},
	}
	cmd.Flags().BoolVar(&undo, "undo", false, "go back to the built-in catalog")
	return cmd
}

func (p *program) update(ctx context.Context) error {
	tenths := -1
	r, err := update.Run(ctx, p.hub, p.store, p.now(), func(now update.Progress) {
		if p.interactive {
			fmt.Fprintf(p.err, "\r%3.0f%% %-74.74s", 100*now.Fraction, now.Stage)
		} else if int(10*now.Fraction) > tenths && !p.json {
			tenths = int(10 * now.Fraction)
			fmt.Fprintf(p.err, "%3.0f%% %s\n", 100*now.Fraction, now.Stage)
		}
	})
	if p.interactive {
		fmt.Fprintf(p.err, "\r%79s\r", "")
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return failure{errors.New("it was cancelled, and the catalog is as it was; another try goes on from here")}
	case err != nil:
		return failure{fmt.Errorf("the catalog is as it was: %w", err)}
	case p.json:
		return printJSON(p, newUpdateJSON(r))
	}
	out := page{p.out}
	out.text(r.Summary())
	if len(r.Added) > 0 {
		out.bullets("New models", each(r.Added, func(m *catalog.Model) string { return m.Name + ", " + report.Byline(m) + ": " + report.About(m) }))
		out.blank()
		out.text(update.Guessed + " To see how they run here: tokcast-cli --new")
	}
	const few = 15
	changed := each(r.Changed, update.Change.String)
	if more := len(changed) - few; more > 0 {
		changed = append(changed[:few], fmt.Sprintf("And %d more models.", more))
	}
	out.bullets("Changed files", changed)
	out.bullets("Left out", r.Reasons())
	return nil
}

func (p *program) undoUpdate() error {
	had, err := update.Undo(p.store)
	switch {
	case err != nil:
		return err
	case p.json:
		return printJSON(p, newUpdateJSON(&update.Report{}))
	case had:
		page{p.out}.text("The update is dropped. The catalog is the built-in one, of " + catalog.Date + ".")
	default:
		page{p.out}.text("There is no update to drop.")
	}
	return nil
}

type updateJSON struct {
	Added   []addedJSON      `json:"added"`
	Changed []changedJSON    `json:"changed"`
	Skipped []update.Skipped `json:"skipped"`
	Left    int              `json:"left"`
}

type addedJSON struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type changedJSON struct {
	ID        string `json:"id"`
	New       int    `json:"new_files"`
	Gone      int    `json:"gone_files"`
	Corrected int    `json:"corrected_files"`
}

func newUpdateJSON(r *update.Report) updateJSON {
	return updateJSON{
		Added:   each(r.Added, func(m *catalog.Model) addedJSON { return addedJSON{m.ID, m.Name} }),
		Changed: each(r.Changed, func(c update.Change) changedJSON { return changedJSON{c.Model.ID, c.New, c.Gone, c.Corrected} }),
		Skipped: append([]update.Skipped{}, r.Skipped...), Left: r.Left,
	}
}
