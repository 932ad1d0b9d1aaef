package cli

import (
	"fmt"
	"slices"
	"testing"

	"tokcast/internal/forecast/settings"
)

func TestEverySettingIsAFlagAndABatchKey(t *testing.T) {
	for i, field := range new(settings.Settings).Fields() {
		estimate, _, _ := new(program).newRoot().Find([]string{"estimate"})
		if err := estimate.ParseFlags([]string{"--" + field.Key + "=x"}); err != nil {
			t.Error(err)
		}
		var r request
		err := r.read(fmt.Appendf(nil, `{%q: "x"}`, field.Key))
		if got := *r.Fields()[i].Value; got != "x" {
			t.Errorf("the key %s set %q: %v", field.Key, got, err)
		}
	}
}

func TestEveryChoiceIsOffered(t *testing.T) {
	for _, field := range new(settings.Settings).Fields() {
		if field.Choices == nil {
			continue
		}
		if got := offered(t, "estimate", "--"+field.Key+"="); !slices.Equal(got, field.Choices) {
			t.Errorf("--%s offers %q", field.Key, got)
		}
	}
}
