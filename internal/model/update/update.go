package update

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/model/hub"
)

// Report is what an update changed.
type Report struct {
	Added   []*catalog.Model
	Changed []Change
	Skipped []Skipped
	// Left counts the repositories that the bounds on requests leave for the next update.
	Left int
}

// Change is a model whose files differ. Corrected ones have another name or size.
type Change struct {
	Model                *catalog.Model
	New, Gone, Corrected int
}

// Skipped is a repository that is left out.
type Skipped struct {
	ID  string `json:"id"`
	Why string `json:"why"`
}

// Run asks the Hub, stores the result over the built-in catalog and uses it. After an
// error the catalog is as it was, and what has been read waits for the next try.
func Run(ctx context.Context, client *hub.Client, s store.Store, now time.Time, progress func(Progress)) (*Report, error) {
	f, err := overlay(s).Load()
	if err != nil {
		return nil, damaged(err)
	}
	before := f.Edition()
	if begun, err := draft(s).Load(); err == nil && begun.Base != "" {
		f = begun
	}
	r := &Report{}
	r.Skipped, r.Left, err = f.Search(ctx, client, now, progress)
	_, _ = draft(s).Remove() // a draft only saves requests, so its faults stop nothing
	if err != nil {
		if len(f.Repos) > 0 {
			_ = draft(s).Save(f)
		}
		return nil, err
	}
	f.Updated = now
	if err := overlay(s).Save(f); err != nil {
		return nil, err
	}
	Apply(s)
	r.compare(before, catalog.Current())
	return r, nil
}

func (r *Report) compare(before, after *catalog.Edition) {
	for _, m := range after.Models {
		if old := before.WithID(m.ID); old == nil {
			r.Added = append(r.Added, m)
		} else if c := changeOf(old, m); c.New+c.Gone+c.Corrected > 0 {
			r.Changed = append(r.Changed, c)
		}
	}
	for _, old := range before.Models {
		if after.WithID(old.ID) == nil {
			r.Changed = append(r.Changed, Change{Model: old, Gone: len(old.Downloads)})
		}
	}
}

func changeOf(old, now *catalog.Model) Change {
	c := Change{Model: now}
	for _, d := range now.Downloads {
		if !has(old.Downloads, d) {
			c.New++
		} else if !slices.ContainsFunc(old.Downloads, func(was catalog.Download) bool { return sameFile(was, d) }) {
			c.Corrected++
		}
	}
	for _, d := range old.Downloads {
		if !has(now.Downloads, d) {
			c.Gone++
		}
	}
	return c
}

// String words a change: "Qwen3 8B: 2 new files, 1 gone".
func (c Change) String() string {
	var parts []string
	for i, count := range []int{c.New, c.Gone, c.Corrected} {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, []string{"new", "gone", "with a corrected name or size"}[i]))
		}
	}
	return c.Model.Name + ": " + strings.Join(parts, ", ")
}

// Summary answers in a sentence or two.
func (r *Report) Summary() string {
	var news []string
	if n := len(r.Added); n > 0 {
		news = append(news, english.Plural(n, "new model", ""))
	}
	if n := len(r.Changed); n > 0 {
		news = append(news, "changes to the files of "+english.Plural(n, "model", ""))
	}
	summary := "The catalog was up to date."
	if len(news) > 0 {
		summary = "The update brought " + strings.Join(news, ", and ") + "."
	}
	if r.Left > 0 {
		summary += fmt.Sprintf(" To keep within Hugging Face's limits, %s for another update in five minutes.", english.Plural(r.Left, "repository waits", "repositories wait"))
	}
	return summary
}

// Reasons lists what was left out, with the repositories of a common cause counted together.
func (r *Report) Reasons() (lines []string) {
	const few = 3
	ids := map[string][]string{}
	for _, s := range r.Skipped {
		ids[s.Why] = append(ids[s.Why], s.ID)
	}
	for _, why := range slices.Sorted(maps.Keys(ids)) {
		named := strings.Join(ids[why][:min(len(ids[why]), few)], ", ")
		if more := len(ids[why]) - few; more > 0 {
			named += fmt.Sprintf(" and %d more", more)
		}
		lines = append(lines, named+": "+why+".")
	}
	return lines
}

// Guessed says what a new model's rating is.
const Guessed = "A new model's quality is inferred from its size and date, so it is listed but never picked. It may need the newest version of your runtime."
