package hub

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tokcast/catalog"
	"tokcast/internal/model/modelfile"
	"tokcast/internal/model/purpose"
)

// Listing is what a repository holds. Its paths are the server's text.
type Listing struct {
	Ref Ref
	// Files are the models' GGUF files, the smallest first.
	Files, Projectors, Drafters []File
	// configs are the paths of the config.json files, and of those that tell what a model is for.
	configs []string
}

// File is a GGUF file, with all its shards if it is split.
type File struct {
	// Path is that of the first shard.
	Path string `json:"path"`
	// Quant is what the name says, as the catalog spells it. It may be empty, or unknown to the catalog.
	Quant  string        `json:"quant"`
	Size   catalog.Bytes `json:"size"`
	Shards int           `json:"shards"`
	// Missing counts the shards that the repository lacks.
	Missing int `json:"missing_shards,omitempty"`

	stem  string
	parts []entry
}

// entry is an element of /api/models/REPO/tree/REVISION.
type entry struct {
	Type string `json:"type"`
	Path string `json:"path"`
	Size int64  `json:"size"`
	LFS  struct {
		Size int64 `json:"size"`
	} `json:"lfs"`
}

// The Hub gives 1,000 entries a page, and advises under 100,000 in a repository.
const (
	mostPages, mostPageMB = 200, 16
	mostFiles             = 20_000
	largestFile           = 1 << 44
)

// List lists the whole repository of a Ref.
func (c *Client) List(ctx context.Context, ref Ref) (*Listing, error) {
	ref.Revision = cmp.Or(ref.Revision, mainRevision)
	entries, err := c.entries(ctx, ref)
	if err != nil {
		return nil, ref.failed(err)
	}
	return newListing(ref, entries), nil
}

func (c *Client) entries(ctx context.Context, ref Ref) (entries []entry, err error) {
	page, err := c.address("/api/models/" + escapedPath(ref.Repo) + "/tree/" + url.PathEscape(ref.Revision) + "?recursive=true")
	if err != nil {
		return nil, err
	}
	for range mostPages {
		var more []entry
		header, err := c.getJSON(ctx, page, &more)
		if err == nil && more == nil {
			err = notAListing(page)
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, slices.DeleteFunc(more, useless)...)
		if len(entries) > mostFiles {
			return nil, fmt.Errorf("it is over the limit of %d model files", mostFiles)
		}
		page = nextPage(page, header)
		if page == nil {
			return entries, nil
		}
	}
	return nil, fmt.Errorf("its listing is over the limit of %d pages", mostPages)
}

func useless(e entry) bool {
	size := max(e.Size, e.LFS.Size)
	return e.Type != "file" || size <= 0 || size > largestFile || len(e.Path) > longestRef || !plainPath(e.Path) ||
		(!isGGUF(e.Path) && !isConfig(path.Base(e.Path)))
}

func isConfig(name string) bool {
	return name == configName || purpose.OfFiles(func(marker string) bool { return marker == name }) != ""
}

var nextLink = regexp.MustCompile(`(?i)<([^>]*)>[^,<]*;\s*rel="?next\b`)

// nextPage takes only the query, which holds the cursor, from a link to another
// host: mirrors pass on the Hub's own links, and the listing stays at the endpoint.
func nextPage(page *url.URL, header http.Header) *url.URL {
	match := nextLink.FindStringSubmatch(strings.Join(header.Values("Link"), ","))
	if match == nil {
		return nil
	}
	next, err := page.Parse(match[1])
	if err != nil {
		return nil
	}
	if next.Scheme != page.Scheme || next.Host != page.Host {
		query := next.RawQuery
		*next = *page
		next.RawQuery = query
	}
	return next
}

const configName = "config.json"

var shardSuffix = regexp.MustCompile(`(?i)-(\d{5})-of-(\d{5})\.gguf$`)

func isGGUF(name string) bool { return strings.EqualFold(path.Ext(name), ".gguf") }

func newListing(ref Ref, entries []entry) *Listing {
	l := &Listing{Ref: ref}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.Path, b.Path) })
	groups := map[string][]entry{}
	for _, e := range slices.CompactFunc(entries, func(a, b entry) bool { return a.Path == b.Path }) {
		e.Size = max(e.Size, e.LFS.Size)
		switch name := strings.ToLower(path.Base(e.Path)); {
		case isConfig(name):
			l.configs = append(l.configs, e.Path)
		case !isImportanceMatrix(name):
			groups[setOf(e.Path)] = append(groups[setOf(e.Path)], e)
		}
	}
	for _, parts := range groups {
		if f := newFile(parts); modelfile.IsProjector(f.Path) {
			l.Projectors = append(l.Projectors, f)
		} else {
			l.Files = append(l.Files, f)
		}
	}
	l.setDraftersApart()
	for _, files := range [][]File{l.Files, l.Projectors, l.Drafters} {
		slices.SortFunc(files, func(a, b File) int { return cmp.Or(cmp.Compare(a.Size, b.Size), strings.Compare(a.Path, b.Path)) })
	}
	return l
}

// setDraftersApart goes by the size too where a name, such as "Model-MTP", may be a whole model's.
func (l *Listing) setDraftersApart() {
	const fewTimes = 4 // a model in 2 bits is still several times its drafter in 8
	var smallest catalog.Bytes
	for _, f := range l.Files {
		if !modelfile.MayBeDrafter(f.Path) && f.Missing == 0 && (smallest == 0 || f.Size < smallest) {
			smallest = f.Size
		}
	}
	l.Files = slices.DeleteFunc(l.Files, func(f File) bool {
		drafts := modelfile.IsDrafter(f.Path) || (modelfile.MayBeDrafter(f.Path) && fewTimes*f.Size < smallest)
		if drafts {
			l.Drafters = append(l.Drafters, f)
		}
		return drafts
	})
}

// isImportanceMatrix finds the quantizer's statistics, which are a GGUF file too.
func isImportanceMatrix(name string) bool {
	return strings.Contains(name, "imatrix") && modelfile.QuantOf(name) == ""
}

// setOf is the same for all the shards of one file.
func setOf(name string) string { return shardSuffix.ReplaceAllString(name, "-of-$2") }

func newFile(parts []entry) File {
	f := File{Path: parts[0].Path, Shards: len(parts), stem: stem(parts[0].Path), parts: parts}
	for _, part := range parts {
		f.Size += catalog.Bytes(part.Size)
	}
	if match := shardSuffix.FindStringSubmatch(f.Path); match != nil {
		f.Shards, _ = strconv.Atoi(match[2])
		f.Missing = max(f.Shards-len(parts), 0)
	}
	f.Quant = cmp.Or(modelfile.QuantOf(f.Path), modelfile.QuantOf(path.Dir(f.Path)))
	return f
}

// Every spelling of a quantization, and the marks between words.
var notOfTheModel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[-_. ])(UD-)?([IT]?Q\d(_(\d|K|NL|X*[SML]))*|B?FP?(16|32)|F8_E4M3|(MX|NV)FP4(_MOE)?)\b|[-_. ]`)
})

// stem is the same for all the quantizations of one model.
func stem(name string) string {
	return strings.ToLower(notOfTheModel().ReplaceAllString(modelfile.Stem(name), ""))
}
