package settings

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"tokcast/estimator"
)

// Setup words the options that a set of forecasts shares: "KV cache f16", "2 conversations".
func Setup(o estimator.Options) (phrases []string) {
	for _, f := range new(Settings).Fields() {
		if f.phrase != nil && f.phrase(o) != "" {
			phrases = append(phrases, f.phrase(o))
		}
	}
	return slices.Compact(phrases) // the two halves of a split share a phrase
}

// Tuning is the part of [Setup] that differs from the defaults.
func Tuning(o estimator.Options) []string {
	usual := Setup(estimator.Options{})
	return slices.DeleteFunc(Setup(o), func(phrase string) bool { return slices.Contains(usual, phrase) })
}

func phraseIf(holds bool, phrase string) string {
	if holds {
		return phrase
	}
	return ""
}

func splitPhrase(o estimator.Options) string {
	return phraseIf(o.Split != nil, "layers placed as typed")
}

func grouped(n int) string { return humanize.Comma(int64(n)) }

// writeContext gives text that reads back as the same length.
func writeContext(n int) string {
	if n%1024 == 0 {
		return fmt.Sprintf("%dK", n/1024)
	}
	return grouped(n)
}
