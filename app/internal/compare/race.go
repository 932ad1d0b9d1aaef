package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/report"
)

// race plays the same prompt on every machine at once.
type race struct {
	board            *board
	all, network     *fyne.Container
	round            *compare.Round
	start            *widgets.Button
	pace             *widgets.Segmented
	hosted           *widgets.Dropdown
	roundTrip, queue *widgets.Entry
	track            *track

	title, status, differences, problem, credit *widgets.Paragraph
	// model is the one for which the hosted lanes were chosen.
	model *catalog.Model
	// joined indexes the hosted models, from 1. With 0 there are none.
	joined int

	lastTick time.Time
	// halt is nil unless it is running.
	halt func()
}

// paces are how many times faster than life it plays.
var paces = []float64{1, 4, 16, 64}

func newRace(b *board) pane {
	r := &race{
		board: b, track: newTrack(), title: widgets.NewParagraph("", look.Lead), status: widgets.NewParagraph("", look.Caption),
		differences: widgets.NewNotice(look.Small, look.CautionWash), problem: widgets.NewProblem(), credit: widgets.NewParagraph("", look.Caption),
	}
	r.start = widgets.NewButton("Start", theme.MediaPlayIcon(), r.toggle)
	r.start.Primary = true
	segments := []widgets.Segment{{Text: "Real time"}}
	for _, pace := range paces[1:] {
		segments = append(segments, widgets.Segment{Text: fmt.Sprintf("%.0f×", pace), Hint: "Play it this many times faster."})
	}
	r.pace = widgets.NewSegmented(segments, func(int) {})
	options := []string{"No hosted lanes"}
	for _, h := range compare.HostedModels() {
		options = append(options, "Hosted "+h.Name)
	}
	r.hosted = widgets.NewDropdown(options, func(i int) {
		r.joined = i
		r.changed("")
	})
	r.hosted.Hint = "Let providers' published figures join the race. There are some for these models only."
	r.roundTrip, r.queue = widgets.NewEntry("0 ms", r.changed), widgets.NewEntry("0 ms", r.changed)
	r.roundTrip.Mark("50 ms")
	r.network = widgets.Row(6,
		widgets.Item{Object: widgets.NewTerm("Round trip", "The network's delay to the provider and back. 50 ms is an assumption; type your own.")}, widgets.Item{Object: r.roundTrip, Width: 80},
		widgets.Item{Object: widgets.NewTerm("Queue", "How long a request waits for its turn at the provider.")}, widgets.Item{Object: r.queue, Width: 80})
	r.all = widgets.Card(
		widgets.Row(look.Gap, widgets.Item{Object: r.title, Width: 480, Grows: true}, widgets.Item{Object: r.hosted}, widgets.Item{Object: r.network, Width: 290}),
		widgets.Row(look.Gap, widgets.Item{Object: r.start, Width: 80}, widgets.Item{Object: r.pace}, widgets.Item{Object: r.status, Width: 200, Grows: true}),
		r.problem, r.differences, r.track, r.credit)
	return r
}

func (r *race) view() fyne.CanvasObject { return r.all }

func (r *race) changed(string) {
	r.line()
	r.board.relayout()
}

// show lets hosted lanes join by themselves where they are for the same model.
func (r *race) show(_ *compare.Comparison, round *compare.Round) {
	if r.round = round; r.model != round.Model {
		r.model = round.Model
		r.joined = 1 + slices.IndexFunc(compare.HostedModels(), func(h compare.Hosted) bool { return h.Is(round.Model) })
		r.hosted.Mark(r.hosted.Options[r.joined])
	}
	r.title.Set(round.Title())
	r.status.Set("Every lane gets " + report.Turn(round.Results[0].Workload) + ". The model is already loaded.")
	r.line()
}

// line puts the lanes at the start, unless they are as they were.
func (r *race) line() {
	var hosted *compare.Hosted
	differences := r.round.Differences()
	roundTrip, tripErr := compare.ReadDelay("round trip", r.roundTrip.Text)
	queue, queueErr := compare.ReadDelay("queue", r.queue.Text)
	if r.problem.Set(); r.joined > 0 {
		hosted = &compare.HostedModels()[r.joined-1]
		if err := cmp.Or(tripErr, queueErr); err != nil {
			r.problem.Set(widgets.Sentence(err) + " Until then it counts as none.")
		}
		if !hosted.Is(r.round.Model) {
			differences = append(differences, "The hosted lanes run another model: "+hosted.Name+".")
		}
	}
	widgets.ShowIf(r.network, hosted != nil)
	r.differences.Set(differences...)
	lanes := r.round.Lanes(hosted, compare.Network{RoundTrip: roundTrip, Queue: queue})
	r.credit.Set(credit(lanes))
	if !slices.EqualFunc(lanes, r.track.lanes, func(a, b compare.Lane) bool { return a.Script == b.Script && a.Name == b.Name }) {
		r.stop()
	}
	r.track.lanes = lanes
	r.track.Refresh()
}

func credit(lanes []compare.Lane) string {
	var sources []string
	for _, lane := range lanes {
		if lane.Credit != "" && !slices.Contains(sources, lane.Credit) {
			sources = append(sources, lane.Credit)
		}
	}
	if len(sources) == 0 {
		return ""
	}
	return "Hosted lanes are published figures, not forecasts: for the provider's own quantization and another prompt, so a long one would wait longer. " +
		"A lane with no published TTFT waits only for the round trip and the queue. From " + strings.Join(sources, " and ") + "."
}

func (r *race) pause() {
	if r.halt != nil {
		r.halt()
		r.halt = nil
	}
	r.start.Set("Start", theme.MediaPlayIcon())
}

func (r *race) stop() {
	r.pause()
	r.track.started, r.track.elapsed = false, 0
	r.track.Refresh()
}

func (r *race) toggle() {
	const framesPerSecond = 20
	running := r.halt != nil
	if r.stop(); running {
		return
	}
	r.start.Set("Stop", theme.MediaStopIcon())
	r.track.started = true
	r.lastTick, r.halt = r.board.clock.Now(), r.board.clock.Every(time.Second/framesPerSecond, r.tick)
	r.tick()
}

func (r *race) tick() {
	now := r.board.clock.Now()
	r.track.elapsed += estimator.Seconds(now.Sub(r.lastTick).Seconds() * paces[r.pace.Selected])
	if r.lastTick = now; r.track.elapsed >= r.track.last() {
		r.track.elapsed = r.track.last()
		r.pause()
	}
	r.track.Refresh()
}
