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
// Gist is its meaning in a few words.
type Wait struct{ Term, Value, Bounds, Gist string }

// Waits lists every waiting figure of an estimate that has a Timing.
func Waits(x *estimator.Estimate) (waits []Wait) {
	t := x.Timing
	add := func(applies bool, term string, r estimator.Range[estimator.Seconds], gist string) {
		wait := Wait{Term: term, Value: Time(r.Value), Gist: gist}
		if r.Low > 0 && Time(r.Low) != Time(r.High) {
			wait.Bounds = TimeBounds(r)
		}
		if applies && r.Value > 0 {
			waits = append(waits, wait)
		}
	}
	add(true, "TTFT", t.TTFT, "the wait for the first token")
	add(x.ThinkingTokens > 0, "First word", t.FirstWord, "the wait for the answer, after "+Count(x.ThinkingTokens)+" tokens of thinking")
	waits = append(waits, tokenGap(t))
	add(true, "Generation time", t.Generation, "from the first token to the last")
	add(true, "End to end", t.Total, "from sending the prompt to the last token")
	add(x.Workload.Cached > 0, "First turn", t.FirstTurn, "TTFT with nothing in the prompt cache")
	add(true, "Load time", estimator.Range[estimator.Seconds]{Value: t.Load}, "reading the file from disk")
	add(true, "Cold start", t.ColdTTFT, "TTFT with loading, and nothing cached")
	return waits
}

func tokenGap(t *estimator.Timing) Wait {
	gap := Wait{Term: "TPOT", Value: TPOT(t.TPOT), Gist: "the mean gap between tokens"}
	if whole := t.Generation; whole.Value > 0 {
		milliseconds := func(bound estimator.Seconds) string { return Figure(1000 * float64(t.TPOT*bound/whole.Value)) }
		gap.Bounds = milliseconds(whole.Low) + "–" + milliseconds(whole.High) + " ms"
	}
	return gap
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
