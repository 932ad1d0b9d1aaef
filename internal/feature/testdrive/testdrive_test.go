package testdrive

import (
	"context"
	"errors"
	"math"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/hwdetect"
	"tokcast/internal/base/guard"
	"tokcast/internal/base/store"
	"tokcast/internal/dev/standin"
	"tokcast/internal/feature/measure"
	"tokcast/internal/feature/run"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/model/synthetic"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

func TestMain(m *testing.M) {
	standin.Main()
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var tiny = catalog.ModelWithID("HuggingFaceTB/SmolLM2-135M-Instruct")

// bench is a computer on which nothing may be left at its test's end.
type bench struct {
	run.Env
	store store.Store
	run.Request
}

func newBench(t *testing.T, program string) *bench {
	t.Parallel()
	b := &bench{Env: run.Env{Computer: standin.Computer(t), Finder: runtimes.Finder(), Yard: guard.In(t.TempDir())}, store: store.Store{Dir: t.TempDir()}}
	b.Settings, b.Model = settings.Settings{Runtime: settings.Auto}, tiny
	if program != "" {
		standin.Install(t, b.Computer, program)
	}
	t.Cleanup(func() {
		if left, _ := os.ReadDir(b.Yard.Dir); len(left) > 0 {
			t.Errorf("%d folders are left", len(left))
		}
	})
	return b
}

func (b *bench) book() *measure.Book {
	return measure.Open(b.store, settings.Home{This: catalog.Typical})
}

func (b *bench) drive(ctx context.Context, progress func(runtime.Progress)) (*Result, error) {
	b.Estimator = must(b.Settings.Estimator(b.book().Home()))
	return Drive(ctx, b.Env, b.book(), b.Request, progress)
}

func (b *bench) forecast() *estimator.Timing {
	return must(must(b.Settings.Estimator(b.book().Home())).Estimate(tiny, b.Quant)).Timing
}

func TestADriveHoldsUntilItIsUndoneOrTheRuntimeChanges(t *testing.T) {
	b := newBench(t, "llama-server")
	b.Quant = catalog.GGUF.Usual()
	r := must(b.drive(t.Context(), nil))
	if later := b.forecast(); !later.TestDriven || later.Decode != r.Estimate.Timing.Decode || r.Estimate.Decode >= r.Forecast.Decode/2 {
		t.Errorf("a slow runtime gave %v, where %v was forecast, and later %+v", r.Estimate.Decode, r.Forecast.Decode, later.Decode)
	}
	program := filepath.Join(b.Computer.Home, "llama-server")
	if err := errors.Join(os.Remove(program), os.WriteFile(program, nil, 0o600)); err != nil || b.forecast().Calibrated {
		t.Errorf("it outlasts an update: %v", err)
	}
	if forgotten := must(b.book().ForgetDrives()); forgotten != 1 || len(b.book().Entries()) > 0 {
		t.Errorf("%d were forgotten", forgotten)
	}
}

func TestTheWholeListMovesEveryForecast(t *testing.T) {
	b := newBench(t, "llama-server")
	before := b.forecast()
	b.Model = nil
	r := must(b.drive(t.Context(), nil))
	if after := b.forecast(); len(r.Slices) != len(costs)+2 || !after.Calibrated || after.TestDriven || after.Decode.Value >= before.Decode.Value {
		t.Errorf("after %d slices, %+v became %+v", len(r.Slices), before.Decode, after.Decode)
	}
}

func TestTheUsersServerKeepsNothing(t *testing.T) {
	b, ollama := newBench(t, ""), &standin.Ollama{Version: "99.0"}
	server := httptest.NewServer(ollama)
	defer server.Close()
	b.Address = server.URL
	if must(b.drive(t.Context(), nil)); len(ollama.Models()) > 0 {
		t.Error(ollama.Models())
	}
}

func TestCancelKeepsNothing(t *testing.T) {
	for _, stage := range []string{"Writing", "Loading", "Timing"} {
		t.Run(stage, func(t *testing.T) {
			b := newBench(t, "ollama")
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			_, err := b.drive(ctx, func(p runtime.Progress) {
				if strings.HasPrefix(p.Stage, stage) {
					cancel()
				}
			})
			if !errors.Is(err, context.Canceled) || len(b.book().Entries()) > 0 {
				t.Error(err)
			}
		})
	}
}

func TestADisturbedComputerGetsAWiderRangeOrARefusal(t *testing.T) {
	b := newBench(t, "llama-server")
	width := func() float64 {
		speed := must(b.drive(t.Context(), nil)).Estimate.Timing.Decode
		return math.Log(float64(speed.High / speed.Value))
	}
	quiet := width()
	b.Busy = func(context.Context) float64 { return 0.3 }
	if busy := width(); busy < 2*quiet {
		t.Errorf("the range goes from %.2f to %.2f", quiet, busy)
	}
	must(b.book().ForgetDrives())
	b.Busy, b.Now = nil, func(context.Context) hwdetect.State {
		return hwdetect.State{OnBattery: catalog.From(catalog.Detected, true)}
	}
	if unplugged := width(); unplugged < quiet+0.1 || b.forecast().Calibrated {
		t.Errorf("on battery the range goes from %.2f to %.2f, or later forecasts follow it", quiet, unplugged)
	}
	for wanted, change := range map[string]func(){
		"busy": func() { b.Busy = func(context.Context) float64 { return 0.8 } },
		"memory is free": func() {
			b.Now = func(context.Context) hwdetect.State {
				return hwdetect.State{FreeRAM: catalog.From(catalog.Detected, catalog.GiB/2)}
			}
		},
		"this computer": func() { b.Settings.GPU = "4090" },
	} {
		b.Busy, b.Now, b.Settings.GPU = nil, nil, ""
		change()
		if _, err := b.drive(t.Context(), nil); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("%s: %v", wanted, err)
		}
	}
}

func TestEveryModelHasSlicesThatFitTheDisk(t *testing.T) {
	path, quant := filepath.Join(t.TempDir(), "slice"), catalog.GGUF.Usual()
	for _, model := range catalog.Models() {
		shapes := []*catalog.Model{synthetic.AttentionOf(model, 4), synthetic.OutputOf(model)}
		for _, like := range synthetic.Likenesses(model) {
			shapes = append(shapes, like.Model)
		}
		for _, shape := range shapes {
			slice := synthetic.Slice(shape, quant, synthetic.Cut{Read: usualRead, Most: mostFile})
			slice.ID = model.ID
			err := errors.Join(slice.Validate(), synthetic.Write(path, slice, synthetic.Options{Architecture: slice.Architecture, Quant: quant}))
			if err != nil || (slice.Source.Size > 2*catalog.GB && slice.Depth() > 2) {
				t.Errorf("%s as %s: %d layers in %d bytes: %v", model.ID, slice.Architecture, slice.Depth(), slice.Source.Size, err)
			}
		}
	}
}
