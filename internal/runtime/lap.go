package runtime

import (
	"context"
	"errors"

	"tokcast/estimator"
)

// Lap is the speeds of one answer.
type Lap struct {
	Prompt          int
	Prefill, Decode estimator.TokensPerSecond
}

// Lap times one answer to a prompt that is given as it is.
func (s *Server) Lap(ctx context.Context, model, prompt string, answer int) (Lap, error) {
	got, err := s.generate(ctx, model, prompt, answer, Trial{Patience: firstTokenPatience}, func(int) {})
	if err != nil {
		return Lap{}, err
	}
	lap := Lap{got.Prompt, got.Prefill, got.pace()}
	if !(lap.Prompt > 0 && lap.Prefill > 0 && lap.Decode > 0) || 2*got.Answer < answer {
		return lap, errors.New("it gave no whole answer with its timings")
	}
	return lap, nil
}

// pace is the speed of writing. Servers count the first token, which the prompt's last batch gave,
// and that matters in a short answer. But tokens that came in bundles, or within one tick of the clock, tell nothing.
func (s *sample) pace() estimator.TokensPerSecond {
	const longAnswer = 64
	if tokens := len(s.arrivals); tokens < longAnswer && tokens > 1 && s.Decode < longAnswer*10 {
		if paced := Rate(tokens-1, s.writing()); paced > 0 && paced < 1.5*s.Decode {
			return paced
		}
	}
	return s.Decode
}
