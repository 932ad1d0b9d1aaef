// Package capacity shows what happens when people share a machine.
//
// [Simulate] runs a seeded discrete-event simulation of a [Scenario].
// [Deploy] fits a server to a forecast, and [Deployment.Plan] finds how much load it
// takes. docs/capacity.md gives the rules.
package capacity

import (
	"cmp"
	"errors"
	"fmt"

	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// Seconds is a length of time.
type Seconds = estimator.Seconds

// Speed is in tokens for each second.
type Speed = estimator.TokensPerSecond

// The limits of a scenario.
const (
	MaxUsers    = 100_000
	MaxReplicas = 1_000
	MaxSlots    = 256 // LLAMA_MAX_SEQ in llama.cpp
	MaxRequests = 1_000_000
	MinRate     = 0.0001
	MaxRate     = 100_000
	MaxWait     = 86_400
)

// Scenario is a load on some servers, and what its users expect.
type Scenario struct {
	Load   Load
	Server Server
	// Replicas is how many such servers stand behind the Balancer. 0 means 1.
	Replicas int
	Balancer Balancer
	// RoundTrip is the network's time, there and back.
	RoundTrip Seconds
	Targets   Targets
	// Requests is how many are measured, after a warm-up. 0 means enough for the load.
	Requests int
	Seed     uint64
}

// Load is the requests: from Users, or else at a Rate.
type Load struct {
	// Users each wait for an answer, then Pause for so long on average.
	Users int
	Pause Seconds
	// Rate is the requests for each second, which arrive at random whatever the server does.
	Rate float64
	// Cached is the conversation so far, Prompt is new, and Answer includes any thinking.
	Cached, Prompt, Answer int
	// Spread is the share by which a prompt or an answer may be longer or
	// shorter, as far as the context has room.
	Spread float64
}

// Targets is what makes a request good. A zero sets no limit.
type Targets struct {
	TTFT Seconds
	// Speed is that of one answer: 1 ÷ TPOT.
	Speed    Speed
	EndToEnd Seconds
}

// Timer gives the times of a model on a machine.
type Timer interface {
	// Step writes one token for each of a batch of conversations, at a mean depth.
	Step(depth, batch int) Seconds
	// Read reads tokens of a prompt that follow cached ones.
	Read(cached, tokens int) Seconds
}

// Server is one running copy of a model.
type Server struct {
	Timer Timer
	// Slots is how many requests run at once, and Context the tokens that each may hold.
	Slots, Context int
	Scheduler      Scheduler
	// Chunk is the most tokens of prompt that are read between two steps. 0 reads prompts whole.
	Chunk int
	// CachedConversations is how many conversations the prompt cache holds. 0 turns it off.
	CachedConversations int
}

// Scheduler says when a waiting request gets a slot.
type Scheduler int

// The schedulers.
const (
	Continuous   Scheduler = iota // as soon as one is free
	FixedBatches                  // when the whole batch has finished
	OneAtATime
)

// Balancer says which replica gets a request.
type Balancer int

// The balancers.
const (
	LeastBusy Balancer = iota
	RoundRobin
	AllToOne
)

// running is how many requests the server runs at once.
func (s *Server) running() int {
	if s.Scheduler == OneAtATime {
		return 1
	}
	return s.Slots
}

// working is how many replicas get requests.
func (s *Scenario) working() int {
	if s.Balancer == AllToOne {
		return 1
	}
	return max(s.Replicas, 1)
}

func (l *Load) conversation() int { return l.Cached + l.Prompt + l.Answer }

func (s *Scenario) validate() error {
	l, server := &s.Load, &s.Server
	switch {
	case (l.Users == 0) == (l.Rate == 0):
		return errors.New("the load needs either users or a rate of requests")
	case server.Timer == nil:
		return errors.New("the server needs a timer")
	case l.Cached < 0 || min(l.Prompt, l.Answer) < 1:
		return errors.New("the prompt and the answer need a token each, and no length can be negative")
	case l.conversation() > server.Context:
		return fmt.Errorf("a request of %s tokens can never fit a context of %s", report.Count(l.conversation()), report.Count(server.Context))
	}
	return cmp.Or(
		within("users", l.Users, 0, MaxUsers),
		within("replicas", s.Replicas, 0, MaxReplicas),
		within("slots", server.Slots, 1, MaxSlots),
		within("requests", s.Requests, 0, MaxRequests),
		within("requests a second", cmp.Or(l.Rate, 1), MinRate, MaxRate),
		within("seconds of pause", l.Pause, 0, MaxWait),
		within("seconds of round trip", s.RoundTrip, 0, MaxWait),
		within("spread", l.Spread, 0, 1),
	)
}

func within[T ~int | ~float64](what string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s: %v is out of range; the limits are %v and %s", what, value, least, report.Count(int(most)))
}
