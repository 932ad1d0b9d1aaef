package capacity

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
)

// usualRequests puts thirty requests beyond the P99.
const usualRequests = 3000

// Simulate runs a scenario until it ends or is cancelled. The same scenario
// always gives the same result.
func Simulate(ctx context.Context, s Scenario) (*Result, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	result, err := newSimulation(&s).run(ctx)
	if err != nil || s.Load.Rate == 0 {
		return result, err
	}
	most, err := mostRPS(ctx, s)
	if err != nil {
		return nil, err
	}
	result.Unbounded = s.Load.Rate >= most
	return result, nil
}

// mostRPS is the throughput when the queue is never empty.
func mostRPS(ctx context.Context, s Scenario) (float64, error) {
	replicas := s.working()
	s.Load.Rate, s.Load.Users, s.Load.Pause = 0, 2*s.Server.running(), 0
	s.Replicas, s.RoundTrip, s.Requests = 1, 0, 0
	s.Server.CachedConversations *= s.Load.Users // requests at a rate never lose their cache
	peakRate, err := newSimulation(&s).run(ctx)
	if err != nil {
		return 0, err
	}
	return peakRate.RPS * float64(replicas), nil
}

type simulation struct {
	*Scenario
	// Separate streams keep the requests the same when the server changes.
	pauses, lengths *rand.Rand
	spread          float64

	now        Seconds
	eventQueue eventQueue
	replicas   []replica
	// users has each one's next request; a rate has the one user, who does not wait.
	users []event
	cache *promptCache

	warmUp, last   int
	sent, answered int
	tally          tally
}

func newSimulation(s *Scenario) *simulation {
	l, slots := &s.Load, s.Server.running()*s.working()
	m := &simulation{
		Scenario: s, pauses: rand.New(rand.NewPCG(s.Seed, 1)), lengths: rand.New(rand.NewPCG(s.Seed, 2)),
		spread:   min(l.Spread, float64(s.Server.Context-l.conversation())/float64(l.Prompt+l.Answer)),
		replicas: make([]replica, s.working()), users: make([]event, max(l.Users, 1)),
	}
	atOnce := min(slots, cmp.Or(l.Users, slots))
	measured := cmp.Or(s.Requests, max(usualRequests, l.Users, 4*atOnce))
	// A crowd starts at once, so its queue settles only after everyone has had an answer.
	m.warmUp = max(measured/10, l.Users+atOnce)
	m.last = m.warmUp + measured
	m.cache = newPromptCache(len(m.users), s.Server.CachedConversations*s.working())
	m.tally.Scenario = s
	for i := range m.replicas {
		r := &m.replicas[i]
		r.Server, r.number, r.done.replica = &s.Server, i, r
	}
	for user := range m.users {
		m.users[user].user = user
		m.expect(user)
	}
	return m
}

func (m *simulation) run(ctx context.Context) (*Result, error) {
	const eventsBetweenChecks = 1024
	for events := 0; m.answered < m.last; events++ {
		if events%eventsBetweenChecks == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		e := m.eventQueue.next()
		if m.measuring() {
			m.tally.pass(e.at-m.now, m.sent-m.answered)
		}
		m.now = e.at
		if e.replica != nil {
			m.finish(e.replica)
		} else {
			m.arrive(e.user)
		}
	}
	return m.tally.result(), nil
}

func (m *simulation) measuring() bool { return m.answered >= m.warmUp }

// expect schedules a user's next request.
func (m *simulation) expect(user int) {
	wait := Seconds(m.pauses.ExpFloat64())
	if m.Load.Rate > 0 {
		wait /= Seconds(m.Load.Rate)
	} else {
		wait = wait*m.Load.Pause + m.RoundTrip
	}
	m.eventQueue.add(&m.users[user], m.now+wait)
}

func (m *simulation) vary(tokens int) int {
	return max(tokens+int(math.Trunc(float64(tokens)*m.spread*(2*m.lengths.Float64()-1))), 1)
}

func (m *simulation) arrive(user int) {
	r := m.choose()
	r.queue = append(r.queue, &request{number: m.sent, user: user, prompt: m.vary(m.Load.Prompt), answer: m.vary(m.Load.Answer), arrived: m.now})
	m.sent++
	// Later requests would only lengthen a queue that the run ends before reaching.
	if m.Load.Rate > 0 && m.sent < m.last+r.running()*len(m.replicas) {
		m.expect(user)
	}
	switch {
	case r.idle():
		m.start(r)
	case r.room() > 0:
		r.interrupt(m.now)
		m.eventQueue.move(&r.done, max(r.current.end(), m.now))
	}
}

// choose is the load balancer.
func (m *simulation) choose() *replica {
	best := &m.replicas[m.sent%len(m.replicas)]
	if m.Balancer == LeastBusy {
		for i := 0; i < len(m.replicas) && best.load() > 0; i++ {
			if r := &m.replicas[i]; r.load() < best.load() {
				best = r
			}
		}
	}
	return best
}

// start fills the free slots from the queue, and begins the next stretch.
func (m *simulation) start(r *replica) {
	admitted := min(r.room(), len(r.queue))
	for _, q := range r.queue[:admitted] {
		q.admitted, q.unread, q.unwritten = m.now, m.Load.Cached+q.prompt, q.answer
		q.hit = m.cache.use(q.user)
		if q.hit {
			q.depth, q.unread = m.Load.Cached, q.prompt
		}
		r.active = append(r.active, q)
	}
	r.queue = r.queue[admitted:]
	if !r.idle() {
		r.current = r.plan(m.now)
		m.eventQueue.add(&r.done, r.current.end())
	}
}

func (m *simulation) finish(r *replica) {
	measuring, slots := m.measuring(), len(r.active)
	writers, held := r.finish(m.now, func(q *request) {
		if measuring {
			m.tally.answer(q, m.now)
		}
		if q.number >= m.warmUp && q.number < m.warmUp+timelineLength {
			m.tally.trace(q, r.number, m.now)
		}
		m.answered++
		if m.Load.Rate == 0 {
			m.expect(q.user)
		}
	})
	if measuring {
		m.tally.work(&r.current, slots, writers, held)
	}
	m.start(r)
}
