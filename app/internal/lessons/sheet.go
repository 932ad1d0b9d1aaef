package lessons

import (
	"cmp"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// Subject is the user's machine, settings and model. The zero value stands for a
// computer that has not been read yet.
type Subject struct {
	Estimator *estimator.Estimator
	Chosen    *estimator.Summary
	// Best stands in for a chosen model that does not fit. It is nil where nothing does.
	Best *estimator.Summary
}

// The examples stand in where the user's own cannot show the point.
const exampleModel, exampleQuant, exampleCard = "meta-llama/Llama-3.1-8B-Instruct", "Q4_K_M", "RTX 4090"

// setup is all that a forecast is made from. A lesson copies it and changes one thing.
type setup struct {
	machine catalog.Machine
	work    estimator.Workload
	options estimator.Options
	model   *catalog.Model
	quant   *catalog.Quant
}

// setup is for one conversation, placed as it fits best. Thinking stays as it is in
// the summary, so that the rating does not jump when a lesson changes the speed.
func (sub Subject) setup(of *estimator.Summary) setup {
	u := setup{sub.Estimator.Machine(), sub.Estimator.Workload(), sub.Estimator.Options(), of.Model, of.Quant}
	u.work.Context /= u.options.Parallel
	u.options.Parallel, u.options.Split = 1, nil
	if u.work.Reasoning = estimator.ThinkAlways; of.ThinkingOff {
		u.work.Reasoning = estimator.ThinkNever
	}
	if of != sub.Chosen {
		u.options.FileSize = 0
	}
	return u
}

// with is another file, whose size is its own.
func (u setup) with(model *catalog.Model, quant *catalog.Quant) setup {
	if model != u.model || quant != u.quant {
		u.model, u.quant, u.options.FileSize = model, quant, 0
	}
	return u
}

// turn is a turn of these lengths without thinking, in a context that just holds it.
func (u setup) turn(cached, prompt, answer int) setup {
	const unit = 1 << 10
	w := &u.work
	w.Cached, w.Prompt, w.Answer, w.Thinking = cached, prompt, answer, 0
	w.Context, w.FixedContext = (w.Conversation()+unit-1)/unit*unit, true
	return u
}

// sheet collects a lesson's figures and its exhibit. It keeps the first error, so
// that a lesson reads as plain arithmetic.
type sheet struct {
	Exhibit
	// own is the forecast for base, which the lesson's text speaks of.
	base    setup
	own     *estimator.Estimate
	picks   Picks
	figures map[string]string
	// general says that the lesson's text quotes no forecast.
	general bool
	err     error
}

func newSheet(sub Subject, timed bool, picks Picks) (*sheet, error) {
	s := &sheet{picks: picks, figures: map[string]string{}, own: &estimator.Estimate{}}
	standIn := s.settle(sub, timed)
	if s.err != nil {
		return nil, s.err
	}
	s.set("StandIn", standIn)
	s.flag("Starred", false)
	s.set("Model", report.Title(&s.own.Summary))
	s.set("Speed", report.Speed(s.own.Decode))
	s.set("Context", report.Context(s.own.Context))
	s.set("Purpose", report.Purpose(s.own.Workload))
	return s, nil
}

// settle chooses what the lesson is about, and names the reason for any stand-in.
func (s *sheet) settle(sub Subject, timed bool) (standIn string) {
	runs := func(u setup) bool {
		s.base, s.own = u, s.forecast(u)
		return s.own.Timing != nil
	}
	if standIn = "waiting"; sub.Estimator != nil {
		s.set("Chosen", report.Title(sub.Chosen))
		if runs(sub.setup(sub.Chosen)) || !timed {
			return ""
		}
		if sub.Best != nil && runs(sub.setup(sub.Best)) {
			return "model"
		}
		standIn = "machine"
	}
	runs(s.example())
	return standIn
}

func (s *sheet) example() setup {
	return setup{machine: catalog.Typical(), work: estimator.Workloads()[0], model: s.model(exampleModel), quant: s.quant(exampleQuant)}
}

func (s *sheet) exampleOnCard() setup {
	u := s.example()
	card, err := catalog.FindPart(exampleCard)
	if s.fail(err); err == nil {
		u.machine = u.machine.WithParts(card)
	}
	return u
}

func (s *sheet) fail(err error) { s.err = cmp.Or(s.err, err) }

// forecast falls back on the lesson's own where it fails.
func (s *sheet) forecast(u setup) *estimator.Estimate {
	e, err := estimator.New(u.machine, u.work, u.options)
	if s.fail(err); s.err != nil {
		return s.own
	}
	x, err := e.Estimate(u.model, u.quant)
	s.fail(err)
	return cmp.Or(x, s.own)
}

func (s *sheet) model(id string) *catalog.Model {
	model, err := catalog.FindModel(id)
	s.fail(err)
	return model
}

func (s *sheet) quant(name string) *catalog.Quant {
	quant, err := catalog.FindQuant(name)
	s.fail(err)
	return quant
}

// set gives the template a figure or a name, which stays text there.
func (s *sheet) set(name, value string) { s.figures[name] = escape(value) }

// flag gives the template something to test.
func (s *sheet) flag(name string, on bool) {
	if s.figures[name] = ""; on {
		s.figures[name] = "yes"
	}
}

// show makes an estimate the one that the exhibit is about.
func (s *sheet) show(x *estimator.Estimate) {
	s.Label = report.Label(x)
	s.flag("Runs", x.Timing != nil)
	s.set("Placement", report.Placement(x))
}

// choose adds a control to the exhibit, and gives the index of its choice.
func (s *sheet) choose(name string, usual int, choices ...string) int {
	chosen := slices.Index(choices, s.picks[name])
	if chosen < 0 {
		chosen = max(min(usual, len(choices)-1), 0)
	}
	s.Controls = append(s.Controls, Control{Name: name, Choices: choices, Chosen: chosen})
	return chosen
}

// slide is choose, for values that run from less to more.
func slide[T any](s *sheet, name string, usual int, values []T, label func(T) string) int {
	choices := make([]string, len(values))
	for i, value := range values {
		choices[i] = label(value)
	}
	chosen := s.choose(name, usual, choices...)
	s.Controls[len(s.Controls)-1].Slider = true
	return chosen
}

// upTo drops the lengths beyond a limit, but for the first two.
func upTo(limit int, lengths ...int) []int {
	over, _ := slices.BinarySearch(lengths, limit+1)
	return lengths[:max(over, 2)]
}
