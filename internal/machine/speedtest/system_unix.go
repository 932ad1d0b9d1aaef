//go:build linux || darwin

package speedtest

import (
	"errors"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"tokcast/catalog"
)

// allocate takes memory outside Go's heap, so that release returns it at once.
func allocate(size catalog.Bytes) (memory []byte, release func(), err error) {
	memory, err = unix.Mmap(-1, 0, int(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, nil, err
	}
	preferHugePages(memory)
	return memory, func() { _ = unix.Munmap(memory) }, nil
}

// cpuTime is how long this process's threads have run, together.
func cpuTime() time.Duration {
	var usage unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &usage) // fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// createUncached makes a file that bypasses the page cache. It has no name by
// then, so even a killed program leaves nothing.
func createUncached(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, errors.Unwrap(err) // the random name would tell the user nothing
	}
	err = os.Remove(path)
	if err == nil {
		err = bypassCache(file)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// inPageCache reports whether over a tenth of a file is in the page cache: some
// file systems accept the request to bypass it, and cache all the same.
func inPageCache(file *os.File, size catalog.Bytes) bool {
	mapped, err := unix.Mmap(int(file.Fd()), 0, int(size), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return false
	}
	defer func() { _ = unix.Munmap(mapped) }()
	pages := make([]byte, len(mapped)/os.Getpagesize())
	_, _, errno := syscall.Syscall(syscall.SYS_MINCORE, uintptr(unsafe.Pointer(&mapped[0])), uintptr(len(mapped)), uintptr(unsafe.Pointer(&pages[0])))
	resident := 0
	for _, page := range pages {
		resident += int(page & 1)
	}
	return errno == 0 && resident > len(pages)/10
}
