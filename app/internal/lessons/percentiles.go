package lessons

import (
	"slices"
	"strconv"

	"tokcast/estimator"
	"tokcast/internal/feature/capacity"
	"tokcast/internal/forecast/report"
)

// percentiles times one answer while the server stops to read other people's prompts.
func percentiles(s *sheet) {
	const gaps, depth, prompt, chunks = 100, 500, 512, 8
	counts := []int{0, 2, 4, 6, 10}
	others := counts[slide(s, "Prompts cutting in", 2, counts, strconv.Itoa)]
	pieces := []int{1, chunks}[s.choose("Each is read", 0, "All at once", "In small chunks")]
	x := s.forecast(s.base.turn(0, depth, gaps+1))
	s.show(x)
	timer := capacity.TimerOf(x)
	for token := range gaps {
		s.Gaps = append(s.Gaps, timer.Step(depth+token, 1))
	}
	for other := range others {
		first := (2*other+1)*gaps/(2*others) - pieces/2
		for piece := range pieces {
			s.Gaps[first+piece] += timer.Read(piece*prompt/pieces, prompt/pieces)
		}
	}
	var total estimator.Seconds
	for _, gap := range s.Gaps {
		total += gap
	}
	// Of a hundred gaps in order, P50 is the 50th and P99 the 99th.
	sorted := slices.Sorted(slices.Values(s.Gaps))
	mean, p50, p99 := total/gaps, sorted[49], sorted[98]
	s.Figures = []Figure{
		{"TPOT", "TPOT", report.TPOT(mean), "the mean gap"},
		{"ITL, P50", "ITL", report.TPOT(p50), "a usual gap"},
		{"ITL, P99", "Percentile", report.TPOT(p99), "a bad gap"},
	}
	s.set("TPOT", report.TPOT(s.own.Timing.TPOT))
	s.set("Prompt", report.Count(prompt))
	s.set("Times", report.Figure(float64(p99/mean)))
	s.flag("Alone", others == 0)
	s.flag("Chunked", pieces > 1)
}
