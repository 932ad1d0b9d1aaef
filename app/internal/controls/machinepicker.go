package controls

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// MachinePicker chooses this computer, a saved machine or any catalog card, chip
// or system, with the number of cards and the size of the RAM.
type MachinePicker struct {
	// View is what goes on the screen.
	View       *fyne.Container
	Name       *widgets.Button
	Cards, RAM *widgets.Dropdown
	Summary    *widgets.Paragraph

	search   *widgets.Finder[machineChoice]
	keepHost *widget.Check
	saved    func() []catalog.Machine
	edit     func(func(*settings.Settings))
	// card is the catalog's name for the machine's cards, where they are all alike.
	card  string
	brief bool
}

const mostCards = 8

// NewMachinePicker hands each choice to edit, as a change to the settings.
func NewMachinePicker(edit func(func(*settings.Settings)), saved func() []catalog.Machine) *MachinePicker {
	m := &MachinePicker{edit: edit, saved: saved, Summary: widgets.NewParagraph("Reading this computer…", look.Caption)}
	m.Name = widgets.NewButton(thisComputer, theme.ComputerIcon(), m.Open)
	m.Name.After, m.Name.Hint = theme.MenuDropDownIcon(), "Forecast for this computer, a saved machine, or any card, chip or computer in the catalog."
	counts := make([]string, mostCards)
	for i := range counts {
		counts[i] = cardCount(i + 1)
	}
	m.Cards = widgets.NewDropdown(counts, func(i int) {
		edit(func(s *settings.Settings) { s.GPU = fmt.Sprintf("%dx %s", i+1, m.card) })
	})
	m.RAM = widgets.NewDropdown(nil, func(i int) {
		size := strings.TrimSuffix(m.RAM.Options[i], ramSuffix)
		edit(func(s *settings.Settings) { s.RAM = size })
	})
	m.Cards.Hide()
	m.RAM.Hide()
	m.View = widgets.Row(look.Gap, widgets.Item{Object: m.Name}, widgets.Item{Object: m.Cards}, widgets.Item{Object: m.RAM}, widgets.Item{Object: m.Summary, Width: 100, Grows: true})
	widgets.SetLeastWidth(m.View, m.leastWidth)
	return m
}

func (m *MachinePicker) leastWidth() float32 {
	const roomy = 300
	if m.brief {
		return m.Name.MinSize().Width
	}
	return max(m.Name.MinSize().Width, roomy)
}

// SetBrief leaves only the machine's name, from the next Show.
func (m *MachinePicker) SetBrief(brief bool) {
	m.brief = brief
	widgets.ShowIf(m.Summary, !brief)
}

const ramSuffix = " RAM"

func cardCount(n int) string {
	if n == 1 {
		return "1 card"
	}
	return fmt.Sprintf("%d cards", n)
}

// Open shows the search.
func (m *MachinePicker) Open() {
	if m.search == nil {
		m.keepHost = widget.NewCheck("Put a card in this computer, not in a typical one", nil)
		m.search = widgets.NewFinder("Search cards, CPUs and computers: 4090, i7-7700, MacBook Air M2…", "No card, CPU or computer in the catalog has that name. Try fewer words.",
			machineColumns, machineChoice.cells, widgets.Item{Object: m.keepHost, Grows: true})
	}
	all := withSaved(machineChoices(), m.saved())
	m.search.Open(m.Name, func(typed string) []machineChoice { return matching(all, typed) }, func(choice machineChoice) {
		m.edit(func(s *settings.Settings) { choice.apply(s, m.keepHost.Checked) })
	})
}

// Show displays the machine that the settings gave.
func (m *MachinePicker) Show(s settings.Settings, machine *catalog.Machine) {
	widest := float32(300)
	if m.brief {
		widest = 220
	}
	part := commonPart(machine)
	name := machine.Name
	switch {
	case s.GPU != "" && part != nil:
		name = part.Name
	case s.GPU == "" && settings.IsThis(s.Machine):
		name = thisComputer
	}
	m.Name.Set(widgets.Shorten(text.Printable(name), look.Body, widest), theme.ComputerIcon())
	m.Summary.Set(report.Hardware(machine))

	if m.card = ""; part != nil && !part.Unified() && part.Kind != catalog.Laptop {
		m.card = part.Name
		m.Cards.Mark(cardCount(len(machine.Accelerators())))
	}
	widgets.ShowIf(m.Cards, m.card != "" && !m.brief)

	m.RAM.Options = nil
	for _, size := range ramSizes(part) {
		m.RAM.Options = append(m.RAM.Options, report.Capacity(size)+ramSuffix)
	}
	m.RAM.Mark(report.Capacity(machine.RAM.Size.Value) + ramSuffix)
	widgets.ShowIf(m.RAM, !m.brief)
}

// commonPart is the catalog's entry for a machine's GPUs, or nil unless they are
// all that one.
func commonPart(machine *catalog.Machine) *catalog.Part {
	gpus := machine.Accelerators()
	if len(gpus) == 0 || slices.ContainsFunc(gpus, func(gpu catalog.GPU) bool { return gpu.Name != gpus[0].Name }) {
		return nil
	}
	part, _ := catalog.FindPart(gpus[0].Name) // an unlisted GPU has none
	return part
}

func ramSizes(part *catalog.Part) (sizes []catalog.Bytes) {
	if part != nil && len(part.RAMSizes) > 0 {
		return part.RAMSizes
	}
	for _, gib := range []catalog.Bytes{4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 1024} {
		sizes = append(sizes, gib*catalog.GiB)
	}
	return sizes
}
