package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNewer marks a file in a format that this version does not know.
var ErrNewer = errors.New("a newer Tokcast wrote it")

// Format is how the values of one topic are written, in the store or in an
// exported file.
type Format[T any] struct {
	Topic string
	// Version rises whenever T gains a field, so that an older program leaves
	// the file alone. T must still read every earlier version.
	Version int
	// MostMB limits the file's size.
	MostMB int
	// Check, if there is one, refuses an impossible value.
	Check func(*T) error
}

type envelope[T any] struct {
	Topic   string `json:"tokcast"`
	Version int    `json:"format"`
	Data    T      `json:"data"`
}

const megabyte = 1_000_000

// Encode writes a value, unless Decode would refuse it.
func (f Format[T]) Encode(value T) ([]byte, error) {
	data, err := json.MarshalIndent(envelope[T]{f.Topic, f.Version, value}, "", "  ")
	if err != nil {
		return nil, err
	}
	data = append(data, '\n')
	_, err = f.Decode(bytes.NewReader(data))
	return data, err
}

// Decode reads a file, with or without a byte-order mark. With an error it
// gives the zero value.
func (f Format[T]) Decode(r io.Reader) (none T, err error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(f.MostMB)*megabyte+1))
	if err != nil {
		return none, err
	}
	if len(data) > f.MostMB*megabyte {
		return none, fmt.Errorf("it is over the limit of %d MB", f.MostMB)
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return none, err
	}
	if err := f.checkEnvelope(data); err != nil {
		return none, err
	}
	// A key that is not understood would be lost at the next write.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	var file envelope[T]
	if err := decoder.Decode(&file); err != nil {
		return none, explain(err, data)
	}
	if f.Check != nil {
		if err := f.Check(&file.Data); err != nil {
			return none, err
		}
	}
	return file.Data, nil
}

func (f Format[T]) checkEnvelope(data []byte) error {
	var file envelope[json.RawMessage]
	switch err := json.Unmarshal(data, &file); {
	case err != nil:
		return explain(err, data)
	case file.Topic != f.Topic:
		return fmt.Errorf("it is no %s file of Tokcast's, which has \"tokcast\": %q", f.Topic, f.Topic)
	case file.Version > f.Version:
		return fmt.Errorf("%w, in format %d where this one reads up to %d", ErrNewer, file.Version, f.Version)
	case file.Version < 1 || file.Data == nil:
		return errors.New(`it lacks "format" or "data"`)
	}
	return nil
}

// explain names the line or the field, in place of Go's types.
func explain(err error, data []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not JSON: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	case wrong.Field == "":
		return errors.New("it is not a JSON object")
	}
	return fmt.Errorf("%s cannot be this %.60s", strings.TrimPrefix(wrong.Field, "data."), wrong.Value)
}
