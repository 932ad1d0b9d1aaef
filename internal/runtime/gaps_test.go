package runtime

import (
	"slices"
	"testing"
)

func TestGapsShowOnePauseInAHundred(t *testing.T) {
	gaps := append(slices.Repeat(Gaps{0.02}, 98), 1, 0.5)
	text, _ := gaps.MarshalText()
	var again Gaps
	if err := again.UnmarshalText(text); err != nil || !slices.Equal(again, gaps) || gaps.Percentile(50) != 0.02 || gaps.Percentile(99) != 0.5 {
		t.Error(err, again)
	}
}
