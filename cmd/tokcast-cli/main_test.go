package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkRecommend times the real program from start to exit. The goals are 50 ms, and six times --version.
func BenchmarkRecommend(b *testing.B) {
	b.Setenv("TOKCAST_HOME", b.TempDir())
	program := filepath.Join(b.TempDir(), "tokcast-cli.exe")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	for _, home := range []string{"HOME", "USERPROFILE"} { // with no installed model
		b.Setenv(home, b.TempDir())
	}
	timed := func(args string) time.Duration {
		start := time.Now()
		if err := exec.Command(program, strings.Fields(args)...).Run(); err != nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
	for _, c := range []struct{ name, args string }{
		{"this-computer", "recommend"},
		{"rtx-4090", "recommend --machine typical --gpu 4090"},
		{"json", "recommend --json"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var took, least time.Duration
			for b.Loop() {
				took, least = took+timed(c.args), least+timed("--version")
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took.Seconds()*1000/float64(b.N), "ms/run")
			b.ReportMetric(took.Seconds()/least.Seconds(), "run/version")
		})
	}
}
