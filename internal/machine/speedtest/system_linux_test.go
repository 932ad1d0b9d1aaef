package speedtest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFolderInRAMIsRefused(t *testing.T) {
	if mounts, _ := os.ReadFile("/proc/mounts"); !strings.Contains(string(mounts), " /dev/shm tmpfs ") {
		t.Skip("no tmpfs at /dev/shm")
	}
	if _, err := freeSpace("/dev/shm"); !errors.Is(err, errInRAM) {
		t.Errorf("got %v", err)
	}
}

func TestReadsFromThePageCacheAreRefused(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "cached"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	block, ignore := make([]byte, blockSize), func(float64) {}
	size, err := quickTest.disk.writeFile(t.Context(), file, block, leastFile, ignore)
	if err != nil {
		t.Fatal(err)
	}
	if m, err := quickTest.disk.readFile(t.Context(), file, block, size, ignore); !errors.Is(err, errCached) {
		t.Errorf("got %+v, %v", m, err)
	}
	if !inPageCache(file, size) {
		t.Error("the file was not seen in the page cache")
	}
}

func TestBlockDevicesInRAM(t *testing.T) {
	for _, c := range []struct {
		name, dio string
		want      bool
	}{{"zram0", "", true}, {"ram1", "", true}, {"loop0", "0\n", true}, {"loop1", "1\n", false}, {"nvme0n1p2", "", false}} {
		device, link := filepath.Join(t.TempDir(), c.name), filepath.Join(t.TempDir(), "8:0")
		err := errors.Join(
			os.MkdirAll(filepath.Join(device, "loop"), 0o700),
			os.WriteFile(filepath.Join(device, "loop", "dio"), []byte(c.dio), 0o600),
			os.Symlink(device, link),
		)
		if err != nil {
			t.Fatal(err)
		}
		if got := deviceInRAM(link); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
