package shop

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/prices"
)

// Upgrade is a change to a machine, with what it brings.
type Upgrade struct {
	Change Change
	// Heading words the change, to stand before the Name: "Keep the RTX 3090 and add".
	Heading string
	// Name is what to buy, and Check what to make sure of first.
	Name, Check string
	Machine     catalog.Machine
	Cost        prices.Price
	// Catches are a card's. The Check has their sentences.
	Catches []Catch
	// Unlocked are the models that become fast enough, then those that begin to
	// fit at a bearable speed: the best rated first.
	Unlocked []Gain
	// Today are the best models that run now, in the files recommended now.
	Today []Gain
	// Decode and Prefill are the median factors on Today's speeds, or 0 where nothing runs now.
	Decode, Prefill float64
}

// Gain is a model before and after an upgrade.
type Gain struct{ Before, After *estimator.Summary }

// Advice is what can be done for a machine.
type Advice struct {
	Machine  catalog.Machine
	Workload estimator.Workload
	Runtime  catalog.Runtime
	// Upgrades come by their Change, and within it from the cheapest.
	Upgrades []Upgrade
	// Limits say what the machine cannot take.
	Limits []string
}

const (
	// todaysModels is how many of the best models stand for those in use.
	todaysModels = 10
	// bearable is where the words for speed rise from painful to slow.
	bearable estimator.TokensPerSecond = 5
)

// Advise tries upgrades on an estimator's machine, for its work. Wanted cards are
// tried beside the usual ones. It ends early where the context does.
func Advise(ctx context.Context, e *estimator.Estimator, models []*catalog.Model, list prices.List, wanted ...*catalog.Part) *Advice {
	// Runs on the old parts say little of the new ones, so neither side is calibrated.
	options := e.Options()
	options.Calibration = nil
	a := &Advice{Machine: e.Machine(), Workload: e.Workload(), Runtime: options.Runtime}
	rank := func(m catalog.Machine) []estimator.Entry {
		e, err := estimator.New(m, a.Workload, options)
		if err != nil || ctx.Err() != nil { // a card may lack the backend
			return nil
		}
		return slices.DeleteFunc(e.Rank(models).Entries, func(entry estimator.Entry) bool { return !entry.Best.Obtainable() })
	}
	before := rank(a.Machine)
	for _, u := range a.possible(list, wanted) {
		after := rank(u.Machine)
		u.weigh(before, after)
		if after != nil && (!u.addsLittle(a.Workload) || u.askedFor(wanted)) {
			a.Upgrades = append(a.Upgrades, u)
		}
	}
	return a
}

// addsLittle reports whether a card would make today's models slower, or would unlock nothing and hardly make them faster.
func (u *Upgrade) addsLittle(work estimator.Workload) bool {
	if len(u.Today) == 0 || (u.Change != ReplaceCard && u.Change != AddCard) {
		return false
	}
	// Thinking is left out, since a faster machine may choose to think.
	gain := median(u.Today, func(s *estimator.Summary) estimator.TokensPerSecond {
		return estimator.TokensPerSecond(1 / (float64(s.TTFT) + float64(work.Answer)/float64(s.Decode)))
	})
	return min(gain, u.Decode) < 0.95 || (len(u.Unlocked) == 0 && gain < furtherCardGain)
}

func (u *Upgrade) askedFor(wanted []*catalog.Part) bool {
	return u.Cost.Total().Origin == catalog.Typed || slices.ContainsFunc(wanted, func(p *catalog.Part) bool { return p.Name == u.Name })
}

func (a *Advice) possible(list prices.List, wanted []*catalog.Part) (upgrades []Upgrade) {
	if why := fixedRAM(&a.Machine); why != "" {
		a.Limits = append(a.Limits, why)
	} else {
		upgrades = append(moreRAM(a.Machine, list), fasterRAM(a.Machine, list)...)
	}
	if !prices.Desktop(a.Machine) {
		a.Limits = append(a.Limits, "It is a laptop, a Mac or another closed system, so it takes no graphics card.")
		return upgrades
	}
	return append(upgrades, newCards(a.Machine, list, wanted)...)
}

func (u *Upgrade) weigh(before, after []estimator.Entry) {
	entries := make(map[*catalog.Model]estimator.Entry, len(after))
	for _, entry := range after {
		entries[entry.Best.Model] = entry
	}
	for _, entry := range before {
		old, now := entry.Best, entries[entry.Best.Model]
		if now.Best == nil || old.TooShort {
			continue
		}
		if file := unlocked(old, now); file != nil {
			u.Unlocked = append(u.Unlocked, Gain{old, file})
		}
		same := slices.IndexFunc(now.All, func(s estimator.Summary) bool { return s.Quant == old.Quant })
		if old.Fit != estimator.NoFit && same >= 0 && len(u.Today) < todaysModels {
			u.Today = append(u.Today, Gain{old, &now.All[same]})
		}
	}
	slices.SortStableFunc(u.Unlocked, func(a, b Gain) int {
		return cmp.Or(cmp.Compare(lateness(a.After), lateness(b.After)), cmp.Compare(b.After.Quality, a.After.Quality))
	})
	u.Decode = median(u.Today, func(s *estimator.Summary) estimator.TokensPerSecond { return s.Decode })
	u.Prefill = median(u.Today, func(s *estimator.Summary) estimator.TokensPerSecond { return s.Prefill })
}

// unlocked gives the file in which a model is unlocked, or nil. That need not be the
// recommended one, which with more memory may be a larger file and too slow.
func unlocked(old *estimator.Summary, now estimator.Entry) (file *estimator.Summary) {
	if now.Best.FastEnough() && !old.FastEnough() {
		return now.Best
	}
	if old.Fit != estimator.NoFit {
		return nil
	}
	for i := range now.All {
		s := &now.All[i]
		if s.Fit == estimator.NoFit || s.Decode < bearable {
			continue
		}
		if s == now.Best {
			return s
		}
		if file == nil || s.Quality > file.Quality {
			file = s
		}
	}
	return file
}

func lateness(s *estimator.Summary) int {
	if s.FastEnough() {
		return 0
	}
	return 1
}

func median(gains []Gain, speed func(*estimator.Summary) estimator.TokensPerSecond) float64 {
	if len(gains) == 0 {
		return 0
	}
	return catalog.Median(gains, func(g Gain) float64 { return float64(speed(g.After) / speed(g.Before)) })
}

// Factor writes a gain in speed: "2.4×", "+12%" or "same".
func Factor(factor float64) string {
	switch {
	case factor == 0:
		return report.Unknown
	case factor >= 1.95:
		return report.Figure(factor) + "×"
	case factor > 0.98 && factor < 1.02:
		return "same"
	}
	return fmt.Sprintf("%+.0f%%", 100*(factor-1))
}

// Label is what must travel with the advice's figures.
func (a *Advice) Label() string {
	return fmt.Sprintf("%s, for %s at %s of context, with %s", report.Hardware(&a.Machine), report.Purpose(a.Workload), report.Context(a.Workload.Context), a.Runtime.Facts().Title)
}

// The sentences that explain an upgrade's figures.
const (
	UnlockedMeans = "A model is unlocked where it becomes fast enough for the work, or begins to fit at 5 tok/s or more."
	GainMeans     = "A gain is the median over the ten best models that run today, each in the same file."
)

// Caution is the gravest of a card's catches in a word or two, beyond being used. It may be empty.
func (u *Upgrade) Caution() string {
	if grave := u.Grave(); len(grave) > 0 {
		return grave[0].Brief
	}
	return ""
}

// Grave lists a card's catches beyond being used.
func (u *Upgrade) Grave() []Catch {
	return slices.DeleteFunc(slices.Clone(u.Catches), func(c Catch) bool { return c.Brief == string(catalog.Used) })
}
