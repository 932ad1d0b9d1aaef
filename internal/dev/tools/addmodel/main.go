// Addmodel turns a config.json into an entry of the catalog, ready for review.
// Run it from the repository's root:
//
//	go run ./internal/dev/tools/addmodel -id Qwen/Qwen3-8B -family Qwen -released 2025-04 -license "Apache 2.0" config.json
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"tokcast/catalog"
	"tokcast/internal/model/hfconfig"
)

func main() {
	if err := run(os.Args[1:], filepath.Join("catalog", "data", "models"), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "addmodel:", err)
		os.Exit(1)
	}
}

func run(args []string, folder string, out io.Writer) error {
	var m catalog.Model
	flags := newFlags(&m)
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() != 1 {
		return errors.New("give the flags, and then one config.json; see -help")
	}
	if err := cmp.Or(checkFacts(&m), readShape(&m, flags.Arg(0))); err != nil {
		return err
	}
	file := filepath.Join(folder, strings.ToLower(strings.Replace(m.ID, "/", "--", 1))+".json")
	if err := create(file, &m); err != nil {
		return err
	}
	total, active := m.Params()
	_, err := fmt.Fprintf(out, "Wrote %s: %d weights, %d of them active.\n"+
		"Compare them with the model's card, then follow docs/contributing.md.\n", file, total, active)
	return err
}

func newFlags(m *catalog.Model) *flag.FlagSet {
	flags := flag.NewFlagSet("addmodel", flag.ContinueOnError)
	flags.StringVar(&m.ID, "id", "", "the Hugging Face id (required)")
	flags.StringVar(&m.Family, "family", "", "the family, such as Qwen (required)")
	flags.StringVar(&m.Released, "released", "", "the month, as YYYY-MM (required)")
	flags.StringVar(&m.Name, "name", "", "the name to show (default: from the id)")
	flags.StringVar(&m.License, "license", "", "the licence's name")
	flags.StringVar(&m.BaseModel, "base", "", "for a fine-tune, its base's id")
	flags.StringVar(&m.Specialty, "specialty", "", "its one task, such as code")
	flags.IntVar(&m.MaxContext, "context", 0, "the longest context (default: the config's)")
	flags.BoolVar(&m.Reasoning, "reasoning", false, "it can think before it answers")
	return flags
}

func checkFacts(m *catalog.Model) error {
	if !regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*$`).MatchString(m.ID) {
		return errors.New("-id needs a Hugging Face id, such as Qwen/Qwen3-8B")
	}
	if _, err := time.Parse("2006-01", m.Released); err != nil {
		return errors.New("-released needs a month, such as 2025-04")
	}
	if m.Family == "" {
		return errors.New("-family needs a family, such as Qwen")
	}
	return nil
}

func readShape(m *catalog.Model, config string) error {
	text, err := os.ReadFile(config)
	if err != nil {
		return err
	}
	parsed, err := hfconfig.Parse(text)
	if err != nil {
		return err
	}
	m.Shape, m.Vision, m.MaxContext = parsed.Shape, parsed.Vision, cmp.Or(m.MaxContext, parsed.MaxContext)
	m.Name = cmp.Or(m.Name, strings.ReplaceAll(path.Base(m.ID), "-", " "))
	return m.Validate()
}

// create never replaces an entry, which holds facts that no config.json has.
func create(name string, m *catalog.Model) error {
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(append(text, '\n'))
	return cmp.Or(err, file.Close())
}
