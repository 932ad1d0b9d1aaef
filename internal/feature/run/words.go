package run

import (
	"fmt"
	"math"
	"path"
	"time"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime"
)

// Runtime names the runtime that the proposal is for.
func (p *Proposal) Runtime() string {
	if p.On != nil {
		return text.Printable(p.On.Title())
	}
	return p.Estimate.Runtime.Title
}

// Steps say what will happen, a sentence each.
func (p *Proposal) Steps() (steps []string) {
	x := p.Estimate
	if p.On == nil {
		steps = append(steps, "Install "+x.Runtime.Title+" from "+p.Install.Page+".")
	}
	if x.Download != nil {
		steps = append(steps, p.file())
	}
	where := "a server that Tokcast starts, on this computer alone"
	if p.On != nil && p.On.Server != nil && !p.On.Runtime.Starts(p.On, runtime.Launch{Estimate: x}) {
		where = "the server that runs at " + p.On.Server.Address
	}
	steps = append(steps, fmt.Sprintf("Load it in %s, on %s, with %s. %s", p.Runtime(), where, setup(x), report.Placement(x)))
	if x.Timing != nil {
		steps = append(steps, fmt.Sprintf("Ask it a first question, and check the forecast of %s tok/s.", report.Speed(x.Decode)))
	}
	return steps
}

func setup(x *estimator.Estimate) string {
	o := x.Options
	o.Split, o.Vision = nil, false
	if o.MicroBatch == x.Runtime.MicroBatch(0, 0) {
		o.MicroBatch = 0
	}
	words := report.Context(x.Context) + " of context"
	for _, phrase := range settings.Tuning(o) {
		words += ", " + phrase
	}
	if x.ThinkingOff {
		words += " and thinking off"
	}
	return words
}

func (p *Proposal) file() string {
	x, d := p.Estimate, p.Estimate.Download
	switch {
	case p.copies():
		return text.Printable(fmt.Sprintf("Copy %s (%s) into %s's folder.%s", d.Path, report.Download(x.File), x.Runtime.Title, p.room()))
	case !p.Fetches:
		return "Use the file that is already there. Nothing is downloaded."
	}
	name, from := path.Base(d.File), path.Dir(d.Repo)+" on Hugging Face"
	if d.Tag != "" {
		name, from = d.Tag, x.Runtime.Title+"'s library"
	} else if d.File == "" {
		name = path.Base(d.Repo) + " in " + d.Quant
	}
	licence := "Its licence is unknown to us."
	if x.Model.License != "" {
		licence = "Its licence is " + x.Model.License + "."
	}
	size := report.Download(x.File)
	if d.Size == 0 {
		size = "about " + size
	}
	return text.Printable(fmt.Sprintf("Download %s (%s) from %s. %s%s", name, size, from, licence, p.room()))
}

func (p *Proposal) room() string {
	if !p.FreeDisk.Known() {
		return ""
	}
	return " The disk has " + report.Download(p.FreeDisk.Value) + " free."
}

// Offer describes the proposal as an alternative to another.
func (p *Proposal) Offer() string {
	x := p.Estimate
	download := "with nothing to download"
	if p.Fetches {
		download = "a download of " + report.Download(x.File)
	}
	return fmt.Sprintf("%s would work: %s tok/s, %s. %s", report.Title(&x.Summary), report.Speed(x.Decode), download, report.Placement(x))
}

// Meter words a session's stages, with a download's speed and time left.
type Meter struct {
	marks []mark
}

type mark struct {
	at   time.Time
	done catalog.Bytes
}

// Read gives a stage's text, and the share that is done, or 0 where it has no measure.
func (m *Meter) Read(stage runtime.Stage, now time.Time) (words string, done float64) {
	if stage.Total == 0 {
		m.marks = nil
		return stage.Name + "…", 0
	}
	words = fmt.Sprintf("%s: %s of %s", stage.Name, report.Download(stage.Done), report.Download(stage.Total))
	const window = 10 * time.Second
	if stage.Done > 0 { // what was there before a resumed download is no part of its speed
		m.marks = append(m.marks, mark{now, stage.Done})
	}
	for len(m.marks) > 2 && now.Sub(m.marks[1].at) > window {
		m.marks = m.marks[1:]
	}
	if len(m.marks) > 1 && now.Sub(m.marks[0].at) >= time.Second && stage.Done > m.marks[0].done {
		rate := float64(stage.Done-m.marks[0].done) / now.Sub(m.marks[0].at).Seconds()
		left := max(math.Ceil(float64(stage.Total-stage.Done)/rate), 1)
		words += fmt.Sprintf(", at %s MB/s, %s left", report.Figure(rate/1e6), report.Time(estimator.Seconds(left)))
	}
	return words, float64(stage.Done) / float64(stage.Total)
}
