package speedtest

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"

	"tokcast/catalog"
)

func TestEveryReaderReadsEachByteOnce(t *testing.T) {
	chunk, release, err := allocate(chunkSize)
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	scramble(chunk, 1)
	var want [8]uint64
	for i := range len(chunk) / 8 {
		want[i%8] += binary.NativeEndian.Uint64(chunk[8*i:])
	}
	for i, read := range append(readers(), kernel(sumPlain).inOrder, kernel(sumPlain).inStreams) {
		var got [8]uint64
		read(chunk, &got)
		if got != want {
			t.Errorf("reader %d sums to %x, want %x", i, got, want)
		}
	}
}

func TestFillMakesEveryPageDifferent(t *testing.T) {
	s := &sweep{buffer: make([]byte, 11*chunkSize), threads: 3}
	s.fill(t.Context(), func(float64) {})
	seen := map[[8]byte]bool{{}: true}
	for page := bytes.NewBuffer(s.buffer); page.Len() > 0; {
		start := [8]byte(page.Next(4096))
		if seen[start] {
			t.Fatalf("page %d is zero or a copy", len(seen)-1)
		}
		seen[start] = true
	}
}

func TestCrowdedCoresGetAWarning(t *testing.T) {
	if got := crowdedWarning(0.5); !strings.Contains(got, "only 50%") {
		t.Errorf("half of the time: got %q", got)
	}
	if got := crowdedWarning(0.97); got != "" {
		t.Errorf("an idle machine: got %q", got)
	}
}

func TestBufferStaysWithinAQuarterOfFreeMemory(t *testing.T) {
	for _, c := range []struct {
		free    catalog.Bytes
		threads int
		want    catalog.Bytes // zero for a refusal
		warned  bool
	}{
		{32 * catalog.GiB, 16, catalog.GiB, false},
		{512 * catalog.GiB, 192, 6 * catalog.GiB, false},
		{8 * catalog.GiB, 192, 2 * catalog.GiB, true},
		{2 * catalog.GiB, 8, 512 * catalog.MiB, false},
		{catalog.GiB - 1, 8, 254 * catalog.MiB, true},
		{256*catalog.MiB - 1, 8, 0, false},
		{-1, 8, 0, false},
	} {
		size, warning, err := fullTest.ram.bufferSize(freeRAM(c.free), c.threads)
		if size != c.want || (warning != "") != c.warned || (err != nil) != (c.want == 0) {
			t.Errorf("%+v: got %d, %q, %v", c, size, warning, err)
		}
	}
}
