package estimator

import (
	"tokcast/catalog"
)

// Seconds is a length of time.
type Seconds float64

// TokensPerSecond is a speed of reading or writing, for one conversation.
type TokensPerSecond float64

// Summary is the short form of a forecast: a row of the list.
type Summary struct {
	Model *catalog.Model
	Quant *catalog.Quant
	// Runtime runs the file: the chosen one, or else the one that its format is for.
	Runtime *catalog.RuntimeFacts
	// Download is how the runtime gets the file. It is nil where it can fetch none that is published.
	Download *catalog.Download
	Fit      Fit
	// Context is the total for all conversations.
	Context int
	// File is the download. GPU and Host are what it takes of each memory.
	File, GPU, Host catalog.Bytes
	// Quality is the rating for the workload, less what the quantization costs.
	// It means nothing unless the model's Quality is Known.
	Quality float64

	// The speeds are 0 where nothing fits and no split was given.
	Prefill, Decode TokensPerSecond
	// TTFT is with the model loaded and the prompt cache warm.
	TTFT           Seconds
	ThinkingTokens int
	// Shortfall is how many times too slow it is for the goal.
	Shortfall float64

	// ThinkingOff says that a reasoning model is told not to think.
	ThinkingOff bool
	// TooShort says that the conversation is longer than the model's longest context.
	TooShort bool
	// Published says that File is a real file's size.
	Published bool

	// slow is the rating points that its speed and its waits cost.
	slow float64
	// bonus is the rating points that are added to the quality when files are ranked.
	bonus float64
	// spare is the RAM that it does not need.
	spare catalog.Bytes
	// bits is what the file spends on a weight.
	bits float64
	// offTask says that the model was made for another kind of work.
	offTask bool
	// unified says that its GPU shares the RAM.
	unified bool
}

// FastEnough reports whether the model runs and meets the workload's goal.
func (s *Summary) FastEnough() bool { return s.Fit != NoFit && s.Shortfall <= 1 }

// nearShortfall is how many times a forecast may miss the goal, and be only a little under it.
const nearShortfall = 1.5

// NearlyFastEnough reports whether the model runs and misses the goal by little.
func (s *Summary) NearlyFastEnough() bool {
	return s.Fit != NoFit && s.Shortfall > 1 && s.Shortfall <= nearShortfall
}

// Wait is the wait that the user feels: until the first word of the answer, after any thinking.
func (s *Summary) Wait() Seconds {
	if s.ThinkingTokens == 0 {
		return s.TTFT
	}
	return s.TTFT + Seconds(float64(s.ThinkingTokens)/float64(s.Decode))
}

// Turn is the time from the request to the end of the answer.
func (s *Summary) Turn(w Workload) Seconds {
	return s.Wait() + Seconds(float64(w.Answer-1)/float64(s.Decode))
}

// summarize places a file and sums up the result.
func (j *job) summarize(f *file, p *plan, s *Summary) {
	j.selectFile(f)
	j.place(f, p)
	if j.options.Tune && j.options.Split == nil {
		j.tune(f, p)
	}
	spare := p.host.Budget - p.host.Total()
	j.saveMore(p)
	*s = Summary{
		Model: j.model, Quant: f.quant, Runtime: j.engine.RuntimeFacts, Download: j.downloadFor(f), Fit: p.fit(), spare: spare, Context: j.context,
		File: f.size, GPU: p.gpu.Total(), Host: p.host.Total(), Published: f.exact,
		TooShort: j.workload.Conversation() > j.model.MaxContext, bonus: f.bonus, bits: f.bits,
		offTask: j.offTask(), unified: p.pool != nil && p.pool.unified,
	}
	mayStop := j.model.Reasoning && j.model.Quality.Switchable
	s.ThinkingOff = mayStop && j.workload.Reasoning == ThinkNever
	if p.step > 0 {
		j.wait(f, p, s, mayStop && j.workload.Reasoning == ThinkIfFast)
	}
	s.Quality = j.quality(f, s.ThinkingOff)
}

// quality is the rating for the workload, less what the file costs.
func (j *job) quality(f *file, thinkingOff bool) float64 {
	rating := j.model.Quality.Rating
	if thinkingOff {
		rating = j.model.Quality.Plain
	}
	if j.workload.Coding {
		return max(rating.Coding-f.loss, 0)
	}
	return max(rating.General-f.loss, 0)
}

// wait fills in the speeds. With mayStop, thinking is turned off where the
// wait for it costs more than it gains.
func (j *job) wait(f *file, p *plan, s *Summary, mayStop bool) {
	w, run := &j.workload, j.run(f, p)
	s.Prefill, s.Decode = TokensPerSecond(float64(w.Prompt)/p.prefill), TokensPerSecond(1/p.step)
	s.TTFT = Seconds(p.prefill + p.step)
	var firstTurn Seconds
	if w.Goal.FirstTurn > 0 {
		firstTurn = Seconds(j.readTime(&run, &j.firstTurn, w.Cached+w.Prompt) + p.step)
	}
	thinking := *s
	j.finish(s, firstTurn)
	if s.ThinkingOff || j.thinking == 0 {
		return
	}
	step := j.tokenTime(&run, p, &j.thought)
	thinking.ThinkingTokens, thinking.Decode, thinking.TTFT = j.thinking, TokensPerSecond(1/step), Seconds(p.prefill+step)
	j.finish(&thinking, firstTurn)
	s.ThinkingOff = mayStop && j.quality(f, false)-j.quality(f, true) < j.thinkingCost(&thinking, s)
	if !s.ThinkingOff {
		*s = thinking
	}
}

// thinkingCost is the points that the wait for thinking costs, also where something else is slower still.
func (j *job) thinkingCost(thinking, plain *Summary) float64 {
	own := j.workload.Goal.thinking(thinking)
	return max(thinking.slow-plain.slow, slowness(own)-goalPoints)
}

func (j *job) finish(s *Summary, firstTurn Seconds) {
	s.TTFT += j.queue(s)
	goal := &j.workload.Goal
	s.Shortfall = goal.shortfall(s, firstTurn)
	s.slow = slowPoints(max(goal.waiting(s), over(firstTurn, goal.FirstTurn)), goal.writing(s), s.bits)
}

// queue is the wait for the other conversations' turns, where all are busy and share one slot.
func (j *job) queue(s *Summary) Seconds {
	w := &j.workload
	return Seconds(float64(j.queued) * (float64(w.Prompt)/float64(s.Prefill) + float64(s.ThinkingTokens+w.Answer)/float64(s.Decode)))
}
