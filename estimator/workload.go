package estimator

import (
	"errors"
	"fmt"

	"tokcast/catalog"
)

// Workload is one turn of a conversation, in tokens, and what it should feel like.
type Workload struct {
	Name string
	// Context is the total that parallel conversations share. Unless it is
	// FixedContext, it shrinks to a model's longest.
	Context      int
	FixedContext bool
	// Cached is already in the context, and Prompt is new.
	Cached, Prompt, Answer int
	// Thinking is what a reasoning model writes before the answer, as far as the
	// context has room.
	Thinking  int
	Reasoning Reasoning
	// Coding ranks by the rating for coding.
	Coding bool
	Goal   Goal
}

// Reasoning says whether a model that can do without thinking should think.
type Reasoning string

// ThinkIfFast thinks where that is worth the wait.
const (
	ThinkIfFast Reasoning = ""
	ThinkAlways Reasoning = "on"
	ThinkNever  Reasoning = "off"
)

// Goal is what counts as fast enough. A zero sets no limit.
type Goal struct {
	Speed TokensPerSecond
	// TTFT is with the prompt cache, and FirstTurn without it.
	TTFT, FirstTurn Seconds
	Thinking        Seconds
}

// Workloads lists the standard kinds of work. Their thinking lengths and limits
// on waiting are our assumptions.
func Workloads() []Workload {
	return []Workload{
		{Name: "chat", Context: 8192, Cached: 2000, Prompt: 200, Answer: 400, Thinking: 600, Goal: Goal{Speed: 10, TTFT: 5, Thinking: 30}},
		{Name: "documents", Context: 32768, Prompt: 20000, Answer: 600, Thinking: 1000, Goal: Goal{Speed: 10, TTFT: 60, Thinking: 45}},
		{
			Name: "coding", Context: 65536, Cached: 30000, Prompt: 2000, Answer: 1000, Thinking: 1000, Coding: true,
			Goal: Goal{Speed: 40, TTFT: 10, FirstTurn: 90, Thinking: 30},
		},
		{Name: "writing", Context: 16384, Prompt: 500, Answer: 4000, Thinking: 4000, Goal: Goal{Speed: 20, TTFT: 15, Thinking: 200}},
	}
}

// maxTokens keeps every product of counts within range.
const maxTokens = 1 << 27

// Conversation is the tokens that one conversation needs, without thinking.
func (w Workload) Conversation() int { return w.Cached + w.Prompt + w.Answer }

func (w *Workload) validate(parallel int) error {
	switch {
	case min(w.Cached, w.Thinking) < 0 || min(w.Prompt, w.Answer) < 1:
		return errors.New("the prompt and the answer need a token each, and no length can be negative")
	case max(w.Context, w.Cached, w.Prompt, w.Answer, w.Thinking) > maxTokens:
		return fmt.Errorf("lengths are limited to %d tokens", maxTokens)
	case w.Conversation()*parallel > w.Context:
		return fmt.Errorf("a context of %d cannot hold %d tokens", w.Context, w.Conversation()*parallel)
	}
	return nil
}

func (w *Workload) contextFor(model *catalog.Model, parallel int) int {
	if w.FixedContext {
		return w.Context
	}
	return min(w.Context, max(model.MaxContext, w.Conversation())*parallel)
}

// shortfall is how many times too slow the forecast is: 1 or less meets the goal.
func (g *Goal) shortfall(s *Summary, firstTurn Seconds) float64 {
	return max(g.writing(s), over(s.TTFT, g.TTFT), over(firstTurn, g.FirstTurn), g.thinking(s))
}

func (g *Goal) writing(s *Summary) float64 { return float64(g.Speed / s.Decode) }

func (g *Goal) thinking(s *Summary) float64 {
	return over(Seconds(float64(s.ThinkingTokens)/float64(s.Decode)), g.Thinking)
}

// waiting adds up the two waits that the user sits through, each as a share of its limit.
// The lesser fades out below its limit, where it is hardly noticed.
func (g *Goal) waiting(s *Summary) float64 {
	first, thinking := over(s.TTFT, g.TTFT), g.thinking(s)
	lesser := min(first, thinking)
	return max(first, thinking) + lesser*min(lesser*lesser, 1)
}

func over(wait, limit Seconds) float64 {
	if limit == 0 {
		return 0
	}
	return float64(wait / limit)
}
