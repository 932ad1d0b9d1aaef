package machines

import (
	"io"

	"tokcast/catalog"
	"tokcast/internal/base/store"
)

var fileFormat = store.Format[catalog.Machine]{Topic: "machine", Version: 2, MostMB: 1, Check: check}

// Export gives the contents of a file that Import reads.
func Export(m catalog.Machine) ([]byte, error) { return fileFormat.Encode(m) }

// Import reads an exported machine, for Save to keep. An error names the field
// or the limit.
func Import(r io.Reader) (catalog.Machine, error) {
	m, err := fileFormat.Decode(r)
	// It was "this" only to whoever exported it.
	if err == nil && builtIn(m.Name) {
		m.Name = "Imported computer"
	}
	return m, err
}
