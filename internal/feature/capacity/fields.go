package capacity

import (
	"strconv"

	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// Options holds a scenario as it was typed. An empty one takes its default.
type Options struct {
	Users, Pause, Rate, Spread           string
	Slots, Scheduler, Chunk, PromptCache string
	Replicas, Balancer, RoundTrip        string
	MaxTTFT, MinTPS, MaxEndToEnd         string
	Requests, Seed                       string
}

// The typed names of the schedulers and the balancers, in the order of their constants.
var (
	Schedulers = []string{"continuous", "fixed-batches", "one-at-a-time"}
	Balancers  = []string{"least-busy", "round-robin", "all-to-one"}
)

// Fields is the table of the options, from which their flags and their form come.
func (o *Options) Fields() []settings.Field {
	return []settings.Field{
		{Key: "users", Title: "Users", Value: &o.Users, Help: "the `number` of people who share it", Default: strconv.Itoa(UsualUsers)},
		{Key: "pause", Title: "Pause", Value: &o.Pause, Help: "a user's mean `time` between an answer and the next message", Default: report.Time(UsualPause)},
		{Key: "rate", Title: "Requests a second", Value: &o.Rate, Term: "RPS", Help: "a `number` of requests for each second, in place of users"},
		{Key: "spread", Title: "Lengths vary by", Value: &o.Spread, Help: "the `percent` by which prompts and answers vary either way", Default: "±" + Percent(UsualSpread)},
		{Key: "slots", Title: "Slots", Value: &o.Slots, Term: "Slot", Help: "the `number` of requests that run at once", Default: "what memory holds, 32 at most"},
		{
			Key: "scheduler", Title: "Batching", Value: &o.Scheduler, Term: "Batching", Help: "`kind` of batching",
			Choices: Schedulers, Labels: []string{"Continuous", "Fixed batches", "One at a time"}, Default: Schedulers[0],
		},
		{Key: "chunk", Title: "Read prompts", Value: &o.Chunk, Term: "Chunked prefill", Help: "the `tokens` of prompt that are read between two steps, or whole", Default: strconv.Itoa(UsualChunk)},
		{
			Key: "prompt-cache", Title: "Prompt cache", Value: &o.PromptCache, Term: "Prompt cache", Help: "keep conversations between messages",
			Choices: []string{"on", "off"}, Labels: []string{"On", "Off"}, Default: "on",
		},
		{Key: "replicas", Title: "Replicas", Value: &o.Replicas, Term: "Replica", Help: "the `number` of such machines", Default: "1"},
		{
			Key: "balancer", Title: "Load balancer", Value: &o.Balancer, Term: "Load balancer", Help: "`kind` of load balancer",
			Choices: Balancers, Labels: []string{"Least busy", "Round robin", "All to one"}, Default: Balancers[0],
		},
		{Key: "round-trip", Title: "Round trip", Value: &o.RoundTrip, Help: "the network's `time` there and back, such as 40ms", Default: "0 ms"},
		{Key: "max-ttft", Title: "TTFT at most", Value: &o.MaxTTFT, Term: "TTFT", Help: "target `time` to the first token, or 0 for none", Default: "the workload's"},
		{Key: "min-tps", Title: "tok/s at least", Value: &o.MinTPS, Term: "tok/s", Help: "target `speed` of each answer in tok/s, or 0 for none", Default: "the workload's"},
		{Key: "max-e2e", Title: "End to end at most", Value: &o.MaxEndToEnd, Term: "End to end", Help: "target `time` to the last token", Default: "no limit"},
		{Key: "requests", Title: "Requests", Value: &o.Requests, Help: "the `number` of requests to measure", Default: "3000, or more for a large crowd"},
		{Key: "seed", Title: "Seed", Value: &o.Seed, Help: "a `number` that picks the random arrivals and lengths", Default: "0"},
	}
}
