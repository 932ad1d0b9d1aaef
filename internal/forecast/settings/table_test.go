package settings

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tokcast/catalog"
)

func TestTheTableDescribesEverySettingOnce(t *testing.T) {
	var s Settings
	for _, f := range s.Fields() {
		if *f.Value != "" || s.Field(f.Key).Value != f.Value {
			t.Errorf("%s shares its key or its text with another", f.Key)
		}
		*f.Value = f.Key
		if f.Title == "" || strings.Count(f.Usage(), "`") != 2 {
			t.Errorf("%s needs a title, and one name for its value in %q", f.Key, f.Usage())
		}
		if f.Choices != nil && (f.Default == "" || (f.Labels != nil && len(f.Labels) != len(f.Choices))) {
			t.Errorf("%s needs a default, and a label for each choice or for none", f.Key)
		}
	}
	for field, value := range reflect.ValueOf(s).Fields() {
		if value.String() == "" {
			t.Errorf("the table lacks %s", field.Name)
		}
	}
}

func TestEverySettingWithChoicesRefusesOtherWords(t *testing.T) {
	for _, f := range new(Settings).Fields() {
		if f.Choices == nil {
			continue
		}
		var s Settings
		*s.Field(f.Key).Value = "perhaps"
		_, err := s.Estimator(typicalHome)
		if wrong, _ := errors.AsType[*Error](err); wrong == nil || wrong.Setting != f.Key {
			t.Errorf("%s: got %v", f.Key, err)
		}
	}
}

func TestARuntimeIsKnownByItsAliases(t *testing.T) {
	for _, runtime := range catalog.Runtimes() {
		for _, name := range append([]string{string(runtime.ID)}, runtime.Aliases...) {
			s := Settings{Runtime: " " + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))}
			if got := s.RuntimeFacts(); got != runtime {
				t.Errorf("%q is %s", s.Runtime, got.ID)
			}
		}
	}
}

func TestWordingOfASetup(t *testing.T) {
	usual := prepared(t, Settings{}).Options()
	if all, changed := Setup(usual), Tuning(usual); !slices.Equal(all, []string{"KV cache f16"}) || len(changed) > 0 {
		t.Errorf("the defaults are %q, and differ in %q", all, changed)
	}
	o := prepared(t, Settings{Parallel: "2", Vision: "yes", Threads: "1", KVType: "Q8", FlashAttn: "off", UBatch: "2k", GPULayers: "9", CPUMoE: "3"}).Options()
	const want = "2 conversations, vision loaded, 1 thread, KV cache q8_0, no flash attention, micro-batch 2,048, layers placed as typed"
	if got := strings.Join(Tuning(o), ", "); got != want {
		t.Errorf("got %q", got)
	}
}
