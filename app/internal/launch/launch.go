// Package launch has the forms that get a model running and test-drive one, and the strip that lists what it started.
package launch

import (
	"context"
	"net/url"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/installed"
	"tokcast/internal/feature/run"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// Form leads from a forecast to a model that answers.
type Form struct {
	*widgets.Form
	state   *state.State
	clock   widgets.Clock
	env     run.Env
	request run.Request
	body    *fyne.Container
	prompt  *widgets.Entry
	task    state.Task
	// act is what the main button does, and stopLooking ends the wait for a runtime.
	act, stopLooking func()
}

// Open shows the form for a forecast of the state's.
func Open(st *state.State, over fyne.CanvasObject, x *estimator.Estimate) *Form {
	return open(st, widgets.WallClock{}, over, x)
}

func open(st *state.State, clock widgets.Clock, over fyne.CanvasObject, x *estimator.Estimate) *Form {
	f := newForm(st, clock, "Get it running", x)
	f.Open(over, f.Cancel)
	f.propose()
	return f
}

func newForm(st *state.State, clock widgets.Clock, title string, x *estimator.Estimate) *Form {
	result := st.Result()
	f := &Form{state: st, clock: clock, env: st.Launcher(), body: widgets.Column(look.Gap), prompt: widgets.NewEntry("", nil), stopLooking: func() {}}
	if f.request = (run.Request{Settings: result.Settings, Estimator: result.Estimator}); x != nil {
		f.request.Model, f.request.Quant = x.Model, x.Quant
	}
	f.request.Models, _ = installed.Rankable(st.Models(), result.Settings, st.Inventory)
	f.prompt.Mark(run.FirstPrompt)
	f.Form = widgets.NewForm(title, "", func(func(error)) { f.act() }, f.body)
	f.prompt.OnKey = f.Key
	f.OnCancelled = func() {
		f.stopLooking()
		f.task.Abandon()
	}
	return f
}

// show replaces the content. With no verb there is nothing to confirm.
func (f *Form) show(verb string, act func(), content ...fyne.CanvasObject) {
	f.act, f.body.Objects = act, content
	widgets.ShowIf(f.Confirm, verb != "")
	f.Continue(verb)
	if verb == "" {
		f.act = func() { f.Continue("") }
		widgets.Focus(f.Cancel)
	} else {
		widgets.Focus(f.Confirm)
	}
}

func words(text string) *widgets.Paragraph { return widgets.NewParagraph(text, look.Body) }

func notice(wash look.Color, lines ...string) *widgets.Paragraph {
	p := widgets.NewNotice(look.Small, wash)
	p.Set(lines...)
	return p
}

func (f *Form) propose() {
	f.show("", nil, words("Looking for a program that can run it…"))
	var p *run.Proposal
	f.task.Start(f.state, func(ctx context.Context) (err error) {
		p, err = f.env.Propose(ctx, f.request)
		return err
	}, func(err error) {
		switch {
		case err != nil:
			f.show("Try again", f.propose, notice(look.BadWash, widgets.Sentence(err)))
		case p.On == nil:
			f.showInstall(p)
		case p.Refusal != "":
			f.showTrouble(p.Refusal, p.Instead, "Check again")
		default:
			f.showProposal(p)
		}
	})
}

func (f *Form) showInstall(p *run.Proposal) {
	content := []fyne.CanvasObject{
		words("A model needs a program to run in, and none was found here. " + p.Runtime() + " is free and suits this computer. " +
			"Install it from its makers, and Tokcast will notice and go on."),
		widgets.NewParagraph(p.Install.Page, look.Code),
	}
	if !p.Settings.AnyRuntime() {
		content[0] = words(p.Runtime() + " was not found here. Install it from its makers, and Tokcast will notice and go on.")
	}
	if command := p.Install.Command; command != "" {
		content = append(content, widgets.NewParagraph("Or paste this into a terminal:", look.Small), copyable(command))
	}
	f.show("Open its download page", func() {
		openLink(f.state, p.Install.Page)
		f.Continue("Open its download page")
	}, content...)
	f.stopLooking = f.clock.Every(2*time.Second, func() { f.lookAgain(p) })
}

func (f *Form) lookAgain(p *run.Proposal) {
	var found []runtime.Installation
	if f.task.Running() {
		return
	}
	f.task.Start(f.state, func(ctx context.Context) (err error) {
		found, err = f.env.Find(ctx, "")
		return err
	}, func(error) {
		if p.CouldUse(found) {
			f.stopLooking()
			f.state.RuntimesChanged()
			f.propose()
		}
	})
}

func (f *Form) showTrouble(why string, instead *run.Proposal, again string) {
	problem := notice(look.BadWash, why)
	if instead == nil {
		f.show(again, f.propose, problem)
		return
	}
	f.show("Take that instead", func() { f.showProposal(instead) },
		problem, words(instead.Offer()), widgets.Row(0, widgets.Item{Object: widgets.NewButton(again, theme.ViewRefreshIcon(), f.propose)}))
}

func (f *Form) showProposal(p *run.Proposal) {
	steps, verb := widgets.NewBullets(look.Body), "Run"
	steps.Set(p.Steps()...)
	if p.Fetches {
		verb = "Download and run"
	}
	f.show(verb, func() { f.start(p) },
		widgets.NewParagraph(report.Title(&p.Estimate.Summary), look.Heading), steps, notice(look.CautionWash, p.Notes...), widgets.Labelled("The first question", f.prompt))
}

func (f *Form) start(p *run.Proposal) {
	bar, status := widgets.NewProgress(), words(runtime.Starting+"…")
	f.show("", nil, widgets.NewParagraph(report.Title(&p.Estimate.Summary), look.Heading), bar, status,
		widgets.NewParagraph("You can cancel at any time. Another try resumes the download.", look.Caption))
	var meter run.Meter
	var running *run.Running
	var rescue *run.Proposal
	edition := catalog.Current()
	name, shown := "", time.Time{}
	f.task.Start(f.state, func(ctx context.Context) (err error) {
		running, err = p.Start(ctx, func(stage runtime.Stage) {
			if stage.Name == name && time.Since(shown) < time.Second/4 {
				return
			}
			name, shown = stage.Name, time.Now()
			line, done := meter.Read(stage, shown)
			fyne.Do(func() {
				status.Set(line)
				bar.Set(done)
				widgets.ShowIf(bar, stage.Total > 0)
				f.Changed()
			})
		})
		if rescue = p.Rescue(err); err == nil && ctx.Err() != nil {
			running.Close()
		}
		return err
	}, func(err error) {
		if catalog.Current() != edition { // the check of the file corrected it
			f.state.CatalogChanged()
		}
		if err != nil {
			f.showTrouble(widgets.Sentence(err), rescue, "Try again")
			return
		}
		f.state.FindInstalled()
		f.state.FindStarted(nil)
		newChat(f, running).ask()
	})
}

// copyable shows text beside a button that copies it.
func copyable(value string) *fyne.Container {
	return widgets.Row(look.Gap, widgets.Item{Object: widgets.NewParagraph(text.Printable(value), look.Code), Width: 200, Grows: true}, widgets.Item{Object: copyButton("Copy", value)})
}

func copyButton(label, value string) *widgets.Button {
	button := widgets.NewButton(label, theme.ContentCopyIcon(), nil)
	button.OnTapped = func() {
		fyne.CurrentApp().Clipboard().SetContent(value)
		button.Set(label, theme.ConfirmIcon())
	}
	return button
}

func openLink(st *state.State, link string) {
	address, err := url.Parse(link)
	if err == nil {
		err = fyne.CurrentApp().OpenURL(address)
	}
	if err != nil {
		st.Report(err)
	}
}
