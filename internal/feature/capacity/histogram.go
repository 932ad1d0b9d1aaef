package capacity

import "math"

// Stat sums up some times. P99 is the one that 99 in 100 stay within.
type Stat struct {
	Mean Seconds `json:"mean"`
	P50  Seconds `json:"p50"`
	P99  Seconds `json:"p99"`
}

// A bucket is a float's exponent and the top bits of its fraction: under 1% wide.
const (
	fractionBits = 7
	shortest     = 0x1p-20
	octaves      = 48
)

// histogram takes any number of weighted times in the same memory.
type histogram struct {
	buckets [octaves << fractionBits]bucket
	all     bucket
}

type bucket struct{ weight, sum float64 }

func (b *bucket) add(t Seconds, weight int) {
	b.weight += float64(weight)
	b.sum += float64(weight) * float64(t)
}

func (b *bucket) mean() Seconds { return Seconds(ratio(b.sum, b.weight)) }

func (h *histogram) add(t Seconds, weight int) {
	i := (math.Float64bits(max(float64(t), shortest)) - math.Float64bits(shortest)) >> (52 - fractionBits)
	h.buckets[min(int(i), len(h.buckets)-1)].add(t, weight)
	h.all.add(t, weight)
}

// quantile is the mean of its bucket, so it is exact where the times are alike.
func (h *histogram) quantile(share float64) Seconds {
	left := share * h.all.weight
	for i := range h.buckets {
		left -= h.buckets[i].weight
		if left <= 0 {
			return h.buckets[i].mean()
		}
	}
	return 0
}

func (h *histogram) stat() Stat { return Stat{h.all.mean(), h.quantile(0.5), h.quantile(0.99)} }

// ratio is 0 where there is nothing to divide by.
func ratio[A, B ~int | ~float64](a A, b B) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}
