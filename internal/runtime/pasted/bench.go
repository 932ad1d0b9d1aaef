package pasted

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/llamacpp"
)

var program = runtime.Program{Runtime: llamacpp.Runtime{}.ID(), Bench: true}

// record is a test under llama-bench's names for its fields.
type record map[string]string

func benchTests(text string) (tests []Test, blends int, err error) {
	records, rest, err := jsonRecords(text)
	if err != nil {
		return nil, 0, err
	}
	rows, err := lineRecords(rest)
	if err != nil {
		return nil, 0, err
	}
	for i, record := range append(records, rows...) {
		switch b, err := record.bench(); {
		case err != nil:
			return nil, 0, fmt.Errorf("in test %d, %w", i+1, err)
		case b.Timing.Prompt > 0 && b.Timing.Answer > 0:
			blends++
		default:
			tests = append(tests, b)
		}
	}
	return tests, blends, nil
}

var objectStart = regexp.MustCompile(`\{\s*"`)

// jsonRecords passes over any other JSON, such as a log's. Rest is the text without the tests, with its lines where they were.
func jsonRecords(text string) (records []record, rest string, err error) {
	var others strings.Builder
	starts, done := append(objectStart.FindAllStringIndex(text, -1), []int{len(text)}), 0
	for i := 0; i+1 < len(starts) && len(records) <= mostTests; i++ {
		start, object := starts[i][0], text[starts[i][0]:starts[i+1][0]] // a test holds no object
		if !strings.Contains(object, `"avg_ts":`) && !strings.Contains(object, `"build_commit":`) {
			continue
		}
		decoder := json.NewDecoder(strings.NewReader(object))
		var fields map[string]json.RawMessage
		if err := decoder.Decode(&fields); err != nil {
			return nil, "", fmt.Errorf("test %d is cut off, or is not JSON: %w", len(records)+1, err)
		}
		r := record{}
		for name, raw := range fields {
			var value string
			if json.Unmarshal(raw, &value) != nil {
				value = string(raw)
			}
			r[name] = value
		}
		object = object[:decoder.InputOffset()]
		others.WriteString(text[done:start] + strings.Repeat("\n", strings.Count(object, "\n")))
		records, done = append(records, r), start+len(object)
	}
	return records, others.String() + text[done:], nil
}

func (r record) bench() (b Test, err error) {
	b.Program, b.Version, b.CPU = program, r["build_number"], strings.TrimSpace(r["cpu_info"])
	for gpu := range strings.SplitSeq(r["gpu_info"], ", ") {
		if gpu = strings.TrimSpace(gpu); gpu != "" {
			b.GPUs = append(b.GPUs, gpu)
		}
	}
	b.Model = runtime.Model{Name: r["model_type"], Path: r["model_filename"], Quant: quantIn(r["model_type"]), Size: catalog.Bytes(r.large("model_size")), Params: r.large("model_n_params")}
	if b.Setup.Backend = backendIn(r["backends"]); b.Setup.Backend == "" && r["backends"] != "" {
		b.Setup.Unusual = fmt.Sprintf("backend %.40s", r["backends"])
	}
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

// large is 0 for what is no count. A spreadsheet writes one as 8.19E+09.
func (r record) large(name string) int64 {
	if n, err := strconv.ParseFloat(r[name], 64); err == nil && n > 0 && n < 1e15 {
		return int64(n)
	}
	return 0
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

var fileType = regexp.MustCompile(`(?i)\b([IT]?Q\d_\w+|B?F16|F32|F8_E4M3|(?:MX|NV)FP4)(?: - (S)mall| - (M)edium| - (L)arge)?( mix)?`)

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
