// Package shop finds the builds that a budget buys, the hardware that runs a model well
// enough, and the upgrades that a machine can take. The window and the terminal share it. docs/shop.md
// gives its rules.
package shop

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
)

// Request is a wish as it was typed. An empty MinTPS is the workload's, and so is
// an empty MaxTTFT where a workload is named. "any" sets no limit.
type Request struct {
	// Settings give the work and the file. Their CPU and RAM are those of the
	// desktop that cards go into, and their machine and GPUs are ignored.
	settings.Settings
	Model                   string
	MinTPS, MaxTTFT, Budget string
	// Condition is new, used or any.
	Condition string
	// By is the Measure of best buys.
	By string
}

// Measure is what makes one option faster than another.
type Measure string

// EndToEnd is the default where the prompt is longer than the answer, since
// generation speed alone misleads there.
const (
	Generation Measure = "tok/s"
	EndToEnd   Measure = "end-to-end"
)

// Wish is what a buyer wants. Every machine is forecast with the same file, work
// and options.
type Wish struct {
	Buyer
	Model *catalog.Model
	Quant *catalog.Quant
	// Saved are the user's own machines.
	Saved []catalog.Machine

	MinSpeed estimator.TokensPerSecond
	// MaxTTFT is 0 where any wait will do.
	MaxTTFT estimator.Seconds
	By      Measure

	published []*catalog.Quant
}

// Wish checks a request.
func (r Request) Wish(home settings.Home) (Wish, error) {
	model, tagged, err := home.FindModel(r.Model)
	if err != nil {
		return Wish{}, err
	}
	r.Settings = r.WithNamedFile(r.Model, tagged)
	return r.WishFor(home, model)
}

// WishFor is Wish for a model that has been found.
func (r Request) WishFor(home settings.Home, model *catalog.Model) (Wish, error) {
	x, e, err := r.trialSettings().EstimateModel(home, model)
	if err != nil {
		return Wish{}, err
	}
	w := Wish{Model: model, Quant: x.Quant, published: e.Obtainable(model)}
	if w.Buyer, err = r.buyer(home, e); err != nil {
		return w, err
	}
	if r.Quant == "" && w.Options.FileSize == 0 {
		w.Quant = usualQuant(model, e)
	}
	// Left to each machine, a slow one would look quick by not thinking.
	w.Workload.Reasoning = cmp.Or(w.Workload.Reasoning, estimator.ThinkAlways)
	if home.Saved != nil {
		w.Saved = home.Saved()
	}
	return w, r.readLimits(&w)
}

// usualQuant is the published file that is nearest in size to the one that most people download.
func usualQuant(model *catalog.Model, e *estimator.Estimator) *catalog.Quant {
	size := func(q *catalog.Quant) float64 {
		x, err := e.Estimate(model, q)
		if err != nil {
			return math.Inf(1)
		}
		return float64(x.File)
	}
	usual, offered := e.Options().Runtime.Facts().Format.Usual(), e.Obtainable(model)
	if len(offered) == 0 {
		offered = slices.DeleteFunc(model.Quants(), func(q *catalog.Quant) bool { return !e.Runs(q) })
	}
	if len(offered) == 0 || slices.Contains(offered, usual) {
		return usual
	}
	wanted := size(usual)
	return slices.MinFunc(offered, func(a, b *catalog.Quant) int {
		return cmp.Compare(math.Abs(math.Log(size(a)/wanted)), math.Abs(math.Log(size(b)/wanted)))
	})
}

func (r Request) readLimits(w *Wish) error {
	w.MinSpeed, w.By = w.Workload.Goal.Speed, Generation
	if r.Workload != "" && r.Prompt == "" && r.MaxTTFT == "" {
		w.MaxTTFT = w.Workload.Goal.TTFT
	}
	if settings.SameName(r.MinTPS, "any") {
		w.MinSpeed = 0
	}
	if isLimit(r.MinTPS) {
		speed, unit, ok := settings.Quantity(r.MinTPS)
		if !ok || !slices.Contains([]string{"", "tok/s", "t/s", "tps"}, unit) || speed < 0 || speed > 1e6 {
			return &settings.Error{Setting: "min-tps", Value: r.MinTPS, Problem: "is not a speed; give tokens a second, like 20"}
		}
		w.MinSpeed = estimator.TokensPerSecond(speed)
	}
	if isLimit(r.MaxTTFT) {
		wait, err := settings.Seconds.Read("max-ttft", r.MaxTTFT, 0.01, 86400)
		if err != nil {
			return err
		}
		w.MaxTTFT = estimator.Seconds(wait)
	}
	if w.Workload.Prompt > w.Workload.Answer {
		w.By = EndToEnd
	}
	by, err := settings.Word("by", r.By, string(Generation), string(EndToEnd))
	w.By = cmp.Or(Measure(by), w.By)
	return err
}

func isLimit(text string) bool {
	return strings.TrimSpace(text) != "" && !settings.SameName(text, "any")
}

// Pace is a forecast's speed by the wish's measure: tokens a second, or turns an hour.
func (w *Wish) Pace(x *estimator.Estimate) float64 {
	if w.By == EndToEnd {
		return 3600 / float64(x.Timing.Total.Value)
	}
	return float64(x.Decode)
}

// WritesFast reports whether an option meets the least speed.
func (w *Wish) WritesFast(o Option) bool { return o.Estimate.Decode >= w.MinSpeed }

// StartsSoon reports whether its first token comes in time.
func (w *Wish) StartsSoon(o Option) bool { return w.MaxTTFT == 0 || o.Estimate.TTFT <= w.MaxTTFT }
