package widgets

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"tokcast/app/internal/look"
)

func TestWrappingFillsLinesAndLosesNothing(t *testing.T) {
	test.NewTempApp(t)
	const width = 200
	for _, text := range []string{"It fits.", strings.Repeat("two words ", 40), strings.Repeat("il", 300), strings.Repeat("Ünbroken", 60), "a " + strings.Repeat("W", 90) + " b"} {
		lines := wrap(text, look.Body, width)
		if got, want := strings.Fields(strings.Join(lines, "")), strings.Fields(text); strings.Join(got, "") != strings.Join(want, "") {
			t.Errorf("%q became %q", text, lines)
		}
		for _, line := range lines {
			if look.Body.Width(line) > width+1 {
				t.Errorf("%q is too wide", line)
			}
		}
		if most := int(1.3*look.Body.Width(text)/width) + 2; len(lines) > most {
			t.Errorf("%.20q takes %d lines, where %d would do", text, len(lines), most)
		}
	}
}
