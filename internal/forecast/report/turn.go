package report

import (
	"fmt"

	"tokcast/estimator"
)

// Phase is a stretch of a turn. Term names its entry in the glossary.
type Phase struct {
	Name, Term string
	Time       estimator.Seconds
}

// Phases divides the time from starting the model to the end of its answer into
// loading, reading, thinking and writing. The estimate must have a Timing.
func Phases(x *estimator.Estimate) [4]Phase {
	t := x.Timing
	thinking := t.FirstWord.Value - t.TTFT.Value
	return [4]Phase{
		{"Load (once)", "Load time", t.Load},
		{"Read", "TTFT", t.TTFT.Value},
		{"Think", "Thinking", thinking},
		{"Write", "Generation time", max(t.Generation.Value-thinking, 0)},
	}
}

// Wait is a waiting figure under its name in the glossary. Bounds may be empty.
type Wait struct{ Term, Value, Bounds string }

// Waits lists every waiting figure of an estimate that has a Timing.
func Waits(x *estimator.Estimate) []Wait {
	t := x.Timing
	ranged := func(term string, r estimator.Range[estimator.Seconds]) Wait {
		if Time(r.Low) == Time(r.High) {
			return Wait{Term: term, Value: Time(r.Value)}
		}
		return Wait{term, Time(r.Value), TimeBounds(r)}
	}
	waits := []Wait{ranged("TTFT", t.TTFT), ranged("First turn", t.FirstTurn), {Term: "Load time", Value: Time(t.Load)}, ranged("Cold start", t.ColdTTFT)}
	if x.ThinkingTokens > 0 {
		waits = append(waits, ranged("First word", t.FirstWord))
	}
	tpot := Wait{Term: "TPOT", Value: TPOT(t.TPOT)}
	if whole := t.Generation; whole.Value > 0 {
		milliseconds := func(bound estimator.Seconds) string { return Figure(1000 * float64(t.TPOT*bound/whole.Value)) }
		tpot.Bounds = milliseconds(whole.Low) + "–" + milliseconds(whole.High) + " ms"
	}
	return append(waits, tpot, ranged("Generation time", t.Generation), ranged("End to end", t.Total))
}

// Feel is a row's verdict in a word or two: its pace, unless something else is
// what holds it back.
func Feel(s *estimator.Summary, w estimator.Workload) string {
	switch {
	case s.Fit == estimator.NoFit:
		return "too big"
	case s.TooShort:
		return "short context"
	case s.FastEnough():
		return Pace(s.Decode)
	case s.Decode >= w.Goal.Speed && s.TTFT <= w.Goal.TTFT && float64(s.ThinkingTokens) > float64(s.Decode)*float64(w.Goal.Thinking):
		return "thinks long"
	case s.Decode >= w.Goal.Speed:
		return "long wait"
	case Pace(s.Decode) == "painful" || Pace(s.Decode) == "slow":
		return Pace(s.Decode)
	case Speed(s.Decode) == Speed(w.Goal.Speed):
		return "nearly " + Speed(w.Goal.Speed)
	}
	return "under " + Speed(w.Goal.Speed)
}

// Work says in a sentence what a workload reads and writes, and what it wants.
func Work(w estimator.Workload) string {
	return fmt.Sprintf("%s: %s. It wants %s tok/s or more, and the first token within %s.",
		WorkloadTitle(w.Name), Turn(w), Speed(w.Goal.Speed), Time(w.Goal.TTFT))
}

// AtDepth describes a point of a model's curve.
func AtDepth(p estimator.Point) string {
	return fmt.Sprintf("With %s tokens (%s): %s tok/s (%s), and %s (%s) to read them all.",
		Context(p.Tokens), Fit(p.Fit), Speed(p.Decode.Value), SpeedBounds(p.Decode), Time(p.TTFT.Value), TimeBounds(p.TTFT))
}
