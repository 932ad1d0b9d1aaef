package cli

import (
	"fmt"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/measured"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime/runtimes"
)

// detail prints one estimate, with the parts of the window's detail pane.
type detail struct {
	page
	e          *estimator.Estimator
	x          *estimator.Estimate
	now        report.Now
	everyQuant bool
}

const indent = "  "

func (d detail) print() {
	x := d.x
	d.text(report.Label(x))
	d.text(report.About(x.Model))
	d.blank()
	d.text(report.Verdict(&x.Summary) + " " + report.Placement(x))
	if x.Fit != estimator.NoFit {
		d.text(report.Reason(&x.Summary, x.Workload))
	}
	if d.now.Differs() {
		d.heading(d.now.Sentence())
	}
	d.bullets("Warnings", append(report.Warnings(x), d.now.Warnings()...))
	if x.Timing != nil {
		d.speeds()
	}
	d.bullets("Tuned for this work, from the runtime's defaults", report.Tuned(x))
	d.memory()
	d.quantizations()
	if x.Timing != nil {
		d.why()
		d.depth()
		d.measurements()
	}
	if x.Fit == estimator.NoFit {
		d.bullets("What would make it fit", report.Tips(d.e, x))
	} else {
		d.bullets("What would make it faster", report.Tips(d.e, x))
	}
	d.bullets("Assumptions", slices.DeleteFunc(slices.Clone(x.Assumptions), func(line string) bool { return x.Timing != nil && line == x.Timing.Narrowest }))
	if x.Timing != nil {
		d.command()
	}
}

func (d detail) speeds() {
	x, timing := d.x, d.x.Timing
	title := "Speed, for " + report.Turn(x.Workload)
	if x.Options.Parallel > 1 {
		title += fmt.Sprintf(", in each of %d conversations", x.Options.Parallel)
	}
	if x.Fit == estimator.NoFit {
		title += ", if it did fit"
	}
	d.heading(title)
	t := newTable(indent, words(""), figures("Forecast"), figures("80% range"), words(""))
	t.add("Prefill", report.Speed(timing.Prefill.Value)+" tok/s", report.SpeedBounds(timing.Prefill), "how fast it reads the prompt")
	t.add("Generation", report.Speed(timing.Decode.Value)+" tok/s", report.SpeedBounds(timing.Decode), "how fast it writes; people read about 10")
	for _, wait := range report.Waits(x) {
		t.add(wait.Term, wait.Value, wait.Bounds, wait.Gist)
	}
	d.table(t)
	if timing.Narrowest != "" {
		d.hanging(indent, timing.Narrowest)
	}
}

func (d detail) memory() {
	m := d.x.Memory
	d.heading("Memory")
	columns, uses := []column{words("")}, []estimator.Use{}
	if len(m.Cards) > 0 || m.GPU.Total() > 0 {
		columns, uses = append(columns, figures("GPU")), append(uses, m.GPU)
	}
	columns, uses = append(columns, figures("RAM"), words("")), append(uses, m.Host)
	t := newTable(indent, columns...)
	part := func(name, meaning string, of func(estimator.Use) catalog.Bytes) {
		if of(m.GPU)+of(m.Host) == 0 {
			return
		}
		row := []string{name}
		for _, use := range uses {
			row = append(row, report.Memory(of(use)))
		}
		t.add(append(row, meaning)...)
	}
	part("Weights", "what the model learned; a download of "+report.Download(d.x.File), func(u estimator.Use) catalog.Bytes { return u.Weights })
	part("KV cache", "what it stores for each token of context", func(u estimator.Use) catalog.Bytes { return u.KV })
	part("State", "what recurrent layers keep in place of a cache", func(u estimator.Use) catalog.Bytes { return u.State })
	part("Compute buffer", "working space", func(u estimator.Use) catalog.Bytes { return u.Compute })
	part("Overhead", "the driver's and the runtime's own", func(u estimator.Use) catalog.Bytes { return u.Overhead })
	part("Total", "", estimator.Use.Total)
	part("Available", "what the system leaves for a model", func(u estimator.Use) catalog.Bytes { return u.Budget })
	d.table(t)
	if m.Unified {
		d.hanging(indent, "The GPU and the CPU share one memory, so the RAM has what the GPU leaves.")
	}
	if len(m.Cards) > 1 {
		for _, card := range m.Cards {
			d.hanging(indent, fmt.Sprintf("Card %d, %s: %d layers, %s of %s.", card.Index+1, card.Name, card.Layers, report.Memory(card.Total()), report.Memory(card.Budget)))
		}
	}
}

func (d detail) quantizations() {
	d.heading("Quantizations: fewer bits are smaller and faster, and answer a little worse")
	q := report.QuantizationsOf(d.e, d.x.Model)
	q.Put(d.x)
	all := slices.DeleteFunc(slices.Clone(q.Rows), func(x *estimator.Estimate) bool {
		return !d.everyQuant && (!x.Quant.Staple() || !x.Obtainable()) && x.Quant != q.Recommended && x != d.x
	})
	hidden := len(q.Rows) - len(all)
	d.table(sharedTable(indent, report.QuantColumns(), all, func(x *estimator.Estimate, cells []string) {
		switch {
		case x.Download == nil:
			cells[len(cells)-1] = report.NotPublished
		case x.Quant == q.Recommended:
			cells[len(cells)-1] = "recommended"
		case x == d.x:
			cells[len(cells)-1] = "this one"
		}
	}))
	if hidden > 0 {
		d.hanging(indent, fmt.Sprintf("--every-quant shows %d more.", hidden))
	}
	if mixed := report.MixedThinking(all); mixed != "" {
		d.hanging(indent, mixed)
	}
	d.hanging(indent, "Up to is the largest context that fits. Quality runs from 0 to 100. "+report.QualityBasis(&d.x.Summary))
}

func (d detail) why() {
	d.heading("Why this speed")
	t := newTable(indent, words(""), figures(""))
	for _, step := range report.Steps(d.x) {
		t.add(step.Text, report.Speed(step.Speed)+" tok/s")
	}
	d.table(t)
	d.hanging(indent, report.DecodeBottleneck(d.x.Timing))
	d.hanging(indent, report.PrefillBottleneck(d.x.Timing))
}

// depth stands in for the window's plots, with every other point of the curve.
func (d detail) depth() {
	points := d.e.Curve(d.x.Model, d.x.Quant)
	if len(points) == 0 {
		return
	}
	d.heading("As the context fills, with nothing cached")
	t := newTable(indent, figures("Tokens"), words("Fit"), figures("tok/s"), figures("80% range"), figures("TTFT"), figures("80% range"))
	for i, p := range points {
		if i%2 == 0 || i == len(points)-1 {
			t.add(report.Context(p.Tokens), report.Fit(p.Fit), report.Speed(p.Decode.Value), report.SpeedBounds(p.Decode),
				report.Time(p.TTFT.Value), report.TimeBounds(p.TTFT))
		}
	}
	d.table(t)
}

func (d detail) measurements() {
	var items []string
	for _, n := range measured.Nearest(d.x) {
		items = append(items, strings.TrimSpace(fmt.Sprintf("%s: %s. %s. %s", n.Figure, n.Setup, strings.TrimSuffix(n.By, "."), n.Source)))
	}
	d.bullets("The nearest real measurements", items)
}

// command is never wrapped, so that it can be pasted.
func (d detail) command() {
	command := runtimes.Command(d.x)
	d.heading("Run it")
	fmt.Fprintln(d.out, indent+text.Printable(command.Line))
	d.hanging(indent, report.Origin(&d.x.Summary))
	if command.Link != "" {
		fmt.Fprintln(d.out, indent+"Or open "+command.Link)
	}
	for _, note := range command.Notes {
		d.hanging(indent, note)
	}
}
