package lessons

import (
	"fmt"

	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

func workloads(s *sheet) {
	const boost = 4
	s.general = true
	kinds := estimator.Workloads()
	var titles []string
	for _, w := range kinds {
		titles = append(titles, report.WorkloadTitle(w.Name))
		s.set(w.Name+"Speed", report.Speed(w.Goal.Speed))
		s.set(w.Name+"Wait", report.Tick(float64(w.Goal.TTFT))+" s")
	}
	u := s.base
	u.work = kinds[s.choose("Work", 0, titles...)]
	faster := s.choose("What if", 0, "As it is", fmt.Sprintf("It read %d× as fast", boost), fmt.Sprintf("It wrote %d× as fast", boost))
	x := s.forecast(u)
	s.show(x)
	s.flag("TooShort", x.TooShort)
	if x.Timing == nil {
		return
	}
	phases := report.Phases(x)
	read, think, write := &phases[1].Time, &phases[2].Time, &phases[3].Time
	s.Phases, s.Longest, s.Script = phases[1:], *read+*think+*write, report.ScriptFor(x)
	s.flag("MostlyReading", *read > *think+*write)
	switch faster {
	case 1:
		*read, s.Script.TTFT = *read/boost, *read/boost
	case 2:
		*think, *write, s.Script.Speed = *think/boost, *write/boost, s.Script.Speed*boost
	}
	total, goal := *read+*think+*write, u.work.Goal
	s.Figures = []Figure{
		timeFigure("TTFT", *read, "wants "+report.Time(goal.TTFT)+" or less"),
		{"tok/s", "tok/s", report.Speed(s.Script.Speed), "wants " + report.Speed(goal.Speed) + " or more"},
		timeFigure("End to end", total, "for one turn"),
	}
	s.flag("Thinks", *think > 0)
	s.flag("Boosted", faster > 0)
	s.set("Turn", report.Turn(x.Workload))
	s.set("Saved", report.Time(s.Longest-total))
	s.set("Whole", report.Time(s.Longest))
}
