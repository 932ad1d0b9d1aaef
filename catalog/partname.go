package catalog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tokcast/internal/base/names"
)

// FindPart finds a card or chip by a name that people or drivers use. Where none
// or several match, the error lists the candidates, the most common first.
func FindPart(name string) (*Part, error) {
	parts, sure := PartsMeant(name)
	if genuine := slices.DeleteFunc(slices.Clone(parts), func(p *Part) bool { return p.Aftermarket }); len(genuine) > 0 {
		parts = genuine
	}
	if sure && len(parts) == 1 {
		return parts[0], nil
	}
	err := &names.Error{Kind: "GPU", Name: name, Ambiguous: len(parts) > 1 && (sure || sharedNumber().MatchString(name))}
	if len(parts) == 0 {
		err.Candidates = nearestParts(name)
	}
	for _, part := range parts {
		err.Candidates = append(err.Candidates, part.Name)
	}
	return nil, err
}

// nearestParts keeps to the maker that the name gives, unless it gives two.
func nearestParts(name string) []string {
	if own := partsOfMaker(name).Nearest(name); len(own) > 0 {
		return own
	}
	return partIndex().Nearest(name)
}

// PartsMeant lists what a name may stand for, the most common first. Unless it is
// sure, they are only like the name: a GTX 750 is not a GTX 750 Ti.
func PartsMeant(name string) (parts []*Part, sure bool) {
	parts, spelling, whole := matchParts(name)
	sure = whole || slices.ContainsFunc(parts, func(p *Part) bool { return !lacksModelWord(p, spelling) })
	if !sure || sharedNumber().MatchString(name) {
		sure = false
		for _, p := range Parts() {
			if number := longestNumber(name); len(number) >= 3 && longestNumber(p.Name) == number && madeBy(name)(p.Maker()) && !slices.Contains(parts, p) {
				parts = append(parts, p)
			}
		}
	}
	slices.SortStableFunc(parts, MoreCommon)
	return parts, sure && len(parts) > 0
}

// sharedNumber matches the bare numbers that NVIDIA, AMD and Intel have all used.
var sharedNumber = lazyRegexp(`^\s*[4-8]\d\d\s*$`)

// modelWords tell a model from another with its number.
var modelWords = []string{"ti", "super", "xtx", "gre", "m", "mx", "s", "xp", "d", "hd", "uhd", "ultra"}

func lacksModelWord(p *Part, typed string) bool {
	given := names.Words(typed)
	return slices.ContainsFunc(names.Words(p.Name), func(word string) bool {
		return slices.Contains(modelWords, word) && !slices.Contains(given, word)
	})
}

// MoreCommon orders parts that answer to one name by how many people are likely to
// have them: as their maker built them; for a desktop, a laptop, then the rest; the
// first launched; and of those launched together, the one with more memory.
func MoreCommon(a, b *Part) int {
	rank := func(p *Part) int {
		if p.Aftermarket {
			return 5
		}
		return slices.Index([]Kind{Desktop, Laptop, Workstation, Server, Integrated}, p.Kind)
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(cmp.Or(a.Released, Date), cmp.Or(b.Released, Date)), cmp.Compare(b.Memory.Value, a.Memory.Value))
}

// PartsNamed lists the parts that have exactly this name but for their memory
// size, core count or board: what a driver's name leaves open.
func PartsNamed(name string) []*Part {
	if parts, _, whole := matchParts(name); whole {
		return parts
	}
	return nil
}

func partsOfMaker(name string) *names.Index[*Part] {
	admits := madeBy(name)
	return partIndex().Among(func(p *Part) bool { return admits(p.Maker()) })
}

// matchParts tries the name as it stands, and then in ever plainer spellings.
func matchParts(name string) (parts []*Part, spelling string, whole bool) {
	index := partsOfMaker(name)
	spelling = strings.ToLower(name)
	parts, whole = index.Matches(spelling)
	for i := 0; len(parts) == 0 && i < len(respellings); i++ {
		spelling = respellings[i].pattern().ReplaceAllString(spelling, respellings[i].with)
		parts, whole = index.Matches(spelling)
	}
	// "3090s" is a plural, since there is no 3090 Super.
	if singular, plural := strings.CutSuffix(strings.TrimSpace(name), "s"); len(parts) == 0 && plural && !strings.HasSuffix(singular, "s") {
		return matchParts(singular)
	}
	return parts, spelling, whole
}

var respellings = []struct {
	pattern func() *regexp.Regexp
	with    string
}{
	{lazyRegexp(`max[- ]?q`), " laptop "},
	// lspci writes "NVIDIA Corporation GA106 [GeForce RTX 3060] (rev a1)".
	{lazyRegexp(`^.*\[([^\]]*\d[^\]]*)\].*$`), "$1"},
	// OpenGL and Vulkan write "… 3060/PCIe/SSE2" and "… (RADV NAVI31)".
	{lazyRegexp(`/pcie/.*|\([^)]{3,}\)`), " "},
	{lazyRegexp(`(\d)\s*(g|gigs?)\b`), "${1}gb"},
	{lazyRegexp(`\bnitro ?\+|\b(` + tradeDress + `)\b`), " "},
	{lazyRegexp(`\b(laptop|mobile|notebook)\b(.*)\b(laptop|mobile|notebook)\b`), "laptop $2"},
	{lazyRegexp(`(\d0|ti)\s*m\b`), "$1 laptop"},
	{lazyRegexp(`(\d0|ti)\s*s\b`), "$1 super"},
}

// tradeDress is what board makers, shops and owners add to a card's name.
const tradeDress = `asus|msi|gigabyte|aorus|evga|zotac|pny|palit|gainward|inno3d|galax|colorful|sapphire|xfx|powercolor|asrock|sparkle|acer|` +
	`rog|strix|tuf|dual|prime|proart|gaming( x| z)?|trio|suprim( x)?|ventus( [23]x)?|eagle|windforce|ftw3( ultra)?|xc3( ultra)?|trinity|twin edge|` +
	`nitro|pulse|red devil|hellhound|speedster|merc|swft|qick|phantom|challenger|steel legend|` +
	`oc|fe|founders?'?s?|limited|le|lhr|lite hash rate|v?ram|of|gddr\dx?|hbm\d?e?|card|video|desktop|igpu|integrated|series|corporation|used|an?|my`

// lazyRegexp spares the calls that never use a pattern the time to compile it.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// hardwareRules suit the names of GPUs, chips and systems.
func hardwareRules() names.Rules {
	optional := regexp.MustCompile(`^(\d+(gb|core|sm)|rtx|gtx|gt|rx|arc|ryzen|ai|tesla|quadro|instinct|jetson|snapdragon|blackwell)$`)
	return names.Rules{
		Noise: []string{
			"nvidia", "geforce", "amd", "ati", "radeon", "intel", "apple", "qualcomm", "graphics", "gpu",
			"generation", "edition", "workstation", "with", "design",
		},
		Synonyms: map[string]string{"mobile": "laptop", "notebook": "laptop"},
		Optional: optional.MatchString,
	}
}

var partIndex = sync.OnceValue(func() *names.Index[*Part] {
	index := names.New[*Part]("GPU", hardwareRules())
	for _, part := range Parts() {
		index.Add(part, part.Name, strings.Split(part.alias, "; ")...)
	}
	return index
})
