package host

import (
	"path/filepath"

	"github.com/shirou/gopsutil/v3/disk"

	"tokcast/catalog"
)

// FreeDisk is what is free on the disk of a folder, which need not exist yet.
func FreeDisk(folder string) catalog.Figure[catalog.Bytes] {
	for folder != "" {
		if usage, err := disk.Usage(folder); err == nil {
			return catalog.From(catalog.Detected, catalog.Bytes(usage.Free))
		}
		if filepath.Dir(folder) == folder {
			break
		}
		folder = filepath.Dir(folder)
	}
	return catalog.Figure[catalog.Bytes]{}
}
