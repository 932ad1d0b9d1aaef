package capacity

import (
	"context"
	"errors"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

func TestTheSubstituteIsTheBestRatedThatServes(t *testing.T) {
	for name, c := range map[string]struct {
		s settings.Settings
		o Options
	}{
		"a team":       {settings.Settings{GPU: "4090"}, Options{}},
		"a rate":       {settings.Settings{GPU: "RTX 4070", FileSize: "19GB"}, Options{Rate: "0.5", Replicas: "2"}},
		"a crowd":      {settings.Settings{GPU: "4090", Workload: "documents"}, Options{Users: "80", Replicas: "2"}},
		"slow targets": {settings.Settings{GPU: "none"}, Options{Users: "3", MinTPS: "3", MaxTTFT: "1 min"}},
	} {
		e, x := forecast(t, "qwen3:32b", c.s)
		found, err := c.o.Substitute(t.Context(), e, catalog.Models())
		if err != nil || found == nil {
			t.Fatalf("%s: %v, %v", name, found, err)
		}
		says(t, found.Advice(x), report.Title(&found.Single.Summary), "against "+report.Quality(&x.Summary))

		c.s.FileSize = ""
		e, _ = forecast(t, llama, c.s)
		for _, file := range candidates(e, catalog.Models()) {
			same := file.Model == found.Single.Model && file.Quant == found.Single.Quant
			if servesInFull(t, c.o, e, file) != same {
				t.Errorf("%s: %s is offered, which the full run of %s belies", name, report.Title(&found.Single.Summary), report.Title(file))
			}
			if same {
				break
			}
		}
	}
}

func servesInFull(t *testing.T, o Options, e *estimator.Estimator, file *estimator.Summary) bool {
	t.Helper()
	x, err := e.Estimate(file.Model, file.Quant)
	if err != nil {
		t.Fatal(err)
	}
	_, s, err := o.scenario(e, x)
	if err != nil {
		t.Fatal(err)
	}
	return simulate(t, s).Served()
}

func TestAToyIsOfferedWithAWarning(t *testing.T) {
	for gpu, want := range map[string]bool{"none": true, "5090": false} {
		e, x := forecast(t, "gpt-oss:120b", settings.Settings{GPU: gpu, RAM: "96", Threads: "2"})
		found, err := Options{}.Substitute(t.Context(), e, catalog.Models())
		if advice := found.Advice(x); err != nil || strings.Contains(advice, "far worse") != want {
			t.Errorf("%s: %s, %v", gpu, advice, err)
		}
	}
}

func TestWithoutASubstituteThereIsStillAdvice(t *testing.T) {
	e, x := forecast(t, llama, settings.Settings{GPU: "4090"})
	found, err := Options{Users: "100000"}.Substitute(t.Context(), e, catalog.Models())
	if found != nil || err != nil {
		t.Fatal(found, err)
	}
	says(t, found.Advice(x), "No rated model", "Loosen the targets")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (Options{}).Substitute(ctx, e, catalog.Models()); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gives %v", err)
	}
}

// Where nothing serves the load, every model is tried.
func BenchmarkSubstitute(b *testing.B) {
	for name, o := range map[string]Options{"team": {}, "nothing serves": {Users: "100000"}} {
		b.Run(name, func(b *testing.B) {
			e, _ := forecast(b, "qwen3:32b", settings.Settings{GPU: "4090"})
			for b.Loop() {
				if _, err := o.Substitute(b.Context(), e, catalog.Models()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
