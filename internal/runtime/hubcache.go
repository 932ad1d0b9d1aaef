package runtime

import (
	"os"
	"path/filepath"
	"strings"

	"tokcast/catalog"
)

// WatchCache follows a download into a Hugging Face cache by the sizes of its files, since
// the programs that make one show their progress only in a terminal. Each call of the result
// reports the stage. Loading says that the program is known to be past its download.
func (s *Session) WatchCache(root string) func(loading bool) {
	d := s.File()
	blobs := filepath.Join(root, "models--"+strings.ReplaceAll(d.Repo, "/", "--"), "blobs")
	before, _ := sizesIn(blobs)
	return func(loading bool) {
		whole, partial := sizesIn(blobs)
		done := whole - before + partial
		if d.OnDisk() || loading || (partial == 0 && done > s.Summary.File.Times(0.9)) {
			s.Report(Stage{Name: Loading})
		} else {
			s.Report(Stage{Downloading, done, max(s.Summary.File, done)})
		}
	}
}

func sizesIn(dir string) (whole, partial catalog.Bytes) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		switch info, err := entry.Info(); {
		case err != nil:
		case filepath.Ext(entry.Name()) == "":
			whole += catalog.Bytes(info.Size())
		default:
			partial += catalog.Bytes(info.Size())
		}
	}
	return whole, partial
}
