package lessons

import (
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

func reading(s *sheet) {
	const question, answer = 50, 400
	const cold, loaded, cached = 0, 1, 2
	lengths := upTo(s.base.model.MaxContext-answer, 200, 1000, 2000, 5000, 10_000, 20_000, 30_000, 60_000)
	length := lengths[slide(s, "Prompt tokens", 4, lengths, report.Count)]
	start := s.choose("The model is", loaded, "On disk", "Loaded", "Loaded, and has read it")
	u := s.base.turn(0, length, answer)
	if start == cached {
		u = s.base.turn(length-question, question, answer)
	}
	x := s.forecast(u)
	s.show(x)
	s.set("Prefill", report.Speed(s.own.Prefill))
	s.flag("SlowPrefill", s.own.Prefill < 3*s.own.Decode)
	s.set("Load", report.Time(s.own.Timing.Load))
	s.set("Start", []string{"cold", "loaded", "cached"}[start])
	s.set("New", report.Count(u.work.Prompt))
	t := x.Timing
	if t == nil {
		return
	}
	phases := report.Phases(x)
	s.Phases, s.Longest, s.Script = phases[:], t.Load+t.FirstTurn.Value+t.Generation.Value, report.ScriptFor(x)
	wait := timeFigure("TTFT", t.TTFT.Value, report.TimeBounds(t.TTFT))
	if start == cold {
		wait, s.Script.TTFT = timeFigure("Cold start", t.ColdTTFT.Value, report.TimeBounds(t.ColdTTFT)), t.ColdTTFT.Value
	} else {
		phases[0].Time = 0
	}
	speed := func(name, term string, r estimator.Range[estimator.TokensPerSecond]) Figure {
		return Figure{name, term, report.Speed(r.Value), report.SpeedBounds(r)}
	}
	s.Figures = []Figure{wait, speed("Prefill, tok/s", "Prefill", t.Prefill), speed("Generation, tok/s", "tok/s", t.Decode)}
	s.set("Wait", wait.Value)
	s.set("Uncached", report.Time(t.FirstTurn.Value))
}
