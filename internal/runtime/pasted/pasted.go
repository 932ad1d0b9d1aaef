// Package pasted reads the timings that llama-bench and `ollama run --verbose` print, as people save or paste them.
package pasted

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tokcast/internal/runtime"
)

// Test is one timing, with the hardware that its output names.
type Test struct {
	runtime.Result
	CPU  string
	GPUs []string
}

// Limits on the text.
const (
	mostMB    = 4
	mostTests = 500
)

var terminalCode = regexp.MustCompile(`\x1b\[[\d;?]*[a-zA-Z]`)

// Read reads any mixture of llama-bench's formats and Ollama's timings, among other
// lines. It leaves out, and counts, the tests that blend reading and writing in one speed.
func Read(r io.Reader) (tests []Test, blends int, err error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), mostMB*1e6+1))
	if err != nil {
		return nil, 0, err
	}
	if len(data) > mostMB*1e6 {
		return nil, 0, fmt.Errorf("it is over the limit of %d MB", mostMB)
	}
	text := strings.ReplaceAll(terminalCode.ReplaceAllString(string(data), ""), "\u00a0", " ") // as web pages pad
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	tests, blends, err = benchTests(text)
	answers, answersErr := ollamaTests(text)
	switch tests = append(tests, answers...); {
	case err != nil, answersErr != nil:
		return nil, 0, cmp.Or(err, answersErr)
	case len(tests)+blends > mostTests:
		return nil, 0, fmt.Errorf("it has more than the limit of %d tests", mostTests)
	case len(tests) > 0:
		return tests, blends, nil
	case blends > 0:
		return nil, blends, errors.New("its tests blend reading and writing in one speed; run llama-bench with -p and -n, not -pg")
	}
	return nil, 0, errors.New(`it holds no llama-bench results and none of ollama run --verbose; a table needs its header, which has "test" and "t/s"`)
}
