// Package host holds what detection and the code that follows it must say alike
// of this computer.
package host

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"tokcast/catalog"
)

// Name is what the detected machine is called.
const Name = "This computer"

// BatteryWarning is among a machine's warnings if it was on battery when it was detected.
const BatteryWarning = "This computer is on battery, and may run far slower than forecast. Plug it in."

// ModelFolder is an existing folder on the disk where runtimes keep their
// downloads. Unless told otherwise, each keeps them under the home folder.
func ModelFolder() string {
	home, _ := os.UserHomeDir()
	set := ""
	for _, runtime := range catalog.Runtimes() {
		set = cmp.Or(set, os.Getenv(runtime.FolderVariable))
	}
	set = cmp.Or(set, os.Getenv("HF_HUB_CACHE"), os.Getenv("HF_HOME"))
	folder := cmp.Or(TypedPath(set, home), home, ".")
	for {
		if _, err := os.Stat(folder); err == nil || filepath.Dir(folder) == folder {
			return folder
		}
		folder = filepath.Dir(folder)
	}
}

// TypedPath drops quotes, as Ollama does, and expands a tilde, as huggingface_hub
// does. A path under a home folder that is unknown comes back empty.
func TypedPath(text, home string) string {
	text = strings.Trim(strings.TrimSpace(text), `"'`)
	switch rest, underHome := strings.CutPrefix(filepath.ToSlash(text), "~/"); {
	case !underHome:
		return text
	case home == "":
		return ""
	default:
		return filepath.Join(home, rest)
	}
}
