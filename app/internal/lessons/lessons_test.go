package lessons

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

func subject(t testing.TB, s settings.Settings, model string) Subject {
	t.Helper()
	s.Machine = "typical"
	x, e, err := s.Estimate(settings.Home{}, model)
	if err != nil {
		t.Fatal(err)
	}
	return Subject{e, &x.Summary, e.Rank(catalog.Models()).Best}
}

func onCard(t testing.TB) Subject {
	return subject(t, settings.Settings{GPU: "RTX 4090", Quant: "Q4_K_M"}, "llama 3.1 8b")
}

func page(t testing.TB, id string, sub Subject, picks Picks) *Page {
	t.Helper()
	p, err := All()[Index(id)].Page(sub, picks)
	if err != nil {
		t.Fatalf("%s with %v: %v", id, picks, err)
	}
	return p
}

func (p *Page) blocks() []Block {
	all := slices.Concat(p.Notice, p.Text, p.Invitation, p.Outcome, p.Check.Question)
	for _, answer := range p.Check.Answers {
		all = append(append(all, Block{Spans: []Span{{Text: answer.Text}}}), answer.Why...)
	}
	return all
}

func plain(blocks []Block) string {
	var lines []string
	for _, block := range blocks {
		lines = append(lines, block.String())
	}
	return strings.Join(lines, "\n")
}

// everyPage visits a lesson with each choice of each control, including the
// controls that a choice brings in.
func everyPage(t *testing.T, id string, sub Subject, picks Picks, from int, visit func(*Page, Picks)) {
	p := page(t, id, sub, picks)
	visit(p, picks)
	for i := from; i < len(p.Exhibit.Controls); i++ {
		control := p.Exhibit.Controls[i]
		for c, choice := range control.Choices {
			if c == control.Chosen {
				continue
			}
			next := maps.Clone(picks)
			next[control.Name] = choice
			everyPage(t, id, sub, next, i+1, visit)
		}
	}
}

var leftover = regexp.MustCompile(`\{\{|\}\}|<no value>|\*\*|\]\(|\\|%!|NaN|Inf\b|(^| )– |  | [.,]( |$)`)

func TestEveryLessonOnEveryMachine(t *testing.T) {
	for name, c := range map[string]struct {
		subject Subject
		notice  string
	}{
		"before detection": {Subject{}, "Until your computer"},
		"no GPU":           {subject(t, settings.Settings{}, "gpt-oss-20b"), ""},
		"a Mac":            {subject(t, settings.Settings{GPU: "M4 Max 40-core", Runtime: "mlx"}, "Qwen/Qwen3-8B"), ""},
		"a large card":     {subject(t, settings.Settings{GPU: "RTX 5090", Workload: "coding", Parallel: "2"}, "Qwen/Qwen3-Next-80B-A3B-Instruct"), ""},
		"a small card":     {subject(t, settings.Settings{GPU: "RTX 3060 12GB", RAM: "8GB"}, "mistral large"), "does not fit this machine"},
		"a short model":    {subject(t, settings.Settings{Runtime: "ollama"}, "meta-llama/Llama-2-70b-chat-hf"), ""},
		"too small":        {subject(t, settings.Settings{RAM: "1GB"}, "llama 3.1 8b"), "No model fits"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, lesson := range All() {
				everyPage(t, lesson.ID, c.subject, Picks{}, 0, func(p *Page, picks Picks) {
					if text := plain(p.blocks()); leftover.MatchString(text) {
						t.Errorf("%s with %v has %q left in:\n%s", lesson.ID, picks, leftover.FindString(text), text)
					}
					if len(p.Text) == 0 || len(p.Invitation) == 0 || len(p.Outcome) == 0 || len(p.Exhibit.Controls) == 0 {
						t.Errorf("%s with %v lacks a part: %+v", lesson.ID, picks, p)
					}
					if notice := plain(p.Notice); lesson.timed && (!strings.Contains(notice, c.notice) || (c.notice == "") != (notice == "")) {
						t.Errorf("%s has the notice %q, want %q", lesson.ID, notice, c.notice)
					}
					// Three texts quote no forecast, and nor do the speeds to tap in the first lesson.
					quotes := lesson.ID != "workloads" && lesson.ID != "sharing" && lesson.ID != "speculation"
					if (quotes && !strings.Contains(p.Label, " context, on ")) || (lesson.ID != "tokens" && !strings.Contains(p.Exhibit.Label, " context, on ")) {
						t.Errorf("%s with %v has figures without their label", lesson.ID, picks)
					}
				})
			}
		})
	}
}

func TestEveryChoiceChangesTheExhibit(t *testing.T) {
	sub := onCard(t)
	for _, lesson := range All() {
		usual := page(t, lesson.ID, sub, nil)
		for _, control := range usual.Exhibit.Controls {
			for i, choice := range control.Choices {
				other := page(t, lesson.ID, sub, Picks{control.Name: choice})
				same := plain(other.Outcome) == plain(usual.Outcome) && slices.Equal(other.Exhibit.Figures, usual.Exhibit.Figures)
				if same = same && cmp.Equal(other.Exhibit.Ladder, usual.Exhibit.Ladder); same != (i == control.Chosen) {
					t.Errorf("%s: %s at %s: unchanged is %v", lesson.ID, control.Name, choice, same)
				}
			}
		}
	}
}

func TestFiguresAreTheEstimators(t *testing.T) {
	sub := onCard(t)
	x, err := sub.Estimator.Estimate(sub.Chosen.Model, sub.Chosen.Quant)
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]string{
		"tokens": report.Speed(x.Decode) + " tok/s", "fit": report.Memory(x.Memory.GPU.KV), "quantization": report.Download(x.File),
		"bandwidth": report.Speed(x.Timing.Ceiling) + " tok/s", "reading": report.Speed(x.Prefill) + " tok/s",
		"percentiles": report.TPOT(x.Timing.TPOT), "benchmarks": report.SpeedBounds(x.Timing.Decode),
	} {
		if p := page(t, id, sub, nil); !strings.Contains(plain(p.Text), want) || p.Label != report.Label(x) {
			t.Errorf("%s lacks %q, or has the label %q:\n%s", id, want, p.Label, plain(p.Text))
		}
	}
}

func TestExhibitsShowWhatTheTextClaims(t *testing.T) {
	sub := onCard(t)
	figure := func(id string, picks Picks, index int) string {
		return page(t, id, sub, picks).Exhibit.Figures[index].Value
	}
	if short, long := figure("fit", Picks{"Context": "1K"}, 3), figure("fit", Picks{"Context": "128K"}, 3); short != long {
		t.Errorf("the context moves the quality from %s to %s", short, long)
	}
	if alone, shared := figure("percentiles", Picks{"Prompts cutting in": "0"}, 1), figure("percentiles", nil, 1); alone != shared {
		t.Errorf("stalls move P50 from %s to %s", alone, shared)
	}
	sizes := page(t, "bandwidth", sub, nil).Exhibit.Ladder.Rungs
	if dense, moe := sizes[3].Cells[2], sizes[4].Cells[2]; moe.Amount < 2*dense.Amount {
		t.Errorf("the MoE model makes %s tok/s, and the dense one %s", moe.Text, dense.Text)
	}
	throughput := func(picks Picks) float64 {
		return page(t, "sharing", sub, picks).Exhibit.Ladder.Rungs[3].Cells[1].Amount
	}
	one := throughput(nil)
	batch, two, idle := throughput(Picks{"Serve them": "In a batch"}), throughput(Picks{"Machines": "Two, balanced"}), throughput(Picks{"Machines": "Two, all sent to one"})
	if batch < 2*one || two < 1.8*one || idle > 1.05*one {
		t.Errorf("one machine gives %.0f TPS, a batch %.0f, two %.0f, and two with one idle %.0f", one, batch, two, idle)
	}
}

func TestLessonsHoldOnASlowMachine(t *testing.T) {
	slow := subject(t, settings.Settings{Threads: "1"}, "gpt-oss-20b")
	p := page(t, "sharing", slow, Picks{"Serve them": "In a batch"})
	if good := p.Exhibit.Ladder.Rungs[2].Cells[2]; good.Amount < 0.9 || !strings.Contains(plain(p.Outcome), "this is an example") {
		t.Errorf("batching brings %s within the targets: %s", good.Text, plain(p.Outcome))
	}
	if text := plain(page(t, "sharing", onCard(t), nil).Outcome); strings.Contains(text, "example") {
		t.Errorf("a fast machine borrows one: %s", text)
	}
	if text := plain(page(t, "reading", slow, nil).Text); !strings.Contains(text, "Here it is only") {
		t.Errorf("a slow prefill goes unexplained: %s", text)
	}
}

func TestEveryCheckHasOneRightAnswerAndExplainsAll(t *testing.T) {
	for _, lesson := range All() {
		check, right := page(t, lesson.ID, Subject{}, nil).Check, 0
		for _, answer := range check.Answers {
			if answer.Right {
				right++
			}
			if answer.Text == "" || len(answer.Why) != 1 || len(plain(answer.Why)) < 40 {
				t.Errorf("%s does not explain %+v", lesson.ID, answer)
			}
		}
		if right != 1 || len(check.Answers) < 3 || !strings.HasSuffix(plain(check.Question), "?") || lesson.Title() == "" {
			t.Errorf("%s has %d right answers in %+v", lesson.ID, right, check)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "# My *best* [model](Token) `v2`_<b>&amp; \\ {{.Speed}}"
	sub := onCard(t)
	model, chosen := *sub.Chosen.Model, *sub.Chosen
	model.Name, chosen.Model, sub.Chosen = name+"\n", &model, &chosen
	for _, id := range []string{"tokens", "fit", "quantization"} {
		found := false
		for _, block := range page(t, id, sub, nil).Text {
			found = found || slices.ContainsFunc(block.Spans, func(s Span) bool { return strings.Contains(s.Text, name) && s == Span{Text: s.Text} })
		}
		if !found {
			t.Errorf("%s does not show the name as it is", id)
		}
	}
}

func TestParse(t *testing.T) {
	d := parse([]byte("# T\r\n\r\nA **b**\r\n[KV cache]() and [c](<Load time>).\r\n\r\n- `d`\r\n\r\n## Q\r\n\r\n> e\r\n\r\n- [x] f\r\n  > g\r\n"))
	want := [][]Block{nil, {
		{Paragraph, []Span{{Text: "A "}, {Text: "b", Strong: true}, {Text: " "}, {Text: "KV cache", Term: "KV cache"}, {Text: " and "}, {Text: "c", Term: "Load time"}, {Text: "."}}},
		{Bullet, []Span{{Text: "d", Piece: true}}},
	}, {{Aside, []Span{{Text: "e"}}}}}
	if diff := cmp.Diff(want, d.sections) + cmp.Diff([]Answer{{"f", true, []Block{{Spans: []Span{{Text: "g"}}}}}}, d.answers); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkPage(b *testing.B) {
	sub := onCard(b)
	for _, lesson := range All() {
		b.Run(lesson.ID, func(b *testing.B) {
			for b.Loop() {
				page(b, lesson.ID, sub, nil)
			}
		})
	}
}
