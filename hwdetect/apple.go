package hwdetect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/hwdetect/internal/probe"
)

// isAppleSilicon does not go by the program's architecture, which under Rosetta is x86.
func (c *computer) isAppleSilicon() bool {
	return c.OS == "darwin" && (c.sysctl("hw.optional.arm64") == 1 || c.Arch == "arm64")
}

func (c *computer) sysctl(name string) int {
	value, _ := strconv.Atoi(c.Sysctl[name])
	return value
}

// appleName asks Metal where Rosetta calls the CPU "VirtualApple".
func (c *computer) appleName() string {
	if strings.HasPrefix(c.CPU.Brand, "Apple ") {
		return tidy(c.CPU.Brand)
	}
	return cmp.Or(tidy(c.Metal.Name), "Apple silicon")
}

// findApple adds the chip's GPU. An Intel Mac gets none: runtimes use its CPU.
func (c *computer) findApple() {
	if !c.isAppleSilicon() {
		return
	}
	c.chip = c.appleChip()
	gpu := c.chip.GPU
	// Metal's answer reflects the wired limit already.
	limit := cmp.Or(c.Metal.WorkingSet, catalog.Bytes(c.sysctl("iogpu.wired_limit_mb"))*catalog.MiB)
	gpu.Usable = detected(min(limit, c.machine.RAM.Size.Value))
	c.addShared(gpu)
	if c.Metal.Failure == probe.Hung || c.Metal.Failure == probe.Crashed {
		c.warn("Metal %s when it was asked for the GPU's memory. Restart the Mac, or correct the GPU's usable memory.", c.Metal.Failure)
	}
	if c.sysctl("sysctl.proc_translated") == 1 {
		c.warn("This program runs under Rosetta. The forecasts are for a native runtime, so install the Apple silicon build of yours.")
	}
}

// appleChip tells a chip's variants apart, which differ in bandwidth.
func (c *computer) appleChip() *catalog.Part {
	name := c.appleName()
	chips := only(catalog.PartsNamed(name), func(p *catalog.Part) bool { return p.Vendor() == "Apple" })
	listed := len(chips) > 0
	if !listed {
		chips = newestAppleChips(name)
	}
	fast, efficient := c.appleCores()
	chips = prefer(chips, func(p *catalog.Part) bool { return strings.Contains(p.Name, fmt.Sprintf(" %d-core", c.Metal.Cores)) })
	chips = prefer(chips, func(p *catalog.Part) bool { return slices.Contains(p.RAMSizes, c.RAM.Total) })
	chips = prefer(chips, func(p *catalog.Part) bool { return p.CPU.Cores.Value+p.CPU.EfficiencyCores.Value == fast+efficient })
	chip := weakest(chips)
	if !listed {
		c.warn("The %s is not in the catalog, so its figures are assumed from the %s. Correct any that you know.", name, chip.Name)
		markAssumed(chip)
	}
	if !listed || len(chips) > 1 {
		chip.Name = name
	}
	return chip
}

// newestAppleChips lists the latest generation's chips of a name's tier. With
// no generation in the name, the oldest is the safer guess.
func newestAppleChips(name string) []*catalog.Part {
	tier := func(name string) int {
		return slices.IndexFunc([]string{" Pro", " Max", " Ultra"}, func(word string) bool { return strings.Contains(name, word) })
	}
	chips := only(catalog.Parts(), func(p *catalog.Part) bool {
		return strings.HasPrefix(p.Name, "Apple M") && tier(p.Name) == tier(name)
	})
	byGeneration := func(a, b *catalog.Part) int { return cmp.Compare(a.Generation.Value, b.Generation.Value) }
	like := slices.MinFunc(chips, byGeneration)
	if strings.HasPrefix(name, "Apple M") {
		like = slices.MaxFunc(chips, byGeneration)
	}
	return only(chips, func(p *catalog.Part) bool { return p.Generation == like.Generation })
}

// appleCores goes by the tiers' names: the M5 Pro and Max have Super and
// Performance cores, and no efficiency cores. Before macOS 13 tiers had no names.
func (c *computer) appleCores() (fast, efficient int) {
	for level := range probe.AppleTiers {
		prefix := fmt.Sprintf("hw.perflevel%d.", level)
		count, name := max(c.sysctl(prefix+"physicalcpu"), 0), c.Sysctl[prefix+"name"]
		if name == "Efficiency" || (name == "" && level > 0) {
			efficient += count
		} else {
			fast += count
		}
	}
	return fast, efficient
}
