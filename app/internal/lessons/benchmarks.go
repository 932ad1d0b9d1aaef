package lessons

import (
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// benchmarks shows how many true speeds one model has on one machine.
func benchmarks(s *sheet) {
	const prompt, answer, crowd, longest = 512, 128, 8, 30_000
	u := s.base
	if s.choose("Their file", 1, "The same as yours", "The smallest") == 1 {
		u = u.with(u.model, s.files(u)[0].Quant)
	}
	switch s.choose("Their context", 1, "Like yours", "Empty", "Long") {
	case 1:
		u = u.turn(0, prompt, answer)
	case 2:
		u = u.turn(max(min(longest, u.model.MaxContext-2*prompt), 0), prompt, answer)
	}
	quoted := s.choose("They quote", 1, "Generation", "Prefill", "Eight users in all")
	if quoted == 2 {
		u.options.Parallel, u.work.Context = crowd, u.work.Context*crowd
	}
	x := s.forecast(u)
	claim := []estimator.TokensPerSecond{x.Decode, x.Prefill, x.Decode * crowd}[quoted]
	s.show(x)
	s.Label = "Their post: " + s.Label
	s.Ladder.Columns = []Column{{"tok/s", "tok/s"}}
	theirs := Cell{report.Speed(claim), float64(claim)}
	s.rung("Their post", true, theirs)
	s.rung("What you get", false, speedCell(s.own))
	s.set("Claim", theirs.Text)
	s.set("Times", report.Figure(float64(claim/s.own.Decode)))
	s.flag("Alike", claim > 0.95*s.own.Decode && claim < 1.05*s.own.Decode)
	s.set("Fit", string(s.own.Fit))
	s.flag("Rated", s.own.Model.Quality.Known)
	s.set("Quality", report.Quality(&s.own.Summary))
	s.flag("FastEnough", s.own.FastEnough())
	s.set("Range", report.SpeedBounds(s.own.Timing.Decode))
}
