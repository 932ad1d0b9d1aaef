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
	lap := Lap{got.Prompt, got.Prefill, got.Decode}
	// Servers count the first token, which the prompt's last batch gave. That matters in a short answer.
	const longAnswer = 64
	if tokens := len(got.arrivals); tokens < longAnswer && tokens > 1 && got.Decode < longAnswer*10 {
		if paced := Rate(tokens-1, got.writing()); paced < 1.5*got.Decode { // or else it sent them in bundles
			lap.Decode = paced
		}
	}
	if !(lap.Prompt > 0 && lap.Prefill > 0 && lap.Decode > 0) || 2*got.Answer < answer {
		return lap, errors.New("it gave no whole answer with its timings")
	}
	return lap, nil
}
