//go:build (linux && cgo) || windows

package probe

import (
	"context"
	"os"
	"strconv"
	"strings"

	"tokcast/catalog"
)

// mostGPUs bounds the work that a broken driver's count can cause.
const mostGPUs = 64

func askNVML(ctx context.Context, library string) *NVML {
	if library == "" {
		return nil
	}
	result, failure := ask[NVML](ctx, "nvml", library)
	if failure != "" {
		result.Failure = failure
	}
	if list, set := os.LookupEnv("CUDA_VISIBLE_DEVICES"); set {
		result.Visible = new(countVisible(list, len(result.Devices)))
	}
	return &result
}

// countVisible reads indices and UUIDs up to the first invalid one, as CUDA does:
// https://docs.nvidia.com/cuda/cuda-programming-guide/05-appendices/environment-variables.html
func countVisible(list string, gpus int) (count int) {
	for id := range strings.SplitSeq(list, ",") {
		id = strings.TrimSpace(id)
		index, err := strconv.Atoi(id)
		if valid := (err == nil && 0 <= index && index < gpus) || strings.HasPrefix(id, "GPU-") || strings.HasPrefix(id, "MIG-"); !valid {
			break
		}
		count++
	}
	return count
}

// migEnabled is NVML_DEVICE_MIG_ENABLE.
const migEnabled = 1

// nvmlID unpacks nvmlPciInfo_t's pciDeviceId, whose low half is the vendor.
func nvmlID(packed uint32) string {
	if packed == 0 {
		return ""
	}
	return pciID(packed&0xffff, packed>>16)
}

func (d *NVMLDevice) setMemory(status int, total, free uint64) {
	d.MemoryStatus = status
	if status == 0 {
		d.Memory = Memory{Total: catalog.Bytes(total), Free: new(catalog.Bytes(free))}
	}
}
