package probe

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"tokcast/catalog"
)

// comObject is a COM interface: a pointer to its table of methods.
type comObject struct{ methods *[16]uintptr }

// The places of IDXGIFactory1's and IDXGIAdapter1's methods in their tables.
const (
	enumAdapters1 = 12
	getDesc1      = 10
)

// adapterDesc1 is DXGI_ADAPTER_DESC1.
type adapterDesc1 struct {
	description                             [128]uint16
	vendor, device, _, _                    uint32
	dedicatedVideo, dedicatedSystem, shared uintptr
	_                                       windows.LUID
	flags                                   uint32
}

// dxgiAdapters runs in a child that exits at once, so it releases nothing.
func dxgiAdapters() []Adapter {
	create := windows.NewLazySystemDLL("dxgi.dll").NewProc("CreateDXGIFactory1")
	if create.Find() != nil {
		return nil
	}
	factory1 := windows.GUID{Data1: 0x770aae78, Data2: 0xf26f, Data3: 0x4dba, Data4: [8]byte{0xa8, 0x29, 0x25, 0x3c, 0x83, 0xd1, 0xb3, 0x87}}
	var factory *comObject
	if result, _, _ := create.Call(uintptr(unsafe.Pointer(&factory1)), uintptr(unsafe.Pointer(&factory))); int32(result) < 0 {
		return nil
	}
	var adapters []Adapter
	for index := range uintptr(mostGPUs) {
		var adapter *comObject
		result, _, _ := syscall.SyscallN(factory.methods[enumAdapters1], uintptr(unsafe.Pointer(factory)), index, uintptr(unsafe.Pointer(&adapter)))
		if int32(result) < 0 {
			break
		}
		var desc adapterDesc1
		result, _, _ = syscall.SyscallN(adapter.methods[getDesc1], uintptr(unsafe.Pointer(adapter)), uintptr(unsafe.Pointer(&desc)))
		if int32(result) >= 0 {
			adapters = append(adapters, desc.adapter())
		}
	}
	return adapters
}

func (d *adapterDesc1) adapter() Adapter {
	const softwareFlag = 2
	return Adapter{
		ID: pciID(d.vendor, d.device), Name: windows.UTF16ToString(d.description[:]),
		Dedicated: catalog.Bytes(d.dedicatedVideo), Shared: catalog.Bytes(d.shared + d.dedicatedSystem),
		Software: d.flags&softwareFlag != 0,
	}
}
