package catalog

import (
	"math"
	"testing"
)

func TestMedianTakesTheMiddleOrItsMean(t *testing.T) {
	for want, items := range map[float64][]float64{7: {7}, 2: {9, -1, 2}, 3: {9, -1, 4, 2}} {
		if got := Median(items, math.Abs); got != want {
			t.Errorf("the median size of %v is %g, want %g", items, got, want)
		}
	}
}
