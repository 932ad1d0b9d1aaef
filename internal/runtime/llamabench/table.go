package llamabench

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
	// The log names GPUs as "Device 0: NAME, compute capability" or "ggml_vulkan: 0 = NAME (driver)".
	deviceLine = regexp.MustCompile(`^\s*(?:Device \d+: ([^,]+),|ggml_vulkan: \d+ = (.+?) \([^|]*\) \|)`)
	colour     = regexp.MustCompile(`\x1b\[[\d;]*m`)
	buildLine  = regexp.MustCompile(`build: \w+ \((\d+)\)`)
)

// tableRecords reads Markdown tables. One that was copied from a web page has tabs for bars.
func tableRecords(text string) (records []record, err error) {
	var header, gpus []string
	number, awaitingBuild, tabled := 0, 0, false
	for line := range strings.Lines(colour.ReplaceAllString(text, "")) {
		number++
		switch cells := splitRow(strings.ToLower(line)); {
		case slices.Contains(cells, "t/s") && slices.Contains(cells, "test"):
			header, tabled = cells, true
		case deviceLine.MatchString(line):
			if tabled && awaitingBuild == len(records) && len(records) > 0 {
				gpus, tabled = nil, false
			}
			device := deviceLine.FindStringSubmatch(line)
			gpus = append(gpus, device[1]+device[2])
		case buildLine.MatchString(line):
			for _, r := range records[awaitingBuild:] {
				r["build_number"] = buildLine.FindStringSubmatch(line)[1]
			}
			awaitingBuild = len(records)
		case header == nil || len(records) > mostBenches || !isRow(line, cells):
		case len(cells) != len(header):
			return nil, fmt.Errorf("line %d has %d cells, where the header has %d", number, len(cells), len(header))
		default:
			r, err := rowRecord(header, splitRow(line))
			if err != nil {
				return nil, fmt.Errorf("in line %d, %w", number, err)
			}
			r["gpu_info"] = strings.Join(gpus, ", ")
			records = append(records, r)
		}
	}
	return records, nil
}

func splitRow(line string) []string {
	separator := "|"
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
		if r[name] = cells[i]; name != "model" {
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
