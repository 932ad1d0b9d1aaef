package hub

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"tokcast/catalog"
)

// Repo is what the Hub says of a repository. Its tags are the server's text.
type Repo struct {
	ID       string    `json:"id"`
	Created  time.Time `json:"createdAt"`
	Modified time.Time `json:"lastModified"`
	Tags     []string  `json:"tags"`
	// Task is the Hub's pipeline tag, such as text-generation. It may be empty.
	Task string `json:"pipeline_tag"`
}

// repoFields asks for them as huggingface_hub's list_models and model_info do.
var repoFields = []string{"createdAt", "lastModified", "tags", "pipeline_tag"}

// IsRepo reports whether an id is well formed, and so safe in an address and a command.
func IsRepo(id string) bool {
	owner, name, _ := strings.Cut(id, "/")
	return namePart.MatchString(owner) && namePart.MatchString(name) && max(len(owner), len(name)) <= longestName && !strings.Contains(id, "..")
}

// Changed lists an account's repositories of GGUF files that have changed since a time, and counts its requests.
func (c *Client) Changed(ctx context.Context, account string, since time.Time) (changed []Repo, requests int, err error) {
	const perPage, mostPages = "500", 10
	query := url.Values{"author": {account}, "filter": {"gguf"}, "sort": {"lastModified"}, "direction": {"-1"}, "limit": {perPage}, "expand": repoFields}
	page, err := c.address("/api/models?" + query.Encode())
	for ; err == nil && page != nil && requests < mostPages; requests++ {
		var repos []Repo
		var header http.Header
		if header, err = c.getJSON(ctx, page, &repos); errors.Is(err, ErrNotFound) || (err == nil && repos == nil) {
			err = notAListing(page)
		}
		for _, r := range repos {
			if r.Modified.IsZero() {
				r.Modified = r.Created
			}
			if IsRepo(r.ID) && strings.EqualFold(catalog.Owner(r.ID), account) && !r.Modified.Before(since) {
				changed = append(changed, r)
			}
		}
		if page = nextPage(page, header); len(repos) == 0 || repos[len(repos)-1].olderThan(since) {
			page = nil
		}
	}
	return changed, requests, err
}

func (r *Repo) olderThan(t time.Time) bool { return r.Modified.Before(t) && r.Created.Before(t) }

// About asks after one repository.
func (c *Client) About(ctx context.Context, id string) (r Repo, err error) {
	address, err := c.address("/api/models/" + escapedPath(id) + "?" + url.Values{"expand": repoFields}.Encode())
	if err == nil {
		_, err = c.getJSON(ctx, address, &r)
	}
	r.ID = id
	return r, err
}

func (c *Client) getJSON(ctx context.Context, u *url.URL, into any) (http.Header, error) {
	body, header, err := c.getAll(ctx, u, mostPageMB)
	if err == nil && json.Unmarshal(body, into) != nil {
		err = notAListing(u)
	}
	return header, err
}

func notAListing(u *url.URL) error {
	return fmt.Errorf("%s answers with something other than a listing; check HF_ENDPOINT, and any sign-in page of the network", u.Host)
}

// Downloads lists one model's whole files in the quantizations that we know, one of each. The model
// is that of a file that is known, as far as the repository still has such files, or else the commonest.
func (l *Listing) Downloads(known string) (downloads []catalog.Download) {
	wanted := stem(known)
	if !slices.ContainsFunc(l.Files, func(f File) bool { return f.stem == wanted }) {
		wanted = commonestStem(l.Files)
	}
	for _, f := range l.Files {
		quant, err := catalog.FindQuant(f.Quant)
		if f.stem != wanted || f.Missing > 0 || err != nil || quant.Format != catalog.GGUF {
			continue
		}
		if !slices.ContainsFunc(downloads, func(d catalog.Download) bool { return d.Quant == quant.Name }) {
			downloads = append(downloads, catalog.Download{Quant: quant.Name, Repo: l.Ref.Repo, File: f.Path, Size: f.Size})
		}
	}
	return downloads
}

func commonestStem(files []File) (commonest string) {
	weights := map[string]catalog.Bytes{}
	for _, f := range files {
		if weights[f.stem] += f.Size; weights[f.stem] > weights[commonest] {
			commonest = f.stem
		}
	}
	return commonest
}

// Header reads the model of a listing's GGUF files from the header of one. The error is an
// Unusable one where the repository is at fault, and not the network or the Hub.
func (c *Client) Header(ctx context.Context, l *Listing) (*catalog.Model, error) {
	chosen, err := l.choose()
	if err != nil {
		return nil, Unusable(err.Error())
	}
	found := &Found{Listing: l}
	err = c.readGGUF(ctx, found, chosen)
	return found.Model, err
}
