package settings

import (
	"cmp"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
)

// trimmed drops the spaces around every value.
func (s Settings) trimmed() Settings {
	for _, field := range s.Fields() {
		*field.Value = strings.TrimSpace(*field.Value)
	}
	return s
}

// Home is what belongs to the user, as opposed to the catalog.
type Home struct {
	// This reads this computer. It is called only where that is the base machine.
	This func() catalog.Machine
	// Saved lists the saved machines. It may be nil.
	Saved func() []catalog.Machine
	// Model finds an added model or reads a file, and gives nil where the name is
	// neither. It may be nil.
	Model func(name string) (*catalog.Model, error)
	// Calibration comes from the runs on this computer. It may be nil, or give nil.
	Calibration func() *estimator.Calibration
}

// SameName reports whether two names of machines differ only in case and spacing.
func SameName(a, b string) bool {
	return strings.EqualFold(strings.Join(strings.Fields(a), ""), strings.Join(strings.Fields(b), ""))
}

// IsThis reports whether a machine's name stands for this computer.
func IsThis(name string) bool { return SameName(name, "") || SameName(name, "this") }

// OnThisComputer reports whether the forecasts are for this computer with its
// own parts, so that what is free on it now bears on them.
func (s Settings) OnThisComputer() bool {
	s = s.trimmed()
	return IsThis(s.Machine) && s.GPU == "" && s.CPU == "" && s.RAM == ""
}

// OnThisComputerUnchanged reports whether the forecasts are for this
// computer with nothing replaced, so that its runs bear on them.
func (s Settings) OnThisComputerUnchanged() bool {
	return s.OnThisComputer() && strings.TrimSpace(s.RAMType+s.RAMBus+s.RAMBandwidth) == ""
}

// Estimator prepares the forecasts that the settings ask for.
func (s Settings) Estimator(home Home) (*estimator.Estimator, error) {
	s = s.trimmed()
	options, err := s.options()
	if err != nil {
		return nil, err
	}
	workload, err := s.workload(options.Parallel)
	if err != nil {
		return nil, err
	}
	machine, err := s.Hardware(home)
	if err != nil {
		return nil, err
	}
	if home.Calibration != nil && s.OnThisComputerUnchanged() {
		options.Calibration = home.Calibration()
	}
	return estimator.New(machine, workload, options)
}

// Estimate forecasts the model of that name. It returns the estimator too, for
// asking what else the machine could do.
func (s Settings) Estimate(home Home, name string) (*estimator.Estimate, *estimator.Estimator, error) {
	s = s.trimmed()
	model, tagged, err := home.FindModel(name)
	if err != nil {
		return nil, nil, err
	}
	s.Quant = cmp.Or(s.Quant, tagged)
	quant, err := s.quant(model)
	if err != nil {
		return nil, nil, err
	}
	e, err := s.Estimator(home)
	if err != nil {
		return nil, nil, err
	}
	if quant != nil && s.Runtime != "" && quant.Format != catalog.GGUF && !s.RuntimeFacts().Loads(quant) {
		own := quant.Format.Runtime()
		return nil, nil, wrong("quant", s.Quant, "is for "+own.Title+"; use the runtime "+string(own.ID)+", or a "+s.RuntimeFacts().Format.Title()+" quantization")
	}
	if err := checkFileSize(model, e.Options().FileSize, s.FileSize); err != nil {
		return nil, nil, err
	}
	x, err := e.Estimate(model, quant)
	return x, e, err
}
