package report

import (
	_ "embed" // the sample answer
	"fmt"
	"math"
	"strings"

	"tokcast/estimator"
)

//go:embed sample.txt
var sample string

// charactersPerToken is usual for English.
const charactersPerToken = 4

// Script is a forecast as something to act out.
type Script struct {
	TTFT             estimator.Seconds
	Speed            estimator.TokensPerSecond
	Thinking, Answer int
	// Plain keeps tokens out of its words.
	Plain bool
}

// ScriptFor acts out an estimate that has a Timing. The answer ends early where
// the sample does.
func ScriptFor(x *estimator.Estimate) Script {
	longest := (len(strings.TrimSpace(sample)) + charactersPerToken - 1) / charactersPerToken
	return Script{x.Timing.TTFT.Value, x.Timing.Decode.Value, x.ThinkingTokens, min(x.Workload.Answer, longest), false}
}

// Wait is the time until the first word of the answer.
func (s Script) Wait() estimator.Seconds {
	return s.TTFT + estimator.Seconds(float64(s.Thinking)/float64(s.Speed))
}

// Invitation says what playing the script will show.
func (s Script) Invitation() string {
	if s.Plain {
		return "A sample answer, at the pace that you would get."
	}
	if s.Wait() == 0 {
		return fmt.Sprintf("See how %s tok/s feels.", Speed(s.Speed))
	}
	return fmt.Sprintf("See how it feels: a wait of %s, then %s tok/s.", Time(s.Wait()), Speed(s.Speed))
}

// Frame is a moment of a script.
type Frame struct {
	Status string
	// Countdown is the wait that is left, and Text the answer so far.
	Countdown, Text string
	// Skippable marks a wait long enough to offer skipping it.
	Skippable, Done bool
}

// At gives the frame at a time after the prompt was sent.
func (s Script) At(t estimator.Seconds) Frame {
	frame := s.at(t)
	switch {
	case !s.Plain:
	case frame.Done:
		frame.Status = "That is the pace that you would get."
	case t >= s.Wait():
		frame.Status = "Writing…"
	case t >= s.TTFT:
		frame.Status = "Thinking…"
	default:
		frame.Status = "Reading what you sent…"
	}
	return frame
}

func (s Script) at(t estimator.Seconds) Frame {
	const longWait = 2
	if left := s.Wait() - t; left > 0 {
		frame := Frame{Status: "Reading the prompt…", Countdown: countdown(left), Skippable: s.Wait() > longWait}
		if t >= s.TTFT {
			frame.Status = fmt.Sprintf("Thinking, for %s tokens…", Count(s.Thinking))
		}
		return frame
	}
	text := strings.TrimSpace(sample)
	tokens := min(1+int(float64(t-s.Wait())*float64(s.Speed)), s.Answer)
	frame := Frame{Status: fmt.Sprintf("Writing at %s tok/s…", Speed(s.Speed)), Text: text[:min(tokens*charactersPerToken, len(text))]}
	if tokens == s.Answer {
		frame.Status, frame.Done = fmt.Sprintf("That was %s tokens at %s tok/s: %s.", Count(tokens), Speed(s.Speed), Pace(s.Speed)), true
	}
	return frame
}

func countdown(left estimator.Seconds) string {
	whole := int(math.Ceil(float64(left)))
	switch {
	case whole <= 10:
		return fmt.Sprintf("%.1f s", math.Ceil(float64(left)*10)/10)
	case whole < 60:
		return fmt.Sprintf("%d s", whole)
	}
	return fmt.Sprintf("%d min %02d s", whole/60, whole%60)
}

// SampleText is the end of a sample answer of so many tokens. The sample starts
// again where it runs out.
func SampleText(tokens int) string {
	text := strings.Join(strings.Fields(sample), " ") + " "
	end := tokens * charactersPerToken
	if end > len(text) {
		return strings.ToValidUTF8(text+text[:end%len(text)], "")
	}
	return strings.ToValidUTF8(text[:end], "")
}
