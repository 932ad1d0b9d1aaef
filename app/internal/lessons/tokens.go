package lessons

import (
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

func tokens(s *sheet) {
	const answer, played, wordsPerToken = 400, 200, 0.75
	speeds := []estimator.TokensPerSecond{3, 10, 20, 40, 100, s.own.Decode}
	chosen := s.choose("tok/s", len(speeds)-1, "3", "10", "20", "40", "100", "Yours")
	speed := speeds[chosen]
	s.Figures = []Figure{
		{"Feel", "Feel", report.Pace(speed), "at " + report.Speed(speed) + " tok/s"},
		{"Words a second", "Token", report.Figure(wordsPerToken * float64(speed)), "in English"},
		{"A whole answer", "Generation time", report.Time(estimator.Seconds(answer / speed)), "of " + report.Count(answer) + " tokens"},
	}
	s.Script, s.Eager = report.ScriptFor(s.forecast(s.base.turn(0, 1, played))), true
	s.Script.TTFT, s.Script.Speed = 0, speed
	if chosen == len(speeds)-1 {
		s.show(s.own)
	}
	s.set("OwnPace", report.Pace(s.own.Decode))
	s.set("Pace", report.Pace(speed))
}
