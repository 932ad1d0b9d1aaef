package lessons

import (
	"context"
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"tokcast/estimator"
	"tokcast/internal/feature/capacity"
	"tokcast/internal/forecast/report"
)

func sharing(s *sheet) {
	const requests = 400
	s.general = true
	crowds := []int{1, 4, 16, 64, 128}
	chosen := slide(s, "People chatting", 2, crowds, strconv.Itoa)
	batched := s.choose("Serve them", 0, "One at a time", "In a batch") == 1
	machines := s.choose("Machines", 0, "One", "Two, balanced", "Two, all sent to one")
	deployment := s.deployForChat()
	if deployment == nil {
		return
	}
	scenario := deployment.Scenario()
	scenario.Requests, scenario.Replicas = requests, min(machines+1, 2)
	if machines == 2 {
		scenario.Balancer = capacity.AllToOne
	}
	if !batched {
		scenario.Server.Scheduler = capacity.OneAtATime
	}
	s.show(deployment.Shared)
	if deployment.Slots > 1 {
		s.Label += fmt.Sprintf("; %d slots share that context", deployment.Slots)
	}
	s.Ladder.Columns = []Column{{"Wait for an answer", "Latency"}, {"Output TPS", "Throughput"}, {"Within the targets", "Goodput"}}
	for i, users := range crowds {
		scenario.Load.Users = users
		r, err := capacity.Simulate(context.Background(), scenario)
		if s.fail(err); err != nil {
			return
		}
		good := Cell{capacity.Percent(r.Good), r.Good}
		s.rung(english.Plural(users, "person", "people"), i == chosen,
			Cell{report.Time(r.EndToEnd.Mean), float64(r.EndToEnd.Mean)}, Cell{report.Speed(r.OutputTPS), float64(r.OutputTPS)}, good)
		if i == chosen {
			s.crowd(r)
		}
	}
	s.flag("Batched", batched)
	s.flag("Idle", machines == 2)
	s.flag("OneSlot", deployment.Slots == 1)
	s.set("Slots", strconv.Itoa(deployment.Slots))
	s.set("Pause", report.Time(scenario.Load.Pause))
	s.set("TargetWait", report.Tick(float64(scenario.Targets.TTFT))+" s")
	s.set("TargetSpeed", report.Speed(scenario.Targets.Speed))
}

// deployForChat serves a short chat, in as many slots as memory holds. Where even one
// person misses the targets, nothing could rescue a crowd, so it borrows an example.
func (s *sheet) deployForChat() *capacity.Deployment {
	chat := func(u setup) setup {
		u.work = estimator.Workloads()[0]
		return u.turn(0, u.work.Prompt, u.work.Answer)
	}
	u := chat(s.base)
	alone := s.forecast(u)
	tooSlow := alone.Decode < u.work.Goal.Speed || alone.TTFT > u.work.Goal.TTFT
	if s.flag("Borrowed", tooSlow); tooSlow {
		u = chat(s.exampleOnCard())
	}
	e, err := estimator.New(u.machine, u.work, u.options)
	if s.fail(err); err != nil {
		return nil
	}
	deployment, err := capacity.Deploy(e, s.forecast(u), 0)
	s.fail(err)
	return deployment
}

func (s *sheet) crowd(r *capacity.Result) {
	s.Figures = []Figure{
		timeFigure("TTFT", r.TTFT.Mean, "on average"),
		{"tok/s", "tok/s", report.Speed(r.UserTPS), "for each person"},
		{"RPS", "RPS", report.Figure(r.RPS), "answers a second"},
		{"Goodput", "Goodput", report.Figure(r.Goodput), "good ones a second"},
	}
	s.flag("Queued", r.Queue.Mean > r.TTFT.Mean/2)
	s.set("Queue", report.Time(r.Queue.Mean))
}
