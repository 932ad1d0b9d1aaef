package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/installed"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// holdings are the installed models that were asked for, with their forecasts.
type holdings struct {
	*installed.Inventory
	e         *estimator.Estimator
	forecasts []installed.Forecast
	now       moment
}

func (p *program) installedCommand() *cobra.Command {
	var s settings.Settings
	cmd := &cobra.Command{
		Use:   "installed [SEARCH]",
		Short: "Forecast the models that Ollama, LM Studio, llama.cpp and the Hugging Face cache hold",
		Long: "Forecast the models that Ollama, LM Studio, llama.cpp and the Hugging Face cache hold, whether or\n" +
			"not they are running. Their files are only read. With SEARCH, it adds paths and commands.",
		Example: "  tokcast-cli installed\n  tokcast-cli installed qwen --workload coding",
		RunE: func(_ *cobra.Command, args []string) error {
			search := strings.Join(args, " ")
			h, err := p.holdings(s, search)
			if err != nil {
				return err
			}
			if p.json {
				return printJSON(p, newHoldingsJSON(h))
			}
			h.print(page{p.out}, search != "")
			return nil
		},
	}
	addSettings(cmd, &s, settings.OfMachine, settings.OfRun)
	return cmd
}

func (p *program) holdings(s settings.Settings, search string) (*holdings, error) {
	go p.inventory() // search while this computer is read
	e, err := s.Estimator(p.home)
	if err != nil {
		return nil, err
	}
	forecaster := installed.NewForecaster(e, s.AnyRuntime())
	h := &holdings{Inventory: p.inventory(), e: e, now: p.moment(s, e)}
	for _, it := range h.Items {
		if slices.ContainsFunc(it.Sources, func(from installed.Source) bool {
			return listing.Matches(strings.Join([]string{from.Name, from.Tool, it.Model.Name, it.Quant.Name}, " "), search)
		}) {
			h.forecasts = append(h.forecasts, forecaster.Forecast(it))
		}
	}
	return h, nil
}

func (h *holdings) print(p page, inDetail bool) {
	switch {
	case len(h.Items) == 0:
		p.text("No installed model was found.")
		var places []string
		for _, place := range h.Searched {
			places = append(places, place.Tool+": "+place.Dir)
		}
		p.bullets("Searched", places)
		p.heading("Download a model with one of these tools. For a file that is elsewhere: tokcast-cli add PATH")
	case len(h.forecasts) == 0:
		p.text("No installed model has that name; tokcast-cli installed lists them all.")
	default:
		h.printForecasts(p, inDetail)
	}
	p.bullets("Could not be read", problemLines(h.Problems))
	p.bullets("Left out", problemLines(h.Skipped))
}

func (h *holdings) printForecasts(p page, inDetail bool) {
	printSetting(p, h.e)
	t := newTable("", words("Model"), words("Quant"), words("In"), figures("File"), figures("Quality"), words("Fit"), figures("tok/s"), figures("TTFT"), words("Feel"))
	var runtimes, advice []string
	for _, f := range h.forecasts {
		cells := []string{f.Title(), f.Quant.Name, f.ToolNames(), report.Download(f.Size)}
		if x := f.Estimate; x != nil {
			cells = append(cells, report.Quality(&x.Summary), report.Fit(x.Fit), report.Speed(x.Decode), report.Time(x.TTFT), report.Feel(&x.Summary, x.Workload))
			if runtime := report.Runtime(x.Options); !slices.Contains(runtimes, runtime) {
				runtimes = append(runtimes, runtime)
			}
		}
		t.add(cells...)
		if sentences := adviceOn(f); sentences != "" {
			advice = append(advice, f.Title()+" "+f.Quant.Name+": "+sentences)
		}
	}
	if len(runtimes) > 0 {
		p.hanging("Runtime   ", strings.Join(runtimes, " or "))
	}
	p.blank()
	p.table(t)
	p.blank()
	p.text("For a model's paths and a command to run it: tokcast-cli installed NAME")
	p.bullets("Advice", advice)
	for _, f := range h.forecasts {
		if inDetail {
			printHolding(p, f)
		}
	}
}

func adviceOn(f installed.Forecast) string {
	if f.Err != nil {
		return f.Err.Error() + "."
	}
	return strings.Join(f.Better, " ")
}

func printHolding(p page, f installed.Forecast) {
	p.heading(f.Name() + " is " + f.Model.Name + " " + f.Quant.Name + ".")
	// Paths and commands are for copying, and so are not wrapped.
	for _, from := range f.Sources {
		fmt.Fprintf(p.out, "  %s: %s\n", from.Tool, text.Printable(from.Path))
	}
	for _, drafter := range f.Drafters {
		fmt.Fprintf(p.out, "  Drafter (%s): %s\n", drafter.Method, text.Printable(drafter.Path))
	}
	if f.Estimate == nil {
		return
	}
	p.hanging("  ", report.Verdict(&f.Estimate.Summary))
	if f.Estimate.Fit != estimator.NoFit {
		fmt.Fprintln(p.out, " ", text.Printable(f.Command.Line))
	}
	for _, note := range slices.Concat(f.Command.Notes, f.Model.Source.Assumptions) {
		p.hanging("  - ", note)
	}
}

func problemLines(problems []installed.Problem) (lines []string) {
	for _, problem := range problems[:min(len(problems), usualRows)] {
		lines = append(lines, problem.String())
	}
	if more := len(problems) - usualRows; more > 0 {
		lines = append(lines, fmt.Sprintf("--json lists %s more.", report.Count(more)))
	}
	return lines
}

type holdingsJSON struct {
	Machine  report.MachineJSON  `json:"machine"`
	Models   []holdingJSON       `json:"models"`
	Problems []installed.Problem `json:"problems"`
	Skipped  []installed.Problem `json:"skipped"`
	Searched []installed.Place   `json:"searched"`
}

// itemJSON is an installed file.
type itemJSON struct {
	Name      string              `json:"name"`
	Quant     string              `json:"quant"`
	Size      catalog.Bytes       `json:"size"`
	Sources   []installed.Source  `json:"sources"`
	Projector string              `json:"projector,omitempty"`
	Drafters  []installed.Drafter `json:"drafters,omitempty"`
}

type holdingJSON struct {
	itemJSON
	CatalogID *string       `json:"catalog_id"`
	Estimate  *estimateJSON `json:"estimate"`
	Error     string        `json:"error,omitempty"`
	Better    []string      `json:"better"`
}

func newItemJSON(it *installed.Item) itemJSON {
	return itemJSON{it.Name(), it.Quant.Name, it.Size, it.Sources, it.Projector, it.Drafters}
}

func newHoldingsJSON(h *holdings) holdingsJSON {
	j := holdingsJSON{report.NewMachineJSON(new(h.e.Machine())), []holdingJSON{}, neverNull(h.Problems), neverNull(h.Skipped), neverNull(h.Searched)}
	for _, f := range h.forecasts {
		model := holdingJSON{itemJSON: newItemJSON(f.Item), Better: neverNull(f.Better)}
		if f.Catalog != nil {
			model.CatalogID = &f.Catalog.ID
		}
		if f.Err != nil {
			model.Error = f.Err.Error()
		} else {
			model.Estimate = new(h.now.estimateJSON(f.Estimate, f.Command))
		}
		j.Models = append(j.Models, model)
	}
	return j
}

func neverNull[T any](list []T) []T { return append([]T{}, list...) }
