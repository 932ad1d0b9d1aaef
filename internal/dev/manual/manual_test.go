package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/internal/forecast/report"
)

const root = "../../.."

func read(t *testing.T, name string) Page {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, name))
	if err != nil {
		t.Fatal(err)
	}
	return Page{name, string(text)}
}

// captures lists what the pattern's first group matches.
func captures(pattern, text string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

func TestCodeIsFoundInBlocksAndSentences(t *testing.T) {
	page := Page{Text: "Run `a\nb`.\n```sh\nc \\\nd |\ne\nf\n```\n```json\n`g`\n```\n"}
	if diff := cmp.Diff([]string{"c  d | e", "f", "a b"}, append(page.Commands(), page.Mentions()...)); diff != "" {
		t.Error(diff)
	}
}

func TestLinksResolve(t *testing.T) {
	changelog := Page{filepath.Join(root, "CHANGELOG.md"), read(t, "CHANGELOG.md").Text}
	for _, page := range append(Pages(t, root), changelog) {
		for _, link := range captures(`\]\(([^):]+)\)`, page.Prose()) {
			file, anchor, _ := strings.Cut(link, "#")
			target := page.Path
			if file != "" {
				target = filepath.Join(filepath.Dir(page.Path), file)
			}
			if _, err := os.Stat(target); err != nil || (anchor != "" && !slices.Contains(anchorsOf(target), anchor)) {
				t.Errorf("%s: the link to %s leads nowhere", page.Path, link)
			}
		}
	}
}

// anchorsOf names a file's headings as GitHub does.
func anchorsOf(file string) (anchors []string) {
	text, _ := os.ReadFile(file)
	for _, heading := range captures(`(?m)^#+ (.+)$`, string(text)) {
		words := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func makeTargets(t *testing.T) []string {
	return strings.Fields(strings.Join(captures(`(?m)^\.PHONY:(.+)$`, read(t, "Makefile").Text), " "))
}

func TestNamedTargetsAndPathsExist(t *testing.T) {
	targets := makeTargets(t)
	for _, page := range Pages(t, root) {
		code := strings.Join(append(page.Commands(), page.Mentions()...), "\n")
		for _, target := range captures(`(?m)(?:^|&& |sudo )make ([a-z][\w-]*)`, code) {
			if !slices.Contains(targets, target) {
				t.Errorf("%s: the Makefile has no target %s", page.Path, target)
			}
		}
		for _, name := range captures(`(?m)(?:^| )(?:\./)?((?:app|catalog|cmd|estimator|hwdetect|internal|scripts)/[\w./-]*\w)(?: |$)`, code) {
			if _, err := os.Stat(filepath.Join(root, name)); err != nil {
				t.Errorf("%s: there is no %s", page.Path, name)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	pages := Pages(t, root)
	for _, page := range pages[1:] {
		if name := filepath.Base(page.Path); !strings.Contains(pages[0].Text, "](docs/"+name+") |") {
			t.Errorf("the README's table lacks %s", name)
		}
	}
}

func TestTheArchitectureNamesEveryGroup(t *testing.T) {
	groups, err := os.ReadDir(filepath.Join(root, "internal"))
	if err != nil {
		t.Fatal(err)
	}
	words := captures(`(\w+)`, read(t, "docs/architecture.md").Text)
	for _, group := range groups {
		if group.IsDir() && !slices.Contains(words, group.Name()) {
			t.Errorf("docs/architecture.md lacks internal/%s", group.Name())
		}
	}
}

func TestContributingListsEveryTarget(t *testing.T) {
	listed := read(t, "docs/contributing.md").Mentions()
	for _, target := range makeTargets(t) {
		if !slices.Contains(listed, target) {
			t.Errorf("docs/contributing.md lacks the target %s", target)
		}
	}
}

func TestTheManualStaysShort(t *testing.T) {
	const limit = 15_700
	words := 0
	for _, page := range Pages(t, root) {
		words += len(strings.Fields(page.Text))
	}
	if words > limit {
		t.Errorf("the manual has %d words, and may have %d", words, limit)
	}
}

func TestTheReadmeQuotesTheAccuracyPage(t *testing.T) {
	// Each group's rows, of generation and then prefill, give the median on any new device.
	var want []string
	for _, group := range []string{"All", `\*\*Everyday machines\*\*`} {
		want = append(want, captures(`\| `+group+` \(\d+\) \|[^|]+\|[^|]+\| (\S+) /`, read(t, "docs/accuracy.md").Text)...)
	}
	if diff := cmp.Diff(want, captures(` ([\d.]+)% \|`, read(t, "README.md").Text)); diff != "" || len(want) != 4 {
		t.Error(want, diff)
	}
}

func TestEveryStoredDocumentHasAKeptFileAndIsDescribed(t *testing.T) {
	sources, _ := filepath.Glob(root + "/internal/*/*/*.go")
	ofWindow, _ := filepath.Glob(root + "/app/internal/*/*.go")
	sources = append(sources, ofWindow...)
	described := read(t, "docs/store.md").Mentions()
	topics := 0
	for _, source := range slices.DeleteFunc(sources, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		code, _ := os.ReadFile(source)
		for _, topic := range captures(`Topic: +"([\w-]+)"`, string(code)) {
			topics++
			if _, err := os.Stat(filepath.Join(filepath.Dir(source), "testdata", "format1", topic+".json")); err != nil {
				t.Errorf("%s: %v", topic, err)
			}
			if !slices.Contains(described, topic) {
				t.Errorf("docs/store.md lacks the topic %s", topic)
			}
		}
	}
	if topics == 0 {
		t.Error("found no stored document")
	}
}

func TestTheReadmeCountsTheMeasurementsAndQuotesTheRivals(t *testing.T) {
	accuracy, readme := read(t, "docs/accuracy.md").Text, read(t, "README.md").Text
	rows := 0
	for _, digits := range captures(`\| All \((\d+)\)`, accuracy) {
		n, _ := strconv.Atoi(digits)
		rows += n
	}
	rivals := captures(`\| ((?:llmfit|whichllm) [\d.]+) \|`, accuracy)
	misses := captures(`\| (?:llmfit|whichllm) [\d.]+ \| \d+ \| (\d+) /`, accuracy)
	if len(rivals) != 2 {
		t.Fatalf("docs/accuracy.md gives the versions of %q only", rivals)
	}
	quotes := []string{report.Count(rows) + " public measurements", strings.Join(rivals, " and "), "by " + strings.Join(misses, "% and ") + "%"}
	for _, want := range quotes {
		if !strings.Contains(readme, want) {
			t.Errorf("the README lacks %q", want)
		}
	}
}
