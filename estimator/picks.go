package estimator

import (
	"cmp"
	"math"
	"slices"

	"tokcast/catalog"
)

// What the picks must be. These are judgements.
const (
	// goodShare is the part of the best pick's quality that still counts as good,
	// and quickerTimes how many times its speed counts as clearly quicker.
	goodShare, quickerTimes = 0.8, 1.25
	// quickerPoints is what half the time of a turn is worth to the fastest pick, and patientPoints to the smartest.
	quickerPoints, patientPoints = 15, 1.5
	// smarterPoints is the least gain in quality that is worth a slower pick.
	smarterPoints = 2
	// bearable is the least speed for the smartest pick, and bearableShortfall
	// how many times it may miss the goal.
	bearable, bearableShortfall = 5, 4
	// usableShortfall is how many times a usable model may miss the goal.
	usableShortfall = 2
	// agentQuality is the least rating of a usable coding agent. For other work,
	// worthShare is the part of the best pick's quality below which speed is no use.
	agentQuality, worthShare = 55, 0.5
)

// pick chooses the three picks. It gives the files of other models than the best that it chose among.
func (r *Ranking) pick(e *Estimator) (others []*Summary) {
	all := r.candidates(e)
	rows := keep(all, func(s *Summary) bool { return e.anyRuntime || s.Runtime.ID == e.options.Runtime })
	if len(rows) == 0 {
		return nil
	}
	rows = prefer(rows, func(s *Summary) bool { return !s.TooShort })
	least := float64(agentQuality)
	if !e.workload.Coding {
		least = worthShare * winner(rows, (*Summary).Merit).Quality
	}
	good := func(s *Summary) bool { return s.Quality >= least }
	r.Usable = slices.ContainsFunc(rows, func(s *Summary) bool { return good(s) && !s.TooShort && s.Shortfall <= usableShortfall })
	if here := keep(rows, func(s *Summary) bool { return s.Download.OnDisk() }); e.options.Offline && len(here) > 0 {
		rows, r.OnlyInstalled = here, true
	}
	if r.Usable {
		rows = prefer(rows, good)
	}
	r.Best = winner(rows, (*Summary).Merit)
	others = keep(rows, func(s *Summary) bool { return s.Model != r.Best.Model && !s.offTask })
	r.Smartest = cmp.Or(r.smartest(e, others), r.Best)
	r.Fastest = cmp.Or(r.fastest(e, others), r.Best)
	if own := e.engines[0].Format; r.Best.Runtime.Format == own && !r.OnlyInstalled {
		foreign := keep(all, func(s *Summary) bool { return s.Runtime.Format != own && !s.TooShort })
		r.OtherFormat = winner(prefer(foreign, func(s *Summary) bool { return s.Model == r.Best.Model }), (*Summary).Merit)
	}
	return others
}

// Serves reports whether a best pick is usable: good enough for the work, and not far from its goal.
func (s *Summary) Serves(w Workload) bool {
	return s.Shortfall <= usableShortfall && (!w.Coding || s.Quality >= agentQuality)
}

func (r *Ranking) listRunnersUp(others []*Summary) {
	best := map[*catalog.Model]*Summary{}
	for _, s := range others {
		if last := best[s.Model]; last == nil || s.Merit() > last.Merit() {
			best[s.Model] = s
		}
	}
	for _, entry := range r.Entries {
		if s := best[entry.Best.Model]; s != nil && !slices.ContainsFunc(entry.Newer, func(m *catalog.Model) bool { return best[m] != nil || m == r.Best.Model }) {
			r.RunnersUp = append(r.RunnersUp, s)
		}
	}
}

// candidates are the files that run, can be had and, for an agent, call tools.
func (r *Ranking) candidates(e *Estimator) (rows []*Summary) {
	for _, entry := range r.Entries {
		for i := range entry.All {
			if s := &entry.All[i]; s.Fit != NoFit && s.Obtainable() && e.mayPick(s.Model, s.Download) {
				rows = append(rows, s)
			}
		}
	}
	return rows
}

// mayPick leaves out a new model, whose rating is a guess, unless it is here and nothing can be downloaded.
func (e *Estimator) mayPick(m *catalog.Model, d *catalog.Download) bool {
	return (!e.workload.Coding || m.CallsTools()) && (!m.Traits.New || (e.options.Offline && d.OnDisk()))
}

// smartest has just enough regard for speed that a file twice as slow does not win by a point.
func (r *Ranking) smartest(e *Estimator, others []*Summary) *Summary {
	score := e.trade(patientPoints)
	return winner(keep(others, func(s *Summary) bool {
		return s.Decode >= bearable && s.Shortfall <= bearableShortfall && s.Quality > r.Best.Quality+smarterPoints && score(s) > score(r.Best)
	}), score)
}

// fastest leaves out files below the usual 4-bit mixes, where a smaller model does better.
func (r *Ranking) fastest(e *Estimator, others []*Summary) *Summary {
	return winner(keep(others, func(s *Summary) bool {
		quicker := s.Decode >= quickerTimes*r.Best.Decode && s.Wait() < r.Best.Wait() && s.Shortfall <= r.Best.Shortfall && s.Decode > r.Smartest.Decode
		good := s.Quality >= goodShare*r.Best.Quality && s.bits >= usualBits
		return quicker && good && math.Round(s.Quality) < math.Round(r.Smartest.Quality) && s.Model != r.Smartest.Model
	}), e.trade(quickerPoints))
}

// trade scores a row with so many points for each halving of the time from the request to the end of the answer.
func (e *Estimator) trade(points float64) func(*Summary) float64 {
	return func(s *Summary) float64 {
		return s.Quality + s.bonus - points*math.Log2(float64(s.Turn(e.workload)))
	}
}

func keep(rows []*Summary, wanted func(*Summary) bool) (kept []*Summary) {
	for _, s := range rows {
		if wanted(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// prefer is keep, unless that leaves nothing.
func prefer(rows []*Summary, wanted func(*Summary) bool) []*Summary {
	if kept := keep(rows, wanted); len(kept) > 0 {
		return kept
	}
	return rows
}
