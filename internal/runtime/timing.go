package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
)

// Trial says how to time a model. A zero takes its default.
type Trial struct {
	// Prompt (512) is met roughly, since the server does the tokenizing. Answer is 128.
	Prompt, Answer int
	// Repeats is 3.
	Repeats int
	// Context is asked of a server that takes one with each request. The others fix theirs when they load a model.
	Context int
	// Patience is the longest wait for a token: 5 minutes for the first, and then 30 seconds.
	Patience time.Duration
}

// Progress tells how far a run has come.
type Progress struct {
	Stage string
	// Fraction is of the whole, from 0 to 1.
	Fraction float64
}

const (
	// fewestTokens is the shortest answer whose speed means anything.
	fewestTokens = 16
	// wrapperWords is about what a prompt holds beside its random words.
	wrapperWords = 14
	// spareTries make up for answers that the model ends early.
	spareTries = 4
)

// Time warms a model up, and times it on fresh prompts. Progress may be nil. Once
// ctx is cancelled, the error wraps its cause.
func (s *Server) Time(ctx context.Context, model Model, trial Trial, progress func(Progress)) (Result, error) {
	trial.Prompt, trial.Answer, trial.Repeats = cmp.Or(trial.Prompt, 512), max(cmp.Or(trial.Answer, 128), fewestTokens), cmp.Or(trial.Repeats, 3)
	if progress == nil {
		progress = func(Progress) {}
	}
	r, err := s.time(ctx, model, trial, progress)
	if err != nil {
		return Result{}, fmt.Errorf("%s at %s could not be timed: %w", s.Program, s.Address, err)
	}
	progress(Progress{"Done", 1})
	return r, nil
}

func (s *Server) time(ctx context.Context, model Model, trial Trial, progress func(Progress)) (Result, error) {
	r := Result{Program: s.Program, Version: s.Version, Model: model}
	progress(Progress{"Loading and warming up", 0})
	before := s.inspect(ctx, r).Setup
	warmUpWords := min(trial.Prompt/8, 64)
	warmUp, err := s.generate(ctx, model.Name, newPrompt(warmUpWords), fewestTokens, trial, func(int) {})
	if err != nil {
		return r, err
	}
	r = s.inspect(ctx, r)
	if context := r.Setup.Context; context > 0 {
		// A prompt that overflows would be cut short, or refused.
		trial.Prompt = min(trial.Prompt, (context-trial.Answer)*7/8)
		if trial.Prompt < fewestTokens {
			return r, fmt.Errorf("its context of %d tokens has no room for an answer of %d", context, trial.Answer)
		}
	}
	words := trial.Prompt
	if tokens := warmUp.Cached + warmUp.Prompt; tokens > warmUpWords {
		words = int(int64(trial.Prompt) * int64(warmUpWords+wrapperWords) / int64(tokens))
	}
	samples, err := s.repeat(ctx, model, max(words-wrapperWords, 1), trial, progress)
	if err != nil {
		return r, err
	}
	r.Timing = summarize(samples)
	// Ollama places only a loaded model, and loads it again for another context.
	if before.GPUShare == nil || before.Context != r.Setup.Context {
		r.Timing.Load = warmUp.Load
	}
	r.Setup.Speculative = r.Setup.Speculative || slices.ContainsFunc(samples, func(s sample) bool { return s.Speculative })
	if err := r.Timing.Check(); err != nil {
		return r, fmt.Errorf("its figures make no sense: %w", err)
	}
	return r, nil
}

// inspect is a courtesy of the server: what it does not tell in time stays unknown.
func (s *Server) inspect(ctx context.Context, r Result) Result {
	ctx, cancel := context.WithTimeout(ctx, greetingPatience)
	defer cancel()
	s.api.Inspect(ctx, s.Client, &r)
	return r
}

func (s *Server) repeat(ctx context.Context, model Model, words int, trial Trial, progress func(Progress)) (samples []sample, err error) {
	for try := 0; len(samples) < trial.Repeats && try < trial.Repeats+spareTries; try++ {
		arrived := func(tokens int) {
			done := float64(1+len(samples)) + min(float64(tokens)/float64(trial.Answer), 1)
			progress(Progress{fmt.Sprintf("Run %d of %d", len(samples)+1, trial.Repeats), done / float64(1+trial.Repeats)})
		}
		arrived(0)
		got, err := s.generate(ctx, model.Name, newPrompt(words), trial.Answer, trial, arrived)
		if err == nil {
			err = got.complete(trial)
		}
		if err != nil {
			return nil, err
		}
		if got.Answer >= fewestTokens && len(got.arrivals) > 0 {
			samples = append(samples, got)
		}
	}
	if len(samples) == 0 {
		return nil, fmt.Errorf("every answer ended within %d tokens, which is too short to time", fewestTokens)
	}
	return samples, nil
}

// complete works out from the clock what the server did not say.
func (s *sample) complete(trial Trial) error {
	s.Answer = cmp.Or(s.Answer, len(s.arrivals))
	if s.Answer < 0 || s.Answer > 2*trial.Answer+fewestTokens || s.Prefill < 0 || s.Decode < 0 {
		return fmt.Errorf("its figures make no sense: %d tokens at %g tok/s, where %d were asked for", s.Answer, s.Decode, trial.Answer)
	}
	if s.Decode > 0 || s.Answer < fewestTokens || len(s.arrivals) == 0 {
		return nil
	}
	const fastestStream = 20_000
	s.Decode = Rate(s.Answer-1, s.writing())
	if s.Decode == 0 || s.Decode > fastestStream {
		return errors.New("it sent the whole answer at once, and no timings of its own")
	}
	// The first token comes out of the prompt's last batch.
	s.Prefill = Rate(s.Prompt, s.arrivals[0])
	return nil
}

func (s *sample) writing() estimator.Seconds { return s.arrivals[len(s.arrivals)-1] - s.arrivals[0] }

func summarize(samples []sample) Timing {
	t := Timing{
		Cached:  catalog.Median(samples, func(s sample) int { return s.Cached }),
		Prompt:  catalog.Median(samples, func(s sample) int { return s.Prompt }),
		Answer:  catalog.Median(samples, func(s sample) int { return s.Answer }),
		Repeats: len(samples),
		TTFT:    catalog.Median(samples, func(s sample) estimator.Seconds { return s.arrivals[0] }),
		Prefill: catalog.Median(samples, func(s sample) estimator.TokensPerSecond { return s.Prefill }),
		Decode:  catalog.Median(samples, func(s sample) estimator.TokensPerSecond { return s.Decode }),
		TPOT:    catalog.Median(samples, func(s sample) estimator.Seconds { return s.writing() / estimator.Seconds(s.Answer-1) }),
	}
	// From the medians, so that the figures add up where answers differ in length.
	t.Total = t.TTFT + t.TPOT*estimator.Seconds(t.Answer-1)
	var squares float64
	for _, s := range samples {
		squares += math.Pow(float64(s.Decode/t.Decode)-1, 2)
		// Where tokens come in bundles, the gaps between them are not seen.
		for i := 1; i < len(s.arrivals) && 4*len(s.arrivals) > 3*s.Answer; i++ {
			t.Gaps = append(t.Gaps, s.arrivals[i]-s.arrivals[i-1])
		}
	}
	t.Variation = math.Sqrt(squares / float64(max(len(samples)-1, 1)))
	return t
}
