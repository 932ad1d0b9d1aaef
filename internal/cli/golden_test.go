package cli

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tokcast/internal/dev/golden"
)

// commands lists a command and all those under it.
func commands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, child := range cmd.Commands() {
		all = append(all, commands(child)...)
	}
	return all
}

func TestGoldenCommandsAndFlags(t *testing.T) {
	var lines []string
	for _, cmd := range commands(new(program).newRoot()) {
		lines = append(lines, cmd.CommandPath())
		for _, alias := range cmd.Aliases {
			lines = append(lines, cmd.Parent().CommandPath()+" "+alias)
		}
		cmd.InitDefaultVersionFlag()
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			lines = append(lines, cmd.CommandPath()+" --"+f.Name)
			if f.Shorthand != "" {
				lines = append(lines, cmd.CommandPath()+" -"+f.Shorthand)
			}
		})
	}
	golden.Pin(t, "testdata/flags.golden", lines)
}

// jsonCalls run in order on one store, and between them fill every optional part of the JSON.
var jsonCalls = []string{
	"recommend --limit 5", "recommend --installed", "recommend --ram 256MB --gpu none", "recommend --export list.csv",
	"estimate qwen3:8b --quant Q4_K_M", "estimate gpt-oss:20b --gpu 2x3090",
	"models", "hardware", "installed", "run --list",
	"add ~/Downloads/" + sampleName, "add --list", "add --remove ~/Downloads/" + sampleName,
	"compare --machine 3090 --machine 4090 qwen3:8b", "compare --machine 3090 --machine 4090 qwen3:8b --export sides.csv",
	"shop qwen3:8b", "shop qwen3:8b --budget 100", "shop --budget 1500 --workload coding", "upgrade",
	"prices set 3090 700 --watts 300", "prices", "prices forget 3090",
	"capacity qwen3:8b --users 4", "capacity qwen3:8b --rate 0.2", "capacity qwen3:32b --gpu 4090",
	"machine speedtest", "machine set ram.type DDR5-6000", "machine", "machine --gpu gb10", "machine reset --all",
	"machine save a", "machine copy a b", "machine rename b c", "machine list",
	"machine export c", "machine export c c.json", "machine delete c", "machine import c.json",
	"measure --repeats 2", "measure import bench.md --this-computer", "measure claim 2", "measure name 2 llama3.1:8b", "measure show 1", "measure list", "measure forget --all",
	"run --dry-run", "run --dry-run --runtime lmstudio", "run", "testdrive smollm2:135m", "testdrive --undo", "update", "models --new", "update --undo",
}

func TestGoldenJSONKeys(t *testing.T) {
	pinned, err := filepath.Abs("testdata/keys.golden")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TEST_CROWDED", "1")
	s, root := newSandbox(t), new(program).newRoot()
	uncalled := commands(root)[1:]
	var lines []string
	for _, call := range jsonCalls {
		args := strings.Fields(call + " --json")
		cmd, _, _ := root.Find(args)
		uncalled = slices.DeleteFunc(uncalled, func(other *cobra.Command) bool { return other == cmd })
		lines = append(lines, keyPaths(strings.TrimPrefix(cmd.CommandPath(), "tokcast-cli ")+": ", []byte(s.run("", args...)))...)
	}
	for line := range strings.Lines(s.run("{\"model\": \"qwen3:8b\"}\n{}", "estimate", "--batch")) {
		lines = append(lines, keyPaths("estimate --batch: ", []byte(line))...)
	}
	for _, cmd := range uncalled {
		if !cmd.Hidden {
			t.Errorf("jsonCalls lacks %s", cmd.CommandPath())
		}
	}
	golden.Pin(t, pinned, lines)
}

// keyPaths lists the keys in a value as jq names them.
func keyPaths(path string, value json.RawMessage) (paths []string) {
	var list []json.RawMessage
	if json.Unmarshal(value, &list) == nil {
		for _, item := range list {
			paths = append(paths, keyPaths(path+"[]", item)...)
		}
		return paths
	}
	var object map[string]json.RawMessage
	// The keys of a model's files are data: the names of its quantizations.
	if json.Unmarshal(value, &object) != nil || strings.HasSuffix(path, ".files") {
		return nil
	}
	for key, inner := range object {
		paths = append(append(paths, path+"."+key), keyPaths(path+"."+key, inner)...)
	}
	return paths
}
