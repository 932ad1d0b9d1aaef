package models

import (
	"slices"
	"testing"

	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

func TestEverySettingIsAFieldOfTheForm(t *testing.T) {
	f := open(t, rtx4090)
	for _, setting := range new(settings.Settings).Fields() {
		if setting.Term != "" && report.Explain(setting.Term) == "" {
			t.Errorf("the glossary lacks %q", setting.Term)
		}
		if slices.Contains(shownInstead, setting.Key) {
			continue
		}
		control, want := f.field(setting.Key), "?"
		if setting.Choices == nil {
			control.entry.SetText(want)
		} else {
			if setting.Key == "runtime" {
				setting = setting.WithAuto()
			}
			_, texts := setting.Menu()
			control.dropdown.Choose(1)
			want = texts[1]
		}
		typed := f.state.Settings()
		if got := *typed.Field(setting.Key).Value; got != want {
			t.Errorf("the field of %s set %q, not %q", setting.Key, got, want)
		}
		f.expect(setting.Title)
	}
}

func TestTheFormStartsWithTheRuntime(t *testing.T) {
	if first := sections()[0].fields[0]; first.Key != "runtime" {
		t.Errorf("it starts with %s", first.Key)
	}
}

func TestTheFormSaysWhatARuntimeLacks(t *testing.T) {
	f := open(t, settings.Settings{Machine: "typical", GPU: "M1 Max 32-core"})
	f.state.Edit(func(s *settings.Settings) { s.Runtime = "mlx-lm" })
	if got := f.field("gpu-layers").entry.PlaceHolder; got != "not in MLX" {
		t.Errorf("the layers show %q", got)
	}
	if got := f.field("runtime").dropdown.Text; got != "MLX on Apple silicon" {
		t.Errorf("the runtime shows %q", got)
	}
}
