package cli

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
)

// offer lists the names that begin with what was typed.
type offer func(typed string) []string

// addCompletion has the shell offer names for the flags of a command and all
// beneath it, and for each argument that a usage line calls MODEL.
func (p *program) addCompletion(cmd *cobra.Command) {
	offers := map[string]offer{"gpu": offerGPUs, "card": offerGPUs, "cpu": offerCPUs, "machine": p.offerMachines, "as": p.offerModels}
	if cmd.Name() == "compare" {
		offers["machine"] = func(typed string) []string { return append(p.offerMachines(typed), offerGPUs(typed)...) }
	}
	for flag, names := range offers {
		if cmd.Flags().Lookup(flag) != nil {
			complete(cmd, flag, names)
		}
	}
	if strings.Contains(cmd.Use, "MODEL") {
		cmd.ValidArgsFunction = p.completeModel
	}
	for _, sub := range cmd.Commands() {
		p.addCompletion(sub)
	}
}

func complete(cmd *cobra.Command, flag string, names offer) {
	// It fails only for a flag that is missing, or has its completion already.
	_ = cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return names(typed), cobra.ShellCompDirectiveNoFileComp
	})
}

func beginningWith(typed string, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, typed) })
}

func (p *program) completeModel(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	wanted := strings.Fields(cmd.Use)[1:]
	if !strings.HasSuffix(cmd.Use, "MODEL...") && (len(args) >= len(wanted) || !strings.Contains(wanted[len(args)], "MODEL")) {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	// Where no name begins so, the shell offers files.
	return p.offerModels(typed), cobra.ShellCompDirectiveDefault
}

func (p *program) offerModels(typed string) []string {
	find := func(name string) (*catalog.Model, error) {
		if added, err := p.models.Find(name); added != nil || err != nil {
			return added, err
		}
		return catalog.FindModel(name)
	}
	return completions(typed, p.models.Models(), find, func(m *catalog.Model) []string {
		return []string{hyphenated(m.Name), m.ID, m.Ollama}
	})
}

// earlierGPUs is what stands before the last name in "5080+2x30".
var earlierGPUs = regexp.MustCompile(`^(.*\+\s*)?(\d+x[\s-]*)?`)

func offerGPUs(typed string) []string {
	earlier := earlierGPUs.FindString(typed)
	found := completions(typed[len(earlier):], catalog.Parts(), catalog.FindPart, func(p *catalog.Part) []string { return endings(p.Name) })
	for i := range found {
		found[i] = earlier + found[i]
	}
	return found
}

func offerCPUs(typed string) []string {
	return completions(typed, catalog.Processors(), catalog.FindProcessor, func(p *catalog.Processor) []string { return endings(p.Name) })
}

func (p *program) offerMachines(typed string) []string {
	own := []string{"this", "typical", settings.TypicalLaptop}
	for _, saved := range p.library.Saved() {
		own = append(own, saved.Name)
	}
	return append(beginningWith(typed, own), completions(typed, catalog.Systems(), catalog.FindSystem, func(s *catalog.System) []string { return endings(s.Name) })...)
}

// completions gives, for each thing, the first of its spellings that continues
// what was typed and names that thing alone. The typed part is kept letter for
// letter, since shells drop a completion that differs from it even in case.
func completions[T comparable](typed string, things []T, find func(string) (T, error), spellings func(T) []string) (found []string) {
	start := strings.ReplaceAll(strings.ToLower(typed), " ", "-")
	for _, thing := range things {
		for _, spelling := range spellings(thing) {
			rest, continues := strings.CutPrefix(strings.ToLower(spelling), start)
			if !continues {
				continue
			}
			if named, err := find(typed + rest); err == nil && named == thing {
				found = append(found, typed+rest)
				break
			}
		}
	}
	return found
}

var unquotedWord = regexp.MustCompile(`[\pL\pN._+-]+`)

// hyphenated spells a name so that it needs no quotes in a shell.
func hyphenated(name string) string { return strings.Join(unquotedWord.FindAllString(name, -1), "-") }

// endings spells a name from each of its words on, as people leave out the maker.
func endings(name string) (spellings []string) {
	words := strings.Fields(name)
	for i := range words {
		spellings = append(spellings, hyphenated(strings.Join(words[i:], " ")))
	}
	return spellings
}
