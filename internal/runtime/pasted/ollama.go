package pasted

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"tokcast/estimator"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/ollama"
)

var (
	// metricLine follows Metrics.Summary in Ollama's api/types.go.
	metricLine = regexp.MustCompile(`(?i)^[\s>*|-]*((?:total|load|(?:prompt )?eval) (?:duration|count|rate))[\s*|]*:[\s*|]*([^\s|*]+)`)
	runLine    = regexp.MustCompile(`\bollama(?:\.exe)? run (?:--?[\w=-]+ )*(\w[\w./:-]*)`)
)

// answer is what Ollama printed after one answer.
type answer struct {
	model   string
	metrics map[string]string
	// continued says that an earlier answer of the same chat lies in the cache.
	continued bool
}

// ollamaTests reads the timings after each answer of `ollama run --verbose`.
func ollamaTests(text string) (tests []Test, err error) {
	for i, a := range answersIn(text) {
		test := Test{Result: runtime.Result{
			Program: runtime.Program{Runtime: ollama.Runtime{}.ID()},
			Model:   runtime.Model{Name: a.model, Cloud: strings.HasSuffix(a.model, "cloud")},
		}}
		if test.Timing, err = a.timing(); err != nil {
			return nil, fmt.Errorf("in Ollama's answer %d, %w", i+1, err)
		}
		tests = append(tests, test)
	}
	return tests, nil
}

func answersIn(text string) (answers []answer) {
	model, answered, asked := "", false, false
	for line := range strings.Lines(text) {
		line = strings.Join(strings.Fields(line), " ")
		if found := runLine.FindStringSubmatch(line); found != nil && (model == "" || strings.Contains(line, "--verbose")) {
			model, answered, asked = found[1], false, false
		}
		found := metricLine.FindStringSubmatch(line)
		if found == nil {
			asked = asked || strings.HasPrefix(line, ">>>")
			continue
		}
		name := strings.ToLower(found[1])
		if last := len(answers) - 1; !answered || answers[last].metrics[name] != "" {
			answers = append(answers, answer{model, map[string]string{}, answered && asked})
		}
		answers[len(answers)-1].metrics[name], answered, asked = found[2], true, false
	}
	return answers[:min(len(answers), mostTests+1)]
}

func (a answer) timing() (t runtime.Timing, err error) {
	var promptErr error
	t.Prompt, t.Prefill, promptErr = a.phase("prompt eval")
	t.Answer, t.Decode, err = a.phase("eval")
	if a.continued {
		t.Prefill = 0 // the count includes the cached tokens, and the time does not
	}
	return t, cmp.Or(promptErr, err, t.Check())
}

// phase is 0 where the text has none of its lines.
func (a answer) phase(name string) (tokens int, speed estimator.TokensPerSecond, err error) {
	count, took, rate := a.metrics[name+" count"], a.metrics[name+" duration"], a.metrics[name+" rate"]
	if count+took+rate == "" {
		return 0, 0, nil
	}
	if tokens, err = strconv.Atoi(count); err != nil {
		return 0, 0, fmt.Errorf("the line %q is missing, or has no whole number", name+" count")
	}
	if duration, err := time.ParseDuration(took); rate == "" && err == nil {
		return tokens, runtime.Rate(tokens, estimator.Seconds(duration.Seconds())), nil
	}
	stated, err := runtime.Decimal(rate)
	if err != nil {
		return 0, 0, fmt.Errorf("the line %q is missing, or has no number", name+" rate")
	}
	return tokens, estimator.TokensPerSecond(stated), nil
}
