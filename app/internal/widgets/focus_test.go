package widgets_test

import (
	"log"
	"strings"
	"testing"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/widgets"
)

func TestFocusPassesOverWhatHasLeftTheWindow(t *testing.T) {
	apptest.Start(t)
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	shown, gone, inForm := widgets.NewButton("Shown", nil, nil), widgets.NewButton("Gone", nil, nil), widgets.NewButton("In a form", nil, nil)
	c := apptest.Show(t, widgets.Column(0, shown), 600, 400).Canvas()
	widgets.Focus(shown)
	if widgets.Focus(gone); c.Focused() != shown || logged.Len() > 0 {
		t.Errorf("%v has the keyboard, and the log says %q", c.Focused(), logged.String())
	}
	form := widgets.NewForm("", "", nil, inForm)
	form.Open(shown, form.Cancel)
	if widgets.Focus(inForm); c.Focused() != inForm {
		t.Error("a control in a form cannot take the keyboard")
	}
}
