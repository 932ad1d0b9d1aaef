package runtime

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"tokcast/estimator"
)

// Event is one line of a streamed answer.
type Event struct {
	Token, Speculative bool
	// Text and Thought are what OpenAI's API adds to the answer, and to the thinking before it.
	Text, Thought string
	// Finished says that the answer is whole, and Last that nothing follows.
	Finished, Last bool
	Account        *Account
}

// Account is what a server says of one answer. What it does not say is zero.
type Account struct {
	Cached, Prompt, Answer int
	Prefill, Decode        estimator.TokensPerSecond
	Load                   estimator.Seconds
	Speculative            bool
}

// sample is one answer.
type sample struct {
	Account
	// arrivals are the times of its tokens, from the request.
	arrivals []estimator.Seconds
}

// Without Trial.Patience, a first token may wait for a large model to load.
const firstTokenPatience, nextTokenPatience = 5 * time.Minute, 30 * time.Second

var errStalled = errors.New("stalled")

// generate streams one answer, and calls arrived with the count of its tokens so far.
func (s *Server) generate(ctx context.Context, model, prompt string, answer int, trial Trial, arrived func(int)) (sample, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	patience := cmp.Or(trial.Patience, firstTokenPatience)
	watchdog := time.AfterFunc(patience, func() { cancel(errStalled) })
	defer watchdog.Stop()
	got, err := s.stream(ctx, model, prompt, answer, trial, func(tokens int) {
		patience = cmp.Or(trial.Patience, nextTokenPatience)
		watchdog.Reset(patience)
		arrived(tokens)
	})
	switch cause := context.Cause(ctx); {
	case err != nil && errors.Is(cause, errStalled):
		return got, fmt.Errorf("it stalled: nothing came for %v after %d tokens", patience, len(got.arrivals))
	case err != nil:
		return got, cmp.Or(cause, err)
	}
	return got, nil
}

func (s *Server) stream(ctx context.Context, model, prompt string, answer int, trial Trial, arrived func(int)) (got sample, err error) {
	path, body := s.api.Request(model, prompt, answer, trial)
	start := s.Client.Now()
	r, err := s.Client.open(ctx, path, body)
	if err != nil {
		return got, err
	}
	defer r.Close()
	lines, finished := bufio.NewScanner(r), false
	lines.Buffer(nil, mostReply)
	for lines.Scan() {
		line := payload(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		e, err := s.api.Decode(line)
		if err != nil {
			return got, err
		}
		if e.Token {
			got.arrivals = append(got.arrivals, estimator.Seconds(s.Client.Now().Sub(start).Seconds()))
			arrived(len(got.arrivals))
		}
		speculative := got.Speculative || e.Speculative
		if e.Account != nil {
			got.Account = *e.Account
		}
		got.Speculative = got.Speculative || speculative
		if len(got.arrivals) > 2*answer+fewestTokens {
			return got, fmt.Errorf("it writes on past the %d tokens that were asked for", answer)
		}
		finished = finished || e.Finished
		if e.Last {
			break
		}
	}
	if !finished {
		return got, fmt.Errorf("it dropped the stream after %d tokens", len(got.arrivals))
	}
	return got, nil
}

// payload strips a server-sent event down to its data. A line of JSON passes as it is.
func payload(line []byte) []byte {
	for _, field := range []string{":", "event:", "id:", "retry:"} {
		if bytes.HasPrefix(line, []byte(field)) {
			return nil
		}
	}
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("data:")))
}
