package report

import (
	"fmt"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
)

// Pick is a recommendation with its reason.
type Pick struct {
	Title string
	*estimator.Summary
	// Edge is the figure by which it won, in a few words.
	Edge   string
	Reason string
}

// Picks gives the three recommendations, or none where nothing can be picked.
func Picks(r *estimator.Ranking, w estimator.Workload) []Pick {
	if r.Best == nil {
		return nil
	}
	return []Pick{bestPick(r, w), fastestPick(r), smartestPick(r, w)}
}

func bestPick(r *estimator.Ranking, w estimator.Workload) Pick {
	s := r.Best
	pick := Pick{Title: "Best overall", Summary: s, Edge: "quality " + Quality(s)}
	lead := "The best trade of quality and speed for " + Purpose(w)
	switch {
	case !r.Usable && w.Coding:
		pick.Title, lead = "Nearest", "Nothing here makes a usable coding agent, though a chat about code may do. This comes nearest"
	case !r.Usable:
		pick.Title, lead = "Nearest", fmt.Sprintf("Nothing worth using here is fast enough for %s, and this comes nearest", Purpose(w))
	case r.OnlyInstalled:
		lead = "The best that is installed for " + Purpose(w)
	}
	pick.Reason = fmt.Sprintf("%s: %s, %s.%s%s", lead, pick.Edge, feel(s), underGoal(s, w), otherFormat(r))
	if r.OnlyInstalled {
		pick.Reason += " This computer is offline, so only installed files are picked."
	}
	return pick
}

func fastestPick(r *estimator.Ranking) Pick {
	s := r.Fastest
	pick := Pick{Title: "Fastest good", Summary: s, Reason: "The same model: nothing nearly as good is clearly quicker."}
	if s != r.Best {
		pick.Edge = Figure(float64(s.Decode/r.Best.Decode)) + " times as fast"
		pick.Reason = fmt.Sprintf("%s, at quality %s: %s.", pick.Edge, Quality(s), feel(s))
	}
	return pick
}

func smartestPick(r *estimator.Ranking, w estimator.Workload) Pick {
	s := r.Smartest
	pick := Pick{Title: "Smartest", Summary: s, Reason: "The same model: nothing clearly better runs bearably here."}
	if s != r.Best {
		pick.Edge = fmt.Sprintf("quality %s against %s", Quality(s), Quality(r.Best))
		pick.Reason = fmt.Sprintf("%s: %s.%s", capital(pick.Edge), feel(s), underGoal(s, w))
	}
	return pick
}

// underGoal is a further sentence for a pick that misses the goal.
func underGoal(s *estimator.Summary, w estimator.Workload) string {
	switch {
	case s.TooShort:
		return " " + capital(miss(s, w)) + "."
	case s.FastEnough():
		return ""
	case s.NearlyFastEnough():
		return " A little under the goal: " + miss(s, w) + "."
	}
	return " Well under the goal: " + miss(s, w) + "."
}

// otherFormat is a further sentence on what the machine's other kind of file would do.
func otherFormat(r *estimator.Ranking) string {
	s := r.OtherFormat
	switch {
	case s == nil:
		return ""
	case s.Model == r.Best.Model:
		return fmt.Sprintf(" As %s it makes %s tok/s, at quality %s.", s.Quant.Name, Speed(s.Decode), Quality(s))
	}
	return fmt.Sprintf(" The best with %s is %s: quality %s, %s tok/s.", s.Runtime.Format.Title(), text.Printable(s.Model.Name), Quality(s), Speed(s.Decode))
}

// Gist is a pick's edge and wait, for where its reason has no room.
func (p Pick) Gist() string { return capital(p.Edge) + " · wait " + Time(p.Wait()) }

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
	case s.NearlyFastEnough():
		return fmt.Sprintf("Quality %s, and a little under the goal for %s: %s.", Quality(s), Purpose(w), miss(s, w))
	}
	return fmt.Sprintf("Quality %s, but too slow for %s: %s.", Quality(s), Purpose(w), miss(s, w))
}

func feel(s *estimator.Summary) string {
	where := map[estimator.Fit]string{estimator.OnGPU: "all on the GPU", estimator.Offload: "on the GPU and CPU", estimator.OnCPU: "on the CPU"}[s.Fit]
	pace := fmt.Sprintf("%s tok/s %s, ", Speed(s.Decode), where)
	switch {
	case s.ThinkingTokens > 0:
		return pace + "first word in " + Time(s.Wait()) + " after thinking"
	case s.ThinkingOff:
		return pace + "first token in " + Time(s.TTFT) + ", thinking off"
	}
	return pace + "first token in " + Time(s.TTFT)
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
		return fmt.Sprintf("%s until the first token, where %s are wanted", Time(s.TTFT), Time(w.Goal.TTFT))
	case w.Goal.Thinking > 0 && worst(float64(thinking/w.Goal.Thinking)):
		return fmt.Sprintf("it thinks for %s first, where %s are wanted", Time(thinking), Time(w.Goal.Thinking))
	}
	return fmt.Sprintf("the first turn waits %s, where %s are wanted", Time(estimator.Seconds(s.Shortfall)*w.Goal.FirstTurn), Time(w.Goal.FirstTurn))
}

// NothingRuns says what it would take to run the smallest model of a ranking.
// Filtered says that the ranking has only the models that were asked for.
func NothingRuns(r *estimator.Ranking, e *estimator.Estimator, filtered bool) string {
	if len(r.Entries) == 0 {
		return "There are no models to rank."
	}
	if first := r.Entries[0].Best; first.Fit != estimator.NoFit {
		if first.Obtainable() && e.Workload().Coding {
			return "None of the models that run here is known to call tools, which a coding agent needs."
		}
		return "None of the models that fit here has a file that the runtime can fetch."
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
