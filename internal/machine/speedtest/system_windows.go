package speedtest

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"tokcast/catalog"
)

// allocate takes memory outside Go's heap, so that release returns it at once.
func allocate(size catalog.Bytes) (memory []byte, release func(), err error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return nil, nil, err
	}
	memory = unsafe.Slice((*byte)(unsafe.Add(nil, address)), size)
	return memory, func() { _ = windows.VirtualFree(address, 0, windows.MEM_RELEASE) }, nil
}

// cpuTime is how long this process's threads have run, together.
func cpuTime() time.Duration {
	var created, exited, system, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &system, &user) // fails only on a bad handle
	ticks := func(t windows.Filetime) int64 { return int64(t.HighDateTime)<<32 | int64(t.LowDateTime) }
	return time.Duration(ticks(system)+ticks(user)) * 100 * time.Nanosecond
}

// createUncached makes a file that bypasses the system's cache. Windows deletes
// it with its handle, so even a killed program leaves nothing.
func createUncached(path string) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	const flags = windows.FILE_FLAG_NO_BUFFERING | windows.FILE_FLAG_DELETE_ON_CLOSE
	handle, err := windows.CreateFile(name, windows.GENERIC_READ|windows.GENERIC_WRITE, 0, nil, windows.CREATE_NEW, flags, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), path), nil
}

func inRAM(dir string) bool {
	name, err := windows.UTF16PtrFromString(dir)
	var root [windows.MAX_PATH + 1]uint16
	return err == nil && windows.GetVolumePathName(name, &root[0], uint32(len(root))) == nil &&
		windows.GetDriveType(&root[0]) == windows.DRIVE_RAMDISK
}

// watchCache finds nothing: Windows does not say where a read came from.
func watchCache(*os.File, catalog.Bytes) func(read catalog.Bytes) bool {
	return func(catalog.Bytes) bool { return false }
}
