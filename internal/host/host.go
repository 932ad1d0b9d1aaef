// Package host holds what detection and the code that follows it must say alike
// of this computer.
package host

import (
	"cmp"
	"os"
	"path/filepath"
)

// Name is what the detected machine is called.
const Name = "This computer"

// BatteryWarning is among a machine's warnings if it was on battery when it was detected.
const BatteryWarning = "This computer is on battery, and may run far slower than forecast. Plug it in."

// ModelFolder is an existing folder on the disk where runtimes keep their
// downloads. Unless told otherwise, each keeps them under the home folder.
func ModelFolder() string {
	home, _ := os.UserHomeDir()
	folder := cmp.Or(os.Getenv("OLLAMA_MODELS"), os.Getenv("LLAMA_CACHE"), os.Getenv("HF_HUB_CACHE"), os.Getenv("HF_HOME"), home, ".")
	for {
		if _, err := os.Stat(folder); err == nil || filepath.Dir(folder) == folder {
			return folder
		}
		folder = filepath.Dir(folder)
	}
}
