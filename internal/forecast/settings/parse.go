package settings

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tokcast/catalog"
)

// Error says what is wrong with one setting, and what to do.
type Error struct {
	Setting, Value, Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("%s %.60q %s", e.Setting, e.Value, e.Problem) }

func wrong(setting, value, problem string) error { return &Error{setting, value, problem} }

var (
	quantityForm = regexp.MustCompile(`^([-+]?[\d.][\d.,_' \x{a0}\x{202f}]*(?:e[-+]?\d+)?)\s*([a-z/]*)$`)
	groupedForm  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([,_' \x{a0}\x{202f}]\d{3})+(\.\d+)?$`)
	commaDecimal = regexp.MustCompile(`^\d+,\d{1,2}$`)
	// 32.000 may be meant as thousands.
	dotGrouped = regexp.MustCompile(`^\d{1,3}\.\d{3}(\s|$)`)
	separators = strings.NewReplacer(",", "", "_", "", "'", "", " ", "", "\u00a0", "", "\u202f", "")
)

// Quantity splits text into a number and a lower-case unit. Thousands may be
// grouped, and a comma that cannot be grouping is a decimal point.
func Quantity(text string) (number float64, unit string, ok bool) {
	parts := quantityForm.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return 0, "", false
	}
	digits := strings.TrimSpace(parts[1])
	if groupedForm.MatchString(digits) {
		digits = separators.Replace(digits)
	} else if commaDecimal.MatchString(digits) {
		digits = strings.Replace(digits, ",", ".", 1)
	}
	number, err := strconv.ParseFloat(digits, 64)
	return number, parts[2], err == nil
}

// measure is a kind of typed number.
type measure struct {
	// units gives the worth of each suffix that may follow the number.
	units   map[string]float64
	example string
	// whole refuses a fraction without a unit, such as "32.768".
	whole bool
	// show writes a limit.
	show func(float64) string
}

func plain(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

const (
	gib, mib, tib = float64(catalog.GiB), float64(catalog.MiB), 1024 * float64(catalog.GiB)
)

var (
	count  = measure{map[string]float64{"": 1}, "4", true, plain}
	tokens = measure{map[string]float64{"": 1, "tokens": 1, "k": 1 << 10, "m": 1 << 20}, "32k or 32768", true, plain}
	bits   = measure{map[string]float64{"": 1, "bit": 1, "bits": 1}, "128", true, plain}
	rate   = measure{map[string]float64{"": 1, "gb/s": 1, "gbs": 1, "mb/s": 1e-3, "tb/s": 1e3}, "80 GB/s", false, func(n float64) string { return plain(n) + " GB/s" }}
	// Memory is sold in binary units under decimal names.
	memory = measure{
		map[string]float64{"": gib, "g": gib, "gb": gib, "gib": gib, "m": mib, "mb": mib, "mib": mib, "t": tib, "tb": tib, "tib": tib},
		"64GB", false, func(n float64) string { return plain(n/gib) + " GiB" },
	}
	download = measure{
		map[string]float64{"": 1, "b": 1, "g": 1e9, "gb": 1e9, "gib": gib, "m": 1e6, "mb": 1e6, "mib": mib, "tb": 1e12, "tib": tib},
		"4.9GB or 4.58GiB", false, func(n float64) string { return plain(n/1e9) + " GB" },
	}
)

// reader parses several settings, and keeps the first error.
type reader struct{ err error }

func (r *reader) fail(setting, text, problem string) {
	if r.err == nil {
		r.err = wrong(setting, text, problem)
	}
}

// number gives 0 for empty text.
func (r *reader) number(setting, text string, m measure, least, most float64) float64 {
	if text == "" {
		return 0
	}
	number, unit, ok := Quantity(text)
	value := number * m.units[unit]
	switch {
	case !ok || m.units[unit] == 0:
		r.fail(setting, text, "is not understood; write it like "+m.example)
	case m.whole && m.units[unit] == 1 && (value != math.Trunc(value) || dotGrouped.MatchString(text)):
		r.fail(setting, text, "is not a whole number; write it like "+m.example)
	case value < least || value > most:
		r.fail(setting, text, fmt.Sprintf("is out of range; give from %s to %s", m.show(least), m.show(most)))
	default:
		return value
	}
	return 0
}

func (r *reader) integer(setting, text string, m measure, least, most int) int {
	return int(math.Round(r.number(setting, text, m, float64(least), float64(most))))
}

// Word gives the choice that the text names, whatever its case and separators,
// or "" for empty text.
func Word(setting, text string, choices ...string) (string, error) {
	text = strings.TrimSpace(text)
	given := bare(text)
	for _, choice := range choices {
		if word := bare(choice); word == given || word == given+"s" || word == otherWords[given] {
			return choice, nil
		}
	}
	if text == "" {
		return "", nil
	}
	return "", wrong(setting, text, "is unknown; use "+oneOf(choices))
}

func oneOf(words []string) string { return english.WordSeries(words, "or") }

// SwitchWord reports whether the text is a way to say on, off or auto.
func SwitchWord(text string) bool {
	word, _ := Word("", text, "on", "off", "auto")
	return word != ""
}

var punctuation = strings.NewReplacer(" ", "", "-", "", "_", "", ".", "")

func bare(word string) string { return punctuation.Replace(strings.ToLower(word)) }

// otherWords are what people also say for words outside the table, or in several of its entries.
var otherWords = map[string]string{
	"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off",
	"hip": "rocm", "all": "everything", "name": "model", "speed": "tok/s", "tps": "tok/s", "decode": "tok/s",
}
