package installed

import (
	"fmt"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// These are judgements.
const (
	// asFastShare is the part of a speed that the forecasts cannot tell from it.
	asFastShare = 0.9
	// The least gains in rating that are worth a download. Two models' ratings
	// are less sure than the gap between two files of one.
	betterModelPoints, betterQuantPoints = 3, 1
	// samePoints is a gap in rating that is not worth a larger file.
	samePoints = 0.5
)

// better says what would run as well as an item's forecast and be rated higher,
// in a sentence for the quantization and one for the model, or says nothing.
func better(it *Item, x *estimator.Summary, ranking *estimator.Ranking) (sentences []string) {
	isOwn := func(m *catalog.Model) bool { return it.Catalog != nil && m.ID == it.Catalog.ID }
	if x.Fit == estimator.NoFit {
		if i := slices.IndexFunc(ranking.Entries, func(e estimator.Entry) bool { return isOwn(e.Best.Model) && e.Best.Fit != estimator.NoFit }); i >= 0 {
			s := ranking.Entries[i].Best
			return []string{fmt.Sprintf("This file does not fit, but %s would: %s tok/s, a download of %s.", s.Quant.Name, report.Speed(s.Decode), report.Download(s.File))}
		}
		return nil
	}
	if !x.Model.Quality.Known {
		return nil
	}
	if s := bestRival(x, ranking, betterQuantPoints, isOwn); s != nil && s.Quant.Name != x.Quant.Name {
		sentences = append(sentences, comparison("Its "+s.Quant.Name, s, x))
	}
	isPeer := func(m *catalog.Model) bool {
		return !isOwn(m) && m.Quality.Known && m.Specialty == x.Model.Specialty && (m.Vision || !x.Model.Vision)
	}
	if s := bestRival(x, ranking, betterModelPoints, isPeer); s != nil {
		sentences = append(sentences, comparison(report.Title(s), s, x))
	}
	return sentences
}

func comparison(name string, s, x *estimator.Summary) string {
	runs := "would run as well"
	if s.Decode < asFastShare*x.Decode {
		runs = "would still be fast enough"
	}
	return fmt.Sprintf("%s is better, and %s: quality %s against %s, at %s tok/s against %s, for a download of %s.",
		name, runs, report.Quality(s), report.Quality(x), report.Speed(s.Decode), report.Speed(x.Decode), report.Download(s.File))
}

// bestRival is the smallest of the best rated rows that gain so many points.
func bestRival(x *estimator.Summary, ranking *estimator.Ranking, gain float64, admits func(*catalog.Model) bool) (best *estimator.Summary) {
	var rivals []*estimator.Summary
	top := x.Quality
	for _, entry := range ranking.Entries {
		if !admits(entry.Best.Model) {
			continue
		}
		for i := range entry.All {
			if s := &entry.All[i]; s.Quality >= x.Quality+gain && canBeHad(s, x) && runsAsWell(s, x) {
				rivals, top = append(rivals, s), max(top, s.Quality)
			}
		}
	}
	for _, s := range rivals {
		if s.Quality >= top-samePoints && (best == nil || s.File < best.File) {
			best = s
		}
	}
	return best
}

func canBeHad(s, x *estimator.Summary) bool {
	return s.Quant.Format == x.Quant.Format && s.Obtainable()
}

// runsAsWell asks for as good a fit, the workload's goal as nearly met, and as
// fast a pace in figures or in words.
func runsAsWell(s, x *estimator.Summary) bool {
	return s.Fit != estimator.NoFit && (s.Fit == estimator.OnGPU || x.Fit != estimator.OnGPU) && !s.TooShort &&
		s.Shortfall <= max(1, x.Shortfall) && (s.Decode >= asFastShare*x.Decode || (s.FastEnough() && report.Pace(s.Decode) == report.Pace(x.Decode)))
}
