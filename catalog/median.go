package catalog

import "slices"

// Median is the middle of a figure over some items, or the mean of the middle
// two, which none of gonum's quantiles gives. There must be an item.
func Median[Item any, T ~int | ~float64](items []Item, of func(Item) T) T {
	values := make([]T, len(items))
	for i, item := range items {
		values[i] = of(item)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
