package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/guard"
	"tokcast/internal/feature/measure"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// FirstPrompt is asked unless the user has another.
const FirstPrompt = "In one short paragraph, what can you help me with?"

// Running is a model that has loaded.
type Running struct {
	*runtime.Session
	Proposal *Proposal
}

// Start carries the proposal out. After an error or a cancellation nothing of it runs, and a download can be resumed.
func (p *Proposal) Start(ctx context.Context, progress func(runtime.Stage)) (*Running, error) {
	if p.On == nil || p.Refusal != "" {
		return nil, runtime.Refusal(cmp.Or(p.Refusal, p.Runtime()+" is not installed"))
	}
	x, err := p.verified(ctx)
	if err != nil {
		return nil, err
	}
	s := &runtime.Session{
		Launch: runtime.Launch{Estimate: x}, On: *p.On,
		Computer: p.env.Computer, Yard: p.env.Yard, Progress: progress, Patience: p.env.Patience,
	}
	if err := s.Open(ctx); err != nil {
		return nil, err
	}
	r := &Running{s, p}
	if s.Ward == nil {
		return r, nil
	}
	if err := s.Ward.Describe(guard.About{Title: report.Title(&p.Estimate.Summary), Runtime: p.Estimate.Runtime.Title, ServedAs: s.Name, APIURL: r.APIURL(), ChatURL: s.ChatURL}); err != nil {
		s.Close()
		return nil, err
	}
	return r, nil
}

// IsFault reports whether an error is a fault of that kind.
func IsFault(err error, kind runtime.FaultKind) bool {
	fault, ok := errors.AsType[*runtime.Fault](err)
	return ok && fault.Kind == kind
}

// Rescue proposes what would work after a fault, or gives nil.
func (p *Proposal) Rescue(err error) *Proposal {
	switch {
	case errors.Is(err, errOutdated):
		return p.refreshed()
	case IsFault(err, runtime.OutOfMemory):
		return p.Safer()
	case IsFault(err, runtime.NoNetwork):
		return p.bestOf(p.Estimator, func(model *catalog.Model, quant *catalog.Quant) *Proposal {
			if x, err := p.Estimator.Estimate(model, quant); err == nil && x.Download.OnDisk() && p.with(p.Estimator, x).lack() == "" {
				return p.with(p.Estimator, x)
			}
			return nil
		})
	}
	return nil
}

// APIURL is where programs reach the model by OpenAI's API.
func (r *Running) APIURL() string { return r.Server.Address + "/v1" }

// Differences say how the model loaded otherwise than was planned. What the runtime does not tell is none.
func (r *Running) Differences() (sentences []string) {
	x, got := r.Estimate, r.Loaded
	note := func(differs bool, format string, args ...any) {
		if differs {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	const block = 256 // to which a context is rounded
	near := func(planned int) bool { return got.Context >= planned && got.Context < planned+block }
	note(got.Context > 0 && !near(x.Context) && !near(x.Context/x.Options.Parallel),
		"Its context is %s tokens, not the %s that were planned.", report.Count(got.Context), report.Count(x.Context))
	note(r.Slots > 0 && r.Slots != x.Options.Parallel, "It has %d slots, not %d.", r.Slots, x.Options.Parallel)
	note(got.CacheType != "" && got.CacheType != x.Options.CacheType, "Its cache is %s, not %s.", got.CacheType, x.Options.CacheType)
	note(got.NoFlashAttention && !x.Options.NoFlashAttention, "Flash attention is off, so it needs more memory and long prompts are slower.")
	note(r.misplaced() != "", "%s", r.misplaced())
	return sentences
}

func (r *Running) misplaced() string {
	x, got := r.Estimate, r.Loaded
	planned := x.Options.Split.GPULayers
	if layers := got.GPULayers; layers != nil && ((*layers == 0) != (planned == 0) || *layers < planned-x.Download.MTPLayers) {
		return fmt.Sprintf("%d of its layers are on the GPU, not the %d that were planned, so its speed will differ.", *layers, planned)
	}
	share, slack := float64(x.GPU)/float64(x.GPU+x.Memory.Host.Total()-x.Memory.Host.Overhead), 0.2
	if x.Fit == estimator.OnGPU {
		share, slack = 1, 0.02
	}
	if got.GPUShare != nil && math.Abs(*got.GPUShare-share) > slack {
		return fmt.Sprintf("%.0f%% of it is on the GPU, not the %.0f%% that were planned, so its speed will differ.", 100**got.GPUShare, 100*share)
	}
	return ""
}

// Ask streams an answer.
func (r *Running) Ask(ctx context.Context, prompt string, arrived func(text, thought string)) (runtime.Answer, error) {
	const answer, thinking = 400, 2000
	most := answer
	if r.Model.Reasoning && !r.ThinkingOff {
		most += thinking
	}
	return r.Chat(ctx, prompt, min(most, r.Context/r.Options.Parallel/2), arrived)
}

// Check times the model on fresh prompts for some twenty seconds, and keeps the run, which calibrates this computer if it is sound.
func (r *Running) Check(ctx context.Context, book *measure.Book, progress func(runtime.Progress)) (measure.Entry, error) {
	const seconds = 2.5
	within := func(speed estimator.TokensPerSecond, least, most int) int {
		return min(max(int(seconds*speed), least), most)
	}
	request := measure.Request{
		Server: r.Server, Model: runtime.Model{Name: r.Name}, Planned: r.Estimate, Loaded: r.Loaded,
		Trial: runtime.Trial{Prompt: within(r.Prefill, 64, 512), Answer: within(r.Decode, 24, 128)},
		Told:  measure.Told{Settings: r.Proposal.Settings},
	}
	if now := r.Proposal.env.Now; now != nil {
		request.OnBattery = func() bool { return now(ctx).OnBattery.Value }
	}
	entry, err := book.Measure(ctx, request, progress)
	if err != nil && ctx.Err() == nil && !errors.As(err, new(measure.WrongError)) {
		err = fmt.Errorf("the speed could not be checked: %w", err)
	}
	return entry, err
}

// Verdict sets a check's speeds beside the forecast that the user was shown for such a run.
func Verdict(e *measure.Entry) []string {
	x := cmp.Or(e.Calibrated, e.Forecast)
	if x == nil || x.Timing == nil {
		return []string{fmt.Sprintf("It writes %s tok/s.", report.Speed(e.Timing.Decode)), e.Standing()}
	}
	beside := func(verb string, got estimator.TokensPerSecond, forecast estimator.Range[estimator.TokensPerSecond]) string {
		outcome := "as forecast"
		if got < forecast.Low {
			outcome = "slower than forecast"
		} else if got > forecast.High {
			outcome = "faster than forecast"
		}
		return fmt.Sprintf("It %s %s tok/s, %s: %s (%s).", verb, report.Speed(got), outcome, report.Speed(forecast.Value), report.SpeedBounds(forecast))
	}
	lines := []string{beside("writes", e.Timing.Decode, x.Timing.Decode)}
	if e.Timing.Prefill > 0 {
		lines = append(lines, beside("reads", e.Timing.Prefill, x.Timing.Prefill))
	}
	return append(lines, e.Standing())
}
