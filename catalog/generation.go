package catalog

import (
	"slices"
	"strings"
	"sync"
)

// Backend is the way that a runtime drives a device.
type Backend string

// The backends of llama.cpp.
const (
	CUDA    Backend = "cuda"
	Metal   Backend = "metal"
	ROCm    Backend = "rocm"
	Vulkan  Backend = "vulkan"
	SYCL    Backend = "sycl"
	CPUOnly Backend = "cpu"
)

// Generation is a design that several devices share. Speed coefficients belong
// to generations, never to single devices.
type Generation struct {
	Name, Vendor, Family string
	// Nearest lends its coefficients where this one has never been measured.
	Nearest string
	// Backends starts with the default. It is empty for a GPU too weak to help.
	Backends []Backend
	// Operations for one unit in one clock: FP32 as the vendor counts it, what
	// plain shader code gets, and matrix work.
	FP32Ops, ShaderOps, MatrixOps float64
	// Target is that of its oldest GPUs.
	Target Target
	// ComputePerWatt is usual for its cards, in FP32 TFLOPS. It is 0 where it is unknown.
	ComputePerWatt float64
	// DriversEnded says that its maker's newest compute toolkit has dropped it.
	DriversEnded bool
}

// Generations lists the generations of GPUs and CPUs.
func Generations() []*Generation { return allGenerations() }

var allGenerations = sync.OnceValue(func() []*Generation {
	return readTable("generations.csv", func(r row) *Generation {
		g := &Generation{
			Name: r.Text("name"), Vendor: r.Text("vendor"), Family: r.Text("family"), Nearest: r.Text("nearest"),
			FP32Ops: r.Number("fp32_ops"), ShaderOps: r.Number("shader_ops"), MatrixOps: r.Number("matrix_ops"),
			Target: Target(r.Text("target")), ComputePerWatt: r.Number("gflops_per_watt") / 1000, DriversEnded: r.Text("drivers") == "ended",
		}
		for backend := range strings.FieldsSeq(r.Text("backends")) {
			g.Backends = append(g.Backends, Backend(backend))
		}
		return g
	})
})

// GenerationNamed returns a generation. An unknown name gives one with no backends.
func GenerationNamed(name string) *Generation {
	all := Generations()
	if i := slices.IndexFunc(all, func(g *Generation) bool { return g.Name == name }); i >= 0 {
		return all[i]
	}
	return GenerationNamed("unsupported")
}
