package widgets

import (
	"testing"

	"tokcast/internal/forecast/settings"
)

func TestASentenceNamesTheFieldNotTheFlag(t *testing.T) {
	for flag, want := range map[string]string{"ubatch": `Micro-batch "-1" is wrong.`, "context": `Context "-1" is wrong.`} {
		if got := Sentence(&settings.Error{Setting: flag, Value: "-1", Problem: "is wrong"}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
