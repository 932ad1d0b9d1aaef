package pasted

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"tokcast/catalog"
	"tokcast/internal/runtime"
)

// markdown has made-up speeds, in llama-bench's layout.
const markdown = `ggml_cuda_init: found 1 CUDA devices:
  Device 0: NVIDIA GeForce RTX 4070, compute capability 8.9, VMM: yes
| model                  |     size | params | backend | ngl | fa |          test |             t/s |
| ---------------------- | -------: | -----: | ------- | --: | -: | ------------: | --------------: |
| llama 8B Q4_K - Medium | 4.50 GiB | 8.03 B | CUDA    |  99 |  1 |         pp512 | 4000.00 ± 40.00 |
| llama 8B Q4_K - Medium | 4.50 GiB | 8.03 B | CUDA    |  20 |  0 | tg128 @ d4096 |    80.00 ± 2.00 |

build: 1a2b3c4 (7000)
`

func read(t *testing.T, text string) []Test {
	t.Helper()
	benches, _, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return benches
}

func TestATableIsRead(t *testing.T) {
	model := runtime.Model{Name: "llama 8B Q4_K - Medium", Quant: "Q4_K_M", Size: 9 * catalog.GiB / 2, Params: 8_030_000_000}
	gpus := []string{"NVIDIA GeForce RTX 4070"}
	want := []Test{
		{runtime.Result{Program: program, Version: "7000", Model: model, Setup: runtime.Setup{Backend: catalog.CUDA, GPULayers: new(99)}, Timing: runtime.Timing{Prompt: 512, Prefill: 4000, Variation: 0.01}}, "", gpus},
		{runtime.Result{Program: program, Version: "7000", Model: model, Setup: runtime.Setup{Backend: catalog.CUDA, GPULayers: new(20), NoFlashAttention: true}, Timing: runtime.Timing{Cached: 4096, Answer: 128, Decode: 80, Variation: 0.025}}, "", gpus},
	}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(markdown) }
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(markdown)
	for name, text := range map[string]string{
		"clean": markdown, "BOM and CRLF": "\ufeff" + replace("\n", "\r\n"), "PowerShell": wide, "coloured": replace("| model", "\x1b[0m| model"), "garbled": replace("±", "┬▒"),
		"fenced": "My results:\n```\n" + markdown + "```\nGood | bad?\n", "quoted": replace("\n|", "\n> |"), "empty rows": replace("|\n", "|\n\n| | |\n"),
		"from a web page": replace("\n| ", "\n", " |\n", "\n", "|", "\t"), "old": replace("pp512", "pp 512", "tg128", "tg 128"),
		"remarks": replace("t/s |", "t/s | mine", "2.00 |", "2.00 | <- slow"), "no-break spaces": replace(" ", "\u00a0"),
		"commas": replace(".00 ", ",00 ", "4.50", "4,50"), "bold": replace("80.00 ± 2.00", "**80.00 ± 2.00**"), "capitals": replace("model", "Model", "test", "Test"),
	} {
		if diff := cmp.Diff(want, read(t, text)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestRecordedFormatsAgree(t *testing.T) {
	fromJSON, blends, err := Read(strings.NewReader(recording(t, "llama-bench.json")))
	fromTable := read(t, recording(t, "llama-bench.md"))
	if err != nil || blends != 2 || len(fromJSON) != 4 || len(fromTable) != 4 {
		t.Fatalf("%d and %d tests, %d blends: %v", len(fromJSON), len(fromTable), blends, err)
	}
	for i, j := range fromJSON {
		m := fromTable[i]
		if j.Model.Path != "small.gguf" || j.CPU == "" || j.Setup.Backend != catalog.CPUOnly || (j.Model.Params+5000)/10000 != m.Model.Params/10000 {
			t.Errorf("%+v beside %+v", j, m)
		}
		lengths := func(t runtime.Timing) [3]int { return [3]int{t.Cached, t.Prompt, t.Answer} }
		if lengths(j.Timing) != lengths(m.Timing) || j.Setup.NoFlashAttention != m.Setup.NoFlashAttention || j.Setup.Threads != m.Setup.Threads {
			t.Errorf("%+v differs from %+v", j, m)
		}
	}
}

func TestBadOutputIsRefused(t *testing.T) {
	recorded := recording(t, "llama-bench.json")
	for want, text := range map[string]string{
		"holds no llama-bench results":   "<html>",
		"line 6, there are 6 cells":      strings.Split(markdown, "|    80.00")[0],
		`line 5, the speed "fast"`:       strings.Replace(markdown, "4000.00 ± 40.00", "fast", 1),
		`the speed "4,000" is no number`: strings.Replace(markdown, "4000.00", "4,000", 1),
		`the test "qq512"`:               strings.Replace(markdown, "pp512", "qq512", 1),
		`ngl "all" is no whole number`:   strings.Replace(markdown, " 99 ", "all", 1),
		"in test 2, no speed":            strings.Replace(markdown, "80.00", "0.00", 1),
		"is cut off":                     recorded[:len(recorded)-50],
		"blend reading and writing":      `{"n_prompt":8,"n_gen":8,"avg_ts":5}`,
		"limit of 4 MB":                  strings.Repeat(" ", 5e6),
		"more than the limit of 500":     strings.Repeat(`{"n_gen":8,"avg_ts":5}`, 600),
	} {
		if _, _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestQuantizationsAreNamed(t *testing.T) {
	for description, want := range map[string]string{
		"llama 7B Q4_0": "Q4_0", "qwen3moe 30B.A3B Q5_K - Small": "Q5_K_S", "llama 8B Q2_K - Medium": "Q2_K", "gpt-oss 20B MXFP4 MoE": "MXFP4",
		"llama 70B IQ4_XS - 4.25 bpw": "IQ4_XS", "llama 8B IQ3_S mix - 3.66 bpw": "IQ3_M", "gemma3 4B BF16": "BF16", "llama 7B unknown, may not work": "",
	} {
		if got := quantIn(description); got != want {
			t.Errorf("%s has %q, not %q", description, want, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(markdown)
	f.Add(`[{"model_type":"llama 7B Q4_0","flash_attn":true,"n_gpu_layers":-1,"n_gen":8,"avg_ts":5}]`)
	f.Fuzz(func(t *testing.T, text string) {
		benches, _, err := Read(strings.NewReader(text))
		for _, b := range benches {
			if err != nil || b.Timing.Check() != nil {
				t.Errorf("%+v with %v", b, err)
			}
		}
	})
}

func recording(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
