package models

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/machine/machines"
)

// offer proposes the speed test while this computer's RAM speed is a guess, or
// a measurement that its test doubted.
type offer struct {
	state   *state.State
	button  *widgets.Button
	failure *widgets.Paragraph
	// plain drops the icon, for want of room.
	plain bool
}

func newOffer(st *state.State, resized func()) *offer {
	o := &offer{state: st, button: widgets.NewButton("", nil, st.ToggleSpeedTest), failure: widgets.NewNotice(look.Small, look.CautionWash)}
	o.button.Primary = true
	st.ListenToProgress(func() {
		o.update()
		resized()
	})
	return o
}

func (o *offer) update() {
	test, wanted, doubt := o.state.SpeedTest(), false, ""
	if result := o.state.Result(); result != nil && result.Settings.OnThisComputer() {
		machine := result.Estimator.Machine()
		doubt = o.state.Library().RAMDoubt()
		why := cmp.Or(machines.RAMGuess(&machine), doubt)
		wanted = why != ""
		o.button.Hint = why + " The speed of any model in RAM rests on that. A test of a few seconds measures it."
	}
	widgets.ShowIf(o.button, wanted || test.Running)
	text, icon := "Measure RAM speed", theme.MediaPlayIcon()
	if test.Running {
		text, icon = fmt.Sprintf("Cancel the test (%.0f%%)", 100*test.Progress.Fraction), theme.MediaStopIcon()
	}
	if o.plain {
		icon = nil
	}
	o.button.Set(text, icon)
	var failed string
	if wanted && test.Result != nil {
		failed = cmp.Or(widgets.Sentence(test.Err), test.Result.RAM.Reason)
	}
	o.failure.Set(cmp.Or(failed, doubt))
}
