package text

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const megabyte = 1_000_000

// ReadFile reads a small file, with or without a byte-order mark.
func ReadFile(path string, mostMB int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return nil, errors.New("it is not a regular file")
	case info.Size() > mostMB*megabyte:
		return nil, fmt.Errorf("%s is over the limit of %d MB", info.Name(), mostMB)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(transform.NewReader(io.LimitReader(f, mostMB*megabyte), unicode.BOMOverride(transform.Nop)))
}
