package speedtest

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tokcast/catalog"
)

// BenchmarkRAMAgainstC reports the RAM test's share of the bandwidth that the
// best of several native loops gets. The goal is 90%. The two take turns and
// each keeps its best round, so on a busy machine ask for several: -benchtime 5x.
func BenchmarkRAMAgainstC(b *testing.B) {
	if _, err := exec.LookPath("cc"); err != nil {
		b.Skip("no C compiler")
	}
	native := filepath.Join(b.TempDir(), "read")
	if out, err := exec.Command("cc", "-O3", "-march=native", "-pthread", "-o", native, "testdata/read.c").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	free, threads := freeRAM(64*catalog.GiB), runtime.GOMAXPROCS(0)
	size, _, err := fullTest.ram.bufferSize(free, threads)
	if err != nil {
		b.Fatal(err)
	}
	var ours, theirs []float64
	for b.Loop() {
		out, err := exec.Command(native, strconv.Itoa(threads), strconv.Itoa(int(size/catalog.MiB))).Output()
		if err != nil {
			b.Fatal(err)
		}
		c, err := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
		if err != nil {
			b.Fatal(err)
		}
		m, err := fullTest.ram.measure(b.Context(), free, func(float64) {})
		if err != nil {
			b.Fatal(err)
		}
		ours, theirs = append(ours, float64(m.Bandwidth)), append(theirs, c)
	}
	b.ReportMetric(slices.Max(ours), "GB/s")
	b.ReportMetric(slices.Max(theirs), "C-GB/s")
	b.ReportMetric(100*slices.Max(ours)/slices.Max(theirs), "%-of-C")
}

// BenchmarkRun times the whole test, and logs what it found.
func BenchmarkRun(b *testing.B) {
	for b.Loop() {
		result, err := Run(b.Context(), Options{FreeRAM: freeRAM(8 * catalog.GiB), Dir: scratchDir(b)}, nil)
		if err != nil {
			b.Fatal(err)
		}
		b.Logf("%+v", result)
	}
}
