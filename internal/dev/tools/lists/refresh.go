package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tokcast/catalog"
	"tokcast/internal/model/hub"
	"tokcast/internal/model/update"
)

// refresh writes what an update finds into the built-in catalog: each new model, and all files and traits.
func refresh(ctx context.Context, client *hub.Client, out string, log io.Writer) error {
	const limitWindow = 5 * time.Minute
	var found update.Findings
	for {
		skipped, left, err := found.Search(ctx, client, time.Now(), func(update.Progress) {})
		if err != nil {
			return err
		}
		if left == 0 {
			fmt.Fprintln(log, strings.Join((&update.Report{Skipped: skipped}).Reasons(), "\n"))
			break
		}
		fmt.Fprintf(log, "%d repositories wait for the Hub's rate limit.\n", left)
		time.Sleep(limitWindow)
	}
	files, allTraits := [][]string{fileColumns}, [][]string{traitColumns}
	for _, m := range found.Edition().Models {
		if m.Traits.New {
			if err := writeModel(out, m); err != nil {
				return err
			}
			fmt.Fprintln(log, "New, to check and rate:", m.ID)
		}
		files, allTraits = append(files, rowsOf(m)...), append(allTraits, ownTraits(m).row(m))
	}
	return errors.Join(write(out, "files.csv", filesNote, files), write(out, "traits.csv", traitsNote, allTraits))
}

func ownTraits(m *catalog.Model) traits {
	t := traits{Traits: m.Traits, architecture: m.Architecture}
	if m.Traits.Tools.Known() {
		t.tools = cmp.Or(yesIf(m.CallsTools()), "no")
	}
	return t
}

// rowsOf gives a row to each run of files in one repository.
func rowsOf(m *catalog.Model) (rows [][]string) {
	files := slices.DeleteFunc(slices.Clone(m.Downloads), func(d catalog.Download) bool { return d.Tag != "" })
	for len(files) > 0 {
		first, alike := files[0], 1
		for alike < len(files) && files[alike].Repo == first.Repo && (files[alike].File == "") == (first.File == "") && files[alike].Format() == first.Format() {
			alike++
		}
		rows, files = append(rows, repoRow(m, files[:alike])), files[alike:]
	}
	return rows
}

func writeModel(out string, m *catalog.Model) error {
	bare := *m
	bare.SetDownloads(nil)
	bare.Architecture = "" // which traits.csv holds
	text, err := json.MarshalIndent(bare, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, "models", strings.ToLower(strings.Replace(m.ID, "/", "--", 1))+".json"), append(text, '\n'), 0o644)
}
