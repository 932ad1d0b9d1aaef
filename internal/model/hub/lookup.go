package hub

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tokcast/catalog"
	"tokcast/internal/base/text"
)

// Found is a model on the Hub.
type Found struct {
	// Model has the real size of each quantization in the repository.
	Model *catalog.Model
	// Quant is the one that was asked for, or nil.
	Quant   *catalog.Quant
	Listing *Listing
	// Notes say what was chosen or left out. They are safe to print.
	Notes []string
}

// Lookup reads the model that an id or a link names, from the header of one
// GGUF file or, where there is none, from config.json.
func (c *Client) Lookup(ctx context.Context, text string) (*Found, error) {
	ref, err := c.Parse(text)
	if err != nil {
		return nil, err
	}
	listing, err := c.List(ctx, ref)
	if err != nil {
		return nil, err
	}
	found := &Found{Listing: listing}
	if err := c.read(ctx, found); err != nil {
		return nil, ref.failed(err)
	}
	return found, nil
}

func (c *Client) read(ctx context.Context, found *Found) error {
	l := found.Listing
	config := l.config()
	if config != "" && (config == l.Ref.Path || len(l.Files) == 0) {
		found.Notes = append(found.Notes, "It is read from config.json, so its sizes are estimates unless the catalog has them.")
		found.Quant, _ = catalog.FindQuant(l.Ref.Quant)
		return c.readConfig(ctx, found, config)
	}
	chosen, err := l.choose()
	if err != nil {
		return err
	}
	if err := c.readGGUF(ctx, found, chosen); err != nil {
		return err
	}
	found.addSizes(chosen)
	return nil
}

// config is the config.json that is meant, or empty. A link to any other file means the one beside it.
func (l *Listing) config() string {
	for _, name := range []string{path.Join(l.Ref.Path, configName), path.Join(path.Dir(l.Ref.Path), configName)} {
		if slices.Contains(l.configs, name) {
			return name
		}
	}
	return ""
}

func (c *Client) fileAddress(ref Ref, name string) (*url.URL, error) {
	return c.address("/" + escapedPath(ref.Repo) + "/resolve/" + url.PathEscape(ref.Revision) + "/" + escapedPath(name))
}

// choose finds the file whose header is read: the one that is named or, among
// the commonest model's, the usual or smallest of those in the fewest shards.
func (l *Listing) choose() (*File, error) {
	if len(l.Files) == 0 && len(l.Drafters) > 0 {
		return nil, notFound("it has only drafters, which speed up another model; look up that model instead")
	}
	if len(l.Files) == 0 {
		return nil, notFound("it has neither a model in a GGUF file nor a config.json")
	}
	files := slices.DeleteFunc(slices.Clone(l.Files), func(f File) bool { return !f.isAt(l.Ref.Path) })
	if len(files) == 0 {
		if isGGUF(l.Ref.Path) && !slices.ContainsFunc(slices.Concat(l.Projectors, l.Drafters), func(f File) bool { return f.isAt(l.Ref.Path) }) {
			return nil, notFound(fmt.Sprintf("it has no file %.200q; it has %s", l.Ref.Path, quantsOf(l.Files)))
		}
		files = slices.Clone(l.Files) // the link was to its README, or the like
	}
	files = withQuant(files, l.Ref.Quant)
	if len(files) == 0 {
		return nil, notFound(fmt.Sprintf("it has no %.100s file; it has %s", l.Ref.Quant, quantsOf(l.Files)))
	}
	weights := map[string]catalog.Bytes{}
	for _, f := range files {
		weights[f.stem] += f.Size
	}
	best := slices.MinFunc(files, func(a, b File) int {
		return cmp.Or(cmp.Compare(weights[b.stem], weights[a.stem]), a.Missing-b.Missing, a.Shards-b.Shards, unusual(a)-unusual(b), cmp.Compare(a.Size, b.Size))
	})
	if best.Missing > 0 {
		return nil, fmt.Errorf("%.200q lacks %d of its %d shards; its upload may not be finished", best.Path, best.Missing, best.Shards)
	}
	return &best, nil
}

func unusual(f File) int {
	if f.Quant == "Q4_K_M" {
		return 0
	}
	return 1
}

// isAt reports whether the file is at a path, or in it.
func (f *File) isAt(place string) bool {
	return place == "" || setOf(f.Path) == setOf(place) || strings.HasPrefix(f.Path, place+"/")
}

// withQuant takes a tag as Ollama does: a quantization or a whole file name. As
// in llama.cpp, Q4_K_XL finds UD-Q4_K_XL.
func withQuant(files []File, tag string) []File {
	if tag == "" {
		return files
	}
	for _, spelling := range []string{tag, "UD-" + tag} {
		found := slices.DeleteFunc(slices.Clone(files), func(f File) bool {
			return !strings.EqualFold(quantName(f.Quant), quantName(spelling)) && !strings.EqualFold(path.Base(f.Path), spelling)
		})
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func quantName(spelling string) string {
	if q, err := catalog.FindQuant(spelling); err == nil {
		return q.Name
	}
	return spelling
}

func quantsOf(files []File) string {
	const most = 40
	var names []string
	for _, f := range files {
		if name := cmp.Or(f.Quant, fmt.Sprintf("%.80q", f.Path)); !slices.Contains(names, name) {
			if len(names) == most {
				return strings.Join(names, ", ") + " and more"
			}
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// addSizes gives the model the files that are named like the chosen one.
func (found *Found) addSizes(chosen *File) {
	m, ref := found.Model, found.Listing.Ref
	download := func(f File, quant string) catalog.Download {
		return catalog.Download{Quant: quant, Repo: ref.Repo, File: f.Path, Size: f.Size, MTPLayers: m.MTPLayers}
	}
	downloads := []catalog.Download{download(*chosen, m.Source.Quant)}
	var others, unknown, incomplete []File
	for _, f := range found.Listing.Files {
		quant, err := catalog.FindQuant(f.Quant)
		switch {
		case f.Path == chosen.Path:
		case f.stem != chosen.stem:
			others = append(others, f)
		case f.Missing > 0:
			incomplete = append(incomplete, f)
		case err != nil:
			unknown = append(unknown, f)
		case !slices.ContainsFunc(downloads, func(d catalog.Download) bool { return d.Quant == quant.Name }):
			downloads = append(downloads, download(f, quant.Name))
		}
	}
	m.SetDownloads(downloads)
	if ref.Quant != "" || (ref.Path != "" && chosen.isAt(ref.Path)) {
		quants := m.Quants()
		found.Quant = quants[slices.IndexFunc(quants, m.Source.Holds)]
	}
	if len(others) > 0 {
		found.note("This is the model of %.200q. The repository has files under other names too, such as %.200q; link to one to read it.", chosen.Path, others[0].Path)
	}
	if drafters := found.Listing.Drafters; len(drafters) > 0 {
		found.note("The repository has %s for it, such as %.200q, which can only speed it up.", english.Plural(len(drafters), "drafter", ""), drafters[0].Path)
	}
	if len(incomplete) > 0 {
		found.note("Left out, since shards are missing: %s.", quantsOf(incomplete))
	}
	if len(unknown) > 0 {
		found.note("Left out, as quantizations that Tokcast does not know: %s.", quantsOf(unknown))
	}
}

func (found *Found) note(format string, args ...any) {
	found.Notes = append(found.Notes, text.Printable(fmt.Sprintf(format, args...)))
}
