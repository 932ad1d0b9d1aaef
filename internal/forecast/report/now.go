package report

import (
	"fmt"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/host"
	"tokcast/internal/base/text"
)

// Now is the second answer: how a model would fare on this computer at this
// moment, beside the programs that are running.
type Now struct {
	// Usual is the first answer. Estimate is within the memory that is free, and
	// is Usual itself where there are no Shortages.
	Usual, Estimate *estimator.Estimate
	Shortages       []Shortage
	OnBattery       bool
	FreeDisk        catalog.Figure[catalog.Bytes]
}

// Shortage is a memory that has less free than the usual placement needs.
type Shortage struct {
	Memory string        `json:"memory"`
	Needed catalog.Bytes `json:"needed"`
	Free   catalog.Bytes `json:"free"`
}

// Differs reports whether the second answer is not the first.
func (n Now) Differs() bool { return len(n.Shortages) > 0 }

// Sentence gives the second answer, or "" where it is the first.
func (n Now) Sentence() string {
	if !n.Differs() {
		return ""
	}
	return fmt.Sprintf("Right now it %s: %s. %s", n.Outcome(), n.Lacks(), FreeMemory)
}

// FreeMemory says what to do about a shortage.
const FreeMemory = "Close other programs, or unload any model that is loaded."

// Lacks lists the shortages, inside a sentence.
func (n Now) Lacks() string {
	var lacks []string
	for _, s := range n.Shortages {
		lacks = append(lacks, fmt.Sprintf("the %s has %s free of the %s needed", text.Printable(s.Memory), Memory(s.Free), Memory(s.Needed)))
	}
	return strings.Join(lacks, ", and ")
}

// Outcome is what the model would do now, to follow "it".
func (n Now) Outcome() string {
	x := n.Estimate
	if x.Fit == estimator.NoFit {
		return "does not fit"
	}
	where := "be placed otherwise"
	switch {
	case x.Fit == estimator.Offload && n.Usual.Fit != estimator.Offload:
		where = "run partly in RAM"
	case x.Fit == estimator.OnCPU && n.Usual.Fit != estimator.OnCPU:
		where = "run on the CPU"
	}
	return fmt.Sprintf("would %s, at %s tok/s", where, Speed(x.Decode))
}

// FullDisk says so where the download would not fit, and is otherwise "".
func (n Now) FullDisk() string {
	if !n.FreeDisk.Known() || n.Usual.Download.OnDisk() || n.Usual.File <= n.FreeDisk.Value {
		return ""
	}
	return fmt.Sprintf("The download is %s, and the disk has %s free.", Download(n.Usual.File), Download(n.FreeDisk.Value))
}

// Warnings tell of a full disk, and of the battery unless the machine's own warnings do.
func (n Now) Warnings() (warnings []string) {
	if full := n.FullDisk(); full != "" {
		warnings = append(warnings, full)
	}
	if n.OnBattery && !slices.Contains(n.Usual.Machine.Warnings, host.BatteryWarning) {
		warnings = append(warnings, host.BatteryWarning)
	}
	return warnings
}

// NowJSON is the second answer as programs read it.
type NowJSON struct {
	Fit       estimator.Fit                               `json:"fit"`
	Differs   bool                                        `json:"differs"`
	Decode    *estimator.Range[estimator.TokensPerSecond] `json:"decode_tps"`
	Shortages []Shortage                                  `json:"shortages"`
	Summary   string                                      `json:"summary"`
	Warnings  []string                                    `json:"warnings"`
}

// NewNowJSON prepares the second answer for encoding.
func NewNowJSON(n Now) *NowJSON {
	j := &NowJSON{n.Estimate.Fit, n.Differs(), nil, list(n.Shortages), n.Sentence(), list(n.Warnings())}
	if n.Estimate.Timing != nil {
		j.Decode = &n.Estimate.Timing.Decode
	}
	return j
}
