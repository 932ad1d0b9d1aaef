package measure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// Entry is a run beside its forecasts.
type Entry struct {
	Run
	// Forecast is without calibration. It is nil where the model or the hardware is unknown.
	Forecast *estimator.Estimate
	// Calibrated is the forecast that this computer's other runs give, or nil where they give none.
	Calibrated *estimator.Estimate
	// Excluded says why the run does not calibrate this computer, and is empty where it does.
	Excluded string
}

func (b *Book) entry(r Run, l *lessons) Entry {
	e := Entry{Run: r, Excluded: r.excluded(&l.machine)}
	if r.Subject == nil || r.Machine == nil || r.Model.Cloud {
		return e
	}
	var err error
	if !r.ranOn(&l.machine) {
		e.Forecast, _ = r.forecast(*r.Machine, nil)
		return e
	}
	e.Forecast, err = r.forecast(l.machine, nil)
	if r.Evidence == estimator.RealRun {
		e.Calibrated = r.calibrated(l.machine, l.without(r.ID))
	}
	switch {
	case e.Excluded != "":
	case err != nil:
		e.Excluded = "it cannot be forecast: " + err.Error()
	case e.Forecast.Fit == estimator.NoFit:
		e.Excluded = "by the forecast it does not fit, so it may have run from disk"
	case !slices.Contains(l.ids, r.ID):
		e.Excluded = "later runs take its place"
	case r.Evidence == estimator.RealRun && !moves(e.Calibrated, r.calibrated(l.machine, l.calibration)):
		e.Excluded = "it is too far from the forecast and the other runs; it counts once further runs confirm it"
	}
	return e
}

// calibrated is nil where the calibration does not bear on the run.
func (r *Run) calibrated(machine catalog.Machine, calibration *estimator.Calibration) *estimator.Estimate {
	if x, err := r.forecast(machine, calibration); err == nil && x.Timing != nil && x.Timing.Calibrated {
		return x
	}
	return nil
}

// moves tells from the forecasts without and with a run whether the calibration believes it.
func moves(without, with *estimator.Estimate) bool {
	return with != nil && (without == nil || with.Timing.Decode != without.Timing.Decode || with.Timing.Prefill != without.Timing.Prefill)
}

// Rows sets each figure beside its forecasts.
func (e *Entry) Rows() []Row {
	return Rows(&e.Result, e.Forecast, e.Calibrated)
}

// Title is the model with its quantization.
func (e *Entry) Title() string {
	if e.Subject == nil {
		return text.Printable(cmp.Or(e.Model.Name, "An unnamed model"))
	}
	switch e.Evidence {
	case estimator.Slice:
		return text.Printable(e.Subject.Model.Name)
	case estimator.TestDrive:
		return text.Printable(e.Subject.Model.Name + " " + e.Subject.Quant + ", test-driven")
	}
	return text.Printable(e.Subject.Model.Name + " " + e.Subject.Quant)
}

// Runtime names the program, with its version where that is known.
func (e *Entry) Runtime() string {
	return text.Printable(strings.TrimSpace(fmt.Sprintf("%s %.30s", e.Program, e.Version)))
}

// Hardware sums up what it ran on.
func (e *Entry) Hardware() string {
	switch {
	case e.Forecast != nil:
		return report.Hardware(&e.Forecast.Machine)
	case e.Machine == nil || e.Model.Cloud:
		return "unknown hardware"
	}
	return report.Hardware(e.Machine)
}

// Label is what must travel with its numbers: model, quantization, context, hardware and runtime.
func (e *Entry) Label() string {
	context := "unknown"
	if e.Setup.Context > 0 {
		context = report.Context(e.Setup.Context)
	} else if e.Program.Bench {
		context = report.Context(e.Timing.Cached + e.Timing.Prompt + e.Timing.Answer)
	}
	return fmt.Sprintf("%s, %s context, on %s, with %s", e.Title(), context, e.Hardware(), e.Runtime())
}

// Method says what was timed, and how well the repeats agreed.
func (e *Entry) Method() string {
	t := &e.Timing
	var parts []string
	if t.Prompt > 0 {
		parts = append(parts, "a prompt of "+report.Count(t.Prompt))
	}
	if t.Answer > 0 {
		parts = append(parts, "an answer of "+report.Count(t.Answer))
	}
	verb := "Timed on "
	if e.Evidence == estimator.TestDrive {
		verb = "Worked out from synthetic slices, for "
	}
	method := verb + strings.Join(parts, " and ") + " tokens"
	if t.Cached > 0 {
		method += " after " + report.Count(t.Cached) + " cached"
	}
	if t.Repeats > 1 {
		return method + fmt.Sprintf(": the median of %d runs, which varied by %.0f%%.", t.Repeats, 100*t.Variation)
	}
	return method + "."
}

// Standing says whether the run counts, or why not.
func (e *Entry) Standing() string {
	if e.Excluded == "" {
		return "It calibrates this computer's forecasts."
	}
	return text.Printable("It does not calibrate this computer: " + e.Excluded + ".")
}

// Notes say what was assumed, and what could not be measured.
func (e *Entry) Notes() (notes []string) {
	note := func(applies bool, words string) {
		if applies {
			notes = append(notes, text.Printable(words))
		}
	}
	s, t, live := &e.Setup, &e.Timing, !e.isPasted() && e.Evidence == estimator.RealRun
	if e.Subject != nil {
		note(e.Subject.Assumed != "", e.Subject.Assumed)
	}
	if x := e.Forecast; x != nil && len(x.Machine.Accelerators()) > 0 {
		told := s.GPULayers != nil || s.GPUShare != nil || s.Backend == catalog.CPUOnly
		note(told, report.Placement(x))
		note(!told, "The runtime does not tell where the model sits, so this is assumed: "+report.Placement(x))
	}
	tellsLoad := e.Program.Runtime.Facts().TellsLoad
	note(e.Pasted && !e.Program.Bench && t.Prompt > 0 && t.Prefill == 0, "Earlier turns of the chat were cached, so prefill is unknown.")
	if x := e.Forecast; x != nil {
		note(s.Speculative && s.Speculate != x.Options.Speculate, "The runtime does not tell how it speculated, so the forecast assumes "+string(x.Options.Speculate)+". --speculate names another method.")
	}
	const unsteady = 0.15
	note(t.Variation > unsteady, "The repeats disagree; other programs may have been busy.")
	note(live && t.Load == 0 && tellsLoad, "The load time is unknown, since the model was loaded already.")
	note(live && !tellsLoad, "The server does not tell how long the model took to load.")
	note(live && t.Prefill == 0, "The server does not count the prompt's tokens, so prefill is unknown.")
	note(live && len(t.Gaps) == 0, "The server sends tokens in bundles, so the gaps between them are unknown.")
	return notes
}
