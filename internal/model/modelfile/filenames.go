package modelfile

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"tokcast/catalog"
)

// mostParts is well above the 163 of the most finely split real model.
const mostParts = 2048

var (
	splitSuffix = pattern(`(?i)-(\d{5})-of-(\d{5})(\.gguf)$`)
	quantWord   = pattern(`(?i)(?:^|[-_.: /])((?:UD-)?(?:[IT]?Q[1-8](?:_(?:[01K]|NL|X{0,2}[SML])){1,3}|B?FP?(?:16|32)|F8_E4M3|(?:MX|NV)FP4(?:_MOE)?))\b`)
)

// pattern compiles on first use, to keep the program's start short.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

// PartNames lists all the parts of a split file, given any of them. For a file
// that is whole, it is that file.
func PartNames(name string) ([]string, error) {
	match := splitSuffix().FindStringSubmatch(name)
	if match == nil {
		return []string{name}, nil
	}
	count, _ := strconv.Atoi(match[2])
	if count < 1 || count > mostParts {
		return nil, fmt.Errorf("%s: its name claims %d parts; the limit is 1 to %d", name, count, mostParts)
	}
	parts := make([]string, count)
	for i := range parts {
		parts[i] = fmt.Sprintf("%s-%05d%s", strings.TrimSuffix(name, match[0]), i+1, match[0][len("-00001"):])
	}
	return parts, nil
}

// IsProjector reports whether a file is named as a vision projector is.
func IsProjector(name string) bool {
	return strings.Contains(strings.ToLower(filepath.Base(name)), "mmproj")
}

// Stem is a file's name without its folder, its part's number and its extension.
func Stem(name string) string {
	name = splitSuffix().ReplaceAllString(filepath.Base(name), "$3")
	if hasExtension(name, ".gguf") || hasExtension(name, ".json") {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// QuantOf is the quantization in a file's name, as the catalog spells it, or "".
func QuantOf(name string) string {
	all := quantWord().FindAllStringSubmatch(Stem(name), -1)
	if all == nil {
		return ""
	}
	word := all[len(all)-1][1]
	if q, err := catalog.FindQuant(word); err == nil {
		return q.Name
	}
	return strings.ToUpper(word)
}

// plain makes a name from a file fit to show anywhere: one short line of visible characters.
func plain(name string) string {
	const longest = 120
	words := strings.FieldsFunc(strings.ToValidUTF8(name, " "), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
	return strings.TrimSpace(fmt.Sprintf("%.*s", longest, strings.Join(words, " ")))
}
