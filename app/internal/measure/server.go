package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tokcast/app/internal/look"
	"tokcast/app/internal/state"
	"tokcast/app/internal/widgets"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/measure"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
)

// server finds the running servers, and times one of their models.
type server struct {
	panel        *Panel
	search, task state.Task
	offers       []runtime.Offer
	// searched is the address that the offers are from.
	searched string

	all, where, found, running *fyne.Container
	address                    *widgets.Entry
	table                      *widgets.Table
	origin                     *origin
	start, cancel              *widgets.Button
	progress                   *widgets.Progress
	stage, status, problem     *widgets.Paragraph
}

func newServer(p *Panel) *server {
	s := &server{
		panel: p, origin: newOrigin(p), progress: widgets.NewProgress(),
		stage: widgets.NewParagraph("", look.Body), status: widgets.NewNotice(look.Small, look.AccentWash), problem: widgets.NewProblem(),
	}
	s.address = widgets.NewEntry("The usual ports, or an address like localhost:8080", nil)
	s.address.OnSubmitted = func(string) { s.find() }
	s.where = labelled("Server", widgets.Item{Object: s.address, Width: 160, Grows: true}, widgets.Item{Object: widgets.NewButton("Find models", theme.SearchIcon(), s.find)})
	s.table = widgets.NewScrollingTable([]widgets.TableColumn{
		{Title: "Model", Width: 180}, {Title: "Quant", Width: 84, Spare: 1}, {Title: "Size", Width: 70, Figures: true, Spare: 2}, {Title: "Server", Width: 270},
	}, s.cells)
	s.start = widgets.NewButton("Measure", theme.MediaPlayIcon(), s.measure)
	s.start.Primary = true
	s.cancel = widgets.NewButton("Cancel", theme.MediaStopIcon(), s.task.Cancel)
	s.found = widgets.Column(10, s.table.Showing(7), s.origin.view, widgets.Row(10,
		widgets.Item{Object: s.start},
		widgets.Item{Object: note("It warms the model up, then times fresh prompts. Close busy programs and plug a laptop in first."), Width: 200, Grows: true}))
	s.running = widgets.Column(10, s.stage, s.progress, widgets.Row(0, widgets.Item{Object: s.cancel}))
	s.all = widgets.Column(sectionGap,
		widgets.NewParagraph("Time a model on a running Ollama, llama-server, LM Studio or other OpenAI-compatible server. "+
			"You see each figure beside its forecast, and the forecasts for every other model move towards what was measured.", look.Body),
		s.where, s.status, s.problem, s.found, s.running)
	return s
}

func (s *server) update() fyne.CanvasObject {
	s.origin.update()
	widgets.ShowIf(s.where, !s.task.Running())
	widgets.ShowIf(s.found, !s.task.Running() && len(s.offers) > 0)
	widgets.ShowIf(s.running, s.task.Running())
	return s.all
}

func (s *server) tell(status string, err error) {
	s.status.Set(status)
	s.problem.Set(widgets.Sentence(err))
	s.panel.Update()
}

func (s *server) find() {
	st := s.panel.state
	s.offers, s.searched = nil, s.address.Text
	s.tell("Looking for servers…", nil)
	var servers []*runtime.Server
	typed := s.searched
	s.search.Start(st, func(ctx context.Context) (err error) {
		servers, err = st.Servers.Find(ctx, typed)
		return err
	}, func(err error) {
		var titles []string
		for _, server := range servers {
			titles = append(titles, text.Printable(server.Title()))
		}
		if s.offers = runtime.Offers(servers); err == nil && len(s.offers) == 0 {
			err = fmt.Errorf("no model is on offer at %s; download or load one there first", strings.Join(titles, " or "))
		}
		s.table.SetRows(len(s.offers), max(slices.IndexFunc(s.offers, func(o runtime.Offer) bool { return !o.Model.Cloud }), 0))
		s.tell("", err)
	})
}

func (s *server) cells(row int) []widgets.Cell {
	if row >= len(s.offers) {
		return nil
	}
	o := s.offers[row]
	name, size := widgets.Cell{Text: text.Printable(o.Model.Name)}, report.Unknown
	if o.Model.Cloud {
		name.Tag = "cloud"
	} else if o.Model.Loaded {
		name.Tag = "loaded"
	}
	if o.Model.Size > 0 {
		size = report.Download(o.Model.Size)
	}
	where := widgets.Cell{Text: text.Printable(o.Server.Title()), Note: strings.TrimPrefix(o.Server.Address, "http://")}
	return []widgets.Cell{name, {Text: cmp.Or(text.Printable(o.Model.Quant), report.Unknown), Color: look.Muted}, {Text: size}, where}
}

func (s *server) measure() {
	if s.address.Text != s.searched || len(s.offers) == 0 {
		s.find() // the list is not this address's
		return
	}
	st, chosen := s.panel.state, s.offers[s.table.Selected()]
	request := measure.Request{Server: chosen.Server, Model: chosen.Model, Told: s.origin.told(), OnBattery: st.BatteryCheck()}
	book, progress := st.Book(), s.progressInSteps(text.Printable(chosen.Model.Name))
	s.stage.Set("Starting…")
	s.progress.Set(0)
	s.tell("", nil)
	var entry measure.Entry
	s.task.Start(st, func(ctx context.Context) (err error) {
		entry, err = book.Measure(ctx, request, progress)
		return err
	}, func(err error) {
		if s.panel.View.Visible() {
			widgets.Focus(s.panel.Tabs)
		}
		switch {
		case errors.Is(err, context.Canceled):
			s.tell("Cancelled. Nothing was stored.", nil)
		case err != nil:
			s.tell("", fmt.Errorf("nothing was stored: %w", err))
		default:
			st.ReloadRuns(func() { s.panel.showRun(entry.ID) })
		}
	})
	if s.panel.Update(); s.task.Running() {
		widgets.Focus(s.cancel)
	}
}

// progressInSteps redraws seldom, since drawing takes cores from the model.
func (s *server) progressInSteps(model string) func(runtime.Progress) {
	const step = 0.05
	var last runtime.Progress
	return func(now runtime.Progress) {
		if now.Stage == last.Stage && now.Fraction < last.Fraction+step {
			return
		}
		last = now
		fyne.Do(func() {
			s.stage.Set(fmt.Sprintf("%s: %s… %.0f%%", model, now.Stage, 100*now.Fraction))
			s.progress.Set(now.Fraction)
			widgets.Relayout(s.panel.View)
		})
	}
}
