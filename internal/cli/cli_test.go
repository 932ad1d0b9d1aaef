package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"tokcast/catalog"
	"tokcast/hwdetect"
	"tokcast/internal/dev/standin"
	"tokcast/internal/machine/speedtest"
)

// computer stands in for detection: a card beside 32 GiB of RAM.
type computer struct {
	card  string
	state hwdetect.State
}

func (c computer) Now() hwdetect.State { return c.state }

func (c computer) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]string{"card": c.card})
}

func (c computer) Machine() catalog.Machine {
	card, _ := catalog.FindPart(c.card)
	m := catalog.Typical().WithParts(card)
	m.RAM.Size = catalog.From(catalog.Detected, 32*catalog.GiB)
	m.Warnings = []string{"The RAM's speed could not be read."}
	return m
}

// testWorld has an RTX 4070 and no store. Scripts change it through the environment.
func testWorld(in io.Reader, out, errOut io.Writer) World {
	c := computer{card: cmp.Or(os.Getenv("TEST_CARD"), "RTX 4070")}
	if os.Getenv("TEST_CROWDED") != "" {
		gib := func(n catalog.Bytes) catalog.Figure[catalog.Bytes] {
			return catalog.From(catalog.Detected, n*catalog.GiB)
		}
		c.state = hwdetect.State{FreeRAM: gib(20), FreeGPU: []catalog.Figure[catalog.Bytes]{gib(2)}, FreeDisk: gib(3), OnBattery: catalog.From(catalog.Detected, true)}
	}
	return World{
		Now: func() time.Time { return time.Date(2026, 12, 15, 12, 0, 0, 0, time.UTC) },
		In:  in, Out: out, Err: errOut, Read: func(context.Context) Readings { return c },
		SpeedTest: func(_ context.Context, _ speedtest.Options, progress func(speedtest.Progress)) (speedtest.Result, error) {
			progress(speedtest.Progress{Stage: speedtest.StageRAM, Fraction: 0.5})
			return speedtest.Result{RAM: speedtest.Measurement{Bandwidth: 41.23, Variation: 0.03, Runs: 9}, Disk: speedtest.Measurement{Reason: "Not measured: the disk is full."}}, nil
		},
	}
}

func TestMain(m *testing.M) {
	standin.Main()
	testscript.Main(m, map[string]func(){"tokcast-cli": func() {
		world := testWorld(os.Stdin, os.Stdout, os.Stderr)
		world.Store.Dir = os.Getenv("TOKCAST_HOME")
		os.Exit(Run(context.Background(), os.Args[1:], world))
	}})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){"refused": refused}})
}

// refused runs a wrong call, which must exit with 2 and one line on standard error.
func refused(ts *testscript.TestScript, _ bool, args []string) {
	out, errOut, status := runWith("", args...)
	if status != 2 || out != "" || strings.Count(errOut, "\n") != 1 {
		ts.Fatalf("status %d, output %q, errors %q", status, out, errOut)
	}
	fmt.Fprint(ts.Stderr(), errOut)
}

func runWith(in string, args ...string) (out, errOut string, status int) {
	var stdout, stderr bytes.Buffer
	status = Run(context.Background(), args, testWorld(strings.NewReader(in), &stdout, &stderr))
	return stdout.String(), stderr.String(), status
}

func runJSON[T any](t *testing.T, args ...string) (value T) {
	t.Helper()
	out, errOut, status := runWith("", append(args, "--json")...)
	if err := json.Unmarshal([]byte(out), &value); err != nil || status != 0 {
		t.Fatalf("%q: status %d, %v: %s", args, status, err, errOut)
	}
	return value
}

func TestEverythingFitsThePage(t *testing.T) {
	long := strings.Repeat("Ü", 150)
	for _, line := range []string{
		"", "--help", "estimate --help", "recommend --help", "models --help", "hardware --help", "machine --help",
		"machine save --help", "machine set --help", "machine list",
		"--every-quant --fit everything --limit all --workload coding", "--gpu gb10 --limit all", "--ram 256MB --gpu none",
		"models", "hardware", "machine", "machine --gpu 4090+3090 --cpu " + long, "--cpu " + long,
		"estimate gpt-oss:20b", "estimate kimi-k3", "estimate qwen3.5:35b --every-quant --gpu 2x3090 --parallel 4 --workload coding",
		"estimate llama3.1:405b --gpu-layers all --runtime ollama", "estimate gemma3:4b --gpu m1pro16core --runtime mlx --vision",
	} {
		out, errOut, status := runWith("", strings.Fields(line)...)
		if status != 0 || out == "" || errOut != "" {
			t.Errorf("%s: status %d, %s", line, status, errOut)
		}
		previous := ""
		for text := range strings.SplitSeq(out, "\n") {
			if (width(text) > pageWidth && previous != "Run it") || strings.Contains(text, "NaN") || strings.Contains(text, "%!") {
				t.Errorf("%s: %q", line, text)
			}
			previous = text
		}
	}
}

func TestTableAlignsFiguresRightAndWrapsWords(t *testing.T) {
	var out strings.Builder
	table := newTable("", words("Name"), figures("N"))
	table.add("é\x1b", "1,000")
	table.add(strings.Repeat("word ", 19)+"last", "–")
	page{&out}.table(table)
	want := fmt.Sprintf("%-93s  %5s\n%-93s  %5s\n%-93s  %5s\nword last\n", "Name", "N", "é", "1,000", strings.Repeat("word ", 18), "–")
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestSwitches(t *testing.T) {
	for flags, want := range map[string]bool{
		"": true, "--flash-attn": true, "--flash-attn on": true, "--flash-attn auto": true, "--flash-attn=true": true,
		"--flash-attn off": false, "--flash-attn=false": false, "--flash-attn 0": false, "--flash-attn OFF": false,
	} {
		for _, line := range []string{"estimate qwen3:8b " + flags, "estimate " + flags + " qwen3:8b"} {
			if _, _, status := runWith("", strings.Fields(line)...); status != 0 {
				t.Fatalf("%s: status %d", line, status)
			}
			out, _, _ := runWith("", strings.Fields(line+" --json")...)
			if !strings.Contains(out, `"flash_attn": `+strconv.FormatBool(want)) {
				t.Errorf("%s: want flash attention %v", line, want)
			}
		}
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestOutputThatCannotBeWrittenIsAFailure(t *testing.T) {
	for _, args := range [][]string{{"machine"}, {"models", "--json"}, {"estimate", "--batch"}} {
		var errOut strings.Builder
		status := Run(t.Context(), args, testWorld(strings.NewReader(`{"model": "qwen3:8b"}`), brokenWriter{}, &errOut))
		if status != 1 || errOut.String() != "tokcast-cli: disk full\n" {
			t.Errorf("%q: status %d, %q", args, status, &errOut)
		}
	}
}
