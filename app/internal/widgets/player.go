package widgets

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

// Player acts out a forecast in real time: it waits, then streams a sample answer.
type Player struct {
	// View is what goes on the screen.
	View       *fyne.Container
	Play, Skip *Button

	clock   Clock
	script  report.Script
	status  *Paragraph
	stream  *stream
	started time.Time
	// stop is nil unless it is playing.
	stop func()
}

// NewPlayer makes a player with nothing loaded.
func NewPlayer(clock Clock) *Player {
	p := &Player{clock: clock, status: NewParagraph("", look.Caption), stream: &stream{}}
	p.stream.Extend(p.stream)
	p.Play = NewButton("Play", theme.MediaPlayIcon(), p.toggle)
	p.Play.Primary = true
	p.Skip = NewButton("Skip the wait", theme.MediaSkipNextIcon(), p.skip)
	p.Skip.Hide()
	p.View = Column(6, Row(look.Gap, Item{Object: p.Play, Width: 76}, Item{Object: p.status, Width: 100, Grows: true}, Item{Object: p.Skip}), p.stream)
	return p
}

// Load readies a script. A different one stops what is playing.
func (p *Player) Load(script report.Script) {
	if script != p.script {
		p.script = script
		p.Stop()
	}
}

// Stop returns to the start.
func (p *Player) Stop() {
	p.halt()
	if p.script.Speed > 0 {
		p.show(report.Frame{Status: p.script.Invitation()})
	}
}

func (p *Player) halt() {
	if p.stop != nil {
		p.stop()
		p.stop = nil
	}
	p.Play.Set("Play", theme.MediaPlayIcon())
}

func (p *Player) toggle() {
	const framesPerSecond = 30
	if p.stop != nil {
		p.Stop()
		return
	}
	p.Play.Set("Stop", theme.MediaStopIcon())
	p.started, p.stop = p.clock.Now(), p.clock.Every(time.Second/framesPerSecond, p.tick)
	p.tick()
	reveal(p.stream, Box{H: p.stream.Size().Height})
}

func (p *Player) skip() {
	p.started = p.clock.Now().Add(-time.Duration(float64(p.script.Wait())*float64(time.Second)) - time.Microsecond)
	p.tick()
}

func (p *Player) tick() {
	frame := p.script.At(estimator.Seconds(p.clock.Now().Sub(p.started).Seconds()))
	if frame.Done {
		p.halt()
	}
	p.show(frame)
}

func (p *Player) show(frame report.Frame) {
	if frame.Status != p.status.Text || frame.Skippable != p.Skip.Visible() {
		if !frame.Skippable && p.Skip.Focused {
			Focus(p.Play)
		}
		ShowIf(p.Skip, frame.Skippable)
		p.status.Set(frame.Status)
		Relayout(p.View)
	}
	if frame.Text != p.stream.text || frame.Countdown != p.stream.countdown {
		p.stream.text, p.stream.countdown = frame.Text, frame.Countdown
		p.stream.Refresh()
	}
}

// stream shows the countdown, or the last lines of the answer.
type stream struct {
	Sketch
	text, countdown string
}

func (s *stream) Draw(p *Pen, width float32) float32 {
	const rows, pad = 4, look.Gap
	height := rows*look.Body.Line() + 2*pad
	if p.dry {
		return height
	}
	p.Fill(Box{0, 0, width, height}, look.Background, 6)
	if s.text+s.countdown == "" {
		p.Text("A sample answer will appear here.", look.Caption.Centered(), width/2, (height-look.Caption.Line())/2)
	}
	p.Text(s.countdown, look.Title.In(look.Accent).Centered(), width/2, (height-look.Title.Line())/2)
	lines := wrap(s.text, look.Body, width-2*pad)
	for i, line := range lines[max(len(lines)-rows, 0):] {
		p.Text(line, look.Body, pad, pad+float32(i)*look.Body.Line())
	}
	return height
}
