package capacity

import (
	"runtime"
	"testing"
	"time"

	"tokcast/internal/forecast/settings"
)

// crowded is a crowd that keeps every slot of an RTX 4090 busy.
func crowded(b *testing.B, model, workload string, requests int) Scenario {
	e, x := forecast(b, model, settings.Settings{GPU: "4090", Workload: workload})
	d, err := Deploy(e, x, 0)
	if err != nil {
		b.Fatal(err)
	}
	s := d.Scenario()
	s.Load.Users, s.Requests = 60, requests
	return s
}

// The goal is under 200 ms.
func BenchmarkTenThousandRequests(b *testing.B) {
	for _, workload := range []string{"chat", "documents", "writing"} {
		b.Run(workload, func(b *testing.B) {
			s := crowded(b, "gpt-oss:20b", workload, 10_000)
			for b.Loop() {
				simulate(b, s)
			}
		})
	}
}

// The goal is at most 12 for each ratio.
func BenchmarkTenfold(b *testing.B) {
	var seconds, bytes [2]float64
	scenarios := []Scenario{crowded(b, llama, "chat", 10_000), crowded(b, llama, "chat", 100_000)}
	for b.Loop() {
		for i, s := range scenarios {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			start := time.Now()
			simulate(b, s)
			seconds[i] += time.Since(start).Seconds()
			runtime.ReadMemStats(&after)
			bytes[i] += float64(after.TotalAlloc - before.TotalAlloc)
		}
	}
	b.ReportMetric(seconds[1]/seconds[0], "×time")
	b.ReportMetric(bytes[1]/bytes[0], "×memory")
}
