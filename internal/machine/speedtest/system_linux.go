package speedtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"tokcast/catalog"
)

// preferHugePages makes filling quicker and spares the TLB. It is only advice.
func preferHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }

func bypassCache(file *os.File) error {
	if _, err := unix.FcntlInt(file.Fd(), unix.F_SETFL, unix.O_DIRECT); err != nil {
		return fmt.Errorf("its file system cannot bypass the cache (%w)", err)
	}
	return nil
}

func inRAM(dir string) bool {
	var fs unix.Statfs_t
	if unix.Statfs(dir, &fs) == nil && (uint32(fs.Type) == unix.TMPFS_MAGIC || uint32(fs.Type) == unix.RAMFS_MAGIC) {
		return true
	}
	var info unix.Stat_t
	return unix.Stat(dir, &info) == nil &&
		deviceInRAM(fmt.Sprintf("/sys/dev/block/%d:%d", unix.Major(info.Dev), unix.Minor(info.Dev)))
}

// deviceInRAM reports whether a block device's link in sysfs leads to a RAM
// disk, or to a loop device that reads its file through the page cache.
func deviceInRAM(link string) bool {
	device, _ := os.Readlink(link)
	name := filepath.Base(device)
	direct, _ := os.ReadFile(filepath.Join(link, "loop", "dio"))
	return strings.HasPrefix(name, "ram") || strings.HasPrefix(name, "zram") || string(direct) == "0\n"
}

// watchCache returns a function that tells whether the bytes read since came
// from a cache. The kernel's count also exposes caches other than its own,
// such as ZFS's or a FUSE daemon's.
func watchCache(file *os.File, size catalog.Bytes) func(read catalog.Bytes) bool {
	before, counted := readFromStorage()
	return func(read catalog.Bytes) bool {
		after, _ := readFromStorage()
		return counted && after-before < read.Times(0.9) || inPageCache(file, size)
	}
}

// readFromStorage is how much this process has fetched from drives, if the kernel counts it.
func readFromStorage() (read catalog.Bytes, counted bool) {
	counts, _ := os.ReadFile("/proc/self/io")
	_, rest, _ := strings.Cut(string(counts), "read_bytes:")
	_, err := fmt.Sscan(rest, &read)
	return read, err == nil
}
