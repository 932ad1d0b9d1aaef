//go:build unix

package widgets_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"fyne.io/fyne/v2"

	"tokcast/app/internal/apptest"
	"tokcast/app/internal/widgets"
)

func TestTheFileDialogLeavesOutAPipe(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	// With a known ending Fyne does not read it, so a failure here is not a hang.
	apptest.Must(t, syscall.Mkfifo(filepath.Join(home, "pipe.json"), 0o600))
	apptest.Must(t, os.WriteFile(filepath.Join(home, "config.json"), nil, 0o600))
	apptest.Must(t, os.Symlink("config.json", filepath.Join(home, "link.json")))
	apptest.Start(t)
	widgets.Window().Resize(fyne.NewSize(1000, 700))
	widgets.ChooseFile(nil, nil)
	if shown := apptest.Text(apptest.Front(widgets.Window())); strings.Contains(shown, "pipe") || !strings.Contains(shown, "config") || !strings.Contains(shown, "link") {
		t.Errorf("the dialog shows %s", shown)
	}
}
