package measure

import (
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/runtime/llamabench"
)

// foreign says how a test is known to be from another computer, or is empty.
func foreign(bench *llamabench.Test, this *catalog.Machine) string {
	const from = "it is from another computer, with "
	// llama.cpp says only "CPU" where it cannot read the name.
	if cpu, _, _ := strings.Cut(strings.TrimPrefix(bench.CPU, "Accelerate, "), ", "); cpu != "" && cpu != "CPU" && !sameCPU(bench.CPU, this.CPU.Name) {
		return from + cpu
	}
	for _, name := range bench.GPUs {
		if !slices.ContainsFunc(this.GPUs, func(gpu catalog.GPU) bool { return sameGPU(name, gpu) }) {
			return from + name
		}
	}
	backend := bench.Setup.Backend
	if backend != "" && backend != catalog.CPUOnly && !slices.ContainsFunc(this.GPUs, func(gpu catalog.GPU) bool { return slices.Contains(gpu.Backends(), backend) }) {
		return from + "the backend " + string(backend)
	}
	return ""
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
	// Vulkan adds its driver, as in "(RADV NAVI31)".
	name, _, _ = strings.Cut(name, " (")
	generic := !strings.ContainsAny(name, "0123456789") && len(catalog.PartsNamed(name)) == 0
	return (generic && own.Vendor() != "" && strings.Contains(name, own.Vendor())) || samePart(name, own.Name)
}

// samePart compares a driver's name with the one that detection gave, which is a driver's or the catalog's.
func samePart(name, own string) bool {
	if parts := catalog.PartsNamed(name); len(parts) > 0 {
		owned := catalog.PartsNamed(own)
		return slices.ContainsFunc(parts, func(p *catalog.Part) bool { return p.Name == own || slices.Contains(owned, p) })
	}
	plain := strings.NewReplacer("(r)", "", "(tm)", "", " ", "", "-", "")
	name, own = plain.Replace(strings.ToLower(name)), plain.Replace(strings.ToLower(own))
	return name != "" && own != "" && (strings.Contains(name, own) || strings.Contains(own, name))
}
