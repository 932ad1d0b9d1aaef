package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tokcast/internal/base/names"
)

// MacName is what a typed name says of a Mac. What it leaves open is zero.
type MacName struct {
	// RAM is the size that it gives.
	RAM Bytes

	typed, product, chip, id string
	inches, year             int
	// cores is a count that may be the GPU's or the CPU's.
	cores, gpuCores, cpuCores int
	// rest holds the words that were not understood.
	rest []string
}

var (
	macID      = lazyRegexp(`\bi?mac(?:book(?:air|pro)|mini)?\d+,\d+\b`)
	macChip    = lazyRegexp(`(?:\b|[a-z]{3})(m[1-9]|a18)(?:[ -]?(pro|max|ultra))*\b`)
	macProduct = lazyRegexp(`\b(?:mac ?book[ -]*(?:air|pro|neo)?|mb[ap]|imac|(?:mac[ -]*)?(?:mini|studio)|mac[ -]*pro|air|neo)`)
	macSize    = lazyRegexp(`\b(\d+) ?(gi?b?|gigs?|tb)\b(?: (ssd|storage))?|\b(\d+) ?/ ?\d+ ?(?:[gt]b?)?\b`)
	macCores   = lazyRegexp(`\b(\d+)(?:[ -]?(?:cores?|c)\b)(?: (cpu|gpu))?|\b(\d+) ?(cpu|gpu)\b`)
	macNumber  = lazyRegexp(`\b(\d+)(?:\.\d)?(?:[ -]?(?:inch|in\b|"|”|''))?`)
)

// macFiller is what may stand in a Mac's name and says nothing.
var macFiller = []string{"apple", "mac", "silicon", "chip", "with", "w", "of", "and", "a", "my", "ram", "unified", "memory", "base", "model", "early", "mid", "late", "gpu"}

// ReadMacName reads a name such as "macbook air m2 8gb", "M1 16GB" or "Mac14,2". It
// reports whether the name is a Mac's or an Apple chip's at all.
func ReadMacName(name string) (n MacName, isMac bool) {
	text := strings.ToLower(name)
	if !mayBeMac(text) {
		return n, false
	}
	take := func(pattern *regexp.Regexp, use func(match []string)) {
		text = pattern.ReplaceAllStringFunc(text, func(match string) string {
			use(pattern.FindStringSubmatch(match))
			return " "
		})
	}
	n.typed = name
	take(macID(), func(match []string) { n.id = match[0] })
	text = n.takeChip(text)
	take(macProduct(), func(match []string) { n.product += match[0] })
	take(macSize(), n.readSize)
	take(macCores(), n.readCores)
	take(macNumber(), n.readNumber)
	n.rest = slices.DeleteFunc(names.Words(text), func(word string) bool { return slices.Contains(macFiller, word) })
	n.product = productOf(n.product)
	// Other makers' computers are called mini, air and studio too.
	return n, n.id != "" || (n.chip != "" && len(n.rest) == 0) || (n.product != "" && containsAny(strings.ToLower(name), "mac", "mba", "mbp"))
}

// mayBeMac spares most other names the patterns.
func mayBeMac(text string) bool {
	return containsAny(text, "mac", "mba", "mbp", "a18", "m1", "m2", "m3", "m4", "m5", "m6", "m7", "m8", "m9")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// takeChip reads a "Pro" after the chip as its tier, and leaves one before it to the product.
func (n *MacName) takeChip(text string) string {
	at := macChip().FindStringSubmatchIndex(text)
	if at == nil {
		return text
	}
	n.chip = text[at[2]:at[3]]
	if at[4] >= 0 {
		n.chip += " " + text[at[4]:at[5]]
	}
	return text[:at[2]] + " " + text[at[1]:]
}

// productOf gives the start of a product's name, in lower case and without spaces.
func productOf(typed string) string {
	short := strings.NewReplacer(" ", "", "-", "").Replace(typed)
	return cmp.Or(map[string]string{
		"mba": "macbookair", "air": "macbookair", "mbp": "macbookpro", "neo": "macbookneo", "mini": "macmini", "studio": "macstudio",
	}[short], short)
}

// readSize takes the first size for the RAM's, and passes over the disk's.
func (n *MacName) readSize(match []string) {
	gib, _ := strconv.Atoi(match[1] + match[4])
	size, disk := Bytes(min(gib, 1<<20))*GiB, match[2] == "tb" || match[3] != ""
	// Only an Ultra has as much RAM as the smallest disk holds.
	if disk || (gib >= 256 && !strings.HasSuffix(n.chip, "ultra")) || n.RAM > 0 {
		return
	}
	n.RAM = size
}

func (n *MacName) readCores(match []string) {
	count, _ := strconv.Atoi(match[1] + match[3])
	switch match[2] + match[4] {
	case "cpu":
		n.cpuCores = count
	case "gpu":
		n.gpuCores = count
	default:
		n.cpuCores, n.cores = cmp.Or(n.cpuCores, n.cores), count // Apple gives the CPU's first
	}
}

// readNumber takes a bare number for a year, a MacBook's screen or the RAM's size.
func (n *MacName) readNumber(match []string) {
	number, _ := strconv.Atoi(match[1])
	switch bare := match[0] == match[1]; {
	case number > 2000:
		n.year = number
	case productOf(n.product) == "imac" && (!bare || (number == 24 && n.RAM > 0)):
	case !bare || (13 <= number && number <= 16 && n.inches == 0 && n.product != "" && (number < 16 || n.mayBe16Inch())):
		n.inches = number
	case n.RAM == 0:
		n.RAM = Bytes(number) * GiB
	}
}

// mayBe16Inch tells "MacBook Pro M3 Max 16" from "MacBook Air M2 16", which has 16 GB.
func (n *MacName) mayBe16Inch() bool {
	return slices.Contains([]string{"macbook", "macbookpro"}, productOf(n.product)) && (n.chip == "" || strings.Contains(n.chip, " "))
}

// OnlyChip reports whether the name is a chip's, and no computer's.
func (n MacName) OnlyChip() bool { return n.product == "" && n.id == "" }

// Macs lists those that the name may stand for, each product's base configuration first.
func (n MacName) Macs() []*Mac {
	macs := slices.DeleteFunc(slices.Clone(Macs()), func(mac *Mac) bool { return !n.admits(mac) })
	if n.cores == 0 {
		return macs
	}
	byGPU, byCPU := n, n
	byGPU.cores, byGPU.gpuCores, byCPU.cores, byCPU.cpuCores = 0, n.cores, 0, n.cores
	if macs = byGPU.Macs(); len(macs) > 0 {
		return macs
	}
	return byCPU.Macs()
}

func (n MacName) admits(mac *Mac) bool {
	chip := strings.ToLower(strings.TrimPrefix(mac.Chip.Name, "Apple "))
	rest, ofChip := strings.CutPrefix(chip, n.chip+" ")
	return len(n.rest) == 0 && strings.HasPrefix(productOf(strings.ToLower(mac.Product)), n.product) &&
		(n.chip == "" || (ofChip && (rest[0] <= '9' || n.chip[0] == 'a'))) &&
		(n.id == "" || slices.Contains(mac.ids, n.id)) &&
		(n.inches == 0 || n.inches == mac.Inches) &&
		// A chip's name settles the year, which people often give as that of their purchase.
		(n.year == 0 || n.chip != "" || n.year == mac.Year) &&
		(n.RAM == 0 || slices.Contains(mac.RAMSizes, n.RAM)) &&
		(n.gpuCores == 0 || strings.Contains(chip, fmt.Sprintf(" %d-core", n.gpuCores))) &&
		(n.cpuCores == 0 || slices.Contains(mac.cpuCores, n.cpuCores) || n.cpuCores == mac.Chip.CPU.Cores.Value+mac.Chip.CPU.EfficiencyCores.Value)
}

// Find gives the base configuration among those that the name leaves open. They must
// have one chip but for its cores, and where only a chip is named, one bandwidth.
func (n MacName) Find() (*Mac, error) {
	macs := n.Macs()
	if len(macs) == 0 {
		return nil, n.withIntelHint(&names.Error{Kind: "Mac", Name: n.typed, Candidates: n.nearest()})
	}
	base := macs[0]
	unlike := func(mac *Mac) bool {
		return chipFamily(mac.Chip) != chipFamily(base.Chip) || (n.OnlyChip() && mac.Chip.Bandwidth != base.Chip.Bandwidth)
	}
	// Apple sold Macs with Intel's CPUs too, up to 2020.
	mayBeIntel := n.chip == "" && n.id == "" && n.year == 2020
	if mayBeIntel || slices.ContainsFunc(macs, unlike) {
		return nil, n.withIntelHint(&names.Error{Kind: "Mac", Name: n.typed, Ambiguous: true, Candidates: n.labels(macs)})
	}
	return base, nil
}

func (n MacName) withIntelHint(err error) error {
	if n.chip != "" {
		return err
	}
	return fmt.Errorf("%w; for a Mac with an Intel CPU, name the CPU", err)
}

// chipFamily is a chip's name without its cores: "Apple M4 Pro".
func chipFamily(chip *Part) string {
	name, _, _ := strings.Cut(chip.Name, "-core")
	return name[:strings.LastIndex(name, " ")]
}

// nearest lets go of what the name says, the least telling first, until some Mac has the rest.
func (n MacName) nearest() []string {
	wider := n
	for _, forget := range []func(){
		func() { wider.rest, wider.id = nil, "" },
		func() { wider.RAM = 0 },
		func() { wider.cores, wider.gpuCores, wider.cpuCores, wider.inches, wider.year = 0, 0, 0, 0, 0 },
		func() { wider.product = "" },
		func() { wider.product, wider.chip = n.product, "" },
		func() { wider.product = "" },
	} {
		if forget(); len(wider.Macs()) > 0 {
			break
		}
	}
	return n.labels(wider.Macs())
}

// labels names Macs or their chips, with their sizes where the name gave one.
func (n MacName) labels(macs []*Mac) (labels []string) {
	for _, mac := range macs {
		label, sizes := mac.Name, mac.RAMSizes
		if n.OnlyChip() {
			label, sizes = mac.Chip.Name, mac.Chip.RAMSizes
		}
		if n.RAM > 0 && !slices.Contains(sizes, n.RAM) {
			var sold []string
			for _, size := range sizes {
				sold = append(sold, fmt.Sprint(size.GiB()))
			}
			label += " (" + strings.Join(sold, "/") + " GB)"
		}
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	return labels
}
