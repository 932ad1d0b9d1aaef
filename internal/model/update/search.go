package update

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tokcast/catalog"
	"tokcast/internal/model/hub"
)

// The bounds of one update. The Hub allows a stranger 500 requests to its API in five minutes
// (its docs, "Rate limits"), and a header takes some megabytes.
const mostRequests, mostHeaders = 450, 40

// recheckAfter is when a repository that no list speaks of is looked at again.
const recheckAfter = 30 * 24 * time.Hour

// Progress says what an update is doing.
type Progress struct {
	Stage    string
	Fraction float64
}

// search is an update under way.
type search struct {
	*Findings
	client   *hub.Client
	now      time.Time
	progress func(Progress)
	known    *directory

	requests, headers int
	skipped           []Skipped
	// left counts the repositories that the bounds leave for the next time.
	left int
}

// Search adds the Hub's news to the findings, which keep all that was read even where it fails.
func (f *Findings) Search(ctx context.Context, client *hub.Client, now time.Time, progress func(Progress)) (skipped []Skipped, left int, err error) {
	f.rebase()
	s := &search{Findings: f, client: client, now: now, progress: progress, known: newDirectory(catalog.BuiltIn().Models)}
	for i := range f.Models {
		s.known.add(&f.Models[i].Model)
	}
	changed, err := s.listAll(ctx)
	if err == nil {
		err = s.readNew(ctx, changed)
	}
	if err == nil {
		err = s.recheck(ctx, changed)
	}
	return s.skipped, s.left, cmp.Or(ctx.Err(), err)
}

func (s *search) listAll(ctx context.Context) (changed []hub.Repo, err error) {
	publishers := catalog.Publishers()
	for i, p := range publishers {
		s.progress(Progress{"Asking what " + p.Account + " has published", 0.15 * float64(i) / float64(len(publishers))})
		repos, requests, err := s.client.Changed(ctx, p.Account, catalog.Start())
		if err != nil {
			return nil, err
		}
		changed, s.requests = append(changed, repos...), s.requests+requests
	}
	return changed, nil
}

// ownerOf is the model whose files a repository is known to hold, or nil.
func (s *search) ownerOf(repo string) *catalog.Model {
	if id := s.Repos[repo].Model; id != "" {
		return s.known.named(id)
	}
	return s.known.byRepo[repo]
}

func (s *search) readNew(ctx context.Context, changed []hub.Repo) error {
	for i, r := range changed {
		if before, read := s.Repos[r.ID]; s.ownerOf(r.ID) != nil || r.Created.Before(catalog.Start()) {
			continue
		} else if read && before.Modified.Equal(r.Modified) {
			s.skipped = append(s.skipped, Skipped{r.ID, before.Why})
			continue
		}
		s.progress(Progress{"Reading " + r.ID, 0.15 + 0.45*float64(i)/float64(len(changed))})
		why, err := s.take(ctx, r)
		if unusable, is := errors.AsType[hub.Unusable](err); is {
			s.Repos[r.ID], why = Repo{Why: string(unusable), Read: s.now, Modified: r.Modified}, string(unusable)
		} else if errors.Is(err, hub.ErrGated) || errors.Is(err, hub.ErrNotFound) {
			why = err.Error()
		} else if err != nil {
			return err
		}
		if why != "" {
			s.skipped = append(s.skipped, Skipped{r.ID, why})
		}
	}
	return nil
}

// take adds a new repository's files to their model, and that model if it is new. What its names
// and tags rule out is given as a reason, and what it takes requests to learn as a hub.Unusable.
func (s *search) take(ctx context.Context, r hub.Repo) (why string, err error) {
	id, why := realModel(r)
	model := s.known.named(cmp.Or(id, r.ID))
	if model != nil && len(bases(r, "")) == 0 {
		why = ""
	}
	if why = cmp.Or(unwanted(r), why); why != "" {
		return why, nil
	}
	if s.requests >= mostRequests || s.headers >= mostHeaders {
		s.left++
		return "", nil
	}
	if model == nil {
		return "", s.takeModel(ctx, r, id)
	}
	listing, err := s.list(ctx, r.ID)
	mtpLayers := 0
	// Only its header tells whether a copy keeps the blocks for multi-token prediction.
	if err == nil && s.mayDraft(model) {
		var header *catalog.Model
		if header, err = s.header(ctx, listing); err == nil {
			mtpLayers = header.MTPLayers
		}
	}
	if err != nil {
		return "", err
	}
	return "", s.keepNew(r, model, filesOf(listing, model, "", mtpLayers))
}

func (s *search) mayDraft(m *catalog.Model) bool {
	for _, r := range s.Repos {
		if r.Model == m.ID && len(r.Files) > 0 && r.Files[0].MTPLayers > 0 {
			return true
		}
	}
	return m.Traits.DraftLayers > 0 && !m.Traits.DraftApart
}

func (s *search) takeModel(ctx context.Context, r hub.Repo, id string) error {
	s.requests++
	original, err := s.client.About(ctx, id)
	if errors.Is(err, hub.ErrNotFound) || errors.Is(err, hub.ErrGated) || (err == nil && original.Created.IsZero()) {
		original, err = r, nil // its maker may publish nothing else
	}
	if err != nil {
		return err
	}
	if why := cmp.Or(unwanted(original), s.known.fineTuned(original, id), tooOld(original)); why != "" {
		return hub.Unusable(why)
	}
	listing, err := s.list(ctx, r.ID)
	if err != nil {
		return err
	}
	header, err := s.header(ctx, listing)
	switch {
	case err != nil:
		return err
	case header.Source.Approximated:
		return hub.Unusable(fmt.Sprintf("Tokcast cannot size its architecture, %.60q; adding it by its id gives an approximation", header.Architecture))
	case !header.Source.Chats && !slices.Contains(r.Tags, "conversational"):
		return hub.Unusable(notForChat)
	}
	found := entry(id, slices.MaxFunc([]time.Time{original.Created, catalog.Start()}, time.Time.Compare), header, original.Tags)
	if err := s.keepNew(r, &found.Model, filesOf(listing, &found.Model, header.Source.File, header.MTPLayers)); err != nil {
		return err
	}
	s.Models = append(s.Models, found)
	s.known.add(&found.Model)
	return nil
}

// tooOld allows two months, since a maker creates a repository well before it opens it.
func tooOld(original hub.Repo) string {
	if original.Created.Before(catalog.Start().AddDate(0, -2, 0)) {
		return "it is a new copy of a model from " + original.Created.Format("2006-01")
	}
	return ""
}

func (s *search) keepNew(r hub.Repo, model *catalog.Model, files []catalog.Download) error {
	if len(files) == 0 {
		return hub.Unusable("it has no whole file of " + model.Name + " in a quantization that Tokcast knows")
	}
	s.Repos[r.ID] = Repo{Model: model.ID, Files: files, Read: s.now, Modified: r.Modified}
	return nil
}

func (s *search) list(ctx context.Context, repo string) (*hub.Listing, error) {
	s.requests++
	return s.client.List(ctx, hub.Ref{Repo: repo})
}

func (s *search) header(ctx context.Context, listing *hub.Listing) (*catalog.Model, error) {
	s.headers++
	return s.client.Header(ctx, listing)
}
