package speedtest

import (
	"bytes"
	"compress/flate"
	"errors"
	"testing"

	"tokcast/catalog"
)

func TestFileStaysWithinAQuarterOfFreeSpace(t *testing.T) {
	for space, want := range map[catalog.Bytes]catalog.Bytes{
		100 * catalog.GiB: catalog.GiB,
		catalog.GiB - 1:   248 * catalog.MiB,
		200 * catalog.MiB: 0,
	} {
		if size, err := fullTest.disk.fileSize(space); size != want || (err != nil) != (want == 0) {
			t.Errorf("with %d free: got %d, %v, want %d", space, size, err, want)
		}
	}
}

func TestDoubtfulDiskFigures(t *testing.T) {
	if _, err := judgeDisk(Measurement{Bandwidth: 20}, catalog.GiB); !errors.Is(err, errCached) {
		t.Errorf("20 GB/s: got %v, want a refusal", err)
	}
	if m, err := judgeDisk(Measurement{Bandwidth: 14}, catalog.GiB); err != nil || m.Warning != "" {
		t.Errorf("a PCIe 5 drive: got %+v, %v", m, err)
	}
	if m, err := judgeDisk(Measurement{Bandwidth: 0.1}, leastFile); err != nil || m.Warning == "" {
		t.Errorf("a small file: got %+v, %v, want a warning", m, err)
	}
}

func TestDataDoesNotCompress(t *testing.T) {
	block := make([]byte, catalog.MiB/4)
	scramble(block, 0)
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression)
	_, err := w.Write(block)
	if err := errors.Join(err, w.Close()); err != nil || packed.Len() < len(block) {
		t.Errorf("%d bytes packed into %d, %v", len(block), packed.Len(), err)
	}
}
