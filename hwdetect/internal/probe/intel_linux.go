package probe

import (
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The requests of the kernel's xe_drm.h and i915_drm.h.
const (
	xeDeviceQuery     = 0xc0286440
	xeMemoryRegions   = 1
	i915Query         = 0xc0106479
	i915MemoryRegions = 4
)

type xeRequest struct {
	_           uint64
	query, size uint32
	data        uint64
	_           [2]uint64
}

type i915Request struct {
	count, _ uint32
	items    uint64
}

type i915Item struct {
	query  uint64
	length int32
	_      uint32
	data   uint64
}

// intelMemory asks an Intel card's driver for its size, which sysfs lacks.
func intelMemory(driver, node string) Memory {
	file, err := os.Open(node)
	if err != nil {
		return Memory{}
	}
	defer file.Close()
	// The requests hold addresses as numbers, so what they point to must not move.
	var pins runtime.Pinner
	defer pins.Unpin()
	address := func(p unsafe.Pointer) uint64 {
		pins.Pin(p)
		return uint64(uintptr(p))
	}
	send := func(code uintptr, request unsafe.Pointer) {
		// A failure leaves the reply without regions.
		_, _, _ = unix.Syscall(unix.SYS_IOCTL, file.Fd(), code, uintptr(request))
	}
	reply := new([4096]byte)
	data := address(unsafe.Pointer(reply))
	if driver == "i915" {
		item := &i915Item{query: i915MemoryRegions, length: int32(len(reply)), data: data}
		send(i915Query, unsafe.Pointer(&i915Request{count: 1, items: address(unsafe.Pointer(item))}))
		return deviceRegion(reply[:], i915Header)
	}
	// xe first says the reply's size, and then insists on it.
	request := &xeRequest{query: xeMemoryRegions, data: data}
	send(xeDeviceQuery, unsafe.Pointer(request))
	if int(request.size) <= len(reply) {
		send(xeDeviceQuery, unsafe.Pointer(request))
	}
	return deviceRegion(reply[:], xeHeader)
}
