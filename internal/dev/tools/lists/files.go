package main

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
)

//go:embed more-files.csv
var moreFiles []byte

const filesNote = `# A row is a repository, and a model's rows are in the order of preference. One with no
# repository only tells sizes. Each of its files is QUANT:BYTES:LABEL:FILE, in which all but
# QUANT may be empty, and a FILE of * is the stem followed by QUANT.gguf.
`

var fileColumns = strings.Fields("model repo mtp_layers stem files")

// unusable matches the source of a file that the released runtimes do not load.
var unusable = regexp.MustCompile(`forks|patched|open pull request`)

// leftOut says why a publisher's or a repository's files are not offered.
var leftOut = map[string]string{
	"RecursiveSI/flint-nvfp4-gguf": "it is for NVIDIA's GPUs alone",
	"ubergarm":                     "they are made for the fork ik_llama.cpp",
	"unsloth/GLM-5.3-Flash-GGUF":   "its early files name another architecture than llama.cpp's",
	"unsloth/Inkling-2-Mini-GGUF":  "its top-level files need Unsloth's fork",
}

// quantNamed gives the catalog's name for a publisher's label, or "".
func quantNamed(label string) string {
	other := map[string]string{"MLX-MXFP4-Q8": "MLX-MXFP4", "MLX-MXFP4-Q4": "MLX-4BIT", "QAT": "Q4_0", "MLX-INT4": "MLX-4BIT", "MLX-INT8": "MLX-8BIT"}
	if q, err := catalog.FindQuant(cmp.Or(other[label], label)); err == nil {
		return q.Name
	}
	return ""
}

func (t *tables) listed(m *catalog.Model) (files []catalog.Download) {
	for _, r := range t.files[m.ID] {
		d := catalog.Download{Quant: quantNamed(r.Text("quant")), Repo: r.Text("repo"), File: r.Text("file"), Size: catalog.Bytes(r.Number("bytes"))}
		if d.Format() == catalog.GGUF && r.Text("quant") != d.Quant {
			d.Label = r.Text("quant")
		}
		// Other people's MLX conversions are mostly for engines of their own.
		foreign := d.Format() != catalog.GGUF && catalog.Preference(d.Repo, m.ID) == catalog.Untrusted
		if d.Quant != "" && !foreign && !unusable.MatchString(r.Text("source")) && leftOut[d.Repo]+leftOut[catalog.Owner(d.Repo)] == "" {
			files = append(files, d)
		}
	}
	return files
}

// withSizes adds what gguf-sizes.csv knows. It names publishers, so its files are
// offered only where the publisher's repository is the model's usual one.
func (t *tables) withSizes(m *catalog.Model, files []catalog.Download) []catalog.Download {
	usual := t.repos[m.ID]
	for _, r := range t.sizes[m.ID] {
		d, publisher := catalog.Download{Quant: quantNamed(r.Text("quant")), Size: catalog.Bytes(r.Number("bytes"))}, r.Text("publisher")
		inUsual := publisher == catalog.Owner(usual) && leftOut[usual] == "" && (r.Text("note") == "QAT") == strings.Contains(strings.ToUpper(usual), "-QAT")
		if d.Quant == "" || publisher == "ollama" || (r.Text("note") != "" && !inUsual) {
			continue
		}
		switch i := slices.IndexFunc(files, func(f catalog.Download) bool { return f.Quant == d.Quant && catalog.Owner(f.Repo) == publisher }); {
		case i >= 0:
			if files[i].Size == 0 || (r.Text("precision") == "exact" && max(d.Size-files[i].Size, files[i].Size-d.Size) < catalog.GiB/10*catalog.Bytes(files[i].Parts())) {
				files[i].Size = d.Size
			}
		case inUsual:
			d.Repo = usual
			files = append(files, d)
		case !slices.ContainsFunc(files, func(f catalog.Download) bool { return f.Quant == d.Quant && f.Size > 0 }):
			files = append(files, d)
		}
	}
	return files
}

// unsure reports whether llama.cpp's -hf REPO:QUANT could fetch another file in place of
// one whose name is unknown. It takes the first name with the quantization in it, as BF16 has F16.
func unsure(d catalog.Download) bool {
	return d.File == "" && d.Format() == catalog.GGUF && (d.Quant == "F16" || d.Quant == "MXFP4" && catalog.Owner(d.Repo) != "ggml-org")
}

// filesOf gives a model's rows. Files whose names are known come first, and of those the ones with an MTP head.
func (t *tables) filesOf(m *catalog.Model, known traits) (rows [][]string) {
	files := t.withSizes(m, t.listed(m))
	for i, d := range files {
		if unsure(d) {
			files[i].Repo = ""
		}
	}
	group := func(a, b catalog.Download) int {
		nameless := func(d catalog.Download) string { return yesIf(d.File == "") }
		headless := func(d catalog.Download) string {
			return yesIf(d.Format() != catalog.GGUF || catalog.Preference(d.Repo, m.ID) == catalog.Untrusted || known.mtpLayersIn(d.Repo, m) == 0)
		}
		return cmp.Or(cmp.Compare(yesIf(a.Repo == ""), yesIf(b.Repo == "")), cmp.Compare(a.Format(), b.Format()), cmp.Compare(nameless(a), nameless(b)),
			cmp.Compare(headless(a), headless(b)), catalog.Preference(a.Repo, m.ID)-catalog.Preference(b.Repo, m.ID), len(a.Repo)-len(b.Repo), cmp.Compare(a.Repo, b.Repo))
	}
	slices.SortStableFunc(files, func(a, b catalog.Download) int { return cmp.Or(group(a, b), cmp.Compare(a.Quant, b.Quant)) })
	for len(files) > 0 {
		alike := 1
		for alike < len(files) && group(files[0], files[alike]) == 0 {
			alike++
		}
		if files[0].Format() == catalog.GGUF {
			files[0].MTPLayers = known.mtpLayersIn(files[0].Repo, m)
		}
		rows, files = append(rows, repoRow(m, files[:alike])), files[alike:]
	}
	return rows
}

func repoRow(m *catalog.Model, files []catalog.Download) []string {
	var stem string
	var entries []string
	for _, d := range files {
		if before, plain := strings.CutSuffix(d.File, d.Quant+".gguf"); plain && (stem == "" || stem == before) {
			stem, d.File = before, "*"
		}
		entries = append(entries, strings.TrimRight(strings.Join([]string{d.Quant, cell(d.Size), d.Label, d.File}, ":"), ":"))
	}
	return []string{m.ID, files[0].Repo, cell(files[0].MTPLayers), stem, strings.Join(entries, " ")}
}
