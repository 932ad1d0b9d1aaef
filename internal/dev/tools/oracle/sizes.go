package main

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/model/synthetic"
)

var (
	tensorLine  = regexp.MustCompile(`(?m)\] (\S+) +- \[.*type = +(\w+), size = .*?(?:\((\w+)\))?$`)
	totalLine   = regexp.MustCompile(`quant size += +(\d+\.\d+) MiB`)
	layerPrefix = regexp.MustCompile(`^blk\.\d+\.`)
)

// sizes gives a row of test data for each stock quantization, and prints the differences.
func (s *subject) sizes() (rows []string, err error) {
	var worst float64
	for _, quant := range s.quants() {
		log, err := s.dryRun(quant)
		if err != nil {
			return nil, err
		}
		ours, err := synthetic.Tensors(s.model, s.architecture, quant)
		if err != nil {
			return nil, err
		}
		theirs := map[string]string{}
		for _, match := range tensorLine.FindAllStringSubmatch(log, -1) {
			theirs[match[1]] = strings.ToUpper(cmp.Or(match[3], match[2]))
		}
		total := sum(totalLine, log)
		if total == 0 || len(theirs) != len(ours) {
			return nil, fmt.Errorf("cannot read the dry run of %s in %s", s.model.ID, quant.Name)
		}
		size, differing, matrices := compare(ours, theirs)
		off := 100 * (float64(size)/float64(catalog.MiB)/total - 1)
		worst = max(worst, math.Abs(off))
		if differing != "" {
			fmt.Printf("  %-8s %+.3f%%  ours>theirs: %s\n", quant.Name, off, differing)
		}
		rows = append(rows, fmt.Sprintf("%s,%s,%s,%.2f,%s", s.model.ID, s.architecture, quant.Name, total, matrices))
	}
	fmt.Printf("  %d quantizations: sizes within %.3f%%\n", len(rows), worst)
	return rows, nil
}

func (s *subject) quants() []*catalog.Quant {
	quants := s.model.Quants()
	if iq1, err := catalog.FindQuant("IQ1_M"); err == nil && s.model.ExpertEncoding == "" {
		quants = append(quants, iq1) // it is offered only where it is published
	}
	// BF16 is as large as F16, and a file converted to F16 cannot show its types.
	return slices.DeleteFunc(quants, func(q *catalog.Quant) bool { return q.Format != catalog.GGUF || q.Name == "BF16" })
}

// dryRun gives the IQ mixes an importance matrix, as their publishers do: the
// quantizer chooses other types without one. Its content does not matter.
func (s *subject) dryRun(quant *catalog.Quant) (string, error) {
	args := []string{"--dry-run"}
	if strings.HasPrefix(quant.Name, "IQ") {
		matrix, err := binary.Append(nil, binary.LittleEndian, struct {
			Entries, NameLength int32
			Name                byte
			Calls, Values       int32
			Value               float32
		}{1, 1, 'x', 1, 1, 1})
		if err != nil {
			return "", err
		}
		if err := os.WriteFile(s.path+".imatrix", matrix, 0o600); err != nil {
			return "", err
		}
		args = append(args, "--imatrix", s.path+".imatrix")
	}
	return ask("llama-quantize", append(args, s.path, strings.Replace(quant.Name, "MXFP4", "MXFP4_MOE", 1))...)
}

// compare sums our tensors, and counts those that differ and their matrices by encoding.
func compare(ours []synthetic.Tensor, theirs map[string]string) (size catalog.Bytes, differing, matrices string) {
	wrong, encodings := map[string]int{}, map[string]int{}
	for _, t := range ours {
		size += t.Size
		if theirs[t.Name] != "F32" {
			encodings[theirs[t.Name]]++
		}
		if theirs[t.Name] != t.Encoding {
			name := strings.TrimSuffix(layerPrefix.ReplaceAllString(t.Name, ""), ".weight")
			wrong[name+":"+t.Encoding+">"+theirs[t.Name]]++
		}
	}
	return size, tally(wrong), tally(encodings)
}

func tally(counts map[string]int) string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		words = append(words, fmt.Sprintf("%s=%d", name, counts[name]))
	}
	return strings.Join(words, " ")
}
