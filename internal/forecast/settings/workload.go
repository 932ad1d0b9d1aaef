package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tokcast/estimator"
)

// Limits on typed values, well above anything real.
const (
	mostTokens   = 1 << 24
	mostInAll    = 1 << 27
	mostParallel = 1024
	mostThreads  = 4096
	mostBatch    = 1 << 16
)

// length is a count of tokens that is typed, or else may give way.
type length struct {
	name, typed string
	tokens      *int
	least       int
}

func (s *Settings) workload(parallel int) (estimator.Workload, error) {
	var r reader
	name := cmp.Or(s.Choice("workload"), s.Field("workload").Default)
	all := estimator.Workloads()
	w := all[slices.IndexFunc(all, func(w estimator.Workload) bool { return w.Name == name })]
	lengths := []length{{"cached", s.Cached, &w.Cached, 0}, {"prompt", s.Prompt, &w.Prompt, 1}, {"answer", s.Answer, &w.Answer, 1}}
	for _, l := range lengths {
		if l.typed != "" {
			*l.tokens = r.integer(l.name, l.typed, tokens, l.least, mostTokens)
		}
	}
	if s.Answer != "" {
		w.Thinking = 0
	}
	if mode := s.Choice("thinking"); mode != "auto" {
		w.Reasoning = estimator.Reasoning(mode)
	}
	context := r.integer("context", s.Context, tokens, 1, mostTokens)
	switch {
	case r.err != nil:
		return w, r.err
	case s.Context == "":
		const block = 256
		w.Context = parallel * max(w.Context, (w.Conversation()+w.Thinking+block-1)/block*block)
		if w.Context > mostInAll {
			r.fail("parallel", s.Parallel, fmt.Sprintf("would need a context of %d tokens; give fewer or shorter conversations", w.Context))
		}
		return w, r.err
	}
	w.Context, w.FixedContext = context, true
	err := s.shrink(lengths, &w, parallel)
	return w, err
}

// shrink scales the lengths that were not typed into the typed context.
func (s *Settings) shrink(lengths []length, w *estimator.Workload, parallel int) error {
	room := w.Context / parallel
	if w.Conversation() <= room {
		return nil
	}
	needed, loose := 0, w.Thinking
	var typed []string
	for _, l := range lengths {
		if l.typed != "" {
			needed += *l.tokens
			typed = append(typed, fmt.Sprintf("%s %d", l.name, *l.tokens))
		} else {
			needed, loose = needed+l.least, loose+*l.tokens-l.least
		}
	}
	if needed > room {
		return s.tooSmall(typed, needed, parallel)
	}
	for _, l := range lengths {
		if l.typed == "" {
			*l.tokens = l.least + (*l.tokens-l.least)*(room-needed)/loose
		}
	}
	return nil
}

func (s *Settings) tooSmall(typed []string, needed, parallel int) error {
	what := "a prompt and an answer"
	if len(typed) > 0 {
		what = strings.Join(typed, " + ")
		if s.Prompt == "" {
			what += " + a prompt"
		}
		if s.Answer == "" {
			what += " + an answer"
		}
	}
	if parallel > 1 {
		what += fmt.Sprintf(" for each of %d conversations", parallel)
	}
	return wrong("context", s.Context, fmt.Sprintf("cannot hold %s; raise it to %d or more, or leave it out", what, needed*parallel))
}
