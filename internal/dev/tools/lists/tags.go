package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
)

const tagsNote = `# Ollama's tags, with a model's usual one first. One with no quantization is only a name.
# "version" is the oldest Ollama that loads it, where that is known.
`

var tagColumns = strings.Fields("model tag quant bytes mtp_layers aliases version not_on_apple")

var notOnApple = regexp.MustCompile(`not (support|run on) Apple`)

// tag is a file with the date of its size.
type tag struct {
	catalog.Download
	dated string
}

func (t *tables) tagsOf(m *catalog.Model, known traits) (rows [][]string) {
	var tags []*tag
	for _, r := range t.tags[m.ID] {
		// Of a short tag's two builds, the GGUF one is the one that runs everywhere.
		if r.Text("format") == "mlx" && strings.HasPrefix(r.Text("note"), "holds two builds") {
			continue
		}
		name := cmp.Or(r.Text("same_as"), r.Text("tag"))
		i := slices.IndexFunc(tags, func(t *tag) bool { return t.Tag == name })
		if i < 0 {
			i, tags = len(tags), append(tags, &tag{Download: catalog.Download{Tag: name}})
		}
		file := tags[i]
		if name != r.Text("tag") {
			file.Aliases = append(file.Aliases, r.Text("tag"))
		}
		if size := catalog.Bytes(r.Number("bytes")); size > 0 && (file.Size == 0 || r.Text("date") > file.dated) {
			file.Size, file.dated = size, r.Text("date")
		}
		if prefix, known := map[string]string{"gguf": "", "mlx": "MLX-"}[r.Text("format")]; known && r.Text("quant") != "" {
			file.Quant = cmp.Or(file.Quant, quantNamed(prefix+r.Text("quant")))
		}
		file.Version = cmp.Or(file.Version, r.Text("min_ollama"))
		file.NotOnApple = file.NotOnApple || notOnApple.MatchString(r.Text("note"))
	}
	slices.SortStableFunc(tags, usualFirst)
	for _, t := range tags {
		layers := 0
		if t.Format() == catalog.GGUF {
			layers = known.mtpLayersIn("", m)
		}
		rows = append(rows, []string{m.ID, t.Tag, t.Quant, cell(t.Size), cell(layers), strings.Join(t.Aliases, " "), t.Version, yesIf(t.NotOnApple)})
	}
	return rows
}

// usualFirst prefers a GGUF file that short tags point to, and then the plainest name.
func usualFirst(a, b *tag) int {
	order := func(t *tag) []string {
		return []string{yesIf(t.Quant == ""), string(t.Format()), yesIf(t.NotOnApple), yesIf(len(t.Aliases) == 0), yesIf(t.Quant != catalog.GGUF.Usual().Name)}
	}
	return cmp.Or(slices.Compare(order(a), order(b)), len(a.Tag)-len(b.Tag), cmp.Compare(a.Tag, b.Tag))
}
