package report

import (
	"fmt"
	"math"
	"slices"

	"tokcast/estimator"
)

// Suggestion is a model for a newcomer, in plain words.
type Suggestion struct {
	Title string
	*estimator.Summary
	// Trade says what it gains and gives up beside the first.
	Trade string
}

// Suggestions gives the best pick and up to two other models, or none where nothing can be picked.
// Where the best is also the fastest or the smartest, a far quicker model, a smaller one or the next best takes that place.
func Suggestions(r *estimator.Ranking, w estimator.Workload) []Suggestion {
	if r.Best == nil {
		return nil
	}
	first := Suggestion{"Recommended for " + TaskOf(w).Purpose, r.Best, "The best trade of ability and speed here. " + size(r.Best)}
	if !r.Usable {
		first.Title = "The nearest for " + TaskOf(w).Purpose
	}
	all := []Suggestion{first}
	isNew := func(s *estimator.Summary) bool {
		return !slices.ContainsFunc(all, func(other Suggestion) bool { return other.Model == s.Model })
	}
	add := func(title string, wanted func(*estimator.Summary) bool, rows ...*estimator.Summary) {
		if i := slices.IndexFunc(rows, func(s *estimator.Summary) bool { return isNew(s) && wanted(s) }); i >= 0 && len(all) < 3 {
			all = append(all, Suggestion{title, rows[i], trade(rows[i], r.Best)})
		}
	}
	smaller := func(s *estimator.Summary) bool {
		return float64(s.File) <= 0.6*float64(r.Best.File) && s.Quality >= 0.7*r.Best.Quality
	}
	add("Quicker", isNew, r.Fastest)
	add("Smarter", isNew, r.Smartest)
	if r.Fastest == r.Best {
		add("Quicker", func(s *estimator.Summary) bool {
			return s.Wait() <= r.Best.Wait()/2 && s.Decode >= r.Best.Decode && s.Quality >= r.Best.Quality/2
		}, r.RunnersUp...)
	}
	add("Lighter", smaller, r.RunnersUp...)
	add("Another choice", isNew, r.RunnersUp...)
	add("Another choice", isNew, r.RunnersUp...)
	return all
}

// trade sets a model's rating, wait and pace against the best pick's.
func trade(s, best *estimator.Summary) string {
	rating := "Rated the same"
	if math.Round(s.Quality) != math.Round(best.Quality) {
		rating = fmt.Sprintf("Rated %.0f against %.0f", s.Quality, best.Quality)
	}
	if !s.Model.Quality.Known || !best.Model.Quality.Known {
		rating = "Not rated beside it"
	}
	pace := "about as fast"
	switch times := float64(s.Decode / best.Decode); {
	case times >= 1.75:
		pace = fmt.Sprintf("%.0f times as fast", math.Round(times))
	case times >= 1.15:
		pace = "faster"
	case times <= 1/1.15:
		pace = "more slowly"
	}
	return fmt.Sprintf("%s. It starts in %s, and writes %s. %s", rating, plainTime(s.Wait()), pace, size(s))
}

func size(s *estimator.Summary) string {
	if s.Download.OnDisk() {
		return "Already on this computer."
	}
	return "A download of " + Download(s.File) + "."
}
