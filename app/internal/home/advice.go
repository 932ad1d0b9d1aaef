package home

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/launch"
	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// advice is the large card: the model in front, and what can be done with it.
type advice struct {
	view             *fyne.Container
	banner           *banner
	goodFor          *widgets.Paragraph
	facts            [3]*fact
	caveat           *widgets.Paragraph
	start            *widgets.Button
	feel, drive, why *widgets.Button
	player           *widgets.Player
	suggestion       report.Suggestion
	estimate         *estimator.Estimate
}

const pad = 20

func newAdvice(st *state.State, clock widgets.Clock, explain, resized func()) *advice {
	a := &advice{
		banner: &banner{}, player: widgets.NewPlayer(clock),
		goodFor: widgets.NewParagraph("", prose), caveat: widgets.NewParagraph("", look.Body.In(look.Caution)),
	}
	a.banner.Extend(a.banner)
	for i := range a.facts {
		a.facts[i] = newFact()
	}
	a.start = widgets.NewButton("Get it running", theme.DownloadIcon(), func() { launch.Open(st, a.start, a.estimate) })
	a.start.Primary, a.start.Hint = true, "Shows what will happen, and asks before anything is downloaded."
	a.feel = widgets.NewButton("See how it feels", theme.MediaPlayIcon(), func() {
		if a.player.View.Visible() {
			a.closePlayer()
			resized()
			return
		}
		a.player.View.Show()
		a.feel.Set("Hide the sample", theme.MenuDropUpIcon())
		resized()
		a.player.Play.OnTapped()
	})
	a.drive = widgets.NewButton("Test drive", nil, func() { launch.Drive(st, a.drive, a.estimate) })
	a.drive.Hint = "Times it on this computer in about a minute, without downloading it."
	a.why = widgets.NewButton("Why?", nil, func() {
		st.ChooseRow(a.suggestion.Summary)
		explain()
	})
	a.why.Hint = "All the figures behind this advice."
	a.player.View.Hide()
	a.player.Play.Primary = false
	const leastFact, wideButton = 150, 170
	a.view = widgets.Backed(widgets.Column(0, a.banner, widgets.Inset(pad, 16, widgets.Column(16,
		a.goodFor, widgets.Grid(leastFact, pad, a.facts[0], a.facts[1], a.facts[2]), a.caveat,
		widgets.Row(look.Gap, widgets.Item{Object: a.start, Width: wideButton}, widgets.Item{Object: a.feel}, widgets.Item{Object: a.drive}, widgets.Item{Object: a.why}),
		a.player.View,
	))))
	return a
}

// prose is not Lead's size, at which Fyne cuts the descenders off this face.
var prose = look.Text{Size: 16, Color: look.Ink}

func (a *advice) closePlayer() {
	a.player.Stop()
	a.player.View.Hide()
	a.feel.Set("See how it feels", theme.MediaPlayIcon())
}

func (a *advice) show(result *state.Result, one report.Suggestion) {
	x, err := result.Estimator.Estimate(one.Model, one.Quant)
	if err != nil { // a ranking has no file that its estimator refuses
		a.view.Hide()
		return
	}
	a.suggestion, a.estimate = one, x
	a.banner.title, a.banner.name, a.banner.maker = one.Title, text.Printable(one.Model.Name), report.Byline(one.Model)
	a.banner.Refresh()
	a.goodFor.Set(strings.TrimSpace(report.GoodFor(x) + " " + report.PlainEngine(result.Ranking, one.Summary)))
	for i, f := range report.PlainFacts(one.Summary, x.Workload) {
		a.facts[i].Fact = f
		a.facts[i].Refresh()
	}
	a.caveat.Set(report.PlainCaveat(one.Summary, x.Workload))
	widgets.ShowIf(a.start, result.Settings.OnThisComputerUnchanged())
	widgets.ShowIf(a.drive, a.start.Visible())
	script := report.ScriptFor(x)
	script.Plain = true
	a.player.Load(script)
}

// banner heads the card with the model's name.
type banner struct {
	widgets.Sketch
	title, name, maker string
}

func (b *banner) Draw(p *widgets.Pen, width float32) float32 {
	const top = 14
	// The second box squares the lower corners.
	p.Fill(widgets.Box{X: 1, Y: 1, W: width - 2, H: p.Height - 1}, look.AccentWash, look.Radius-1)
	p.Fill(widgets.Box{X: 1, Y: p.Height - look.Radius, W: width - 2, H: look.Radius}, look.AccentWash, 0)
	title, maker, inner := look.Heading.In(look.Accent), prose.In(look.Muted), width-2*pad
	p.Text(b.title, title, pad, top)
	y := top + title.Line()
	if named := look.Display.Width(b.name) + 10; named+maker.Width(b.maker) <= inner {
		const toBaseline = 11
		p.Text(b.name, look.Display, pad, y)
		p.Text(b.maker, maker, pad+named, y+toBaseline)
		return y + look.Display.Line() + top - 2
	}
	y += p.Wrapped(b.name, look.Display, pad, y, inner)
	return y + p.Wrapped(b.maker, maker, pad, y, inner) + top
}

// fact is a large figure over its words.
type fact struct {
	widgets.Sketch
	report.Fact
}

func newFact() *fact {
	f := &fact{}
	f.Extend(f)
	return f
}

func (f *fact) Draw(p *widgets.Pen, width float32) float32 {
	const indent = 12
	p.Fill(widgets.Box{Y: 3, W: 3, H: p.Height - 3}, look.AccentMid, 1.5)
	value := look.Title
	if width < value.Width("About 90 seconds")+indent {
		value = look.Lead
	}
	y := p.Wrapped(f.Value, value, indent, 0, width-indent)
	return y + p.Wrapped(f.Words, look.Body.In(look.Muted), indent, y, width-indent)
}
