package hwdetect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tokcast/hwdetect/internal/probe"
)

// The values of nvmlReturn_t that have a meaning of their own here.
const (
	nvmlSuccess         = 0
	nvmlNotSupported    = 3
	nvmlNoPermission    = 4
	nvmlDriverNotLoaded = 9
	nvmlLibraryNotFound = 12
	nvmlVersionMismatch = 18
)

// oldestDriver is the first that runs CUDA 12, which current runtimes are built for.
const oldestDriver = 525

// warnOfNVIDIADriver says what is wrong with the driver. Having neither a
// driver nor a card is not worth a warning.
func (c *computer) warnOfNVIDIADriver() {
	var cards []string
	for _, d := range c.Displays {
		// Windows describes a card without NVML's help.
		if s := newReportedGPU(d.ID, d.Name, 0); s.vendor == "NVIDIA" && len(c.gpus) == 0 && c.OS != "windows" {
			cards = append(cards, s.likelyName())
		}
	}
	problem := ""
	switch {
	case c.NVML != nil:
		problem = driverProblem(c.NVML)
		if problem == "" && len(cards) > 0 && len(c.NVML.Devices) == 0 {
			problem = "The NVIDIA driver lists no GPU. Install a version that supports yours."
		}
	case len(cards) > 0:
		problem = "The NVIDIA driver is missing. Install it, or in a container pass the GPU in with --gpus all."
	}
	if len(cards) > 0 {
		problem += " Until then the forecasts leave out the " + strings.Join(slices.Compact(cards), " and the ") + "."
	}
	if problem != "" {
		c.warn("%s", strings.TrimSpace(problem))
	}
}

func driverProblem(nvml *probe.NVML) string {
	major, _, _ := strings.Cut(nvml.Version, ".")
	version, err := strconv.Atoi(major)
	old := (err == nil && version < oldestDriver) || slices.Contains(nvml.Missing, "nvmlDeviceGetMemoryBusWidth")
	switch {
	case nvml.Failure != "":
		return cmp.Or(nvmlFailures[nvml.Failure], "The NVIDIA driver gave no answer. Check it with nvidia-smi.")
	case nvml.Status != nvmlSuccess:
		return cmp.Or(nvmlErrors[nvml.Status],
			fmt.Sprintf("The NVIDIA driver failed with NVML error %d. Check it with nvidia-smi, and reinstall it if that fails too.", nvml.Status))
	case old:
		return tidy("The NVIDIA driver "+nvml.Version) + " is old: it reports less, and current runtimes may refuse it. Update it."
	}
	return ""
}

var nvmlFailures = map[probe.Failure]string{
	probe.NoCgo:     "This build has no cgo, so it cannot ask the NVIDIA driver. If you have an NVIDIA GPU, name it with --gpu or build with CGO_ENABLED=1.",
	probe.Hung:      "The NVIDIA driver did not answer in time. If nvidia-smi hangs too, restart the computer; if it is only slow, keep the driver awake with nvidia-smi -pm 1.",
	probe.Crashed:   "The NVIDIA driver crashed when it was asked about the GPUs. Reinstall it and restart the computer.",
	probe.Cancelled: "Detection was stopped before the NVIDIA driver answered. Try again.",
	probe.NoChild:   "The process that asks the NVIDIA driver could not be started. Start the program again.",
	probe.TooOld:    "The NVIDIA driver is too old to list its GPUs. Update it.",
}

var nvmlErrors = map[int]string{
	nvmlNoPermission:    "This user may not use the NVIDIA driver. Ask for access to /dev/nvidia*, often through the video group.",
	nvmlDriverNotLoaded: "The NVIDIA driver is installed but not loaded. Restart the computer; if that fails, reinstall the driver.",
	nvmlLibraryNotFound: "The NVIDIA driver's library cannot be loaded. Reinstall the driver.",
	nvmlVersionMismatch: "The NVIDIA driver's library and kernel module are of different versions, as after an update. Restart the computer.",
}
