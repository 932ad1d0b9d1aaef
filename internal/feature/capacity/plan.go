package capacity

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Enough is the share of requests that must meet the targets for a load to count as served.
const Enough = 0.9

// Limit is what keeps a server from serving more.
type Limit string

// The limits. Memory is its size, which sets the slots.
const (
	Memory    Limit = "memory"
	Bandwidth Limit = "bandwidth"
	Compute   Limit = "compute"
)

// Plan is a scenario's result, and how much load its servers could take.
type Plan struct {
	*Deployment
	Scenario Scenario
	Result   *Result
	// Users is the most that the replicas serve within the targets. Rate is the most
	// requests for each second, and is found only where the load is a rate.
	Users int
	Rate  float64
	// ReplicasNeeded serve the scenario's load behind a balancer that uses them all.
	// It is 0 where even a lone request misses the targets.
	ReplicasNeeded int
	Limit          Limit
	// ShortOfSlots and ShortOfBatching say that more slots, or continuous batching, would serve more.
	ShortOfSlots, ShortOfBatching bool
	// Sweep runs from a light load to one past the limit.
	Sweep []Point
}

// Point is the result at a load: so many users, or requests for each second.
type Point struct {
	Load float64
	*Result
}

// Served reports whether enough requests met the targets, and will go on doing so.
func (r *Result) Served() bool { return r.Good >= Enough && !r.Unbounded }

// Amount is the users, or the requests for each second.
func (l *Load) Amount() float64 { return cmp.Or(l.Rate, float64(l.Users)) }

// Plan simulates a scenario, then searches for the most load within its targets.
func (d *Deployment) Plan(ctx context.Context, s Scenario) (*Plan, error) {
	result, err := Simulate(ctx, s)
	if err != nil {
		return nil, err
	}
	p := &Plan{Deployment: d, Scenario: s, Result: result}
	t := newTrial(ctx, s)
	each, tooMany := t.mostUsers()
	p.Users = each * s.working()
	most := float64(each)
	if s.Load.Rate > 0 {
		most = t.mostRate()
	}
	p.size(most)
	p.findLimit(t, tooMany)
	p.Sweep = t.sweep(sweepEnd(most, s.Load.Amount()/float64(s.working())), s.working())
	if t.err != nil {
		return nil, t.err
	}
	return p, nil
}

// size scales up what one replica serves. Near the limit that can differ from
// the run of the whole scenario, which then has the last word.
func (p *Plan) size(each float64) {
	const justUnder = 0.95
	load, working := p.Scenario.Load.Amount(), p.Scenario.working()
	most := each * float64(working)
	switch {
	case p.Result.Served():
		most, p.ReplicasNeeded = max(most, load), working
		if each > 0 {
			p.ReplicasNeeded = min(int(math.Ceil(load/each)), working)
		}
	case each > 0:
		p.ReplicasNeeded = max(int(math.Ceil(load/each)), working+1)
		if most >= load {
			most = load * justUnder
		}
	}
	if p.Scenario.Load.Rate > 0 {
		p.Rate = most
	} else {
		p.Users = int(most)
	}
}

// findLimit looks at the first crowd that is too large. Where twice the slots
// would not help it, the limit is what takes most of the time.
func (p *Plan) findLimit(t *trial, tooMany int) {
	crowded := t.users(tooMany)
	helps := func(slots int, scheduler Scheduler) bool {
		const gain = 0.02
		server := t.Server
		defer func() { t.Server = server }()
		t.Server.Slots, t.Server.Scheduler = min(slots, MaxSlots), scheduler
		return t.users(tooMany).Good > crowded.Good+gain
	}
	p.ShortOfSlots = helps(2*t.Server.Slots, t.Server.Scheduler)
	p.ShortOfBatching = t.Server.Scheduler != Continuous && helps(max(t.Server.Slots, 2), Continuous)

	timer, load := &p.Shared.Timer, &t.Load
	step := timer.Step(load.conversation()-load.Answer/2, max(int(math.Round(crowded.Batch)), 1))
	reading := crowded.Reading
	if t.Targets.TTFT > 0 && crowded.TTFT.P99-crowded.Queue.P99 > t.Targets.TTFT {
		reading = 1 // the prompts alone take too long
	}
	switch {
	case p.ShortOfSlots && p.MemoryBound:
		p.Limit = Memory
	case reading+(1-reading)*step.Compute/step.Total() > (1-reading)*(step.Ideal+step.Memory+step.Attention)/step.Total():
		p.Limit = Compute
	default:
		p.Limit = Bandwidth
	}
}

// trial tries loads on one replica, so that a search takes no longer for a
// thousand. It keeps the first error, after which its results are empty.
type trial struct {
	Scenario
	ctx context.Context
	err error
	// peakRate is the most requests for each second, where the load is a rate.
	peakRate float64
}

func newTrial(ctx context.Context, s Scenario) *trial {
	s.Replicas, s.Requests = 1, 0
	t := &trial{Scenario: s, ctx: ctx}
	if s.Load.Rate > 0 {
		t.peakRate, t.err = mostRPS(ctx, s)
	}
	return t
}

func (t *trial) users(n int) *Result    { return t.run(n, 0) }
func (t *trial) rate(r float64) *Result { return t.run(0, r) }

func (t *trial) run(users int, rate float64) *Result {
	if t.err != nil {
		return &Result{}
	}
	s := t.Scenario
	s.Load.Users, s.Load.Rate = users, rate
	result, err := newSimulation(&s).run(t.ctx)
	t.err = err
	if err != nil {
		return &Result{}
	}
	result.Unbounded = rate > 0 && rate >= t.peakRate
	return result
}

// mostUsers brackets the limit to within a user, or a fiftieth.
func (t *trial) mostUsers() (served, tooMany int) {
	for tooMany = 1; t.users(tooMany).Served(); tooMany = min(4*tooMany, MaxUsers) {
		served = tooMany
		if served == MaxUsers {
			return served, tooMany
		}
	}
	for tooMany-served > max(1, served/50) {
		if middle := (served + tooMany) / 2; t.users(middle).Served() {
			served = middle
		} else {
			tooMany = middle
		}
	}
	return served, tooMany
}

func (t *trial) mostRate() (served float64) {
	const halvings = 8
	step := t.peakRate
	for range halvings {
		step /= 2
		if t.rate(served + step).Served() {
			served += step
		}
	}
	return served
}

// sweepEnd is where a sweep ends: past the limit, and past the load unless that would dwarf the limit.
func sweepEnd(limit, load float64) float64 {
	if limit == 0 {
		return 1.2 * load
	}
	if load > 4*limit {
		return 2 * limit
	}
	return max(1.5*limit, 1.2*load)
}

// sweep runs up to a load for one replica, and scales to all of them.
func (t *trial) sweep(end float64, replicas int) (points []Point) {
	const steps, leastUsers = 12, 6
	if t.Load.Rate > 0 {
		for i := range steps {
			rate := end * float64(i+1) / steps
			points = append(points, scaled(rate, t.rate(rate), replicas))
		}
		return points
	}
	crowds, last := []int{1}, min(max(end, leastUsers), MaxUsers)
	for i := range steps {
		crowds = append(crowds, int(math.Ceil(last*float64(i+1)/steps)))
	}
	for _, users := range slices.Compact(crowds) {
		points = append(points, scaled(float64(users), t.users(users), replicas))
	}
	return points
}

func scaled(load float64, r *Result, replicas int) Point {
	n := float64(replicas)
	r.RPS, r.Goodput, r.InFlight = r.RPS*n, r.Goodput*n, r.InFlight*n
	r.InputTPS, r.OutputTPS = r.InputTPS*Speed(n), r.OutputTPS*Speed(n)
	return Point{load * n, r}
}
