package speedtest

import (
	"os"

	"golang.org/x/sys/unix"

	"tokcast/catalog"
)

func preferHugePages([]byte) {}

// bypassCache must come before the first write: F_NOCACHE still serves pages
// that are cached already (https://github.com/axboe/fio/issues/48).
func bypassCache(file *os.File) error {
	_, err := unix.FcntlInt(file.Fd(), unix.F_NOCACHE, 1)
	return err
}

func inRAM(dir string) bool {
	var fs unix.Statfs_t
	return unix.Statfs(dir, &fs) == nil && unix.ByteSliceToString(fs.Fstypename[:]) == "tmpfs"
}

// watchCache returns a function that tells whether the bytes read since came from a cache.
func watchCache(file *os.File, size catalog.Bytes) func(read catalog.Bytes) bool {
	return func(catalog.Bytes) bool { return inPageCache(file, size) }
}
