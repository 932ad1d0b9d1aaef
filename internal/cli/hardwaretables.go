package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/forecast/report"
)

// shown writes a figure that may be unknown.
func shown[T any](value *T, write func(T) string) string {
	if value == nil {
		return report.Unknown
	}
	return write(*value)
}

func gbs(b catalog.Bandwidth) string   { return report.Count(int(b+0.5)) + " GB/s" }
func tflops(t catalog.TFLOPS) string   { return fmt.Sprintf("%.1f TFLOPS", t) }
func ghz(clock catalog.MHz) string     { return fmt.Sprintf("%.1f GHz", clock/1000) }
func dollars(d catalog.Dollars) string { return "$" + report.Count(int(d+0.5)) }
func asIs(text string) string          { return text }

func (h *hardware) print(p page) {
	section := func(title string, t *table) {
		if len(t.rows) > 1 {
			p.text(title)
			p.table(t)
			p.blank()
		}
	}
	section("Graphics cards, for --gpu", h.cardTable())
	section("Chips that share their memory with the CPU, for --gpu", h.chipTable())
	section("Processors, for --cpu", h.cpuTable())
	section("Systems, for --machine", h.systemTable())
	p.text("From the catalog of " + h.Date + ". Bandwidth sets how fast a model writes, and compute how fast it reads.")
}

func (h *hardware) cardTable() *table {
	t := newTable(indent, words("Name"), figures("Memory"), figures("Bandwidth"), figures("Compute"), words("Released"), figures("At launch"))
	for _, g := range h.GPUs {
		t.add(g.Name, shown(g.Memory, report.Capacity), shown(g.Bandwidth, gbs), shown(g.Compute, tflops),
			cmp.Or(g.Released, report.Unknown), shown(g.Price, dollars))
	}
	return t
}

func (h *hardware) chipTable() *table {
	t := newTable(indent, words("Name"), figures("Bandwidth"), figures("Compute"), words("Released"), words("Sold with (GiB)"))
	for _, c := range h.Chips {
		var sizes []string
		for _, size := range c.RAMSizes {
			sizes = append(sizes, fmt.Sprint(size.GiB()))
		}
		t.add(c.Name, shown(c.Bandwidth, gbs), shown(c.Compute, tflops), cmp.Or(c.Released, report.Unknown), cmp.Or(strings.Join(sizes, ", "), report.Unknown))
	}
	return t
}

func (h *hardware) cpuTable() *table {
	t := newTable(indent, words("Name"), figures("Cores"), figures("Clock"), words("Vector"), words("Usual RAM"), figures("Bandwidth"))
	for _, c := range h.CPUs {
		cores := shown(c.Cores, strconv.Itoa)
		if c.EfficiencyCores != nil && *c.EfficiencyCores > 0 {
			cores += "+" + strconv.Itoa(*c.EfficiencyCores)
		}
		t.add(c.Name, cores, shown(c.Clock, ghz), shown(c.Vector, asIs), c.RAM, shown(c.Bandwidth, gbs))
	}
	return t
}

func (h *hardware) systemTable() *table {
	t := newTable(indent, words("Name"), words("Chip"), figures("Memory"), figures("Price"), words("As of"))
	for _, s := range h.Systems {
		t.add(s.Name, s.Chip, report.Capacity(s.RAM), shown(s.Price, dollars), cmp.Or(s.Priced, report.Unknown))
	}
	return t
}
