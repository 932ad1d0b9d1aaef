package capacity

import (
	"math"
	"slices"
)

// request is a message and its answer. Its times are the server's.
type request struct {
	number, user   int
	prompt, answer int
	// depth is the tokens in its context. The others count what is left to do.
	depth, unread, unwritten int
	hit                      bool

	arrived, admitted, first Seconds
}

// stretch is a run of identical turns. In a turn the server reads some of the waiting
// prompts, then writes a token for each request whose prompt has been read.
// Nothing changes within a stretch, so it costs one event however long it is.
type stretch struct {
	start Seconds
	turns int
	// read and step are the times of one turn.
	read, step Seconds
	// tokens is what one turn reads, and batch what it writes.
	tokens, batch int
}

func (s *stretch) turn() Seconds { return s.read + s.step }
func (s *stretch) end() Seconds  { return s.start + Seconds(s.turns)*s.turn() }

// replica is a server at work.
type replica struct {
	*Server
	number int
	queue  []*request
	// active have slots, in the order in which they got them.
	active  []*request
	current stretch
	done    event
}

func (r *replica) load() int  { return len(r.queue) + len(r.active) }
func (r *replica) idle() bool { return len(r.active) == 0 }

// room is how many requests may be given slots now.
func (r *replica) room() int {
	if r.Scheduler == FixedBatches && !r.idle() {
		return 0
	}
	return r.running() - len(r.active)
}

// plan is the next stretch: until a prompt has been read or an answer written.
func (r *replica) plan(now Seconds) stretch {
	s := stretch{start: now, turns: math.MaxInt}
	depth, budget := 0, r.Chunk
	if budget <= 0 {
		budget = math.MaxInt
	}
	for _, q := range r.active {
		switch {
		case q.unread == 0:
			s.turns = min(s.turns, q.unwritten)
		case budget == 0:
			continue
		case q.unread <= budget || s.batch == 0:
			// With nobody to interrupt, chunks come to the same as the whole.
			s.read += r.Timer.Read(q.depth, q.unread)
			s.turns, s.tokens, budget = 1, s.tokens+q.unread, max(budget-q.unread, 0)
		default:
			s.turns = min(s.turns, (q.unread-1)/budget)
			s.read += r.Timer.Read(q.depth+(s.turns-1)*budget/2, budget)
			s.tokens, budget = s.tokens+budget, 0
			continue
		}
		depth += q.depth + q.unread
		s.batch++
	}
	s.step = r.Timer.Step(depth/s.batch+s.turns/2, s.batch)
	return s
}

// interrupt ends the stretch with the turn that is under way.
func (r *replica) interrupt(now Seconds) {
	s := &r.current
	if begun := float64((now-s.start)/s.turn()) + 1; begun < float64(s.turns) {
		s.turns = int(begun)
	}
}

// finish applies the stretch. It returns how many requests were already writing
// and so saw its turns as gaps, and the tokens that the slots hold.
func (r *replica) finish(now Seconds, answered func(*request)) (writers, held int) {
	s := &r.current
	tokens := s.tokens * s.turns
	r.active = slices.DeleteFunc(r.active, func(q *request) bool {
		if q.unread == 0 {
			writers++
		} else {
			read := min(q.unread, tokens)
			q.depth, q.unread, tokens = q.depth+read, q.unread-read, tokens-read
			q.first = now
		}
		if q.unread == 0 {
			q.depth, q.unwritten = q.depth+s.turns, q.unwritten-s.turns
		}
		held += q.depth
		if q.unwritten == 0 {
			answered(q)
		}
		return q.unwritten == 0
	})
	return writers, held
}
