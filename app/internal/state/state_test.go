package state

import (
	"testing"

	"tokcast/catalog"
	"tokcast/internal/base/store"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
)

func onMac(t *testing.T) *State {
	t.Helper()
	s := &State{}
	s.Edit(func(to *settings.Settings) { to.GPU = "M4 Max 40-core" })
	if s.SetDetected(catalog.Typical()); s.Err() != nil {
		t.Fatal(s.Err())
	}
	return s
}

func TestChosenFileGivesWayToANewMachine(t *testing.T) {
	s := onMac(t)
	model, _ := catalog.FindModel("llama 3.1 8b")
	mlx, _ := catalog.FindQuant("MLX-4BIT")
	ranking := s.Result().Ranking
	if s.Choose(model, mlx); s.Result().Estimate.Quant != mlx || s.Result().Ranking != ranking {
		t.Fatal("choosing a file must change the estimate, and only that")
	}
	s.Edit(func(to *settings.Settings) { to.GPU = "4090" })
	if x := s.Result().Estimate; s.Err() != nil || x.Model != model || x.Quant.Format != catalog.GGUF {
		t.Errorf("got %s %s and %v", x.Model.Name, x.Quant.Name, s.Err())
	}
}

func TestMistypedQuantizationIsReported(t *testing.T) {
	s := onMac(t)
	before := s.Result()
	s.Edit(func(to *settings.Settings) { to.Quant = "Q9" })
	if s.Err() == nil || s.Result() != before || s.Settings().Quant != "Q9" {
		t.Errorf("got %v, with %+v", s.Err(), s.Settings())
	}
}

func TestEveryModelCanBeChosenUnderEveryRuntime(t *testing.T) {
	s := onMac(t)
	for _, runtime := range []string{"", "ollama", "mlx"} {
		s.Edit(func(to *settings.Settings) { to.Runtime = runtime })
		if ranked := len(s.Result().Ranking.Entries); ranked != len(catalog.Models()) {
			t.Errorf("%q ranks %d models", runtime, ranked)
		}
		for _, model := range catalog.Models() {
			if s.Choose(model, nil); s.Err() != nil || s.Result().Estimate.Model != model {
				t.Errorf("%s with %q: %v", model.ID, runtime, s.Err())
			}
		}
	}
}

func TestChangesAreWrittenInOrder(t *testing.T) {
	var waiting []func()
	s := &State{Store: store.Store{Dir: t.TempDir()}, Background: func(work, then func()) {
		waiting = append(waiting, func() { work(); then() })
	}}
	s.SetDetected(catalog.Typical())
	for _, size := range []string{"16", "32"} {
		s.Change(func(l *machines.Library) error { return l.Set(machines.This, "ram.size", size) }, func(err error) {
			if err != nil {
				t.Error(err)
			}
		})
	}
	for i, wanted := range []catalog.Bytes{16 * catalog.GiB, 32 * catalog.GiB} {
		if len(waiting) != i+1 {
			t.Fatalf("%d changes have started before change %d has ended", len(waiting), i+1)
		}
		if waiting[i](); s.Result().Estimate.Machine.RAM.Size.Value != wanted {
			t.Errorf("the forecast does not follow change %d", i+1)
		}
	}
}
