package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tokcast/app/internal/look"
)

// Form asks a question in front of the window. It stays open, with all that was
// typed, until its action succeeds or it is cancelled.
type Form struct {
	Confirm, Cancel *Button
	// OnCancelled, where it is set, is called as the form is cancelled.
	OnCancelled func()

	problem *Paragraph
	// The body scrolls in a low window, and the foot stays in view.
	view, body, foot *fyne.Container
	popUp            *widget.PopUp
	busy             bool
}

const formPad = 10

// NewForm sets content under a title, over a button with the verb. The action
// calls done when it has ended.
func NewForm(title, verb string, action func(done func(error)), content ...fyne.CanvasObject) *Form {
	f := &Form{problem: NewProblem()}
	f.Cancel = NewButton("Cancel", nil, f.cancel)
	f.Confirm = NewButton(verb, nil, func() {
		if !f.busy {
			f.busy = true
			action(f.Done)
		}
	})
	f.Cancel.OnEscape, f.Confirm.OnEscape = f.Cancel.OnTapped, f.Cancel.OnTapped
	f.Confirm.Primary = true
	buttons := Row(look.Gap, Item{Object: Column(0), Grows: true}, Item{Object: f.Cancel}, Item{Object: f.Confirm})
	f.body = Inset(look.Margin, formPad, Column(formPad, NewParagraph(title, look.Lead), Column(look.Gap, content...)))
	f.foot = Inset(look.Margin, 0, Column(formPad, f.problem, buttons))
	page := NewPage(f.body)
	f.view = Arranged(func(size fyne.Size) {
		foot := HeightAt(f.foot, size.Width)
		top := max(size.Height-foot-formPad, 0)
		Put(page.View, Box{W: size.Width, H: top})
		Put(f.foot, Box{Y: top, W: size.Width, H: foot})
	}, page.View, f.foot)
	return f
}

func (f *Form) cancel() {
	if f.popUp.Hide(); f.OnCancelled != nil {
		f.OnCancelled()
	}
}

// Continue ends an action in place of its done, and leaves the form open for another.
func (f *Form) Continue(verb string) {
	f.busy = false
	f.Confirm.Set(verb, nil)
	f.Changed()
}

// Done ends an action: it closes the form, or shows why the action failed.
func (f *Form) Done(err error) {
	if f.busy = false; err == nil {
		f.popUp.Hide()
		return
	}
	f.problem.Set(Sentence(err))
	f.fit()
}

// Key lets Enter confirm and Escape cancel. It is for the OnKey of the form's entries.
func (f *Form) Key(event *fyne.KeyEvent) bool {
	switch event.Name {
	case fyne.KeyEscape:
		f.Cancel.OnTapped()
	case fyne.KeyReturn, fyne.KeyEnter:
		f.Confirm.OnTapped()
	default:
		return false
	}
	return true
}

// Open shows the form in the window of an object, and gives a control the keyboard.
func (f *Form) Open(over fyne.CanvasObject, first Control) {
	f.popUp = widget.NewModalPopUp(f.view, canvasOf(over))
	f.fit()
	f.popUp.Show()
	f.popUp.Canvas.Focus(first)
}

// Changed clears the last failure, and sizes the open form to its content.
func (f *Form) Changed() {
	f.problem.Set()
	f.fit()
}

func (f *Form) fit() {
	const width, frame = 540, 6
	f.popUp.Resize(fyne.NewSize(width+frame, HeightAt(f.body, width)+HeightAt(f.foot, width)+formPad+frame).Min(f.popUp.Canvas.Size().SubtractWidthHeight(look.Margin, look.Margin)))
	Relayout(f.view)
}

// NewProblem makes an empty paragraph for what went wrong.
func NewProblem() *Paragraph { return NewNotice(look.Small.In(look.Bad), look.BadWash) }
