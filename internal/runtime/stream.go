package runtimes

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

// event is one line of a streamed answer.
type event struct {
	token, speculative bool
	// finished says that the answer is whole, and last that nothing follows.
	finished, last bool
	account        *account
}

// account is what a server says of one answer. What it does not say is zero.
type account struct {
	cached, prompt, answer int
	prefill, decode        estimator.TokensPerSecond
	load                   estimator.Seconds
	speculative            bool
}

// sample is one answer.
type sample struct {
	account
	// arrivals are the times of its tokens, from the request.
	arrivals []estimator.Seconds
}

// Without Plan.Patience, a first token may wait for a large model to load.
const firstTokenPatience, nextTokenPatience = 5 * time.Minute, 30 * time.Second

var errStalled = errors.New("stalled")

// generate streams one answer, and calls arrived with the count of its tokens so far.
func (s *Server) generate(ctx context.Context, model, prompt string, answer int, plan Plan, arrived func(int)) (sample, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	patience := cmp.Or(plan.Patience, firstTokenPatience)
	watchdog := time.AfterFunc(patience, func() { cancel(errStalled) })
	defer watchdog.Stop()
	got, err := s.stream(ctx, model, prompt, answer, plan, func(tokens int) {
		patience = cmp.Or(plan.Patience, nextTokenPatience)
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

func (s *Server) stream(ctx context.Context, model, prompt string, answer int, plan Plan, arrived func(int)) (got sample, err error) {
	path, body := s.dialect.request(model, prompt, answer, plan)
	start := s.client.now()
	r, err := s.client.open(ctx, path, body)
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
		e, err := s.dialect.decode(line)
		if err != nil {
			return got, err
		}
		if e.token {
			got.arrivals = append(got.arrivals, estimator.Seconds(s.client.now().Sub(start).Seconds()))
			arrived(len(got.arrivals))
		}
		speculative := got.speculative || e.speculative
		if e.account != nil {
			got.account = *e.account
		}
		got.speculative = got.speculative || speculative
		if len(got.arrivals) > 2*answer+fewestTokens {
			return got, fmt.Errorf("it writes on past the %d tokens that were asked for", answer)
		}
		if finished = finished || e.finished; e.last {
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
