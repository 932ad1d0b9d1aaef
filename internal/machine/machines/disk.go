package machines

import (
	"github.com/shirou/gopsutil/v3/disk"

	"tokcast/catalog"
	"tokcast/internal/base/host"
)

// modelDiskSize is 0 where it cannot be read.
func modelDiskSize() catalog.Bytes {
	usage, err := disk.Usage(host.ModelFolder())
	if err != nil {
		return 0
	}
	return catalog.Bytes(usage.Total)
}
