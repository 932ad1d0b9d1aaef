package settings

import (
	"fmt"
	"math"
	"strings"
)

// Unit is what a figure of a machine is typed and shown in. Its values are in
// the catalog's own units: bytes for GiB, and megahertz for GHz.
type Unit struct {
	Name string
	measure
	// doubtful, unless it is 0, is the least number that needs its unit, since it may be megabytes.
	doubtful float64
}

// The units.
var (
	Count   = Unit{"", count, 0}
	Tokens  = Unit{"tokens", tokens, 0}
	Seconds = newUnit("s", "90 s", false, map[string]float64{"": 1, "s": 1, "min": 60})
	GiB     = Unit{"GiB", memory, 2000}
	// CardGiB is for the memory of one GPU.
	CardGiB = Unit{"GiB", memory, 500}
	GBs     = Unit{"GB/s", rate, 0}
	Bits    = Unit{"bits", bits, 0}
	GHz     = newUnit("GHz", "4.5 GHz", false, map[string]float64{"": 1000, "ghz": 1000, "mhz": 1})
	MTs     = newUnit("MT/s", "6000", true, map[string]float64{"": 1, "mt/s": 1, "mts": 1, "mhz": 1})
	TFLOPS  = newUnit("TFLOPS", "40 TFLOPS", false, map[string]float64{"": 1, "tflops": 1, "tflop/s": 1, "gflops": 1e-3})
	Watts   = newUnit("W", "250 W", false, map[string]float64{"": 1, "w": 1, "watts": 1})
)

func newUnit(name, example string, whole bool, units map[string]float64) Unit {
	return Unit{name, measure{units, example, whole, func(n float64) string { return plain(n/units[""]) + " " + name }}, 0}
}

// Read parses a number, which may carry this unit or a related one.
func (u Unit) Read(setting, text string, least, most float64) (float64, error) {
	if text = strings.TrimSpace(text); text == "" {
		return 0, wrong(setting, text, "is empty; write it like "+u.example)
	}
	if number, unit, ok := Quantity(text); ok && unit == "" && u.doubtful > 0 && number >= u.doubtful {
		return 0, wrong(setting, text, fmt.Sprintf("needs a unit; write it like %sMB or %sGB", plain(number), u.Rounded(number*mib)))
	}
	var r reader
	value := r.number(setting, strings.Replace(text, "-bit", "bit", 1), u.measure, least, most)
	return value, r.err
}

// Exact writes a value with its unit, so that Read gives it back.
func (u Unit) Exact(value float64) string {
	return strings.TrimSpace(plain(value/u.units[""]) + " " + u.Name)
}

// Rounded writes a value without its unit, to three digits or a whole number.
func (u Unit) Rounded(value float64) string {
	value /= u.units[""]
	scale := 1.0
	for scale < 1000 && value*scale < 100 {
		scale *= 10
	}
	return plain(math.Round(value*scale) / scale)
}
