package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"tokcast/estimator"
)

// Answer is how a streamed answer went. Speed is 0 where it was too short to tell.
type Answer struct {
	Tokens int
	// Wait is the time until its first word, after any thinking.
	Wait  estimator.Seconds
	Speed estimator.TokensPerSecond
}

// Chat streams the model's answer to a prompt, by OpenAI's API, which every runtime has.
func (s *Session) Chat(ctx context.Context, prompt string, most int, arrived func(text, thought string)) (Answer, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(s.Patience, func() { cancel(&Fault{Hung, s.title(), "no word came"}) })
	defer watchdog.Stop()
	path, body := OpenAI{}.Request(s.Name, prompt, most, Trial{})
	if s.ThinkingOff {
		body["reasoning_effort"] = "none"
	}
	var answer Answer
	var got sample
	start, finished := time.Now(), false
	err := s.Server.Client.lines(ctx, path, body, func(line []byte) error {
		e, err := OpenAI{}.Decode(line)
		if now := estimator.Seconds(time.Since(start).Seconds()); e.Token {
			watchdog.Reset(s.Patience)
			got.arrivals = append(got.arrivals, now)
			if e.Text != "" {
				answer.Wait = cmp.Or(answer.Wait, now)
			}
			arrived(e.Text, e.Thought)
		}
		if e.Account != nil {
			got.Account = *e.Account
		}
		finished = finished || e.Finished
		switch {
		case len(got.arrivals) > 2*most:
			return fmt.Errorf("it writes on past the %d tokens that were asked for", most)
		case e.Last:
			return io.EOF
		}
		return err
	})
	if errors.Is(err, io.EOF) || err == nil {
		err = nil
		if !finished {
			err = errors.New("it dropped the answer")
		}
	}
	if got.complete(Trial{Answer: most}) == nil {
		answer.Tokens, answer.Speed = got.Answer, got.Decode
	}
	if err != nil {
		return answer, s.Explain(err)
	}
	return answer, nil
}
