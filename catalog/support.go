package catalog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Target is what code for a GPU is compiled for: NVIDIA's compute capability, as in
// sm_86, or AMD's LLVM target, as in gfx1100. Other makers' GPUs have none.
type Target string

// rank gives the target's line and its place in it. AMD numbers two lines side by
// side: GCN and CDNA with three digits, and RDNA with four.
func (t Target) rank() (line string, place int64) {
	digits := strings.TrimLeft(string(t), "sm_gfx")
	place, _ = strconv.ParseInt(digits, 16, 0)
	if strings.HasPrefix(string(t), "gfx") {
		return "gfx" + strconv.Itoa(len(digits)), place
	}
	return strings.TrimSuffix(string(t), digits), place
}

func (t Target) olderThan(other Target) bool {
	line, place := t.rank()
	otherLine, otherPlace := other.rank()
	return line == otherLine && place < otherPlace
}

// String is the maker's wording.
func (t Target) String() string {
	if digits, found := strings.CutPrefix(string(t), "sm_"); found {
		return "compute capability " + digits[:len(digits)-1] + "." + digits[len(digits)-1:]
	}
	return string(t)
}

// readOldest reads "cuda:sm_50 rocm:gfx908/gfx1030 metal". A line of GPUs that is
// not named has no limit.
func readOldest(cell string) map[Backend][]Target {
	oldest := map[Backend][]Target{}
	for entry := range strings.FieldsSeq(cell) {
		backend, list, _ := strings.Cut(entry, ":")
		var targets []Target
		for target := range strings.FieldsSeq(strings.ReplaceAll(list, "/", " ")) {
			targets = append(targets, Target(target))
		}
		oldest[Backend(backend)] = targets
	}
	return oldest
}

// Backends lists the ways in which the runtime can drive a GPU, the best first.
func (r *RuntimeFacts) Backends(gpu GPU) []Backend {
	return slices.DeleteFunc(slices.Clone(gpu.Backends()), func(backend Backend) bool {
		_, has := r.oldest[backend]
		return !has || r.unmet(gpu, backend) != ""
	})
}

// unmet is the backend's oldest target, where the GPU is older still.
func (r *RuntimeFacts) unmet(gpu GPU, backend Backend) Target {
	if i := slices.IndexFunc(r.oldest[backend], GenerationNamed(gpu.Generation.Value).Target.olderThan); i >= 0 {
		return r.oldest[backend][i]
	}
	return ""
}

// TooOld has a sentence for each of the machine's GPUs that the runtime cannot
// drive in the best way, which says what the forecast does instead.
func (r *RuntimeFacts) TooOld(m *Machine) (sentences []string) {
	gpus := m.Accelerators()
	unused := "The forecast is for the CPU."
	if slices.ContainsFunc(gpus, func(gpu GPU) bool { return len(r.Backends(gpu)) > 0 }) {
		unused = "The forecast leaves it out."
	}
	for _, gpu := range gpus {
		best := gpu.Backends()[0]
		needed := r.unmet(gpu, best)
		if needed == "" {
			continue
		}
		sentence := fmt.Sprintf("The %s is too old for %s, which needs %s or later. %s", gpu.Name, r.Title, needed, unused)
		if left := r.Backends(gpu); len(left) > 0 {
			sentence = fmt.Sprintf("The %s is too old for %s's %s backend, which needs %s or later. The forecast is for its %s backend.",
				gpu.Name, r.Title, best, needed, left[0])
		}
		if !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}
