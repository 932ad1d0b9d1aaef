package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/model/hub"
	"tokcast/internal/model/library"
	"tokcast/internal/model/modelfile"
)

func (p *program) addCommand() *cobra.Command {
	var name string
	var list, remove bool
	cmd := &cobra.Command{
		Use:   "add PATH|ID|URL",
		Short: "Keep a model that the catalog lacks, from a file or from Hugging Face",
		Long: "Keep a model that the catalog lacks, so that every command knows it. Give a GGUF file, a\n" +
			"config.json, their folder, or a Hugging Face id or address. Only the header is read.",
		Example: `  tokcast-cli add ~/Downloads/Qwen3-8B-Q5_K_M.gguf --name "My Qwen"
  tokcast-cli add unsloth/Qwen3-8B-GGUF
  tokcast-cli add --list
  tokcast-cli add --remove "My Qwen"`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch target := strings.TrimSpace(strings.Join(args, " ")); {
			case list && (remove || target != ""):
				return errors.New("--list takes nothing else")
			case list:
				return p.listAdded()
			case target == "":
				return errors.New("name a GGUF file, a config.json, or a Hugging Face id or address; or with --remove an added model")
			case remove:
				return p.removeAdded(target)
			default:
				return p.add(cmd.Context(), target, name)
			}
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "the `name` to keep it under (default: its own)")
	cmd.Flags().BoolVar(&list, "list", false, "list the added models")
	cmd.Flags().BoolVar(&remove, "remove", false, "forget an added model; its file is not touched")
	return cmd
}

// readModel uses the network only for what cannot be a path.
func (p *program) readModel(ctx context.Context, target string) (*catalog.Model, error) {
	if _, err := os.Lstat(target); err == nil || (library.IsPath(target) && !hub.IsLink(target)) {
		return modelfile.Open(target)
	}
	ref, err := p.hub.Parse(target)
	if err != nil {
		return nil, err
	}
	p.tell("looking up " + ref.Repo)
	found, err := p.hub.Lookup(ctx, target)
	if errors.Is(err, hub.ErrNotFound) {
		return nil, err
	} else if err != nil {
		return nil, failure{err}
	}
	for _, note := range found.Notes {
		p.tell(note)
	}
	return found.Model, nil
}

func (p *program) add(ctx context.Context, target, name string) error {
	model, err := p.readModel(ctx, target)
	if err != nil {
		return err
	}
	model, err = p.models.Add(model, name)
	if err != nil {
		return err
	}
	if p.json {
		return printJSON(p, newModelsJSON([]*catalog.Model{model}))
	}
	printAdded(page{p.out}, model)
	return nil
}

func printAdded(p page, m *catalog.Model) {
	total, _ := m.Params()
	facts := append([]string{report.Params(total) + " weights", report.Context(m.MaxContext) + " context"}, report.Abilities(m)...)
	p.text(fmt.Sprintf("Added %q: %s.", m.Name, strings.Join(facts, ", ")))
	p.text(kinship(m))
	if m.Source.Quant != "" {
		t := newTable("  ", words("Quantization"), figures("File"))
		for _, quant := range m.Quants() {
			t.add(quant.Name, report.Download(m.PublishedSize(quant)))
		}
		p.blank()
		p.table(t)
	}
	p.bullets("Assumptions", m.Source.Assumptions)
}

func kinship(m *catalog.Model) string {
	switch {
	case m.Source.SameAs != "":
		return "It is the catalog's " + m.Source.SameAs + ", and has its rating."
	case m.BaseModel != "":
		return "Its rating is inferred from " + m.BaseModel + "."
	}
	return "No model in the catalog has its shape, so its quality is unknown."
}

func (p *program) listAdded() error {
	added := p.models.Added()
	switch {
	case p.models.Problem() != nil:
		return p.models.Problem()
	case p.json:
		return printJSON(p, newModelsJSON(added))
	case len(added) == 0:
		page{p.out}.text("No model is added. To add one: tokcast-cli add --help")
		return nil
	}
	t := newTable("", words("Model"), figures("Weights"), words("Quantization"), words("From"))
	for _, m := range added {
		total, _ := m.Params()
		t.add(m.Name, report.Params(total), cmp.Or(m.Source.Quant, "any"), library.Origin(m))
	}
	page{p.out}.table(t)
	return nil
}

func (p *program) removeAdded(name string) error {
	model, err := p.models.Remove(name)
	switch {
	case err != nil:
		return err
	case p.json:
		return printJSON(p, newModelsJSON([]*catalog.Model{model}))
	}
	page{p.out}.text(fmt.Sprintf("Removed %q. No file of the model was touched.", model.Name))
	return nil
}
