package estimator

import (
	"math"
	"slices"
)

const (
	// goodShare is the part of the best pick's quality that still counts as good,
	// and quickerShare the part of its time that counts as clearly quicker.
	goodShare, quickerShare = 0.8, 0.75
	// worthShare is the part of a slower model's quality below which speed is no use.
	worthShare = 0.5
	// smarterPoints is the least gain in quality that is worth a slower pick.
	smarterPoints = 2
	// bearable is the least speed for the smartest pick, and bearableShortfall
	// how many times it may miss the goal.
	bearable, bearableShortfall = 5, 4
)

// pick chooses the three picks among sorted entries, and moves the best to the top.
func (r *Ranking) pick(e *Estimator) {
	usable := func(e Entry) bool { return e.Best.Fit != NoFit && e.Best.Obtainable() }
	first := slices.IndexFunc(r.Entries, usable)
	if first < 0 {
		return
	}
	worthUsing := worthShare * r.Entries[first].Best.Quality
	i := max(first, slices.IndexFunc(r.Entries, func(e Entry) bool { return usable(e) && e.Best.tier() == fastEnough && e.Best.Quality >= worthUsing }))
	top := r.Entries[i]
	copy(r.Entries[1:], r.Entries[:i])
	r.Entries[0] = top
	r.Best = r.Entries[0].Best
	r.Fastest, r.Smartest = r.Best, r.Best
	for _, entry := range r.Entries {
		for i := range entry.All {
			s := &entry.All[i]
			if s.tier() > tooSlow || s.Quant.Format != r.Best.Quant.Format || !s.Obtainable() {
				continue
			}
			if r.isGood(s) && e.turn(s) < quickerShare*e.turn(r.Best) && e.turn(s) < e.turn(r.Fastest) {
				r.Fastest = s
			}
			if s.Decode >= bearable && s.Shortfall <= bearableShortfall && s.Quality > r.Best.Quality+smarterPoints &&
				(r.Smartest == r.Best || smartness(s) > smartness(r.Smartest)) {
				r.Smartest = s
			}
		}
	}
}

// smartness is quality, with just enough regard for speed that a file twice as
// slow does not win by a point.
func smartness(s *Summary) float64 { return s.Quality + smarterPoints*math.Log2(float64(s.Decode)) }

// isGood leaves out files below the usual 4-bit mixes, where a smaller model
// does better, and models made for another task.
func (r *Ranking) isGood(s *Summary) bool {
	return s.Quality >= goodShare*r.Best.Quality && s.tier() <= r.Best.tier() && s.bits >= 4.4 && !s.offTask
}

// turn is the time from the request to the end of the answer.
func (e *Estimator) turn(s *Summary) Seconds {
	return s.TTFT + Seconds(float64(s.ThinkingTokens+e.workload.Answer-1)/float64(s.Decode))
}
