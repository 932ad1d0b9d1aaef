package shop

import (
	"fmt"
	"strings"
	"time"

	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

// Label is what must travel with the wish's figures: model, file, work and runtime.
func (w *Wish) Label() string {
	runtime := w.Options.Runtime
	if !runtime.Facts().Loads(w.Quant) {
		runtime = w.Quant.Format.Runtime().ID
	}
	context := w.Workload.Context
	if !w.Workload.FixedContext {
		context = min(context, w.Model.MaxContext*w.Options.Parallel)
	}
	return fmt.Sprintf("%s %s, for %s at %s of context, with %s", w.Model.Name, w.Quant.Name, report.Purpose(w.Workload), report.Context(context), runtime) + tuning(w.Options)
}

// tuning lists the options that move the speeds, where they are not the default.
func tuning(o estimator.Options) (text string) {
	for _, phrase := range settings.Tuning(o) {
		text += ", " + phrase
	}
	return text
}

// Limits words the wish's limits: "20 tok/s or more, for $3,000 or less".
func (w *Wish) Limits() string {
	limits := []string{fmt.Sprintf("%g tok/s or more", w.MinSpeed)}
	if w.MaxTTFT > 0 {
		limits = append(limits, fmt.Sprintf("the first token within %g s", w.MaxTTFT))
	}
	if w.Budget.Known() {
		limits = append(limits, "for "+prices.Dollars(w.Budget.Value)+" or less")
	}
	if w.Condition != "" {
		limits = append(limits, string(w.Condition)+" only")
	}
	return strings.Join(limits, ", ")
}

// BestBuy says what the short list is, under the wish's measure.
func (w *Wish) BestBuy() string {
	if w.By == EndToEnd {
		return "the cheapest, the cheapest without an old or server card, and each clear step up from end to end"
	}
	return "the cheapest, the cheapest without an old or server card, and each clear step up in generation"
}

// Verdict answers the wish in a sentence or two.
func (r *Result) Verdict() string {
	w, best := &r.Wish, r.BestBuys()
	switch {
	case w.Workload.Conversation() > w.Model.MaxContext:
		return fmt.Sprintf("No hardware helps: %s holds %s of context, less than this work needs. Shorten it, or choose another model.", w.Model.Name, report.Context(w.Model.MaxContext))
	case len(best) == 0 && len(r.Nearest) > 0:
		return fmt.Sprintf("Nothing with a current price does it. For the %s, %s.", r.Nearest[0].Title(), r.Nearest[0].Relax)
	case len(best) == 0 && len(r.Unpriced) > 0:
		return "Only hardware with no current price does it. Type the price of one to rank it."
	case len(best) == 0:
		return "No system or desktop holds it. Try a smaller quantization, a shorter context or more RAM in the desktop."
	}
	cheapest, fastest := best[0], r.fastest()
	verdict := "The cheapest is the " + cheapest.brief() + "."
	switch faster := w.clearlyFaster(fastest.Estimate.Timing, cheapest.Estimate.Timing); {
	case faster && w.Budget.Known():
		verdict += " The fastest within the budget is the " + fastest.brief() + "."
	case faster:
		verdict += " The fastest is the " + fastest.brief() + "."
	case len(r.Options) > 1:
		verdict += " None of the others is clearly faster."
	}
	return verdict
}

// clearlyFaster reports whether each forecast lies outside the other's range.
func (w *Wish) clearlyFaster(a, b *estimator.Timing) bool {
	if w.By == EndToEnd {
		return a.Total.Value < b.Total.Low && a.Total.High < b.Total.Value
	}
	return a.Decode.Value > b.Decode.High && a.Decode.Low > b.Decode.Value
}

func (o Option) brief() string {
	return fmt.Sprintf("%s, at %s: %s tok/s, first token in %s", o.Title(), o.Price, report.Speed(o.Estimate.Decode), report.Time(o.Estimate.TTFT))
}

// Notes say what the result's prices rest on.
func (r *Result) Notes(now time.Time) []string {
	var all []prices.Price
	for _, o := range r.BestBuys() {
		all = append(all, o.Price)
	}
	return PriceNotes(now, all...)
}
