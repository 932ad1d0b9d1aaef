package catalog

import (
	"regexp"
	"sync"

	"tokcast/internal/base/names"
)

// CPU is a processor.
type CPU struct {
	Name string `json:"name"`
	// Cores counts the physical cores other than the efficiency cores.
	Cores           Figure[int] `json:"cores"`
	EfficiencyCores Figure[int] `json:"efficiency_cores,omitzero"`
	// Clock is what it holds with all cores busy.
	Clock Figure[MHz] `json:"clock_mhz"`
	// Vector names its vector instructions, as a Generation.
	Vector Figure[string] `json:"vector"`
}

// Processor is a CPU in the catalog.
type Processor struct {
	CPU
	Kind Kind
	// RAM is what it is assumed to have: the newest standard kind that it
	// supports, on all its channels.
	RAM RAM
}

// Processors lists the catalog's CPUs.
func Processors() []*Processor { return allProcessors() }

var allProcessors = sync.OnceValue(func() []*Processor {
	return readTable("cpus.csv", func(r row) *Processor {
		return &Processor{
			CPU: CPU{
				Name: r.Text("name"), Cores: From(LookedUp, int(r.Number("cores"))),
				EfficiencyCores: From(LookedUp, int(r.Number("efficiency_cores"))),
				Clock:           sustainedClock(r.Number("base_mhz"), r.Number("boost_mhz")), Vector: lookedUp(r.Text("vector")),
			},
			Kind: Kind(r.Text("kind")),
			RAM:  RAM{Type: From(Assumed, r.Text("ram")), Speed: From(Assumed, int(r.Number("mts"))), Bus: From(Assumed, int(r.Number("bits")))},
		}
	})
})

// sustainedClock lies midway between base and boost, since all cores under
// vector load reach neither.
func sustainedClock(base, boost float64) Figure[MHz] {
	switch {
	case boost == 0:
		return From[MHz](Assumed, 3500)
	case base == 0:
		return From(Assumed, MHz(0.75*boost))
	}
	return From(LookedUp, MHz(base+boost)/2)
}

// FindProcessor finds a CPU by its name or its brand string. Where none or
// several match, the error lists the candidates.
func FindProcessor(name string) (*Processor, error) {
	return processorIndex().Find(brandNoise().ReplaceAllString(name, " "))
}

// brandNoise matches what a brand string says beside the name, as in "13th Gen
// Intel(R) Core(TM) i7-13700H" or "AMD Ryzen 7 7840U w/ Radeon 780M Graphics".
var brandNoise = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\d+th gen\b|@.*|\b(w/|with )\s*radeon.*|\b(\d+|six|eight|twelve|sixteen)-cores?\b|\bmodel b\b|\brev [\d.]+`)
})

var processorIndex = sync.OnceValue(func() *names.Index[*Processor] {
	optional := regexp.MustCompile(`^(core|ryzen|xeon|epyc|threadripper|ultra|ai|gold|platinum|raspberry|i?[3579])$`)
	index := names.New[*Processor]("CPU", names.Rules{
		Noise: []string{"intel", "amd", "cpu", "processor"}, Optional: optional.MatchString, Strict: true,
	})
	for _, p := range Processors() {
		index.Add(p, p.Name)
	}
	return index
})
