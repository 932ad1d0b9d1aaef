// Lists rebuilds the catalog's files.csv, tags.csv and traits.csv from a folder of
// tables: model-files.csv, gguf-sizes.csv, ollama-tags.csv, model-traits.csv and
// models.jsonl. With -hub it refreshes them from Hugging Face instead, as `tokcast-cli update`
// does. Run it from the top of the repository; docs/contributing.md has the columns.
package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"tokcast/catalog"
	"tokcast/internal/base/csvrows"
	"tokcast/internal/model/hub"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: lists FOLDER, or lists -hub")
	}
	out := filepath.Join("catalog", "data")
	var err error
	if os.Args[1] == "-hub" {
		err = refresh(context.Background(), hub.FromEnv(os.Getenv), out, os.Stdout)
	} else {
		err = run(os.DirFS(os.Args[1]), out, os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// byModel groups a table's rows by their model.
type byModel map[string][]csvrows.Row

// tables are the input.
type tables struct {
	files, sizes, tags, traits byModel
	// repos gives each model's usual GGUF repository.
	repos map[string]string
}

func run(in fs.FS, out string, log io.Writer) error {
	t, err := readTables(in)
	if err != nil {
		return err
	}
	files, tags, traits := [][]string{fileColumns}, [][]string{tagColumns}, [][]string{traitColumns}
	for _, m := range catalog.Models() {
		known := t.traitsOf(m)
		own, tagged := t.filesOf(m, known), t.tagsOf(m, known)
		files, tags, traits = append(files, own...), append(tags, tagged...), append(traits, known.row(m))
		if len(own)+len(tagged) == 0 {
			fmt.Fprintln(log, "No file is known of", m.ID)
		}
	}
	return errors.Join(write(out, "files.csv", filesNote, files), write(out, "tags.csv", tagsNote, tags), write(out, "traits.csv", traitsNote, traits))
}

func readTables(in fs.FS) (*tables, error) {
	t := &tables{files: byModel{}, sizes: byModel{}, tags: byModel{}, traits: byModel{}, repos: map[string]string{}}
	for name, rows := range map[string]byModel{"model-files.csv": t.files, "gguf-sizes.csv": t.sizes, "ollama-tags.csv": t.tags, "model-traits.csv": t.traits} {
		data, err := fs.ReadFile(in, name)
		if err != nil {
			return nil, err
		}
		rows.add(data)
	}
	t.files.add(moreFiles)
	data, err := fs.ReadFile(in, "models.jsonl")
	for lines := json.NewDecoder(bytes.NewReader(data)); err == nil && lines.More(); {
		var model struct {
			ID   string
			Repo string `json:"gguf_repo"`
		}
		err = lines.Decode(&model)
		t.repos[model.ID] = model.Repo
	}
	return t, err
}

func (b byModel) add(table []byte) {
	for _, r := range csvrows.Read(bytes.NewReader(table)) {
		b[r.Text("model")] = append(b[r.Text("model")], r)
	}
}

func write(dir, name, note string, rows [][]string) error {
	text := bytes.NewBufferString("# Written by internal/dev/tools/lists; docs/data.md has the credits.\n" + note)
	if err := csv.NewWriter(text).WriteAll(rows); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name), text.Bytes(), 0o644)
}

// cell writes 0, which is unknown or none, as nothing.
func cell[T ~int | ~int64](n T) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(int64(n))
}

func yesIf(holds bool) string {
	if holds {
		return "yes"
	}
	return ""
}
