package host

import (
	"path/filepath"
	"testing"
)

func TestAFolderNotYetMadeIsOnItsParentsDisk(t *testing.T) {
	parent := t.TempDir()
	t.Setenv("OLLAMA_MODELS", filepath.Join(parent, "ollama", "models"))
	if got := ModelFolder(); got != parent {
		t.Errorf("got %s, want %s", got, parent)
	}
}

func TestAFolderAsPeopleTypeIt(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, typed := range []string{` "` + home + `" `, "~/models"} {
		t.Setenv("OLLAMA_MODELS", typed)
		if ModelFolder() != home {
			t.Errorf("%s gives %s", typed, ModelFolder())
		}
	}
}
