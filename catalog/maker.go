package catalog

import (
	"slices"
	"strings"

	"tokcast/internal/base/names"
)

// brands gives the maker whom a word of a name stands for.
var brands = map[string]string{
	"nvidia": "NVIDIA", "geforce": "NVIDIA", "gtx": "NVIDIA", "rtx": "NVIDIA", "gt": "NVIDIA", "quadro": "NVIDIA", "tesla": "NVIDIA", "jetson": "NVIDIA",
	"amd": "AMD", "ati": "AMD", "radeon": "AMD", "rx": "AMD", "ryzen": "AMD", "instinct": "AMD", "epyc": "AMD", "threadripper": "AMD",
	"intel": "Intel", "arc": "Intel", "iris": "Intel", "xeon": "Intel", "celeron": "Intel", "pentium": "Intel",
	"i3": "Intel", "i5": "Intel", "i7": "Intel", "i9": "Intel",
	"apple": "Apple", "qualcomm": "Qualcomm", "snapdragon": "Qualcomm",
}

// madeBy tests a maker against all that a typed name says of its own. A name that
// says nothing admits any maker, and one that names two admits none.
func madeBy(name string) func(maker string) bool {
	var named []string
	words := names.Words(name)
	for i, word := range words {
		// The GT of a Ryzen 5600GT is no brand.
		if maker := brands[word]; maker != "" && (word != "gt" || i+1 < len(words)) {
			named = append(named, maker)
		}
	}
	return func(maker string) bool {
		return !slices.ContainsFunc(named, func(other string) bool { return other != maker })
	}
}

// makerOf is the first word of a name in the catalog.
func makerOf(name string) string {
	maker, _, _ := strings.Cut(name, " ")
	return maker
}

// longestNumber is a name's longest run of digits, which is its model number.
func longestNumber(name string) (longest string) {
	for digits := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < '0' || r > '9' }) {
		if len(digits) > len(longest) {
			longest = digits
		}
	}
	return longest
}
