package launch

import (
	"context"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/guard"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/measure"
	"tokcast/internal/feature/run"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// chat is the form once the model has loaded: its answer, its speed, and how to use it.
type chat struct {
	form    *Form
	running *run.Running
	answer  *widgets.Stream
	speed   *widgets.Paragraph
	// verdict is nil until the speed has been checked.
	verdict []string
}

func newChat(f *Form, r *run.Running) *chat {
	c := &chat{form: f, running: r, answer: widgets.NewStream(6), speed: widgets.NewNotice(look.Small, look.AccentWash)}
	f.Cancel.Set("Close", nil)
	f.show("Ask again", c.ask,
		widgets.NewParagraph(report.Title(&r.Summary)+" is running", look.Heading.In(look.Good)),
		notice(look.CautionWash, r.Differences()...), f.prompt, c.answer, c.speed, c.usage(), c.controls())
	return c
}

func (c *chat) usage() *fyne.Container {
	r := c.running
	use := widgets.Section("To use it")
	if r.ChatURL != "" {
		use.Add(widgets.Row(0, widgets.Item{Object: widgets.NewButton("Open the chat", theme.MailComposeIcon(), func() { openLink(c.form.state, r.ChatURL) })}))
	}
	use.Add(widgets.NewParagraph(text.Printable(r.ChatHint), look.Small))
	use.Add(widgets.NewParagraph("Other programs need its address and its name:", look.Small))
	use.Add(copyable(r.APIURL()))
	use.Add(copyable(r.Name))
	if r.Workload.Coding {
		items, where := []widgets.Item{}, []string{}
		for _, agent := range r.Agents() {
			items, where = append(items, widgets.Item{Object: copyButton(agent.Name, agent.Text)}), append(where, agent.File+" for "+agent.Name)
		}
		use.Add(widgets.NewParagraph("Copy a coding agent's settings into "+strings.Join(where, ", ")+".", look.Small))
		use.Add(widgets.Row(look.Gap, items...))
	}
	return use
}

func (c *chat) controls() *fyne.Container {
	f, r := c.form, c.running
	stop := widgets.Item{Object: widgets.NewButton("Stop the model", theme.MediaStopIcon(), func() {
		f.Cancel.OnTapped()
		f.state.FindStarted(func(guard.Yard) { r.Close() })
	})}
	if r.Ward == nil {
		return widgets.Row(0, stop)
	}
	return widgets.Row(look.Gap, stop, widgets.Item{Object: widgets.NewSwitch("Keep it running after Tokcast closes", func(on bool) {
		if err := r.Ward.Keep(on); err != nil {
			f.state.Report(err)
		}
		f.state.FindStarted(nil)
	})})
}

func (c *chat) say(lines ...string) {
	c.speed.Set(append(lines, c.verdict...)...)
	c.form.Continue("Ask again")
}

func (c *chat) ask() {
	f, prompt := c.form, c.form.prompt.Text
	var answer runtime.Answer
	var written strings.Builder
	c.answer.Set("")
	c.say("Waiting for its first word…")
	f.task.Start(f.state, func(ctx context.Context) (err error) {
		var shown time.Time
		answer, err = c.running.Ask(ctx, prompt, func(words, thought string) {
			written.WriteString(text.Lines(words))
			if time.Since(shown) < time.Second/6 {
				return // drawing takes cores from the model
			}
			shown = time.Now()
			sofar, doing := written.String(), map[bool]string{true: "Thinking…", false: "Writing…"}[thought != ""]
			fyne.Do(func() {
				if ctx.Err() == nil {
					c.answer.Set(sofar)
					c.speed.Set(append([]string{doing}, c.verdict...)...)
				}
			})
		})
		return err
	}, func(err error) {
		c.answer.Set(written.String())
		said := "That answer was too short to time."
		if answer.Speed > 0 {
			said = fmt.Sprintf("That answer came at %s tok/s.", report.Speed(answer.Speed))
		}
		switch {
		case err != nil:
			c.say()
			f.Done(err)
		case c.verdict == nil:
			c.check(said)
		default:
			c.say(said)
		}
	})
}

func (c *chat) check(said string) {
	st, book := c.form.state, c.form.state.Book()
	var entry measure.Entry
	c.say(said + " Checking its speed against the forecast…")
	c.form.task.Start(st, func(ctx context.Context) (err error) {
		entry, err = c.running.Check(ctx, book, nil)
		return err
	}, func(err error) {
		if err != nil {
			c.say(said, widgets.Sentence(err))
			return
		}
		c.verdict = run.Verdict(&entry)
		c.say()
		st.ReloadRuns(func() {})
	})
}
