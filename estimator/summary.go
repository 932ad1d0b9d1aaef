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

	// bonus is the rating points that are added to the quality when files are ranked.
	bonus float64
	// spare is the RAM that it does not need.
	spare catalog.Bytes
	// bits is what the file spends on a weight.
	bits float64
	// offTask says that the model was made for another kind of work.
	offTask bool
}

// FastEnough reports whether the model runs and meets the workload's goal.
func (s *Summary) FastEnough() bool { return s.Fit != NoFit && s.Shortfall <= 1 }

// summarize places a file and sums up the result.
func (j *job) summarize(f *file, p *plan, s *Summary) {
	j.selectFile(f)
	j.place(f, p)
	spare := p.host.Budget - p.host.Total()
	j.saveMore(p)
	*s = Summary{
		Model: j.model, Quant: f.quant, Runtime: j.engine.RuntimeFacts, Download: f.download, Fit: p.fit(), spare: spare, Context: j.context,
		File: f.size, GPU: p.gpu.Total(), Host: p.host.Total(), Published: f.exact,
		TooShort: j.workload.Conversation() > j.model.MaxContext, bonus: f.bonus, bits: f.bits,
		offTask: j.model.Specialty != "" && (j.model.Specialty != "code" || !j.workload.Coding),
	}
	mayStop := j.model.Reasoning && j.model.Quality.Switchable
	s.ThinkingOff = mayStop && j.workload.Reasoning == ThinkNever
	if p.step > 0 {
		j.wait(f, p, s, mayStop && j.workload.Reasoning == ThinkIfFast)
	}
	rating := j.model.Quality.Rating
	if s.ThinkingOff {
		rating = j.model.Quality.Plain
	}
	s.Quality = rating.General
	if j.workload.Coding {
		s.Quality = rating.Coding
	}
	s.Quality = max(s.Quality-f.loss, 0)
}

// wait fills in the speeds. With mayStop, thinking is turned off where it is
// what keeps the user waiting.
func (j *job) wait(f *file, p *plan, s *Summary, mayStop bool) {
	w, run := &j.workload, j.run(f, p)
	s.Prefill, s.Decode = TokensPerSecond(float64(w.Prompt)/p.prefill), TokensPerSecond(1/p.step)
	s.TTFT = Seconds(p.prefill + p.step)
	var firstTurn Seconds
	if w.Goal.FirstTurn > 0 {
		cost := run.Prefill(&j.firstTurn, (w.Cached+w.Prompt)*j.options.Parallel)
		firstTurn = Seconds(cost.Total() + p.step)
	}
	if !s.ThinkingOff && j.thinking > 0 {
		s.ThinkingOff = mayStop && over(Seconds(float64(j.thinking)*p.step), w.Goal.Thinking) > 0.95
		if !s.ThinkingOff {
			step := run.Decode(&j.thought, j.options.Parallel)
			s.ThinkingTokens, s.Decode, s.TTFT = j.thinking, TokensPerSecond(1/step.Total()), Seconds(p.prefill+step.Total())
		}
	}
	s.TTFT += j.queue(s)
	s.Shortfall = w.Goal.shortfall(s, firstTurn)
}

// queue is the wait for the other conversations' turns, where all are busy and share one slot.
func (j *job) queue(s *Summary) Seconds {
	w := &j.workload
	return Seconds(float64(j.queued) * (float64(w.Prompt)/float64(s.Prefill) + float64(s.ThinkingTokens+w.Answer)/float64(s.Decode)))
}
