package probe

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v3/disk"
	"github.com/shirou/gopsutil/v3/mem"
	"golang.org/x/sys/cpu"

	"tokcast/catalog"
	"tokcast/internal/base/host"
)

// deadline leaves a second of the five that a bad driver may cost.
const deadline = 4 * time.Second

// Read takes every reading. What cannot be read in time is left out.
func Read(ctx context.Context) Capture {
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	diskFree := make(chan *catalog.Bytes, 1)
	go func() { diskFree <- freeSpace(host.ModelFolder()) }()

	c := Capture{Format: Format, OS: runtime.GOOS, Arch: runtime.GOARCH, RAM: systemMemory()}
	c.CPU.Features = features()
	readSystem(ctx, &c)

	// A network disk can hang. The grace covers a deadline that a driver used up.
	select {
	case c.DiskFree = <-diskFree:
	case <-time.After(250 * time.Millisecond):
	}
	return c
}

// ReadRAM takes only the readings that size the RAM, for which no driver is asked.
func ReadRAM() Capture {
	// Other systems have no such files, and so no control groups.
	return Capture{RAM: systemMemory(), Cgroups: linux{os.DirFS("/")}.cgroups()}
}

func systemMemory() Memory {
	ram, err := mem.VirtualMemory()
	if err != nil {
		return Memory{}
	}
	return Memory{Total: catalog.Bytes(ram.Total), Free: new(catalog.Bytes(ram.Available))}
}

func features() []string {
	var found []string
	for name, has := range map[string]bool{
		"avx2":     cpu.X86.HasAVX2,
		"avx512":   cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW,
		"amx":      cpu.X86.HasAMXInt8,
		"sse2":     cpu.X86.HasSSE2,
		"neon":     cpu.ARM64.HasASIMD,
		"neon-dot": cpu.ARM64.HasASIMDDP,
		"i8mm":     cpu.ARM64.HasI8MM,
	} {
		if has {
			found = append(found, name)
		}
	}
	slices.Sort(found)
	return found
}

func freeSpace(folder string) *catalog.Bytes {
	usage, err := disk.Usage(folder)
	if err != nil {
		return nil
	}
	return new(catalog.Bytes(usage.Free))
}

func pciID(vendor, device uint32) string { return fmt.Sprintf("%04x:%04x", vendor, device) }
