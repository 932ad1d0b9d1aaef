package lessons

import (
	"strconv"

	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// speculation always takes an example, since few models have a head and few machines hold one that has.
func speculation(s *sheet) {
	s.general = true
	u := s.exampleOnCard().turn(0, 200, 400)
	models := []string{"Qwen/Qwen3.8-27B", "ornith-ai/Ornith-1.5-35B-A3B"}
	u = u.with(s.model(models[s.choose("Model", 0, "Dense", "MoE")]), s.quant("Q4_K_M"))
	u.work.Coding = s.choose("Text", 0, "Prose", "Code") == 1
	lengths := []int{0, 1, 2, 3, 4, 8, 16}
	chosen := slide(s, "Drafted tokens", 3, lengths, strconv.Itoa)
	s.Ladder.Columns = []Column{{"tok/s", "tok/s"}}
	plain := s.forecast(u)
	for i, tokens := range lengths {
		x, name := plain, "No speculation"
		if tokens > 0 {
			u.options.Speculate, u.options.DraftMax = estimator.MTP, tokens
			x, name = s.forecast(u), strconv.Itoa(tokens)+" drafted"
		}
		if s.rung(name, i == chosen, speedCell(x)); i == chosen {
			s.show(x)
			s.set("Plain", report.Speed(plain.Decode))
			s.set("Drafted", report.Speed(x.Decode))
			s.flag("On", tokens > 0)
			s.flag("Gains", x.Decode > plain.Decode)
		}
	}
}
