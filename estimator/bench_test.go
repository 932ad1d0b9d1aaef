package estimator_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
)

// BenchmarkRank ranks every model in every quantization. The goal is 16 ms on one core.
func BenchmarkRank(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, gpus := range [][]string{{}, {"RTX 4060 Laptop"}, {"RTX 4090"}, {"RTX 5080", "RTX 5060 Ti 16GB"}, {"M4 Max 40-core"}} {
		for _, workload := range []string{"chat", "coding"} {
			machine := machineWith(b, gpus...)
			b.Run(workload+" on "+strings.Join(append(gpus, "CPU"), "+"), func(b *testing.B) {
				newEstimator(b, machine, workloadNamed(workload), estimator.Options{}).Rank(catalog.Models())
				for b.Loop() {
					newEstimator(b, machine, workloadNamed(workload), estimator.Options{}).Rank(catalog.Models())
				}
				b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/0.016, "of-goal")
			})
		}
	}
}

// BenchmarkRankTenfold shows how many times as long ten times the models take.
// The goal is twelve.
func BenchmarkRankTenfold(b *testing.B) {
	var many []*catalog.Model
	for _, model := range slices.Repeat(catalog.Models(), 10) {
		many = append(many, new(*model))
	}
	e := newEstimator(b, machineWith(b, "RTX 4090"), workloadNamed("chat"), estimator.Options{})
	timeOf := func(models []*catalog.Model) time.Duration {
		start := time.Now()
		e.Rank(models)
		return time.Since(start)
	}
	timeOf(append(many, catalog.Models()...))
	var once, tenfold time.Duration
	for b.Loop() {
		once, tenfold = once+timeOf(catalog.Models()), tenfold+timeOf(many)
	}
	b.ReportMetric(float64(tenfold)/float64(once), "times-as-long")
}

// BenchmarkFirstRank ranks models that the estimator has not seen, as each run
// of the terminal program does, on one core.
func BenchmarkFirstRank(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	e := newEstimator(b, machineWith(b, "RTX 4090"), workloadNamed("chat"), estimator.Options{})
	for b.Loop() {
		var unseen []*catalog.Model
		for _, model := range catalog.Models() {
			unseen = append(unseen, new(*model))
		}
		e.Rank(unseen)
	}
}
