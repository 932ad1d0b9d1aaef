package catalog

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"tokcast/internal/base/names"
)

// ProcessorNamed is the catalog's CPU of that name or brand string, or nil. It
// reads only the rows that have the name's model number.
func ProcessorNamed(name string) *Processor {
	known, asked := processorsAsked.Load(name)
	processor, _ := known.(*Processor)
	if !asked {
		if found, whole := matchProcessors(name); whole && len(found) == 1 {
			processor = found[0]
		}
		processorsAsked.Store(name, processor)
	}
	return processor
}

// processorsAsked remembers the answers, since a search for hardware asks of one CPU thousands of times.
var processorsAsked sync.Map

// FindProcessor is ProcessorNamed with an error that lists the candidates.
func FindProcessor(name string) (*Processor, error) {
	found, whole := matchProcessors(name)
	if whole && len(found) == 1 {
		return found[0], nil
	}
	err := &names.Error{Kind: "CPU", Name: name, Ambiguous: len(found) > 1}
	if len(found) == 0 {
		err.Candidates = nearestProcessors(plainCPUName(name))
	}
	for _, p := range found {
		err.Candidates = append(err.Candidates, p.Name)
	}
	return nil, err
}

// nearestProcessors keeps to the maker that the name gives, unless it makes none of them.
func nearestProcessors(plain string) []string {
	admits := madeBy(plain)
	if own := indexOfProcessors(func(name string) bool { return admits(makerOf(name)) }).Nearest(plain); len(own) > 0 {
		return own
	}
	return indexOfProcessors(func(string) bool { return true }).Nearest(plain)
}

// ProcessorsMeant lists the CPUs whose names have all of a name's words.
func ProcessorsMeant(name string) []*Processor {
	found, _ := matchProcessors(name)
	return found
}

func matchProcessors(name string) (found []*Processor, whole bool) {
	plain := plainCPUName(name)
	mark, admits := markOf(plain), madeBy(plain)
	if mark == "" {
		return nil, false
	}
	lettered := mark != longestNumber(mark)
	index := indexOfProcessors(func(name string) bool {
		return (strings.Contains(name, mark) || (lettered && strings.Contains(strings.ToLower(name), mark))) && admits(makerOf(name))
	})
	found, whole = index.Matches(plain)
	if !whole {
		// People leave out a PRO or a plus that no other model has.
		for _, word := range []string{" pro", " plus"} {
			if fuller, complete := index.Matches(plain + word); complete && len(fuller) == 1 && longestNumber(plain) != "" {
				return fuller, true
			}
		}
	}
	// "12th gen i5" names no one CPU, but narrows the candidates.
	if generation := intelGeneration().FindStringSubmatch(name); generation != nil && !whole {
		found = slices.DeleteFunc(found, func(p *Processor) bool { return !strings.Contains(p.Name, "-"+generation[1]) })
	}
	return found, whole
}

var (
	intelGeneration = lazyRegexp(`(?i)\b(\d+)(?:th|st|nd|rd)[ -]gen(?:eration)?\b`)
	// brandNoise matches what a brand string says beside the name, as in "AMD Ryzen 7 7840U w/ Radeon 780M Graphics".
	brandNoise = lazyRegexp(`@.*|\b(w/|with )\s*radeon.*|\b(\d+|dual|quad|six|eight|twelve|sixteen)[- ]cores?\b|\bmodel b\b|\brev [\d.]+|` +
		`[\d.]+ ?ghz\b|\(\d+\)|\b\d+c/\d+t\b|\b(laptop|desktop|mobile|apu)\b|microsoft surface.*`)
	// shortTier matches R5 for Ryzen 5, and U7 for Ultra 7.
	shortTier = lazyRegexp(`\b([ru])([3579])\b`)
)

func plainCPUName(name string) string {
	name = brandNoise().ReplaceAllString(intelGeneration().ReplaceAllString(strings.ToLower(name), " "), " ")
	return shortTier().ReplaceAllStringFunc(name, func(short string) string {
		return map[byte]string{'r': "ryzen ", 'u': "ultra "}[short[0]] + short[1:]
	})
}

var processorRules = names.Rules{
	Noise:    []string{"intel", "amd", "cpu", "processor"},
	Synonyms: map[string]string{"tr": "threadripper", "rpi": "pi"},
	Optional: func(word string) bool {
		return slices.Contains([]string{
			"core", "ryzen", "xeon", "epyc", "threadripper", "ultra", "ai", "gold", "platinum", "silver", "celeron", "pentium", "raspberry",
			"3", "5", "7", "9", "i3", "i5", "i7", "i9", "x7", "x9", "e3", "e5",
		}, word)
	},
}

// markOf is a piece of a name that few CPUs have, and every one that matches: its
// model number, or else its longest word.
func markOf(plain string) (mark string) {
	if number := longestNumber(plain); len(number) >= 3 {
		return number
	}
	for _, word := range telling(plain) {
		if word = cmp.Or(processorRules.Synonyms[word], word); len(word) > len(mark) && word != "plus" {
			mark = word
		}
	}
	return mark
}

// indexOfProcessors holds the CPUs whose names pass a test.
func indexOfProcessors(keep func(name string) bool) *names.Index[*Processor] {
	index := names.New[*Processor]("CPU", processorRules)
	for i, line := range processorLines() {
		if keep(line.Key()) {
			index.Add(processorAt(i), line.Key())
		}
	}
	return index
}
