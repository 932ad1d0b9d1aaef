package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tokcast/internal/forecast/settings"
)

// longestLine is the most bytes in a request, which is far more than every key needs.
const longestLine = 64 << 10

var errLongLine = fmt.Errorf("the line is longer than %d bytes; put each request on a line of its own", longestLine)

// request is a model with its settings.
type request struct {
	model string
	settings.Settings
}

// batch answers each line of the input with one of output, holding one line at a
// time. A bad line's error is its answer, so only reading or writing can fail.
func (p *program) batch(defaults request) error {
	in := bufio.NewReaderSize(transform.NewReader(p.in, unicode.BOMOverride(transform.Nop)), longestLine+len("\r\n"))
	encoder, answered, refused := lineEncoder(p.out), 0, 0
	for {
		// The caller may be waiting for an answer before it asks again.
		if err := p.out.Flush(); err != nil {
			return failure{err}
		}
		line, err := readLine(in)
		switch {
		case errors.Is(err, io.EOF):
			if refused > 0 {
				p.tell(fmt.Sprintf("%d of %d lines got an error", refused, answered))
			}
			return nil
		case err == nil && len(line) == 0:
			continue
		case err == nil:
			err = p.answer(encoder, line, defaults)
		case !errors.Is(err, errLongLine):
			return failure{err}
		}
		answered++
		if err != nil {
			refused++
			if err := encoder.Encode(map[string]string{"error": err.Error()}); err != nil {
				return failure{err}
			}
		}
	}
}

// readLine gives a line without the space around it, or skips one that is too long.
func readLine(in *bufio.Reader) ([]byte, error) {
	line, err := in.ReadSlice('\n')
	tooLong := len(bytes.TrimRight(line, "\r\n")) > longestLine
	for errors.Is(err, bufio.ErrBufferFull) {
		tooLong = true
		_, err = in.ReadSlice('\n')
	}
	switch {
	case err != nil && (!errors.Is(err, io.EOF) || len(line) == 0):
		return nil, err
	case tooLong:
		return nil, errLongLine
	}
	// Files that were joined have a byte-order mark at each seam.
	return bytes.Trim(line, " \t\r\n\ufeff"), nil
}

func (p *program) answer(encoder *json.Encoder, line []byte, r request) error {
	if err := r.read(line); err != nil {
		return err
	}
	x, e, err := r.Estimate(p.home, r.model)
	if err != nil {
		return err
	}
	return encoder.Encode(newEstimateJSON(x, p.moment(r.Settings, e)))
}

// read replaces the values that a line gives.
func (r *request) read(line []byte) error {
	const example = `write one JSON object, like {"model": "qwen3:8b", "gpu": "RTX 4090"}`
	if line[0] != '{' {
		return fmt.Errorf("the line %.40q is not an object; %s", line, example)
	}
	var values map[string]json.RawMessage
	if err := json.Unmarshal(line, &values); err != nil {
		return fmt.Errorf("%w; %s", err, example)
	}
	fields := append(r.Fields(), settings.Field{Key: "model", Value: &r.model})
	given := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		name := strings.ReplaceAll(strings.ToLower(strings.Trim(key, "- ")), "_", "-")
		field, known := settings.Find(fields, name)
		if !known {
			return fmt.Errorf("unknown key %.40q; use model, and the flags' names in tokcast-cli estimate --help", key)
		}
		if other, twice := given[name]; twice {
			return fmt.Errorf("%.40q and %.40q are the same key; give one", other, key)
		}
		given[name] = key
		if err := setText(field, values[key]); err != nil {
			return err
		}
	}
	return nil
}

// setText takes a number or a boolean as it is written. Null leaves the default.
func setText(field settings.Field, value json.RawMessage) error {
	switch value[0] {
	case '{', '[':
		return fmt.Errorf("%s %.40s is not a single value; give a string, a number, true or false", field.Key, value)
	case '"', 'n':
		return json.Unmarshal(value, field.Value)
	}
	*field.Value = string(value)
	return nil
}
