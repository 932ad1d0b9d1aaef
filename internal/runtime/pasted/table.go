package pasted

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tokcast/internal/runtime"
)

var (
	testName = regexp.MustCompile(`^(?:pp ?(\d+))?\+?(?:tg ?(\d+))?(?: ?@ ?d(\d+))?$`)
	// A Windows console garbles the ±, so anything may stand between the two numbers.
	speedCell = regexp.MustCompile(`^([\d.,]+)(?:[^\d.,]+([\d.,]+))?$`)
	// The log names GPUs as "Device 0: NAME, compute capability", "ggml_vulkan: 0 = NAME (driver)",
	// "ggml_opencl: device: 'NAME (version)'" or "ggml_metal_device_init: GPU name: NAME".
	deviceLine = regexp.MustCompile(`^[\s>]*(?:Device \d+: ([^,]+),|ggml_vulkan: \d+ = (.+?) \([^|]*\) \||ggml_opencl: device: '(.+?) \(|ggml_metal\w*: GPU name: +(?:MTL\d+ \()?(Apple [\w ]+))`)
	buildLine  = regexp.MustCompile(`build: \w+ \((\d+)\)`)
)

// lineRecords reads the formats that have a test to a line.
func lineRecords(text string) ([]record, error) {
	var t table
	var sheet csvSheet
	var records []record
	number := 0
	for line := range strings.Lines(text) {
		number++
		r, err := sqlRecord(line)
		if r == nil && err == nil {
			r, err = sheet.read(line)
		}
		if r == nil && err == nil {
			// JSON ends with no new line, so a table may begin right after its bracket.
			r, err = t.read(strings.TrimLeft(line, "[],"))
		}
		if err != nil {
			return nil, fmt.Errorf("in line %d, %w", number, err)
		}
		if r != nil && len(records) <= mostTests {
			records = append(records, r)
		}
	}
	return records, nil
}

// table reads Markdown tables with the log around them. One that was copied from a web page has tabs for bars.
type table struct {
	header []string
	// gpus are those that the log named before this table, in the lines named.
	gpus, named []string
	// rows await the line that ends a run and gives its build.
	rows []record
}

// read gives nil for a line that is no test.
func (t *table) read(line string) (record, error) {
	switch cells := splitRow(strings.ToLower(line)); {
	case slices.Contains(cells, "t/s") && slices.Contains(cells, "test"):
		t.endRun()
		t.header = cells
	case deviceLine.MatchString(line):
		t.addGPU(line)
	case buildLine.MatchString(line):
		for _, r := range t.rows {
			r["build_number"] = buildLine.FindStringSubmatch(line)[1]
		}
		t.endRun()
	case t.header == nil || !isRow(line, cells):
	case len(cells) != len(t.header):
		return nil, fmt.Errorf("there are %d cells, where the header has %d", len(cells), len(t.header))
	default:
		r, err := rowRecord(t.header, splitRow(line))
		if err == nil {
			r["gpu_info"], t.rows = strings.Join(t.gpus, ", "), append(t.rows, r)
		}
		return r, err
	}
	return nil, nil
}

// addGPU passes over a line that the log repeats between the rows.
func (t *table) addGPU(line string) {
	if line = strings.TrimSpace(line); !slices.Contains(t.named, line) && len(t.named) < mostTests {
		t.endRun()
		t.gpus, t.named = append(t.gpus, strings.Join(deviceLine.FindStringSubmatch(line)[1:], "")), append(t.named, line)
	}
}

// endRun forgets the GPUs, since the next table may be someone else's.
func (t *table) endRun() {
	if len(t.rows) > 0 {
		t.gpus, t.named, t.rows = nil, nil, nil
	}
}

func splitRow(line string) []string {
	separator := "|"
	if last := strings.LastIndex(line, separator); strings.HasPrefix(line, separator) && !strings.Contains(line[last:], "t/s") && !speedCell.MatchString(strings.TrimSpace(line[last+1:])) {
		line = line[:last+1] // people add remarks after the last bar
	}
	if !strings.Contains(line, separator) {
		separator = "\t"
	}
	cells := strings.Split(strings.Trim(strings.TrimSpace(strings.TrimLeft(line, "> ")), "|"), separator)
	for i, cell := range cells {
		cells[i] = strings.Join(strings.Fields(strings.Trim(strings.TrimSpace(cell), "*`")), " ")
	}
	return cells
}

// isRow passes over rules, empty rows and the log.
func isRow(line string, cells []string) bool {
	named := slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && testName.MatchString(cell) })
	return len(cells) > 1 && (named || (strings.HasPrefix(line, "|") && strings.Trim(strings.Join(cells, ""), "-: ") != ""))
}

// rowRecord puts a row under the names that the JSON has.
func rowRecord(header, cells []string) (record, error) {
	r := record{}
	for i, name := range header {
		if r[name] = cells[i]; name != "model" && name != "backend" {
			r[name] = strings.ToLower(cells[i])
		}
	}
	test, speed := testName.FindStringSubmatch(r["test"]), speedCell.FindStringSubmatch(r["t/s"])
	if test == nil || test[1]+test[2] == "" {
		return nil, fmt.Errorf("the test %.30q is not like pp512 or tg128", r["test"])
	}
	if speed == nil {
		return nil, fmt.Errorf("the speed %.30q is not like 41.5 ± 0.2", r["t/s"])
	}
	r["n_prompt"], r["n_gen"], r["n_depth"], r["avg_ts"], r["stddev_ts"] = test[1], test[2], test[3], speed[1], speed[2]
	// A setting at its default has no column. Flash attention was off by default while all layers were 99.
	if r["fa"] == "" && r["ngl"] != "-1" {
		r["fa"] = "0"
	}
	r["model_type"], r["backends"] = r["model"], r["backend"]
	r["model_size"] = strconv.FormatInt(int64(runtime.Scaled(r["size"], map[string]float64{"mib": 1 << 20, "gib": 1 << 30})), 10)
	r["model_n_params"] = strconv.FormatInt(runtime.ParamCount(strings.ToUpper(r["params"])), 10)
	return r, nil
}
