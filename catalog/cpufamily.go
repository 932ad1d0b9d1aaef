package catalog

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tokcast/internal/base/names"
)

// DescribeProcessor gives the catalog's CPU of that name or, for one that it lacks,
// its family's traits, all assumed. It gives nil for a name that shows no family,
// and an error for one that could be several CPUs, or is a slip for one.
func DescribeProcessor(name string) (*Processor, error) {
	found, whole := matchProcessors(name)
	if whole && len(found) == 1 {
		return found[0], nil
	}
	plain := plainCPUName(name)
	like := ofOldFamily(plain)
	if len(found) > 1 && (like == nil || whole) {
		return FindProcessor(name)
	}
	if like == nil {
		if other := ProcessorNamed(withoutTier(plain)); other != nil {
			return nil, &names.Error{Kind: "CPU", Name: name, Candidates: []string{other.Name}}
		}
		like = nearestSibling(plain)
	}
	if like == nil {
		return nil, misspelt(name, plain)
	}
	unlisted := &Processor{CPU: like.Assumed(name), Kind: like.Kind, RAM: like.RAM, oneSocket: like.oneSocket}
	return unlisted, nil
}

// misspelt is the error for a name of no family that has a listed CPU's number, as in "ryzn 5600x".
func misspelt(name, plain string) error {
	model, ok := readModelName(plain)
	if !ok || len(ProcessorsMeant(longestNumber(plain)+model.suffix)) == 0 {
		return nil
	}
	_, err := FindProcessor(name)
	return err
}

// Assumed gives the CPU's figures to another, of which nothing is known.
func (c CPU) Assumed(name string) CPU {
	c.Name, c.Cores.Origin, c.EfficiencyCores.Origin, c.Clock.Origin, c.Vector.Origin = name, Assumed, Assumed, Assumed, Assumed
	return c
}

var tier = lazyRegexp(`\bi[3579]\b|\b(ryzen|ultra)\s*[3579]\b`)

// withoutTier keeps only the maker of an "i7" or a "Ryzen 5".
func withoutTier(plain string) string {
	return tier().ReplaceAllStringFunc(plain, func(word string) string {
		if strings.HasPrefix(word, "ryzen") {
			return " amd "
		}
		return " intel "
	})
}

// family is a line of CPUs that the catalog lacks.
type family struct {
	pattern *regexp.Regexp
	maker   string
	usual   *Processor
}

var oldFamilies = sync.OnceValue(func() []family {
	return readTable("cpu-families.csv", func(r row) family {
		cpu := CPU{Cores: From(Assumed, int(r.Number("cores"))), Clock: From(Assumed, MHz(r.Number("mhz"))), Vector: From(Assumed, r.Text("vector"))}
		kind := Kind(r.Text("kind"))
		return family{regexp.MustCompile(r.Text("pattern")), r.Text("maker"), &Processor{CPU: cpu, Kind: kind, RAM: usualRAM(r, kind), oneSocket: kind != Server}}
	})
})

func ofOldFamily(plain string) *Processor {
	words, admits := strings.Join(telling(plain), " "), madeBy(plain)
	for _, f := range oldFamilies() {
		if admits(f.maker) && f.pattern.MatchString(words) {
			return f.usual
		}
	}
	return nil
}

// telling lists a name's words without those that any CPU may have.
func telling(name string) []string {
	return slices.DeleteFunc(names.Words(name), func(word string) bool { return slices.Contains(processorRules.Noise, word) })
}

// modelName is a CPU's name in three parts, as in "core i7", 7700 and "hq".
type modelName struct {
	line   []string
	number int
	suffix string
}

func readModelName(name string) (m modelName, ok bool) {
	words := slices.DeleteFunc(telling(name), func(word string) bool { return word == "pro" })
	at := slices.IndexFunc(words, func(word string) bool { return len(longestNumber(word)) >= 3 })
	if at < 0 {
		return m, false
	}
	digits := longestNumber(words[at])
	before, after, _ := strings.Cut(words[at], digits)
	m.line, m.suffix = slices.Concat(words[:at], strings.Fields(before)), after+strings.Join(words[at+1:], "")
	m.number, _ = strconv.Atoi(digits)
	// An i5-1235U is of the 12th generation, like an i5-12400.
	if m.number/1000 == 1 && slices.ContainsFunc(m.line, func(word string) bool { return brands[word] == "Intel" && len(word) == 2 }) {
		m.number *= 10
	}
	return m, true
}

var (
	lowPower = lazyRegexp(`^(u|(y|v|c|p|g\d)$)`)
	mobile   = lazyRegexp(`^(h|m)`)
	unlocked = lazyRegexp(`^[kxf]`)
	// cloudEPYC matches the numbers of the EPYCs that are made for one customer, such as the 7C13.
	cloudEPYC = lazyRegexp(`(epyc\W*\d)[a-z](\d\d)`)
	version   = lazyRegexp(`v\d$`)
)

// distance weighs what sets two models of a line apart: the sort of computer most,
// then the generation, the tier, and the rest of the number and its suffix.
func (m modelName) distance(other modelName) float64 {
	unlike := func(differ bool, weight float64) float64 {
		if differ {
			return weight
		}
		return 0
	}
	distance := 10*math.Abs(math.Log(float64(m.number+1)/float64(other.number+1))) +
		unlike(lowPower().MatchString(m.suffix) != lowPower().MatchString(other.suffix), 8) +
		unlike(mobile().MatchString(m.suffix) != mobile().MatchString(other.suffix), 8) +
		unlike(unlocked().MatchString(m.suffix) != unlocked().MatchString(other.suffix), 4) +
		unlike(version().FindString(m.suffix) != version().FindString(other.suffix), 8) +
		// The last digit of an EPYC is its generation.
		unlike(slices.Contains(m.line, "epyc") && m.number%10 != other.number%10, 4) +
		unlike(m.suffix != other.suffix, 0.1) + 0.05*math.Abs(float64(len(other.line)-len(m.line)))
	for _, word := range m.line {
		distance += unlike(!slices.Contains(other.line, word), 2)
	}
	return distance
}

// nearestSibling is the catalog's CPU of the same line whose name is most like this one.
func nearestSibling(plain string) (sibling *Processor) {
	typed, ok := readModelName(cloudEPYC().ReplaceAllString(plain, "${1}7$2"))
	if !ok {
		return nil
	}
	admits, least := madeBy(plain), math.Inf(1)
	for i, line := range processorLines() {
		if !admits(makerOf(line.Key())) {
			continue
		}
		other, ok := readModelName(line.Key())
		if !ok || !slices.ContainsFunc(typed.line, func(word string) bool { return word[0] > '9' && slices.Contains(other.line, word) }) {
			continue
		}
		if distance := typed.distance(other); distance < least {
			sibling, least = processorAt(i), distance
		}
	}
	return sibling
}
