package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
)

func (p *program) modelsCommand() *cobra.Command {
	var list listFlags
	var vision string
	cmd := &cobra.Command{
		Use:     "models [SEARCH]",
		Short:   "List the models in the catalog, and the added ones",
		Example: "  tokcast-cli models\n  tokcast-cli models gemma --vision",
		RunE: func(_ *cobra.Command, args []string) error {
			query, err := list.query(args, p.models.Models)
			if err != nil {
				return err
			}
			query.Vision, err = switchedOn("vision", vision)
			if err != nil {
				return err
			}
			models, err := searchModels(p.models.Models(), query)
			if err != nil {
				return err
			}
			slices.SortStableFunc(models, listing.CompareNames)
			if p.json {
				return printJSON(p, newModelsJSON(models))
			}
			printModels(page{p.out}, models, len(p.models.Added()))
			return nil
		},
	}
	list.addFilters(cmd)
	cmd.Flags().StringVar(&vision, "vision", "", "only models that read pictures: `on` or off (default)")
	cmd.Flags().Lookup("vision").NoOptDefVal = "on"
	return cmd
}

func printModels(p page, models []*catalog.Model, added int) {
	t := newTable("", words("Model"), figures("Weights"), figures("Active"), figures("Context"), figures("Quality"),
		figures("Coding"), words("Date"), words("Thinks"), words("Sees"))
	for _, m := range models {
		total, active := m.Params()
		if !m.HasExperts() {
			active = total
		}
		t.add(m.Name+newMark(m), report.Params(total), report.Params(active), report.Context(m.MaxContext), report.Rating(m, m.Quality.General),
			report.Rating(m, m.Quality.Coding), cmp.Or(m.Released, report.Unknown), yes(m.Reasoning), yes(m.Vision))
	}
	if len(models) > 0 {
		p.table(t)
		p.blank()
	}
	among := fmt.Sprintf("the %d models in the catalog of %s", len(catalog.Models()), catalog.Current().Month())
	if added > 0 {
		among += fmt.Sprintf(" and the %d that you added", added)
	}
	p.text(fmt.Sprintf("%d of %s. Active weights are those that one token uses. "+
		"A model that thinks reasons before it answers, and one that sees reads pictures. "+
		"Ratings run from 0 to 100, before quantization, and ~ marks an inferred one.", len(models), among))
}

func newMark(m *catalog.Model) string {
	if m.Traits.New {
		return " (new)"
	}
	return ""
}

func yes(is bool) string {
	if is {
		return "yes"
	}
	return ""
}

type modelsJSON struct {
	Date   string      `json:"catalog_date"`
	Models []modelJSON `json:"models"`
}

type modelJSON struct {
	ID           string   `json:"id"`
	Name         string   `json:"name"`
	Family       string   `json:"family"`
	Params       int64    `json:"params"`
	ActiveParams int64    `json:"active_params"`
	MoE          bool     `json:"moe"`
	MaxContext   int      `json:"max_context"`
	Vision       bool     `json:"vision"`
	Reasoning    bool     `json:"reasoning"`
	Quality      *float64 `json:"quality"`
	Coding       *float64 `json:"coding_quality"`
	Inferred     bool     `json:"quality_inferred"`
	New          bool     `json:"new,omitempty"`
	Benchmarks   []string `json:"benchmarks,omitempty"`
	Released     string   `json:"released,omitempty"`
	License      string   `json:"license,omitempty"`
	Ollama       string   `json:"ollama,omitempty"`
	GGUFRepo     string   `json:"gguf_repo,omitempty"`
	Quants       []string `json:"quants"`
	BaseModel    string   `json:"base_model,omitempty"`
	// The rest is for an added model.
	Path   string                   `json:"path,omitempty"`
	SameAs string                   `json:"same_as,omitempty"`
	Files  map[string]catalog.Bytes `json:"files,omitempty"`
}

func newModelsJSON(models []*catalog.Model) modelsJSON {
	all := modelsJSON{catalog.Current().Month(), []modelJSON{}}
	for _, m := range models {
		j := modelJSON{
			ID: m.ID, Name: m.Name, Family: m.Family, MoE: m.HasExperts(), MaxContext: m.MaxContext, Vision: m.Vision, Reasoning: m.Reasoning,
			New: m.Traits.New, Inferred: m.Quality.Inferred, Benchmarks: m.Quality.Benchmarks, Released: m.Released, License: m.License, Ollama: m.Ollama, GGUFRepo: m.GGUFRepo,
		}
		j.Params, j.ActiveParams = m.Params()
		if m.Quality.Known {
			j.Quality, j.Coding = &m.Quality.General, &m.Quality.Coding
		}
		j.BaseModel = m.BaseModel
		if m.Source != nil {
			j.Path, j.SameAs, j.Files = m.Source.Path, m.Source.SameAs, map[string]catalog.Bytes{}
		}
		for _, quant := range m.Quants() {
			j.Quants = append(j.Quants, quant.Name)
			if size := m.PublishedSize(quant); size > 0 && j.Files != nil {
				j.Files[quant.Name] = size
			}
		}
		all.Models = append(all.Models, j)
	}
	return all
}
