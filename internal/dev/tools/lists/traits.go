package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/base/csvrows"
)

//go:embed more-traits.csv
var moreTraits []byte

const traitsNote = "# Traits in traits.go explains the columns. Successors are model-labelled.\n"

var traitColumns = strings.Fields("model maker architecture tools successor build build_month needs_fork mtp_layers mtp_repo mtp_apart")

type traits struct {
	catalog.Traits
	architecture, tools string
}

var architectureInSource = regexp.MustCompile(`llama-arch\.cpp \(([\w-]+)\)`)

func (t *tables) traitsOf(m *catalog.Model) (known traits) {
	for _, r := range t.traits[m.ID] {
		known.Traits = catalog.Traits{
			Maker: r.Text("maker"), Successor: r.Text("successor"),
			Build: r.Text("llama_cpp_build"), BuildMonth: r.Text("llama_cpp_month"), NeedsFork: r.Text("llama_cpp") == "needs-fork",
			DraftLayers: int(r.Number("mtp_layers")), DraftRepo: r.Text("mtp_repo"), DraftApart: r.Text("mtp_file") == "side-file",
		}
		known.tools = map[string]string{"1": "yes", "0": "no"}[r.Text("tools")]
		if match := architectureInSource.FindStringSubmatch(r.Text("source")); match != nil {
			known.architecture = match[1]
		}
	}
	for _, r := range csvrows.Read(bytes.NewReader(moreTraits)) {
		if r.Text("model") == m.ID {
			known.Maker, known.architecture = cmp.Or(r.Text("maker"), known.Maker), cmp.Or(r.Text("architecture"), known.architecture)
			known.Build, known.Successor = cmp.Or(r.Text("llama_cpp_build"), known.Build), cmp.Or(r.Text("successor"), known.Successor)
		}
	}
	if catalog.ModelWithID(known.Successor) == nil {
		known.Successor = ""
	}
	return known
}

func (t traits) row(m *catalog.Model) []string {
	return []string{m.ID, t.Maker, t.architecture, t.tools, t.Successor, t.Build, t.BuildMonth, yesIf(t.NeedsFork), cell(t.DraftLayers), t.DraftRepo, yesIf(t.DraftApart)}
}

// keepMTP are the architectures whose MTP blocks llama.cpp's converter has always
// put in the model's file (its conversion folder, August 2026).
var keepMTP = strings.Fields("glm4moe glm-dsa deepseek32 bailingmoe3 hy_v3 mimo2 exaone4")

// mtpLayersIn counts the MTP blocks in a repository's GGUF files. An empty
// repository stands for Ollama's library.
func (t traits) mtpLayersIn(repo string, m *catalog.Model) int {
	const keptForQwenSince = "2026-06"
	switch {
	case t.DraftApart || strings.HasPrefix(repo, "ggml-org/"):
		return 0
	case repo != "" && repo == t.DraftRepo, slices.Contains(keepMTP, t.architecture),
		strings.HasPrefix(t.architecture, "qwen35") && m.Released >= keptForQwenSince:
		return t.DraftLayers
	}
	return 0
}
