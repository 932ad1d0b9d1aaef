package pasted

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/internal/runtime"
)

// These are one made-up test, in llama-bench's layouts.
const (
	names  = "build_commit,build_number,cpu_info,gpu_info,backends,model_type,model_n_params,flash_attn,no_kv_offload,n_prompt,n_gen,avg_ts"
	values = `"abc","7","Ryzen","RTX 4070, RTX 3060","CUDA","llama 8B Q2_0","8030000000","0","0","0","128","61.250000"`
	object = `{"build_commit": "abc", "build_number": 7, "cpu_info": "Ryzen", "gpu_info": "RTX 4070, RTX 3060", "backends": "CUDA",
		"model_type": "llama 8B Q2_0", "model_n_params": 8030000000, "flash_attn": false, "n_prompt": 0, "n_gen": 128, "avg_ts": 61.25}`
	sheet = names + "\n" + values + "\n"
)

var insert = "INSERT INTO llama_bench (" + strings.ReplaceAll(names, ",", ", ") + ") VALUES (" + strings.NewReplacer(`","`, "', '", `"`, "'").Replace(values) + ");\n"

func TestEveryFormatGivesTheSameTest(t *testing.T) {
	want := read(t, "["+object+"]")
	resaved := strings.ReplaceAll(names, ",", ";") + "\r\n;;;;;;;;;;;\r\nabc;7;Ryzen;RTX 4070, RTX 3060;CUDA;llama 8B Q2_0;8,03E+09;FALSE;FALSE;0;128;61,25\r\n"
	for name, text := range map[string]string{
		"JSON lines": strings.ReplaceAll(object, "\n", ""), "other JSON": `{"level": "info"} {"broken` + "\n" + object,
		"CSV": sheet, "CSV in a log": "My runs\n" + names + "\nload_backend: loaded CPU, BLAS\n" + values, "capitals": strings.ToUpper(names) + "\n" + values,
		"semicolons": resaved, "points": strings.ReplaceAll(sheet, `"0"`, "0.0"), "tabs": strings.ReplaceAll(resaved, ";", "\t"),
		"SQL": "CREATE TABLE IF NOT EXISTS llama_bench (\n  n_gen INTEGER,\n  avg_ts REAL\n);\n\n" + insert,
	} {
		if diff := cmp.Diff(want, read(t, text)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

const verbose = `total duration:       21.2s
load duration:        700ms
prompt eval count:    100 token(s)
prompt eval duration: 500ms
prompt eval rate:     200.00 tokens/s
eval count:           400 token(s)
eval duration:        20s
eval rate:            20.00 tokens/s
`

func TestNoTestOfAMixtureIsLost(t *testing.T) {
	_, bare, _ := strings.Cut(markdown, "VMM: yes\n")
	parts := map[string]int{"[\n" + object + ",\n" + object + "\n]": 2, markdown: 2, bare: 2, sheet: 1, insert: 1, verbose: 1}
	for first, some := range parts {
		for second, more := range parts {
			if got := read(t, first+second); len(got) != some+more {
				t.Errorf("%d tests in\n%s", len(got), first+second)
			}
		}
	}
	if got := read(t, markdown+bare); got[1].GPUs == nil || got[2].GPUs != nil {
		t.Errorf("a table takes another's GPUs: %+v", got)
	}
}

func TestOllamasTimings(t *testing.T) {
	first := runtime.Timing{Prompt: 100, Prefill: 200, Answer: 400, Decode: 20}
	later := runtime.Timing{Prompt: 100, Answer: 400, Decode: 20}
	withoutRates := regexp.MustCompile(`.*rate:.*\n`).ReplaceAllString(verbose, "")
	got := read(t, verbose+withoutRates+"$ ollama run --verbose qwen3:8b\n>>> Hi\nTry ollama run other\n\x1b[?25h"+verbose+">>> More\n"+verbose)
	var timings []runtime.Timing
	var models []string
	for _, test := range got {
		timings, models = append(timings, test.Timing), append(models, test.Model.Name)
	}
	if diff := cmp.Diff([]runtime.Timing{first, first, first, later}, timings); diff != "" || !slices.Equal(models, []string{"", "", "qwen3:8b", "qwen3:8b"}) {
		t.Error(models, diff)
	}
}

func TestWhatIsCutOffIsRefused(t *testing.T) {
	for want, text := range map[string]string{
		"line 3, there are 3 cells": sheet + values[:17], "INSERT is cut off": insert[:len(insert)-9],
		"test 2 is cut off": object + object[:40], `"eval count" is missing`: "eval rate: 20.00 tokens/s",
	} {
		if _, _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
