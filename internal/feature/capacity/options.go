package capacity

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
)

// Plan answers for a forecast, which must be the estimator's.
func (o Options) Plan(ctx context.Context, e *estimator.Estimator, x *estimator.Estimate) (*Plan, error) {
	d, s, err := o.scenario(e, x)
	if err != nil {
		return nil, err
	}
	return d.Plan(ctx, s)
}

func (o Options) scenario(e *estimator.Estimator, x *estimator.Estimate) (*Deployment, Scenario, error) {
	for _, field := range o.Fields() {
		*field.Value = strings.TrimSpace(*field.Value)
	}
	var r reader
	scheduler := Scheduler(r.choice("scheduler", o.Scheduler, Schedulers...))
	slots := int(r.number("slots", o.Slots, settings.Count, 1, MaxSlots, 0))
	if scheduler == OneAtATime {
		slots = 1
	}
	d, err := Deploy(e, x, slots)
	if err := cmp.Or(r.err, err); err != nil {
		return nil, Scenario{}, err
	}
	s := d.Scenario()
	s.Server.Scheduler = scheduler
	err = o.apply(&s, d.Shared.Options.MicroBatch)
	return d, s, err
}

// unit reads a typed number.
type unit interface {
	Read(name, text string, least, most float64) (float64, error)
}

// scales is a unit with the worth of each suffix.
type scales struct {
	example string
	worth   map[string]float64
}

var (
	waits     = scales{"2 s or 500 ms", map[string]float64{"": 1, "s": 1, "ms": 1e-3, "min": 60, "h": 3600}}
	perSecond = scales{"2.5", map[string]float64{"": 1, "/s": 1, "rps": 1, "/min": 1.0 / 60}}
	speeds    = scales{"20", map[string]float64{"": 1, "tok/s": 1, "tps": 1}}
	percent   = scales{"50", map[string]float64{"": 1}}
)

func (u scales) Read(name, text string, least, most float64) (float64, error) {
	number, suffix, ok := settings.Quantity(text)
	if !ok || u.worth[suffix] == 0 {
		return 0, &settings.Error{Setting: name, Value: text, Problem: "is not understood; write it like " + u.example}
	}
	number *= u.worth[suffix]
	if number < least || number > most {
		return 0, &settings.Error{Setting: name, Value: text, Problem: fmt.Sprintf("is out of range; give from %g to %.0f", least, most)}
	}
	return number, nil
}

func (o *Options) apply(s *Scenario, microBatch int) error {
	const mostTokens, mostSpeed, leastRequests, mostSeed = 1 << 24, 1e6, 100, 1 << 53
	var r reader
	s.Load.Users = int(r.number("users", o.Users, settings.Count, 1, MaxUsers, UsualUsers))
	s.Load.Pause = r.wait("pause", o.Pause, s.Load.Pause)
	if o.Rate != "" {
		if o.Users != "" {
			return errors.New("users and rate are two ways to give the load; leave one out")
		}
		s.Load.Users, s.Load.Rate = 0, r.number("rate", o.Rate, perSecond, MinRate, MaxRate, 0)
	}
	s.Load.Spread = r.number("spread", strings.Trim(o.Spread, "±% "), percent, 0, 100, 100*UsualSpread) / 100
	s.Server.Chunk = 0
	if !strings.EqualFold(o.Chunk, "whole") {
		s.Server.Chunk = int(r.number("chunk", o.Chunk, settings.Tokens, 32, mostTokens, float64(max(UsualChunk, microBatch))))
	}
	if r.choice("prompt-cache", o.PromptCache, "on", "off") == 1 {
		s.Server.CachedConversations = 0
	}
	s.Replicas = int(r.number("replicas", o.Replicas, settings.Count, 1, MaxReplicas, 1))
	s.Balancer = Balancer(r.choice("balancer", o.Balancer, Balancers...))
	s.RoundTrip = r.wait("round-trip", o.RoundTrip, 0)
	s.Targets = Targets{
		TTFT: r.wait("max-ttft", o.MaxTTFT, s.Targets.TTFT), EndToEnd: r.wait("max-e2e", o.MaxEndToEnd, 0),
		Speed: Speed(r.number("min-tps", o.MinTPS, speeds, 0, mostSpeed, float64(s.Targets.Speed))),
	}
	s.Requests = int(r.number("requests", o.Requests, settings.Count, leastRequests, MaxRequests, 0))
	s.Seed = uint64(r.number("seed", o.Seed, settings.Count, 0, mostSeed, 0))
	return r.err
}

// reader parses several options, and keeps the first error.
type reader struct{ err error }

func (r *reader) number(name, text string, u unit, least, most, usual float64) float64 {
	if text == "" {
		return usual
	}
	value, err := u.Read(name, text, least, most)
	r.err = cmp.Or(r.err, err)
	return value
}

func (r *reader) wait(name, text string, usual Seconds) Seconds {
	return Seconds(r.number(name, text, waits, 0, MaxWait, float64(usual)))
}

// choice gives the first where the text is empty.
func (r *reader) choice(name, text string, choices ...string) int {
	word, err := settings.Word(name, text, choices...)
	r.err = cmp.Or(r.err, err)
	return max(slices.Index(choices, word), 0)
}
