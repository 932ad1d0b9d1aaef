package settings

import (
	"cmp"
	"slices"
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
	// Runtime gives the one that Auto stands for on this computer. Where it is nil, that is the default.
	Runtime func(*catalog.Machine) catalog.Runtime
	// Installed lists the files on this computer. It may be nil, or give nil.
	Installed func() *estimator.Installed
	// Offline reports whether this computer has no network. It may be nil.
	Offline func() bool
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
	return s.OnThisComputer() && strings.TrimSpace(s.RAMType+s.RAMBus+s.RAMBandwidth+s.Link) == ""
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
	if s.DraftModel != "" {
		options.Speculate = cmp.Or(options.Speculate, estimator.DraftModel)
		if options.Drafter, _, err = home.FindModel(s.DraftModel); err != nil {
			return nil, wrong("draft-model", s.DraftModel, "is not found: "+err.Error())
		}
	}
	if home.Calibration != nil && s.OnThisComputerUnchanged() {
		options.Calibration = home.Calibration()
	}
	if home.Runtime != nil && s.Choice("runtime") == Auto && IsThis(s.Machine) {
		options.Runtime = home.Runtime(&machine)
	}
	if home.Installed != nil && IsThis(s.Machine) {
		options.Installed = home.Installed()
	}
	options.Offline = home.Offline != nil && s.OnThisComputer() && home.Offline()
	return estimator.New(machine, workload, options)
}

// Estimate forecasts the model of that name. It returns the estimator too, for
// asking what else the machine could do.
func (s Settings) Estimate(home Home, name string) (*estimator.Estimate, *estimator.Estimator, error) {
	model, tagged, err := home.FindModel(name)
	if err != nil {
		return nil, nil, err
	}
	return s.WithNamedFile(name, tagged).EstimateModel(home, model)
}

// WithNamedFile takes the quantization that a model's name stands for, unless a file is typed.
// A tag of another format is for the runtime whose tag it is, and one that the typed runtime
// cannot load stands for its model alone.
func (s Settings) WithNamedFile(name, quant string) Settings {
	if _, tag := catalog.FindTag(name); strings.TrimSpace(s.Quant) != "" || quant == "" || (tag != nil && s.FileSize != "") {
		return s
	}
	if _, tag := catalog.FindTag(name); tag != nil {
		runtimes := catalog.Runtimes()
		switch chosen := s.RuntimeFacts(); {
		case tag.Format() == chosen.Format || tag.Format() == chosen.Hosts:
		case s.AnyRuntime():
			s.Runtime = string(runtimes[slices.IndexFunc(runtimes, func(r *catalog.RuntimeFacts) bool { return r.Tagged })].ID)
		case chosen.Format != catalog.GGUF:
			return s
		}
	}
	s.Quant = quant
	return s
}

// EstimateModel is Estimate for a model that has been found.
func (s Settings) EstimateModel(home Home, model *catalog.Model) (*estimator.Estimate, *estimator.Estimator, error) {
	e, err := s.Without(OfFile).Estimator(home)
	if err != nil {
		return nil, nil, err
	}
	return s.EstimateFile(e, model)
}

// EstimateFile reads only the settings that choose a file, and takes the others from e.
func (s Settings) EstimateFile(e *estimator.Estimator, model *catalog.Model) (*estimator.Estimate, *estimator.Estimator, error) {
	s = s.trimmed()
	quant, err := s.quant(model)
	if err != nil {
		return nil, nil, err
	}
	if runtime := e.Options().Runtime.Facts(); quant != nil && !s.AnyRuntime() && quant.Format != catalog.GGUF && quant.Format != runtime.Hosts && !runtime.Loads(quant) {
		own := quant.Format.Runtime()
		return nil, nil, wrong("quant", s.Quant, "is for "+own.Title+"; use the runtime "+string(own.ID)+", or a "+runtime.Format.Title()+" quantization")
	}
	file, err := s.Without(^OfFile).options()
	if err == nil {
		err = checkFileSize(model, file.FileSize, s.FileSize)
	}
	if err == nil {
		e, err = e.With(func(o *estimator.Options) { o.FileSize = file.FileSize })
	}
	if err != nil {
		return nil, nil, err
	}
	return s.estimateWithRoom(e, model, quant)
}
