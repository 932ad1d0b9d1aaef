package compare

import (
	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/prices"
)

// Cost is what a machine takes to buy and to run.
type Cost struct {
	Price prices.Price
	Power prices.Power
}

// EnergyMeaning says what Energy is, wherever it is shown.
const EnergyMeaning = "Energy is for generating a million tokens at the full rated power. It is an upper bound, and leaves out reading prompts."

// SpeedPerPrice is the generation speed for each $1,000, or nil without a price or a speed.
func (r Result) SpeedPerPrice() *float64 {
	price := r.On.Cost.Price.Total()
	if !r.Runs() || !price.Known() || price.Value == 0 {
		return nil
	}
	return new(float64(r.Decode) * 1000 / float64(price.Value))
}

// Energy is the most kilowatt-hours that a million written tokens take, or nil
// without a rated power or a speed.
func (r Result) Energy() *float64 {
	const tokens, joulesPerKWh = 1e6, 3.6e6
	power := r.On.Cost.Power.Total()
	if !r.Runs() || !power.Known() || power.Value == 0 {
		return nil
	}
	seconds := tokens / (float64(r.Decode) * float64(r.Options.Parallel))
	return new(float64(power.Value) * seconds / joulesPerKWh)
}

// CostCells is the price, the power, SpeedPerPrice and Energy, under CostTitles.
func (r Result) CostCells() []string {
	text := func(figure *float64) string {
		if figure == nil {
			return report.Unknown
		}
		return report.Figure(*figure)
	}
	return []string{r.On.Cost.Price.String(), r.On.Cost.Power.String(), text(r.SpeedPerPrice()), text(r.Energy())}
}

// CostTitles head the CostCells.
var CostTitles = []string{"Price", "Power", "tok/s per $1,000", "kWh per 1M tokens"}

// Known gives a figure's value, or nil where it is unknown.
func Known[T ~float64](figure catalog.Figure[T]) *float64 {
	if !figure.Known() {
		return nil
	}
	return new(float64(figure.Value))
}

// explained is a price or a power with what it rests on.
func explained[T ~float64](sum prices.Sum[T]) string {
	if len(sum.Lines) == 1 && sum.Lines[0].Count == 1 && sum.Total().Known() {
		return sum.String() + " (" + sum.Basis() + ")"
	}
	return sum.Basis()
}
