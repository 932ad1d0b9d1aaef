package estimator_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
)

// eachRanking checks the rankings of seeded machines, workloads and runtimes.
func eachRanking(t *testing.T, check func(t *testing.T, r *estimator.Ranking, e *estimator.Estimator, runtime catalog.Runtime)) {
	random := rand.New(rand.NewPCG(15, 1))
	parts := catalog.Parts()
	macs := slices.DeleteFunc(slices.Clone(parts), func(p *catalog.Part) bool { return !strings.HasPrefix(p.Name, "Apple") })
	for i := range 120 {
		machine := catalog.Typical()
		machine.CPU = catalog.Processors()[random.IntN(len(catalog.Processors()))].CPU
		switch i % 5 {
		case 0:
		case 1:
			machine = machine.WithParts(macs[random.IntN(len(macs))])
		default:
			machine = machine.WithParts(parts[random.IntN(len(parts))])
		}
		machine.RAM.Size.Value = 8 * catalog.GiB << random.IntN(5)
		runtime := []catalog.Runtime{"", "", "llama.cpp", "ollama", "lmstudio"}[random.IntN(5)]
		e := newEstimator(t, machine, estimator.Workloads()[i%4], estimator.Options{Runtime: runtime})
		t.Run(fmt.Sprintf("%s/%s/%s", report.Hardware(&machine), e.Workload().Name, runtime), func(t *testing.T) {
			check(t, new(e.Rank(catalog.Models())), e, runtime)
		})
	}
}

func TestPicksAgreeWithTheirTitles(t *testing.T) {
	eachRanking(t, func(t *testing.T, r *estimator.Ranking, _ *estimator.Estimator, _ catalog.Runtime) {
		best, fastest, smartest := r.Best, r.Fastest, r.Smartest
		if best.Model != r.Entries[0].Best.Model || listing.Rows(r, listing.Query{})[0] != best {
			t.Errorf("%s does not lead the list", report.Title(best))
		}
		if fastest != best && (fastest.Model == best.Model || fastest.Decode <= max(best.Decode, smartest.Decode) || fastest.Wait() >= best.Wait() || fastest.Quality < 0.8*best.Quality) {
			t.Errorf("the fastest is %+v, beside %+v", fastest, best)
		}
		if smartest != best && (smartest.Model == best.Model || math.Round(smartest.Quality) <= math.Round(best.Quality)) {
			t.Errorf("the smartest is %+v, beside %+v", smartest, best)
		}
		if fastest != smartest && math.Round(fastest.Quality) >= math.Round(smartest.Quality) {
			t.Errorf("the smartest rates %.0f, and the fastest %.0f", smartest.Quality, fastest.Quality)
		}
	})
}

func TestPicksRunAsAskedAndGiveTheirReasons(t *testing.T) {
	eachRanking(t, func(t *testing.T, r *estimator.Ranking, e *estimator.Estimator, runtime catalog.Runtime) {
		for _, pick := range report.DistinctPicks(r, e.Workload()) {
			switch s := pick.Summary; {
			case s.Fit == estimator.NoFit || !s.Obtainable() || s.TooShort || (runtime != "" && s.Runtime.ID != runtime):
				t.Errorf("%s does not run as asked", report.Title(s))
			case e.Workload().Coding && !s.Model.CallsTools():
				t.Errorf("%s calls no tools", report.Title(s))
			case !strings.Contains(pick.Reason, report.Time(s.Wait())) || !strings.Contains(strings.ToLower(pick.Reason), pick.Edge):
				t.Errorf("%q lacks its wait or its edge", pick.Reason)
			case (s == r.Best || s == r.Smartest) && !s.FastEnough() && !strings.Contains(pick.Reason, "under the goal"):
				t.Errorf("%q hides a shortfall of %.2f", pick.Reason, s.Shortfall)
			}
		}
	})
}

func TestARowHasOneVerdict(t *testing.T) {
	eachRanking(t, func(t *testing.T, r *estimator.Ranking, e *estimator.Estimator, _ catalog.Runtime) {
		for _, entry := range r.Entries {
			s := entry.Best
			verdict, reason := report.Verdict(s), report.Reason(s, e.Workload())
			praised := strings.HasSuffix(verdict, "Fast.") || strings.HasSuffix(verdict, "Comfortable.") || report.Feel(s, e.Workload()) == "fast"
			if praised && !strings.Contains(reason, "and fast enough") {
				t.Errorf("%s: %s %s", report.Title(s), verdict, reason)
			}
		}
	})
}

func TestAnOlderVersionLeadsOnlyWhereItIsBetter(t *testing.T) {
	eachRanking(t, func(t *testing.T, r *estimator.Ranking, e *estimator.Estimator, _ catalog.Runtime) {
		for i, entry := range r.Entries {
			for _, below := range r.Entries[i+1:] {
				old, later := r.Lead(&entry), below.Best
				if !slices.Contains(old.Model.Traits.Later, later.Model.ID) || later.Fit == estimator.NoFit || !later.Obtainable() || later.TooShort {
					continue
				}
				better := old.Quality > later.Quality+1 || old.Shortfall < later.Shortfall/1.1 || old.GPU+old.Host < later.GPU+later.Host
				if surer := len(later.Model.Quality.Benchmarks) <= 2 || (e.Workload().Coding && !later.Model.CallsTools()); !better && !surer {
					t.Errorf("%+v is above %+v", old, later)
				}
			}
		}
		rows := listing.Rows(r, listing.Query{})
		folds := listing.Fold(r, listing.Query{}, rows)
		shown := folds.Hide(rows)
		for old, newest := range folds {
			if !slices.Contains(old.Traits.Later, newest.ID) || !slices.ContainsFunc(shown, func(s *estimator.Summary) bool { return s.Model == newest }) {
				t.Errorf("%s folds under %s", old.Name, newest.Name)
			}
		}
		if len(folds) == 0 || len(shown)+len(folds) != len(rows) {
			t.Errorf("%d of %d rows are shown, and %d folded", len(shown), len(rows), len(folds))
		}
	})
}

// Whether a model is a hair over the goal or a hair under it changes nothing.
func TestThereIsNoCliffAtTheGoal(t *testing.T) {
	eachRanking(t, func(t *testing.T, r *estimator.Ranking, e *estimator.Estimator, runtime catalog.Runtime) {
		with := func(goal estimator.TokensPerSecond) string {
			w := e.Workload()
			w.Goal = estimator.Goal{Speed: goal}
			return report.Title(newEstimator(t, e.Machine(), w, estimator.Options{Runtime: runtime}).Rank(catalog.Models()).Best)
		}
		if met, missed := with(r.Best.Decode*(1-1e-9)), with(r.Best.Decode*(1+1e-9)); met != missed {
			t.Errorf("the pick goes from %s to %s", met, missed)
		}
	})
}

func TestAFarBetterModelWinsALittleUnderTheGoal(t *testing.T) {
	r := rank(t, typed{GPU: "M4 Pro 20-core", RAM: "24GB", Workload: "coding"})
	if pick := report.Picks(&r, workloadNamed("coding"))[0]; pick.Quality < 80 || !strings.Contains(pick.Reason, "A little under the goal") {
		t.Errorf("the pick is %s: %s", report.Title(pick.Summary), pick.Reason)
	}
}

func TestThinEvidenceLosesANearTie(t *testing.T) {
	e := newEstimator(t, machineWith(t, "RTX 4090"), workloadNamed("chat"), estimator.Options{})
	thick := valueOf(catalog.FindModel("Qwen/Qwen3.8-27B"))
	for benchmarks := range 3 {
		thin := *thick
		thin.Quality.General += 2
		thin.Quality.Benchmarks = thick.Quality.Benchmarks[:benchmarks]
		if e.Rank([]*catalog.Model{&thin, thick}).Best.Model != thick {
			t.Errorf("two points from %d benchmarks win", benchmarks)
		}
	}
}

func TestANearTieGoesToTheLaterVersion(t *testing.T) {
	e := newEstimator(t, machineWith(t, "RTX 4090"), workloadNamed("chat"), estimator.Options{})
	later := valueOf(catalog.FindModel("Qwen/Qwen3.8-27B"))
	for lead, want := range map[float64]bool{2: false, 8: true} {
		old := *valueOf(catalog.FindModel("Qwen/Qwen3.6-27B"))
		old.Quality = later.Quality
		old.Quality.General += lead
		if r := e.Rank([]*catalog.Model{&old, later}); (r.Best.Model == &old) != want || (len(r.Entries[1].Newer) == 0) != want {
			t.Errorf("with a lead of %g, the pick is %s", lead, r.Best.Model.Name)
		}
	}
}

func TestWhereNoAgentIsUsableThePickSaysSo(t *testing.T) {
	r := rank(t, typed{RAM: "16GB", Workload: "coding"})
	if pick := report.Picks(&r, workloadNamed("coding"))[0]; r.Usable || pick.Title != "Nearest" || !strings.Contains(pick.Reason, "usable coding agent") {
		t.Errorf("%s: %s", pick.Title, pick.Reason)
	}
}

func TestAMacsOwnerHearsOfMLX(t *testing.T) {
	for _, runtime := range []string{"", "llama.cpp", "ollama", "lmstudio"} {
		for _, w := range estimator.Workloads() {
			r := rank(t, typed{GPU: "M4 10-core", RAM: "16GB", Runtime: runtime, Workload: w.Name})
			if pick := report.Picks(&r, w)[0]; !strings.Contains(report.Title(pick.Summary)+pick.Reason, "MLX") {
				t.Errorf("%s with %q: %s", w.Name, runtime, pick.Reason)
			}
		}
	}
}

func TestOfflineThePicksAreInstalled(t *testing.T) {
	const id = "meta-llama/Llama-3.1-8B-Instruct"
	here := &estimator.Installed{id: {{Quant: "Q8_0", Path: "/models/llama.gguf", Size: 8540e6}}}
	for _, offline := range []bool{false, true} {
		w := workloadNamed("chat")
		r := newEstimator(t, machineWith(t, "RTX 4090"), w, estimator.Options{Installed: here, Offline: offline}).Rank(catalog.Models())
		pick := report.Picks(&r, w)[0]
		if (pick.Model.ID == id && pick.Download.OnDisk()) != offline || strings.Contains(pick.Reason, "offline") != offline {
			t.Errorf("offline %v: %s: %s", offline, report.Title(pick.Summary), pick.Reason)
		}
	}
}

func TestASlowFirstTokenDoesNotHideTheWaitForThinking(t *testing.T) {
	lost := func(thinking string) (points float64, wait estimator.Seconds) {
		x := forecast(t, "qwen3.5 9b", typed{CPU: "i5-8250U", GPU: "none", Threads: "2", Quant: "Q4_K_M", Prompt: "1000", Thinking: thinking})
		if x.Shortfall != float64(x.TTFT/x.Workload.Goal.TTFT) {
			t.Fatalf("the first token is not the worst miss: %+v", x.Summary)
		}
		return x.Quality - x.Merit(), x.Wait()
	}
	plain, short := lost("off")
	if thinking, long := lost("on"); thinking < plain+3 {
		t.Errorf("a wait of %.0f s costs %.1f points, and one of %.0f s costs %.1f", long, thinking, short, plain)
	}
}

func TestASlowFirstTokenDoesNotHideSlowWriting(t *testing.T) {
	for _, model := range []string{"qwen3.5 4b", "qwen3.5 9b", "llama 3.1 8b"} {
		x := forecast(t, model, typed{CPU: "Ryzen 5 7530U", GPU: "none", Threads: "2", RAM: "32", Runtime: "ollama"})
		if x.Decode < 10 && x.Quant.Name == "Q8_0" {
			t.Errorf("%s is recommended at %.1f tok/s", report.Title(&x.Summary), x.Decode)
		}
	}
}
