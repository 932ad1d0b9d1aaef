package widgets

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/look"
	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/machine/machines"
)

// MachineFields are the parts of a form in which a machine is typed: its entries,
// a GPU's bare specifications, and a preview of what they come to.
type MachineFields struct {
	Spec    machines.Spec
	Preview *Paragraph
	// Entries are by their labels.
	Entries map[string]*Entry
	changed func()
}

// LeastField is the narrowest that a labelled field of a form may be.
const LeastField = 150

// NewMachineFields calls changed after every edit.
func NewMachineFields(changed func()) *MachineFields {
	return &MachineFields{Preview: NewNotice(look.Small, look.AccentWash), Entries: map[string]*Entry{}, changed: changed}
}

// Labelled puts a caption over a control.
func Labelled(label string, control fyne.CanvasObject) *fyne.Container {
	return Column(1, NewParagraph(label, look.Caption), control)
}

// Field is a labelled entry that edits a value.
func (f *MachineFields) Field(label, example string, value *string) *fyne.Container {
	entry := NewEntry("e.g. "+example, func(text string) {
		*value = text
		f.changed()
	})
	entry.Mark(*value)
	f.Entries[label] = entry
	return Labelled(label, entry)
}

// SpecGrid has the figures that a Spec needs, and then more fields.
func (f *MachineFields) SpecGrid(more ...fyne.CanvasObject) *fyne.Container {
	generations := machines.Generations()
	generation := NewFormDropdown(generations, func(i int) {
		f.Spec.Generation = generations[i]
		f.changed()
	})
	generation.Mark("Choose…")
	kind := NewFormDropdown([]string{"Card", "Chip, unified memory"}, func(i int) {
		f.Spec.Unified = i == 1
		f.changed()
	})
	return Grid(LeastField, look.Gap, append([]fyne.CanvasObject{
		f.Field("Memory (GiB)", "32", &f.Spec.Memory), f.Field("Bandwidth (GB/s)", "1800", &f.Spec.Bandwidth), f.Field("FP32 TFLOPS", "100", &f.Spec.TFLOPS),
		Labelled("Nearest generation", generation), Labelled("Kind", kind),
	}, more...)...)
}

// CheckSpec asks for the figures while any is empty.
func (f *MachineFields) CheckSpec() error {
	if slices.Contains([]string{f.Spec.Memory, f.Spec.Bandwidth, f.Spec.TFLOPS, f.Spec.Generation}, "") {
		return errors.New("give the GPU's memory, bandwidth, TFLOPS and nearest generation")
	}
	return nil
}

// SendKeysTo lets Return and Escape in any entry reach the form.
func (f *MachineFields) SendKeysTo(form *Form) {
	for _, entry := range f.Entries {
		entry.OnKey = form.Key
	}
}

// Show previews a machine, or says why there is none.
func (f *MachineFields) Show(machine *catalog.Machine, err error) {
	if err != nil {
		f.Preview.Wash = look.CautionWash
		f.Preview.Set(Sentence(err))
		return
	}
	f.Preview.Wash = look.AccentWash
	f.Preview.Set(append([]string{report.Hardware(machine)}, machine.Warnings...)...)
}
