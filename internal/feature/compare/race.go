package compare

import (
	"fmt"
	"strings"

	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// Network is what a hosted lane waits beyond its published TTFT.
type Network struct{ RoundTrip, Queue estimator.Seconds }

// ReadDelay reads a round trip or a queue time, in milliseconds unless it ends in
// s or min. Empty text is none.
func ReadDelay(setting, text string) (estimator.Seconds, error) {
	const longest = 600
	if strings.TrimSpace(text) == "" {
		return 0, nil
	}
	number, unit, ok := settings.Quantity(text)
	worth, known := map[string]float64{"": 1e-3, "ms": 1e-3, "s": 1, "min": 60}[unit]
	switch {
	case !ok || !known:
		return 0, &settings.Error{Setting: setting, Value: text, Problem: "is not understood; write it like 50 ms or 2 s"}
	case number < 0 || number*worth > longest:
		return 0, &settings.Error{Setting: setting, Value: text, Problem: "is out of range; give from 0 to 10 min"}
	}
	return estimator.Seconds(number * worth), nil
}

// Lane is a runner in the race.
type Lane struct {
	Name string
	// Label says what its figures are.
	Label string
	// Machine is nil for a hosted lane.
	Machine *Machine
	// Script has no Speed where the model does not fit.
	report.Script
	// Credit names where a hosted lane's figures were published.
	Credit string
	// NoTTFT marks a hosted lane that starts too early, for want of a published wait.
	NoTTFT bool
}

// Lanes gives each machine a lane, and then each service of the hosted model,
// which may be nil. All write the same tokens.
func (r *Round) Lanes(hosted *Hosted, network Network) (lanes []Lane) {
	thinking, answer := 0, r.Results[0].Workload.Answer
	for _, x := range r.Results {
		lane := Lane{Name: x.On.Name, Label: "Does not fit", Machine: x.On}
		if x.Runs() {
			thinking = x.ThinkingTokens
			lane.Script = report.Script{TTFT: x.Timing.TTFT.Value, Speed: x.Timing.Decode.Value, Thinking: thinking, Answer: answer}
			lane.Label = fmt.Sprintf("Forecast for %s: TTFT %s, %s", x.Quant.Name, TTFT.WithUnit(x), Decode.WithUnit(x))
		}
		lanes = append(lanes, lane)
	}
	if hosted == nil {
		return lanes
	}
	for _, s := range hosted.Services {
		wait, published := network.RoundTrip+network.Queue, "no TTFT published"
		if s.TTFT != nil {
			wait, published = wait+*s.TTFT, "TTFT "+report.Time(*s.TTFT)
		}
		lanes = append(lanes, Lane{
			Name:   fmt.Sprintf("%s (%s)", s.Provider, strings.TrimPrefix(s.Hardware, s.Provider+" ")),
			Label:  fmt.Sprintf("Published %s for %s: %s tok/s, %s", s.Date, hosted.Name, report.Tick(float64(s.Speed)), published),
			Script: report.Script{TTFT: wait, Speed: s.Speed, Thinking: thinking, Answer: answer},
			Credit: s.Credit, NoTTFT: s.TTFT == nil,
		})
	}
	return lanes
}

// Finish is when the lane writes its last token, or 0 where it does not run.
func (l Lane) Finish() estimator.Seconds {
	if l.Speed == 0 {
		return 0
	}
	return l.Wait() + estimator.Seconds(float64(l.Answer-1)/float64(l.Speed))
}

// Duration is Finish in words.
func (l Lane) Duration() string {
	if l.NoTTFT {
		return report.Time(l.Finish()) + " or more"
	}
	return report.Time(l.Finish())
}

// Position is how far a lane has come.
type Position struct {
	Status, Text string
	// Written is the part of the tokens, thinking included, from 0 to 1.
	Written float64
}

// At is the lane's position at a time after the prompt was sent.
func (l Lane) At(t estimator.Seconds) Position {
	if l.Speed == 0 {
		return Position{}
	}
	all := l.Thinking + l.Answer
	tokens := min(1+int(float64(t-l.TTFT)*float64(l.Speed)), all)
	switch {
	case t < l.TTFT && l.Machine == nil:
		return Position{Status: "Waiting"}
	case t < l.TTFT:
		return Position{Status: "Reading the prompt, " + l.Script.At(t+l.Wait()-l.TTFT).Countdown}
	case t >= l.Finish():
		return Position{"Done in " + l.Duration(), report.SampleText(l.Answer), 1}
	case tokens <= l.Thinking:
		return Position{Status: "Thinking", Written: float64(tokens) / float64(all)}
	}
	return Position{"Writing the answer", report.SampleText(tokens - l.Thinking), float64(tokens) / float64(all)}
}
