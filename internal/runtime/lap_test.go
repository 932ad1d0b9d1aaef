package runtime

import (
	"testing"

	"tokcast/estimator"
)

func TestALapIsPacedByArrivalsOnlyWhereTheyTell(t *testing.T) {
	for name, c := range map[string]struct {
		arrivals []estimator.Seconds
		want     estimator.TokensPerSecond
	}{
		"one by one":      {[]estimator.Seconds{1, 1.25, 1.5}, 4},
		"in a bundle":     {[]estimator.Seconds{1, 1.001, 1.002}, 6},
		"within one tick": {[]estimator.Seconds{1, 1, 1}, 6},
	} {
		s := sample{arrivals: c.arrivals}
		if s.Decode = 6; s.pace() != c.want {
			t.Errorf("%s: %v tok/s, not %v", name, s.pace(), c.want)
		}
	}
}
