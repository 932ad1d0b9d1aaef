package capacity

import (
	"cmp"
	"slices"
)

// Result is what the users of a scenario see, and what its servers do.
type Result struct {
	// Requests were answered in Duration.
	Requests int     `json:"requests"`
	Duration Seconds `json:"duration_s"`
	// Goodput is the part of RPS that met the targets, and Good its share.
	RPS     float64 `json:"rps"`
	Goodput float64 `json:"goodput"`
	Good    float64 `json:"within_targets"`
	// InputTPS counts new prompts, and not what was cached or read again.
	InputTPS  Speed `json:"input_tps"`
	OutputTPS Speed `json:"output_tps"`
	// UserTPS is how fast one answer is written: 1 ÷ the mean TPOT.
	UserTPS Speed `json:"user_tps"`

	// TTFT includes Queue and the round trip. TPOT has a value for each request,
	// and ITL one for each gap between tokens.
	TTFT       Stat `json:"ttft_s"`
	Queue      Stat `json:"queue_s"`
	Generation Stat `json:"generation_s"`
	TPOT       Stat `json:"tpot_s"`
	ITL        Stat `json:"itl_s"`
	EndToEnd   Stat `json:"e2e_s"`

	// InFlight is the mean number of requests at the servers, queued or running.
	InFlight float64 `json:"in_flight"`
	// Busy is the share of time in which a replica works, idle ones included,
	// and Reading the share of that work which goes to prompts.
	Busy    float64 `json:"busy"`
	Reading float64 `json:"reading"`
	// Batch is the mean number of tokens that a step writes.
	Batch float64 `json:"batch"`
	// PeakSlots and PeakTokens are the most that running requests held on one replica.
	PeakSlots  int `json:"peak_slots"`
	PeakTokens int `json:"peak_kv_tokens"`
	// CacheHits is the share of requests whose conversation was still cached.
	CacheHits float64 `json:"cache_hits"`
	// Unbounded says that the queue grows without end. The waits then grow with the run.
	Unbounded bool `json:"unbounded"`

	// Timeline is some requests in a row, timed from the first.
	Timeline []Span `json:"timeline"`
}

// timelineLength is about as many rows as a picture can tell apart.
const timelineLength = 40

// Span is a request's time at its replica: queued, reading, then writing.
type Span struct {
	Replica    int     `json:"replica"`
	Arrived    Seconds `json:"arrived_s"`
	Admitted   Seconds `json:"admitted_s"`
	FirstToken Seconds `json:"first_token_s"`
	Done       Seconds `json:"done_s"`
	Good       bool    `json:"within_targets"`
}

// tally gathers a result.
type tally struct {
	*Scenario
	ttft, queue, generation, tpot, itl, endToEnd histogram

	elapsed, inFlight, busy, reading Seconds
	requests, good, hits             int
	input, output, steps, written    int
	peakSlots, peakTokens            int
	timeline                         []Span
}

func (t *tally) pass(time Seconds, inFlight int) {
	t.elapsed += time
	t.inFlight += time * Seconds(inFlight)
}

func (t *tally) work(s *stretch, slots, writers, held int) {
	t.itl.add(s.turn(), s.turns*writers)
	t.busy += Seconds(s.turns) * s.turn()
	t.reading += Seconds(s.turns) * s.read
	t.steps, t.written = t.steps+s.turns, t.written+s.turns*s.batch
	t.peakSlots, t.peakTokens = max(t.peakSlots, slots), max(t.peakTokens, held)
}

func (t *tally) answer(q *request, done Seconds) {
	t.requests, t.input, t.output = t.requests+1, t.input+q.prompt, t.output+q.answer
	t.queue.add(q.admitted-q.arrived, 1)
	t.ttft.add(q.first-q.arrived+t.RoundTrip, 1)
	t.generation.add(done-q.first, 1)
	t.endToEnd.add(done-q.arrived+t.RoundTrip, 1)
	if q.answer > 1 {
		t.tpot.add((done-q.first)/Seconds(q.answer-1), 1)
	}
	if t.meets(q, done) {
		t.good++
	}
	if q.hit {
		t.hits++
	}
}

func (t *tally) meets(q *request, done Seconds) bool {
	sent, want := q.arrived-t.RoundTrip, t.Targets
	return (want.TTFT == 0 || q.first-sent <= want.TTFT) && (want.EndToEnd == 0 || done-sent <= want.EndToEnd) &&
		float64(done-q.first)*float64(want.Speed) <= float64(q.answer-1)
}

func (t *tally) trace(q *request, replica int, done Seconds) {
	t.timeline = append(t.timeline, Span{replica, q.arrived, q.admitted, q.first, done, t.meets(q, done)})
}

func (t *tally) result() *Result {
	return &Result{
		Requests: t.requests, Duration: t.elapsed,
		RPS: ratio(t.requests, t.elapsed), Goodput: ratio(t.good, t.elapsed), Good: ratio(t.good, t.requests),
		InputTPS: Speed(ratio(t.input, t.elapsed)), OutputTPS: Speed(ratio(t.output, t.elapsed)),
		UserTPS: Speed(ratio(1, t.tpot.all.mean())),
		TTFT:    t.ttft.stat(), Queue: t.queue.stat(), Generation: t.generation.stat(),
		TPOT: t.tpot.stat(), ITL: t.itl.stat(), EndToEnd: t.endToEnd.stat(),
		InFlight: ratio(t.inFlight, t.elapsed), Batch: ratio(t.written, t.steps),
		Busy:    min(ratio(t.busy, t.elapsed), float64(t.working())) / float64(max(t.Replicas, 1)),
		Reading: ratio(t.reading, t.busy), PeakSlots: t.peakSlots, PeakTokens: t.peakTokens,
		CacheHits: ratio(t.hits, t.requests), Timeline: fromFirst(t.timeline),
	}
}

func fromFirst(spans []Span) []Span {
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Compare(a.Arrived, b.Arrived) })
	for i := len(spans) - 1; i >= 0; i-- {
		s, zero := &spans[i], spans[0].Arrived
		s.Arrived, s.Admitted, s.FirstToken, s.Done = s.Arrived-zero, s.Admitted-zero, s.FirstToken-zero, s.Done-zero
	}
	return spans
}
