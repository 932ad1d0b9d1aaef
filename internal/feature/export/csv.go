package export

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/report"
)

// record is a row of a spreadsheet. Each carries all its settings, so that rows
// can be sorted, filtered and pasted together.
type record struct{ keys, values []string }

// text adds a cell that a spreadsheet must not take for a formula. The leading
// apostrophe is OWASP's advice on CSV injection.
func (r *record) text(key, value string) {
	value = text.Printable(value)
	if start := strings.TrimSpace(value); start != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(start)[0]) {
		value = "'" + value
	}
	r.keys, r.values = append(r.keys, key), append(r.values, value)
}

func (r *record) count(key string, n int) { r.text(key, strconv.Itoa(n)) }

func (r *record) flag(key string, on bool) { r.text(key, strconv.FormatBool(on)) }

// figure adds a number to three digits, or an empty cell for nil.
func (r *record) figure(key string, n *float64) {
	if n == nil {
		r.text(key, "")
		return
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(*n, 'e', 2, 64), 64)
	r.exact(key, &rounded)
}

func (r *record) exact(key string, n *float64) {
	var value string
	if n != nil {
		value = strconv.FormatFloat(*n, 'f', -1, 64)
	}
	r.text(key, value)
}

func newRecord(machine string, x *estimator.Estimate) (r record) {
	r.text("machine", machine)
	r.text("model", x.Model.Name)
	r.text("quant", x.Quant.Name)
	r.text("fit", string(x.Fit))
	var quality *float64
	if x.Model.Quality.Known {
		quality = &x.Quality
	}
	r.figure("quality", quality)
	r.flag("quality_inferred", x.Model.Quality.Inferred)
	r.figure("memory_gib", new((x.GPU + x.Host).GiB()))
	r.count("max_context", x.MaxContext)
	result := compare.Result{Estimate: x}
	for _, m := range compare.Measures {
		var value, low, high *float64
		if forecast := m.Of(result); result.Runs() {
			value, low, high = &forecast.Value, &forecast.Low, &forecast.High
		}
		r.figure(m.Key, value)
		r.figure(m.Key+"_low", low)
		r.figure(m.Key+"_high", high)
	}
	return r
}

func (r *record) addSettings(x *estimator.Estimate) {
	r.text("model_id", x.Model.ID)
	r.text("hardware", report.Hardware(&x.Machine))
	r.text("runtime", report.Runtime(x.Options))
	r.text("workload", x.Workload.Name)
	r.count("context", x.Context)
	r.count("cached", x.Workload.Cached)
	r.count("prompt", x.Workload.Prompt)
	r.count("thinking", x.ThinkingTokens)
	r.count("answer", x.Workload.Answer)
	r.count("parallel", x.Options.Parallel)
	r.text("kv_type", string(x.Options.CacheType))
	r.flag("flash_attn", !x.Options.NoFlashAttention)
	r.count("ubatch", x.Options.MicroBatch)
	r.text("placement", report.Placement(x))
	r.flag("calibrated", x.Timing != nil && x.Timing.Calibrated)
}

func (d *Document) csv() ([]byte, error) {
	var rows [][]string
	for i, r := range d.records {
		if i == 0 {
			rows = append(rows, append(r.keys, "date", "catalog"))
		}
		rows = append(rows, append(r.values, d.day(), catalog.Current().Month()))
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(rows)
	return out.Bytes(), err
}
