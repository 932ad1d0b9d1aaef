package update

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/model/hub"
)

// filesOf lists a model's files in a repository. One whose size is impossible for the model is another's.
func filesOf(listing *hub.Listing, m *catalog.Model, knownFile string, mtpLayers int) []catalog.Download {
	const leastBits, mostBits = 0.8, 40
	params, _ := m.Params()
	files := slices.DeleteFunc(listing.Downloads(knownFile), func(d catalog.Download) bool {
		bits := 8 * float64(d.Size) / float64(params)
		return bits < leastBits || bits > mostBits
	})
	for i := range files {
		files[i].MTPLayers = mtpLayers
	}
	return files
}

// relisted is a known repository as a listing shows it. A nil listing stands for one that has gone.
func (f *Findings) relisted(listing *hub.Listing, m *catalog.Model, repo string, now time.Time) Repo {
	r := Repo{Model: m.ID, Read: now, Modified: f.Repos[repo].Modified}
	before := slices.DeleteFunc(slices.Concat(f.Repos[repo].Files, m.Downloads), func(d catalog.Download) bool { return d.Repo != repo })
	slices.SortStableFunc(before, func(a, b catalog.Download) int { return min(len(b.File), 1) - min(len(a.File), 1) })
	if like := append(before, catalog.Download{})[0]; listing != nil {
		r.Files = filesOf(listing, m, like.File, like.MTPLayers)
	}
	return r
}

// due lists the known repositories to look at: those that have changed, and then those of the best models.
func (s *search) due(modified map[string]time.Time) []string {
	repos := slices.Concat(slices.Collect(maps.Keys(s.known.byRepo)), slices.Collect(maps.Keys(s.Repos)))
	slices.Sort(repos)
	repos = slices.DeleteFunc(slices.Compact(repos), func(repo string) bool {
		before := s.Repos[repo]
		if at, listed := modified[repo]; listed && !at.Equal(before.Modified) {
			return s.ownerOf(repo) == nil
		}
		return s.ownerOf(repo) == nil || s.now.Sub(before.Read) < recheckAfter
	})
	slices.SortStableFunc(repos, func(a, b string) int {
		return cmp.Or(modified[b].Compare(modified[a]), cmp.Compare(s.ownerOf(b).Quality.General, s.ownerOf(a).Quality.General))
	})
	return repos
}

// recheck lists the repositories that we know. Where many seem to have gone, it is a mirror that
// lacks them or a fault of the Hub's, and none of them is dropped.
func (s *search) recheck(ctx context.Context, changed []hub.Repo) error {
	const fewGone, goneShare = 10, 0.2
	modified := map[string]time.Time{}
	for _, r := range changed {
		modified[r.ID] = r.Modified
	}
	due, gone := s.due(modified), map[string]Repo{}
	for i, repo := range due {
		if s.requests >= mostRequests {
			s.left += len(due) - i
			break
		}
		s.progress(Progress{"Checking " + repo, 0.6 + 0.4*float64(i)/float64(min(len(due), mostRequests))})
		listing, err := s.list(ctx, repo)
		if err != nil && !errors.Is(err, hub.ErrNotFound) && !errors.Is(err, hub.ErrGated) {
			return err
		}
		r := s.relisted(listing, s.ownerOf(repo), repo, s.now)
		r.Modified = cmp.Or(modified[repo], r.Modified)
		switch {
		case len(r.Files) > 0:
			s.Repos[repo] = r
		case !errors.Is(err, hub.ErrGated):
			gone[repo] = r
		}
		if len(gone) > fewGone && float64(len(gone)) > goneShare*float64(i+1) && modified[repo].IsZero() {
			s.skipped = append(s.skipped, Skipped{repo, "this and many other known repositories were not found, so their files are kept as they were"})
			return nil
		}
	}
	maps.Copy(s.Repos, gone)
	return nil
}

// Check looks at one file on the Hub before its download, and gives it as it is now, or nil where it
// has gone. What differs from the catalog is kept in the store. The error is the network's or the Hub's.
func Check(ctx context.Context, client *hub.Client, s store.Store, m *catalog.Model, d catalog.Download) (*catalog.Download, error) {
	listing, err := client.List(ctx, hub.Ref{Repo: d.Repo})
	if err != nil && !errors.Is(err, hub.ErrNotFound) {
		return nil, err
	}
	var now *catalog.Download
	if listing != nil {
		files := filesOf(listing, m, d.File, d.MTPLayers)
		if i := slices.IndexFunc(files, func(f catalog.Download) bool { return f.Quant == d.Quant }); i >= 0 {
			now = &files[i]
		}
	}
	if listed := catalog.ModelWithID(m.ID); listed != nil && m.Source == nil && (now == nil || now.File != d.File || now.Size != d.Size) {
		// Where the store cannot be written, the answer still serves this download.
		_, _ = overlay(s).Update(func(f *Findings) error {
			f.rebase()
			f.Repos[d.Repo] = f.relisted(listing, listed, d.Repo, time.Now())
			return nil
		})
		Apply(s)
	}
	return now, nil
}
