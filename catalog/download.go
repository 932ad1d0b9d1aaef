package catalog

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Download is one way to get a model in one quantization: a file on Hugging Face,
// a tag in a runtime's library, or a file on this computer. One with none of
// these only tells a published size.
type Download struct {
	Quant string `json:"quant"`
	Repo  string `json:"repo,omitempty"`
	// File is its first part, within Repo. It is empty where the name is unknown,
	// and for a format whose file is the whole repository.
	File string `json:"file,omitempty"`
	// Label is the quantization as Repo spells it, where that differs.
	Label string `json:"label,omitempty"`
	Tag   string `json:"tag,omitempty"`
	// Size sums the parts, and is 0 where it is unknown.
	Size Bytes `json:"size,omitempty"`
	// MTPLayers counts the blocks for multi-token prediction that the file holds.
	MTPLayers int `json:"mtp_layers,omitempty"`

	// Aliases are other tags for the same file, and Version the oldest runtime that loads it.
	Aliases []string `json:"-"`
	Version string   `json:"-"`
	// NotOnApple marks a tag that does not run on Apple silicon.
	NotOnApple bool `json:"-"`

	// Path is where it lies on this computer, with its Projector.
	Path      string `json:"path,omitempty"`
	Projector string `json:"-"`
	// Keeper is the runtime in whose folder it lies, if any.
	Keeper Runtime `json:"-"`
}

// Format is that of its quantization. A name that only a file gives is GGUF's.
func (d *Download) Format() Format {
	if q := quantsByName()[d.Quant]; q != nil {
		return q.Format
	}
	return GGUF
}

// OnDisk reports whether nothing needs downloading. The Download may be nil.
func (d *Download) OnDisk() bool { return d != nil && d.Path != "" }

var partsInName = regexp.MustCompile(`(?i)-00001-of-(\d{5})\.gguf$`)

// Parts counts the files that it comes in, as far as its name tells.
func (d *Download) Parts() int {
	name := d.File + d.Path
	if !strings.Contains(name, "-00001-") {
		return 1
	}
	if match := partsInName.FindStringSubmatch(name); match != nil {
		return must(strconv.Atoi(match[1]))
	}
	return 1
}

// mayBeInParts allows for a file of unknown name near Hugging Face's former limit of 50 GB.
func (d *Download) mayBeInParts() bool {
	return d.Parts() > 1 || (d.File == "" && (d.Size == 0 || d.Size > 45*GB))
}

// HoldsProjector reports whether its Size includes a vision model's projector.
func (d *Download) HoldsProjector() bool {
	return (d.Tag != "" && d.Path == "") || d.Format() != GGUF
}

// Fetches reports whether the runtime can get the file and load it.
func (r *RuntimeFacts) Fetches(d *Download, onApple bool) bool {
	switch {
	case d.Format() != r.Format || (d.NotOnApple && onApple):
		return false
	case d.Tag != "":
		return r.Tagged
	case d.Path != "":
		return true
	case r.Tagged:
		// Hugging Face serves such a runtime single GGUF files alone (ollama issue 5245).
		return d.Repo != "" && r.Format == GGUF && !d.mayBeInParts()
	}
	return d.Repo != ""
}

// Offers lists the ways to get the model, the preferred first, with the file that it was read from.
func (m *Model) Offers() []Download {
	s := m.Source
	if s == nil || s.Quant == "" || s.Path == "" {
		return m.Downloads
	}
	own := Download{Quant: s.Quant, Size: s.Size, MTPLayers: m.MTPLayers, Path: s.Path, Projector: s.Projector}
	return append(slices.Clip(m.Downloads), own)
}

// PublishedSize is the size of a published file of the quantization, or 0 where none is known.
func (m *Model) PublishedSize(q *Quant) Bytes {
	if m.Source.Holds(q) {
		return m.Source.Size
	}
	for i := range m.Downloads {
		if d := &m.Downloads[i]; d.Quant == q.Name && d.Size > 0 && d.Tag == "" {
			return d.Size
		}
	}
	return 0
}

// Tags lists the model's tags, with their aliases.
func (m *Model) Tags() (tags []string) {
	for _, d := range m.Downloads {
		if d.Tag != "" {
			tags = append(append(tags, d.Tag), d.Aliases...)
		}
	}
	return tags
}

// Preferring gives the model with the matching downloads ahead of the others.
func (m *Model) Preferring(matches func(Download) bool) *Model {
	first := slices.DeleteFunc(slices.Clone(m.Downloads), func(d Download) bool { return !matches(d) })
	if len(first) == 0 {
		return m
	}
	copied := *m
	copied.Downloads = slices.Concat(first, slices.DeleteFunc(slices.Clone(m.Downloads), matches))
	return &copied
}

// readDownloads gives each model's tags, and then its files. Both tables are in
// the order of preference.
func readDownloads() map[string][]Download {
	whole := func(r row) row { return r }
	tags, repos, counts := readTable("tags.csv", whole), readTable("files.csv", whole), map[string]int{}
	for _, r := range tags {
		counts[r.Text("model")]++
	}
	for _, r := range repos {
		counts[r.Text("model")] += 1 + strings.Count(r.Text("files"), " ")
	}
	all := make(map[string][]Download, len(counts))
	for id, count := range counts {
		all[id] = make([]Download, 0, count) // growing the lists would double the time
	}
	for _, r := range tags {
		all[r.Text("model")] = append(all[r.Text("model")], Download{
			Quant: r.Text("quant"), Tag: r.Text("tag"), Size: Bytes(r.Number("bytes")), MTPLayers: int(r.Number("mtp_layers")),
			Aliases: strings.Fields(r.Text("aliases")), Version: r.Text("version"), NotOnApple: r.Text("not_on_apple") != "",
		})
	}
	for _, r := range repos {
		id, repo, stem, mtpLayers := r.Text("model"), r.Text("repo"), r.Text("stem"), int(r.Number("mtp_layers"))
		for entry := range strings.FieldsSeq(r.Text("files")) {
			d := readFile(entry, stem)
			d.Repo, d.MTPLayers = repo, mtpLayers
			all[id] = append(all[id], d)
		}
	}
	return all
}

// readFile reads QUANT:BYTES:LABEL:FILE, which files.csv explains.
func readFile(entry, stem string) (d Download) {
	d.Quant, entry, _ = strings.Cut(entry, ":")
	size, entry, _ := strings.Cut(entry, ":")
	d.Label, d.File, _ = strings.Cut(entry, ":")
	if size != "" {
		d.Size = Bytes(must(strconv.ParseInt(size, 10, 64)))
	}
	if d.File == "*" {
		d.File = stem + d.Quant + ".gguf"
	}
	return d
}

// isIn reports whether the download is in that repository, whatever the case.
func (d *Download) isIn(repo string) bool {
	return d.Repo != "" && strings.EqualFold(d.Repo, path.Clean(repo))
}

// Publishes reports whether any runtime can get the model in that quantization.
func (m *Model) Publishes(q *Quant) bool {
	return slices.ContainsFunc(m.Offers(), func(d Download) bool { return d.Quant == q.Name && d.Repo+d.Tag+d.Path != "" })
}
