// Package llamabench reads the output of llama.cpp's benchmark, as people save or paste it.
package llamabench

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/llamacpp"
)

// Test is one test of llama-bench, with the hardware that its output names.
type Test struct {
	runtime.Result
	CPU  string
	GPUs []string
}

var program = runtime.Program{Runtime: llamacpp.Runtime{}.ID(), Bench: true}

// Limits on llama-bench's output.
const (
	mostBenchMB = 4
	mostBenches = 500
)

// record is a test under llama-bench's names for its fields.
type record map[string]string

// Read reads llama-bench's JSON, JSON lines or Markdown table, among any
// lines of its log. It leaves out, and counts, the tests that blend reading and
// writing in one speed.
func Read(r io.Reader) (benches []Test, blends int, err error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), mostBenchMB*1e6+1))
	if err != nil {
		return nil, 0, err
	}
	if len(data) > mostBenchMB*1e6 {
		return nil, 0, fmt.Errorf("it is over the limit of %d MB", mostBenchMB)
	}
	text, read := string(data), tableRecords
	if strings.Contains(text, `"avg_ts"`) {
		read = jsonRecords
	}
	records, err := read(text)
	if err != nil {
		return nil, 0, err
	}
	if len(records) > mostBenches {
		return nil, 0, fmt.Errorf("it has more than the limit of %d tests", mostBenches)
	}
	for i, record := range records {
		switch b, err := record.bench(); {
		case err != nil:
			return nil, 0, fmt.Errorf("in test %d, %w", i+1, err)
		case b.Timing.Prompt > 0 && b.Timing.Answer > 0:
			blends++
		default:
			benches = append(benches, b)
		}
	}
	switch {
	case len(benches) > 0:
		return benches, blends, nil
	case blends > 0:
		return nil, blends, errors.New("its tests blend reading and writing in one speed; run llama-bench with -p and -n, not -pg")
	}
	return nil, 0, errors.New(`it holds no llama-bench results; give the table with its header, which has "test" and "t/s", or the output of -o json`)
}

var objectStart = regexp.MustCompile(`\{\s*"`)

func jsonRecords(text string) (records []record, err error) {
	for at := objectStart.FindStringIndex(text); at != nil && len(records) <= mostBenches; at = objectStart.FindStringIndex(text) {
		decoder := json.NewDecoder(strings.NewReader(text[at[0]:]))
		var fields map[string]json.RawMessage
		if err := decoder.Decode(&fields); err != nil {
			return nil, fmt.Errorf("test %d is cut off, or is not JSON: %w", len(records)+1, err)
		}
		r := record{}
		for name, raw := range fields {
			var value string
			if json.Unmarshal(raw, &value) != nil {
				value = string(raw)
			}
			r[name] = value
		}
		records, text = append(records, r), text[at[0]+int(decoder.InputOffset()):]
	}
	return records, nil
}

func (r record) bench() (b Test, err error) {
	b.Program, b.Version, b.CPU = program, r["build_number"], strings.TrimSpace(r["cpu_info"])
	for gpu := range strings.SplitSeq(r["gpu_info"], ", ") {
		if gpu = strings.TrimSpace(gpu); gpu != "" {
			b.GPUs = append(b.GPUs, gpu)
		}
	}
	size, _ := strconv.ParseInt(r["model_size"], 10, 64)
	params, _ := strconv.ParseInt(r["model_n_params"], 10, 64)
	b.Model = runtime.Model{Name: r["model_type"], Path: r["model_filename"], Quant: quantIn(r["model_type"]), Size: catalog.Bytes(max(size, 0)), Params: max(params, 0)}
	b.Setup.Backend = backendIn(r["backends"])
	for _, name := range slices.Sorted(maps.Keys(r)) {
		if r[name] != "" {
			err = cmp.Or(err, b.Setup.Set(name, r[name]))
		}
	}
	if err != nil {
		return b, err
	}
	b.Timing, err = r.timing()
	return b, err
}

func (r record) timing() (t runtime.Timing, err error) {
	for _, length := range []struct {
		name   string
		tokens *int
	}{{"n_depth", &t.Cached}, {"n_prompt", &t.Prompt}, {"n_gen", &t.Answer}} {
		if *length.tokens, err = strconv.Atoi(cmp.Or(r[length.name], "0")); err != nil {
			return t, fmt.Errorf("%s %.20q is no whole number", length.name, r[length.name])
		}
	}
	speed, err := runtime.Decimal(r["avg_ts"])
	if err != nil {
		return t, fmt.Errorf("the speed %.20q is no number", r["avg_ts"])
	}
	if deviation, err := runtime.Decimal(r["stddev_ts"]); err == nil && speed > 0 {
		t.Variation = deviation / speed
	}
	if t.Answer > 0 {
		t.Decode = estimator.TokensPerSecond(speed)
	} else if t.Prompt > 0 {
		t.Prefill = estimator.TokensPerSecond(speed)
	}
	return t, t.Check()
}

// backendIn reads a list such as "Metal,BLAS".
func backendIn(list string) catalog.Backend {
	known := map[string]catalog.Backend{
		"cuda": catalog.CUDA, "metal": catalog.Metal, "mtl": catalog.Metal, "rocm": catalog.ROCm, "hip": catalog.ROCm, "vulkan": catalog.Vulkan, "sycl": catalog.SYCL,
	}
	onlyCPU := list != ""
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		if name = strings.TrimSpace(name); known[name] != "" {
			return known[name]
		}
		onlyCPU = onlyCPU && slices.Contains([]string{"cpu", "blas", "rpc"}, name)
	}
	if onlyCPU {
		return catalog.CPUOnly
	}
	return ""
}

var fileType = regexp.MustCompile(`(?i)\b(I?Q\d_\w+|B?F16|F32|MXFP4)(?: - (S)mall| - (M)edium| - (L)arge)?( mix)?`)

// quantIn reads llama.cpp's description of a model: "llama 8B Q4_K - Medium" has Q4_K_M.
func quantIn(description string) string {
	found := fileType.FindStringSubmatch(strings.ToUpper(description))
	switch {
	case found == nil:
		return ""
	case found[5] != "":
		return "IQ3_M" // "IQ3_S mix"
	case found[2]+found[3]+found[4] == "" || found[1]+found[3] == "Q2_KM":
		return found[1]
	}
	return found[1] + "_" + found[2] + found[3] + found[4]
}
