package hwdetect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/hwdetect/internal/probe"
)

func (c *computer) brand() string { return tidy(cmp.Or(c.CPU.Brand, c.Board)) }

func (c *computer) findCPU() {
	listed := catalog.CPU{}
	if c.processor != nil {
		listed = c.processor.CPU
	} else if c.chip != nil && c.chip.CPU != nil {
		listed = *c.chip.CPU
	}
	cpu := catalog.CPU{Name: cmp.Or(c.brand(), listed.Name, "Unknown CPU"), Clock: c.clock(listed), Vector: c.vector(listed)}
	if c.isAppleSilicon() {
		cpu.Name = c.appleName()
	}
	cpu.Cores, cpu.EfficiencyCores = c.cores(listed)
	cpu.Sockets = c.sockets(cpu.Cores.Value)
	limit := coreLimit(c.Cgroups)
	cpu.Cores.Value = min(cpu.Cores.Value, limit)
	cpu.EfficiencyCores.Value = min(cpu.EfficiencyCores.Value, limit-cpu.Cores.Value)
	c.machine.CPU = cpu
}

// sockets goes by the cores, which a machine with several CPUs has a whole multiple of.
func (c *computer) sockets(cores int) int {
	if c.processor == nil || c.processor.Cores.Value == 0 {
		return 0
	}
	each := c.processor.Cores.Value
	// A virtual machine may show its threads as cores.
	if cores <= each || cores%each > 0 || c.CPU.Threads <= c.processor.Threads.Value {
		return 0
	}
	several := c.processor.InSockets(cores / each)
	if several == nil {
		return 0
	}
	c.processor = several
	return several.Sockets
}

func (c *computer) clock(listed catalog.CPU) catalog.Figure[catalog.MHz] {
	// All cores under vector load hold about three quarters of the boost clock.
	read := assumed(detected(cmp.Or(0.75*c.CPU.MaxMHz, c.CPU.BaseMHz)))
	if listed.Clock.Known() {
		return listed.Clock
	}
	return read.Or(catalog.From[catalog.MHz](catalog.Assumed, 3000))
}

// vector trusts the features of an x86 CPU, which a virtual machine may lack.
// An ARM core's features do not tell its width, and an emulator's are not its own.
func (c *computer) vector(listed catalog.CPU) catalog.Figure[string] {
	has := func(feature string) bool { return slices.Contains(c.CPU.Features, feature) }
	switch {
	case strings.HasPrefix(listed.Vector.Value, "neon"):
		return listed.Vector
	case has("i8mm"):
		return catalog.From(catalog.Assumed, "neon-wide")
	}
	for _, name := range []string{"amx", "avx512", "avx2", "neon-dot", "neon"} {
		if has(name) {
			return catalog.From(catalog.Detected, name)
		}
	}
	switch {
	case has("sse2"):
		return catalog.From(catalog.Detected, "sse")
	case strings.HasPrefix(c.Arch, "arm"):
		return catalog.From(catalog.Assumed, "neon")
	}
	return listed.Vector.Or(catalog.From(catalog.Assumed, "avx2"))
}

// cores counts the physical cores that the process may use, by kind.
func (c *computer) cores(listed catalog.CPU) (fast, efficient catalog.Figure[int]) {
	big, small := countCores(c.CPU)
	if tiered, rest := c.appleCores(); tiered > 0 {
		big, small = tiered, rest
	}
	whole := listed.Cores.Value + listed.EfficiencyCores.Value
	allowed := cmp.Or(len(threadList(c.CPU.Allowed)), c.CPU.Threads)
	// A virtual machine, WSL among them, shows a hybrid CPU as cores of one kind.
	kindsHidden := small == 0 && listed.EfficiencyCores.Value > 0 && c.CPU.IntelAtom == "" && allowed >= whole
	switch {
	case big > 0 && !kindsHidden:
		return catalog.From(catalog.Detected, big), catalog.From(catalog.Detected, small)
	case listed.Cores.Known():
		return listed.Cores, listed.EfficiencyCores
	}
	return catalog.From(catalog.Assumed, max(cmp.Or(c.CPU.Threads, 8)/2, 1)), catalog.From(catalog.Assumed, 0)
}

func countCores(cpu probe.CPU) (fast, efficient int) {
	cores := cpu.Topology
	if len(cores) == 0 {
		for _, thread := range threadList(cpu.IntelCore + "," + cpu.IntelAtom) {
			cores = append(cores, probe.Core{Threads: strconv.Itoa(thread)})
		}
	}
	allowed, atoms := threadList(cpu.Allowed), threadList(cpu.IntelAtom)
	if len(cores) == 0 {
		return min(cpu.Cores, cmp.Or(len(allowed), cpu.Cores)), 0
	}
	best := slices.MaxFunc(cores, func(a, b probe.Core) int { return cmp.Compare(a.Class, b.Class) }).Class
	for _, core := range cores {
		threads := threadList(core.Threads)
		switch {
		case len(allowed) > 0 && !overlap(threads, allowed):
		// Cores of one kind differ by a few percent in capacity, and kinds by more.
		case overlap(threads, atoms) || 5*core.Class < 4*best:
			efficient++
		default:
			fast++
		}
	}
	if fast == 0 {
		return efficient, 0
	}
	return fast, efficient
}

// threadList expands the kernel's notation, as in "0-1,3,6".
func threadList(text string) []int {
	const mostThreads = 8192
	var threads []int
	for span := range strings.SplitSeq(text, ",") {
		from, to, _ := strings.Cut(span, "-")
		first, err := strconv.Atoi(from)
		last, _ := strconv.Atoi(cmp.Or(to, from))
		for thread := first; err == nil && thread <= last && len(threads) < mostThreads; thread++ {
			threads = append(threads, thread)
		}
	}
	return threads
}

func overlap(a, b []int) bool {
	return slices.ContainsFunc(a, func(thread int) bool { return slices.Contains(b, thread) })
}
