package machines

import (
	"cmp"
	"fmt"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/speedtest"
)

// The figures that a speed test measures.
const ramBandwidth, diskSpeed = "ram.bandwidth", "disk.speed"

// Record keeps what a speed test measured of this computer.
func (l *Library) Record(test speedtest.Result) error {
	return l.edit(This, func(s subject) error {
		record := func(key string, m speedtest.Measurement) error {
			if !m.Known() {
				return nil
			}
			c := correction{Origin: catalog.Measured, Spread: m.Variation, Doubt: m.Warning, Date: today()}
			return s.add(Entry{key, settings.GBs.Rounded(float64(m.Bandwidth))}, c)
		}
		return cmp.Or(record(ramBandwidth, test.RAM), record(diskSpeed, test.Disk))
	})
}

// RAMDoubt says why the measurement of this computer's RAM that is in force may
// be wrong. It is empty where there is none, or no doubt of it.
func (l *Library) RAMDoubt() string {
	s, _ := l.subject(&l.current().contents, This)
	f, _ := findField(&s.base, ramBandwidth) // every machine has it
	if i, found := s.activeCorrection(f); found && (*s.corrections)[i].Doubt != "" {
		return "The RAM's measured speed is in doubt. " + (*s.corrections)[i].Doubt
	}
	return ""
}

// measuring says in a few words how a measured figure came about.
func (c correction) measuring() string {
	words := fmt.Sprintf("%s; runs varied by %.0f%%", c.Date, 100*c.Spread)
	if c.Doubt != "" {
		return words + "; in doubt"
	}
	return words
}
