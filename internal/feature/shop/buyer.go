package shop

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

// Buyer is what every search knows: the work, and the desktops that cards may go into.
type Buyer struct {
	Workload estimator.Workload
	Options  estimator.Options
	Budget   catalog.Figure[catalog.Dollars]
	// Condition is empty where new and used will both do.
	Condition catalog.Condition
	// Desktop is the one that a typed price of the rest of a computer is for.
	Desktop catalog.Machine

	desktops []candidate
}

// What is tried, unless it is typed.
var (
	triedRAM   = []string{"16GiB", "32GiB", "64GiB", "96GiB", "128GiB", "192GiB"}
	triedTypes = []string{"DDR4-3200", "DDR5-5600"}
)

// mostCards is what a desktop is tried with.
const mostCards = 4

// trialSettings describe a machine that has the request's backend, runtime and split.
func (r Request) trialSettings() settings.Settings {
	s, wanted, count := r.Settings, catalog.Backend(r.Choice("backend")), ""
	if s.Choice("split-mode") == string(estimator.ByTensor) {
		wanted, count = cmp.Or(wanted, catalog.CUDA), "2x "
	}
	if wanted == "" || wanted == catalog.CPUOnly {
		wanted = catalog.Metal
	}
	parts := catalog.Parts()
	s.Machine = "typical"
	s.GPU = count + parts[slices.IndexFunc(parts, func(p *catalog.Part) bool { return slices.Contains(p.Backends(), wanted) })].Name
	return s
}

// Buyer checks a request that names no model.
func (r Request) Buyer(home settings.Home) (Buyer, error) {
	e, err := r.trialSettings().Estimator(home)
	if err != nil {
		return Buyer{}, err
	}
	b, err := r.buyer(home, e)
	if r.AnyRuntime() {
		b.Options.Runtime = ""
	}
	return b, err
}

func (r Request) buyer(home settings.Home, trial *estimator.Estimator) (b Buyer, err error) {
	b = Buyer{Workload: trial.Workload(), Options: trial.Options()}
	if b.Condition, err = prices.ReadCondition(r.Condition); err != nil {
		return b, err
	}
	if isLimit(r.Budget) {
		b.Budget.Origin = catalog.Typed
		if b.Budget.Value, err = prices.ReadDollars("budget", r.Budget); err != nil {
			return b, err
		}
	}
	typed := settings.Settings{Machine: "typical", CPU: r.CPU, RAM: r.RAM, RAMType: r.RAMType, RAMBus: r.RAMBus, RAMBandwidth: r.RAMBandwidth}
	if b.Desktop, err = typed.Hardware(home); err != nil {
		return b, err
	}
	b.desktops, err = desktopsLike(typed, home)
	return b, err
}

// desktopsLike varies the RAM that is not typed, as far as a board takes it. A typed CPU keeps its usual type.
func desktopsLike(typed settings.Settings, home settings.Home) (all []candidate, err error) {
	sizes, types := triedRAM, triedTypes
	if strings.TrimSpace(typed.RAM) != "" {
		sizes = []string{typed.RAM}
	}
	if strings.TrimSpace(typed.RAMType+typed.CPU+typed.RAMBandwidth) != "" {
		types = []string{typed.RAMType}
	}
	for _, size := range sizes {
		for i, kind := range types {
			c := candidate{kind: NoCard, typed: typed}
			c.typed.RAM, c.typed.RAMType = size, kind
			if c.machine, err = c.typed.Hardware(home); err != nil {
				return nil, err
			}
			if last := i == len(types)-1; c.machine.RAM.Size.Value <= mostRAM(&c.machine) || (last && len(all) == 0) {
				all = append(all, c)
			}
		}
	}
	return all, nil
}

// desktopsAt lists the desktops from the cheapest. Where the price of the rest is typed, that is
// the buyer's Desktop: it keeps its kind of RAM and may gain more, unless it is free.
func (b *Buyer) desktopsAt(list prices.List) []candidate {
	all := slices.Clone(b.desktops)
	if rest, own := list.Rest(b.Desktop).Each, b.Desktop.RAM; rest.Origin == catalog.Typed {
		all = slices.DeleteFunc(all, func(c candidate) bool {
			ram := c.machine.RAM
			return ram.Type.Value != own.Type.Value || ram.Size.Value < own.Size.Value || (rest.Value == 0 && ram.Size.Value > own.Size.Value)
		})
	}
	if len(all) == 0 {
		return []candidate{{kind: NoCard, machine: b.Desktop, typed: b.desktops[0].typed}}
	}
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Compare(list.Price(a.machine).Total().Value, list.Price(b.machine).Total().Value)
	})
	return all
}

// housing puts cards into each desktop that has RAM enough to load them briskly: we assume half their memory, up to 64 GiB.
func housing(desktops []candidate, card *catalog.Part, count int) []candidate {
	least := min(card.Memory.Value*catalog.Bytes(count)/2, prices.RestRAM)
	name, kind := card.Name, [...]Kind{Card, Pair, Several, Several}[count-1]
	if count > 1 {
		name = strconv.Itoa(count) + "x " + name
	}
	all, parts := make([]candidate, 0, len(desktops)), slices.Repeat([]*catalog.Part{card}, count)
	for i, c := range desktops {
		if c.machine.RAM.Size.Value >= least || (i == len(desktops)-1 && len(all) == 0) {
			c.kind, c.machine = kind, c.machine.WithParts(parts...)
			c.machine.Name, c.typed.GPU = name, name
			all = append(all, c)
		}
	}
	return all
}

// How many times quicker the first card, and each further one, must make a turn. They are judgements.
const firstCardGain, furtherCardGain = 1.3, 1.15

// earnsItsCards reports whether a desktop's last card, and all its cards together, do more for a file than as much RAM would.
func (b *Buyer) earnsItsCards(c candidate, s *estimator.Summary) bool {
	if !c.kind.hasCards() {
		return true
	}
	further := len(c.machine.GPUs) - 1
	if further > 0 && b.gainOver(c.machine, further, s) < furtherCardGain {
		return false
	}
	return b.gainOver(c.machine, 0, s) >= firstCardGain*math.Pow(furtherCardGain, float64(further))
}

// gainOver is how many times longer a file's turn takes with fewer cards, and ample RAM in their place.
func (b *Buyer) gainOver(m catalog.Machine, cards int, s *estimator.Summary) float64 {
	work, options := b.Workload, b.Options
	m.RAM.Size.Value += 2 * m.GPUs[0].Memory.Value * catalog.Bytes(len(m.GPUs)-cards)
	if m.GPUs, options.SplitMode = m.GPUs[:cards], ""; cards == 0 {
		options.Backend, options.Split = "", nil
	}
	if work.Reasoning = estimator.ThinkAlways; s.ThinkingOff {
		work.Reasoning = estimator.ThinkNever
	}
	if e, err := estimator.New(m, work, options); err == nil {
		if without := e.Summarize(s.Model, s.Quant); without.Fit != estimator.NoFit {
			return float64(without.Turn(work) / s.Turn(work))
		}
	}
	return math.Inf(1)
}

// Affords reports whether an option is not known to be over the budget.
func (b *Buyer) Affords(o Option) bool { return !b.Budget.Known() || o.Cost() <= b.Budget.Value }
