package runtime

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tokcast/estimator"
)

// Gaps are the times between tokens (ITL). As text they are milliseconds with
// spaces between, which keeps the store small and quick to read.
type Gaps []estimator.Seconds

// Mean is 0 where there are no gaps.
func (g Gaps) Mean() (mean estimator.Seconds) {
	for _, gap := range g {
		mean += gap / estimator.Seconds(len(g))
	}
	return mean
}

// Percentile is the gap that so many in a hundred do not pass, by nearest rank.
func (g Gaps) Percentile(percent int) estimator.Seconds {
	if len(g) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(g))[max((percent*len(g)+99)/100-1, 0)]
}

// MarshalText implements encoding.TextMarshaler.
func (g Gaps) MarshalText() (text []byte, _ error) {
	for i, gap := range g {
		if i > 0 {
			text = append(text, ' ')
		}
		text = strconv.AppendFloat(text, math.Round(float64(gap)*1e5)/100, 'f', -1, 64)
	}
	return text, nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (g *Gaps) UnmarshalText(text []byte) error {
	*g = nil
	for word := range strings.FieldsSeq(string(text)) {
		ms, err := strconv.ParseFloat(word, 64)
		if err != nil || !(ms >= 0 && ms < 1e9) {
			return fmt.Errorf("the gap %.20q is no number of milliseconds", word)
		}
		*g = append(*g, estimator.Seconds(ms/1000))
	}
	return nil
}
