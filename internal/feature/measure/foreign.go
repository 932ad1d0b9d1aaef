package measure

import (
	"fmt"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/runtime/pasted"
)

// stranger says why a pasted test cannot be taken for this computer's, or is empty where it shows itself to be.
func stranger(test *pasted.Test, this *catalog.Machine) string {
	const threadsToACore = 2
	threads := threadsToACore*this.CPU.Cores.Value + this.CPU.EfficiencyCores.Value
	switch why := foreign(test, this); {
	case why != "":
		return why
	case test.Setup.Threads > threads:
		return fmt.Sprintf("it used %d threads, and this computer has at most %d", test.Setup.Threads, threads)
	case !namesWhatDidTheWork(test, this):
		return "nothing in it shows that it ran on this computer"
	}
	return ""
}

// namesWhatDidTheWork takes it that every name in the test agrees with this computer.
func namesWhatDidTheWork(test *pasted.Test, this *catalog.Machine) bool {
	const allLayers = 99 // as people type it
	s := &test.Setup
	// A bare "AMD EPYC" or "AMD Radeon Graphics" is this computer's only if it has no better name.
	cpu := cpuOf(test)
	cpuShown := cpu != "" && (plain(cpu) == plain(this.CPU.Name) || (hasNumber(cpu) && hasNumber(this.CPU.Name)))
	gpusShown := len(test.GPUs) > 0 && (cpuShown || !slices.ContainsFunc(test.GPUs, func(name string) bool { return isGeneric(withoutDriver(name)) }))
	switch {
	case s.Backend == catalog.CPUOnly:
		return cpuShown
	case s.Backend == catalog.Metal: // one chip holds both
		return cpuShown || gpusShown
	case s.CPUExperts > 0 || (s.GPULayers != nil && *s.GPULayers < allLayers):
		return cpuShown && gpusShown
	}
	return gpusShown
}

// cpuOf is empty where llama.cpp says only "CPU", as it does when it cannot read the name.
func cpuOf(test *pasted.Test) string {
	for name := range strings.SplitSeq(test.CPU, ", ") {
		if !slices.Contains([]string{"CPU", "Accelerate", "BLAS", "OpenBLAS", "MKL", "BLIS"}, name) {
			return name
		}
	}
	return ""
}

// foreign says how a test is known to be from another computer, or is empty.
func foreign(test *pasted.Test, this *catalog.Machine) string {
	const from = "it is from another computer, with "
	if cpu := cpuOf(test); cpu != "" && !sameCPU(test.CPU, this.CPU.Name) {
		return from + cpu
	}
	for _, name := range test.GPUs {
		own := slices.DeleteFunc(slices.Clone(this.GPUs), func(gpu catalog.GPU) bool { return !sameGPU(name, gpu) })
		switch named := slices.DeleteFunc(slices.Clone(test.GPUs), func(other string) bool { return other != name }); {
		case len(own) == 0:
			return from + name
		case len(own) < len(named):
			return fmt.Sprintf("%s%d of %s", from, len(named), name)
		}
	}
	backend := test.Setup.Backend
	if backend != "" && backend != catalog.CPUOnly && !slices.ContainsFunc(this.GPUs, func(gpu catalog.GPU) bool { return slices.Contains(gpu.Backends(), backend) }) {
		return from + "the backend " + string(backend)
	}
	return ""
}

func hasNumber(name string) bool { return strings.ContainsAny(name, "0123456789") }

func isGeneric(gpu string) bool { return !hasNumber(gpu) && len(catalog.PartsNamed(gpu)) == 0 }

// withoutDriver drops what Vulkan adds, as in "(RADV NAVI31)".
func withoutDriver(gpu string) string {
	gpu, _, _ = strings.Cut(gpu, " (")
	return gpu
}

func plain(name string) string {
	return strings.NewReplacer("(r)", "", "(tm)", "", " ", "", "-", "").Replace(strings.ToLower(name))
}

// sameCPU takes llama-bench's list of CPU devices, which includes any BLAS library.
func sameCPU(list, own string) bool {
	return slices.ContainsFunc(strings.Split(list, ", "), func(name string) bool {
		if listed, err := catalog.FindProcessor(name); err == nil && listed.Name == own {
			return true
		}
		return samePart(name, own)
	})
}

// sameGPU takes a name with no model number, such as "AMD Radeon Graphics", for any GPU of its maker.
func sameGPU(name string, own catalog.GPU) bool {
	name = withoutDriver(name)
	return (isGeneric(name) && own.Vendor() != "" && strings.Contains(name, own.Vendor())) || samePart(name, own.Name)
}

// samePart compares a driver's name with the one that detection gave, which is a driver's or the catalog's.
func samePart(name, own string) bool {
	if parts := catalog.PartsNamed(name); len(parts) > 0 {
		owned := catalog.PartsNamed(own)
		return slices.ContainsFunc(parts, func(p *catalog.Part) bool { return p.Name == own || slices.Contains(owned, p) })
	}
	name, own = plain(name), plain(own)
	return name != "" && own != "" && (strings.Contains(name, own) || strings.Contains(own, name))
}
