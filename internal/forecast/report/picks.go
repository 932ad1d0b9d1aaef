package report

import (
	"fmt"

	"tokcast/catalog"
	"tokcast/estimator"
)

// Pick is a recommendation with its reason.
type Pick struct {
	Title string
	*estimator.Summary
	Reason string
}

// Picks gives the three recommendations, or none where nothing runs.
func Picks(r *estimator.Ranking, w estimator.Workload) []Pick {
	if r.Best == nil {
		return nil
	}
	best := Pick{"Best overall", r.Best, fmt.Sprintf("The best model that is fast enough for %s: %s.", Purpose(w), feel(r.Best))}
	if !r.Best.FastEnough() || r.Best.TooShort {
		best = Pick{"Nearest", r.Best, fmt.Sprintf("Nothing worth using here is fast enough for %s, and this comes nearest: %s.", Purpose(w), miss(r.Best, w))}
	}
	fastest := Pick{"Fastest good", r.Fastest, fmt.Sprintf("The quickest that is nearly as good: %s.", feel(r.Fastest))}
	if r.Fastest == r.Best {
		fastest.Reason = "The same model: nothing nearly as good is clearly quicker."
	}
	smartest := Pick{"Smartest", r.Smartest, fmt.Sprintf("The best rated that still runs bearably: %s.", feel(r.Smartest))}
	if r.Smartest == r.Best {
		smartest.Reason = "The same model: nothing clearly better runs bearably here."
	} else if !r.Smartest.FastEnough() {
		smartest.Reason = fmt.Sprintf("The best rated, if you can wait: %s.", miss(r.Smartest, w))
	}
	return []Pick{best, fastest, smartest}
}

// DistinctPicks is Picks without those that repeat the first, whose title then says so.
func DistinctPicks(r *estimator.Ranking, w estimator.Workload) []Pick {
	all := Picks(r, w)
	if all == nil {
		return nil
	}
	distinct := []Pick{all[0]}
	for _, pick := range all[1:] {
		if pick.Summary == r.Best {
			distinct[0].Title += " · " + pick.Title
		} else {
			distinct = append(distinct, pick)
		}
	}
	return distinct
}

// Reason says in a sentence why a model stands where it does in the list.
func Reason(s *estimator.Summary, w estimator.Workload) string {
	switch {
	case s.Fit == estimator.NoFit:
		return fmt.Sprintf("It needs %s of memory at %s of context, and does not fit.", Memory(s.GPU+s.Host), Context(s.Context))
	case s.TooShort:
		return capital(miss(s, w)) + "."
	case s.FastEnough():
		return fmt.Sprintf("Quality %s, and fast enough for %s: %s.", Quality(s), Purpose(w), feel(s))
	}
	return fmt.Sprintf("Quality %s, but too slow for %s: %s.", Quality(s), Purpose(w), miss(s, w))
}

func feel(s *estimator.Summary) string {
	where := map[estimator.Fit]string{estimator.OnGPU: "all on the GPU", estimator.Offload: "on the GPU and CPU", estimator.OnCPU: "on the CPU"}[s.Fit]
	text := fmt.Sprintf("%s tok/s %s, first token in %s", Speed(s.Decode), where, Time(s.TTFT))
	if s.ThinkingOff {
		text += ", thinking off"
	}
	return text
}

// miss names the part of the goal that is missed by most.
func miss(s *estimator.Summary, w estimator.Workload) string {
	worst := func(times float64) bool { return times >= s.Shortfall*0.999 }
	thinking := estimator.Seconds(float64(s.ThinkingTokens) / float64(s.Decode))
	switch {
	case s.TooShort:
		return fmt.Sprintf("it holds only %s of context, and the conversation needs %s tokens", Context(s.Model.MaxContext), Count(w.Conversation()))
	case worst(float64(w.Goal.Speed/s.Decode)) && Speed(s.Decode) == Speed(w.Goal.Speed):
		return fmt.Sprintf("just under the %s tok/s that are wanted", Speed(w.Goal.Speed))
	case worst(float64(w.Goal.Speed / s.Decode)):
		return fmt.Sprintf("%s tok/s where %s are wanted", Speed(s.Decode), Speed(w.Goal.Speed))
	case w.Goal.TTFT > 0 && worst(float64(s.TTFT/w.Goal.TTFT)):
		return fmt.Sprintf("%s until the first token, then %s tok/s", Time(s.TTFT), Speed(s.Decode))
	case w.Goal.Thinking > 0 && worst(float64(thinking/w.Goal.Thinking)):
		return fmt.Sprintf("it thinks for %s first, at %s tok/s", Time(thinking), Speed(s.Decode))
	}
	return fmt.Sprintf("the first turn waits %s, then %s tok/s", Time(estimator.Seconds(s.Shortfall)*w.Goal.FirstTurn), Speed(s.Decode))
}

// NothingRuns says what it would take to run the smallest model of a ranking.
// Filtered says that the ranking has only the models that were asked for.
func NothingRuns(r *estimator.Ranking, e *estimator.Estimator, filtered bool) string {
	if len(r.Entries) == 0 {
		return "There are no models to rank."
	}
	smallest, machine := r.Entries[0].Best, e.Machine()
	remedy := fmt.Sprintf("It would take %s of RAM, or a shorter context.", Capacity(ramFor(smallest.GPU+smallest.Host)))
	if e.Options().Split != nil {
		remedy = "Add memory, shorten the context, or leave the layers to be placed for you."
	}
	none := "No model"
	if filtered {
		none = "No such model"
	}
	return fmt.Sprintf("%s runs on this machine at %s of context. The smallest, %s, needs %s of free memory, and the RAM can give %s. %s",
		none, Context(smallest.Context), Title(smallest), Memory(smallest.GPU+smallest.Host), Memory(machine.RAM.Budget().Value), remedy)
}

// ramFor is the least RAM, in whole GiB, that leaves so much beside the system.
func ramFor(needed catalog.Bytes) catalog.Bytes {
	ram := catalog.RAM{Size: catalog.From(catalog.Assumed, needed/catalog.GiB*catalog.GiB)}
	for ram.Budget().Value < needed {
		ram.Size.Value += catalog.GiB
	}
	return ram.Size.Value
}
