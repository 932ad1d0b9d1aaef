package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/installed"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

// recommendation is a ranking, and the rows of it that were asked for.
type recommendation struct {
	e       *estimator.Estimator
	ranking estimator.Ranking
	picks   []report.Pick
	rows    []*estimator.Summary
	// folds has the older versions, and hidden counts those that the table leaves out.
	folds  listing.Folds
	hidden int
	// cut counts the rows that the limit left out.
	cut int
	now moment
	// offer is empty unless a speed test would replace a guess or a doubt.
	offer string
	// inventory is nil where installed models do not bear on the list.
	inventory     *installed.Inventory
	onlyInstalled bool
	// filtered says that only some of the models were ranked.
	filtered bool
}

func (p *program) recommendCommand() *cobra.Command {
	var s settings.Settings
	var list listFlags
	var file exportFlags
	cmd := &cobra.Command{
		Use:   "recommend [SEARCH]",
		Short: "List the models that run on a machine, the best first",
		Example: `  tokcast-cli
  tokcast-cli recommend --gpu "RTX 4090" --workload coding
  tokcast-cli recommend qwen --gpu "M4 Max 40-core" --ram 64GB --sort tok/s`,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := file.check(p.json); err != nil {
				return err
			}
			if file.wanted() {
				return p.exportList(s, list, args, file)
			}
			r, err := p.recommend(s, list, args)
			if err != nil {
				return err
			}
			if p.json {
				return p.printRecommendationJSON(r)
			}
			r.print(page{p.out})
			return nil
		},
	}
	list.add(cmd)
	file.add(cmd)
	addSettings(cmd, &s, settings.OfMachine, settings.OfRun)
	cmd.Flags().Lookup("vision").Usage = "only models that read pictures, with their projector loaded: `on` or off (default)"
	return cmd
}

func (p *program) recommend(s settings.Settings, list listFlags, search []string) (*recommendation, error) {
	query, err := list.query(search, p.models.Models)
	if err != nil {
		return nil, err
	}
	limit, err := list.rows(p.json)
	if err != nil {
		return nil, err
	}
	go catalog.Models() // read while this computer is
	if s.OnThisComputerUnchanged() {
		go p.runs.Calibration()
	}
	e, err := s.Estimator(p.home)
	if err != nil {
		return nil, err
	}
	query.Vision = e.Options().Vision
	models, inventory, err := p.listed(s, list.installed, &query)
	if err != nil {
		return nil, err
	}
	rank := e.Rank
	if query.NeedsEveryQuant() {
		rank = e.RankEvery
	}
	r := &recommendation{e: e, ranking: rank(models), now: p.moment(s, e), inventory: inventory, onlyInstalled: list.installed}
	r.filtered = len(models) < len(catalog.Models())
	if s.OnThisComputer() {
		r.offer = p.speedTestOffer(e.Machine())
	}
	rows := listing.Rows(&r.ranking, query)
	if r.folds = listing.Fold(&r.ranking, query, rows); !list.older && !p.json {
		rows, r.hidden = r.folds.Hide(rows), len(r.folds)
	}
	r.rows, r.cut = rows[:min(limit, len(rows))], max(len(rows)-limit, 0)
	// A pick that the filters leave out would contradict the list.
	r.picks = slices.DeleteFunc(report.Picks(&r.ranking, e.Workload()), func(pick report.Pick) bool { return !query.Admits(pick.Summary) })
	return r, nil
}

func printSetting(p page, e *estimator.Estimator) {
	machine, w := e.Machine(), e.Workload()
	p.hanging("Machine   ", report.Hardware(&machine))
	p.hanging("Workload  ", fmt.Sprintf("%s, %s context%s: %s", report.WorkloadTitle(w.Name), report.Context(w.Context), sharing(e.Options()), report.Turn(w)))
}

func (r *recommendation) print(p page) {
	printSetting(p, r.e)
	if len(r.rows) > 0 {
		p.hanging("Runtime   ", r.runtimes())
		r.printCalibration(p)
	}
	if len(r.picks) > 0 {
		p.blank()
	}
	for _, pick := range r.picks {
		p.hanging(fmt.Sprintf("%-14s", pick.Title), report.Title(pick.Summary))
		p.hanging(strings.Repeat(" ", 14), pick.Reason)
	}
	if why := r.shortage(); why != "" {
		p.heading(why)
	}
	if len(r.rows) > 0 {
		r.printList(p)
	}
	p.bullets("Right now", r.now.notes(r.e, r.picks, r.rows))
	warnings := r.e.Warnings()
	if r.offer != "" {
		warnings = append(warnings, r.offer)
	}
	p.bullets("About this machine", warnings)
}

func sharing(o estimator.Options) string {
	if o.Parallel == 1 {
		return ""
	}
	return fmt.Sprintf(" for %d conversations", o.Parallel)
}

// runtimes names the runtime of each format among the rows.
func (r *recommendation) runtimes() string {
	var runtimes []string
	for _, format := range catalog.Formats() {
		if i := slices.IndexFunc(r.rows, func(s *estimator.Summary) bool { return s.Quant.Format == format }); i >= 0 {
			if x, err := r.e.Estimate(r.rows[i].Model, r.rows[i].Quant); err == nil {
				runtimes = append(runtimes, report.Runtime(x.Options))
			}
		}
	}
	return strings.Join(slices.Compact(runtimes), ", or for its own quantizations ")
}

// shortage says why there is nothing to recommend, if that is so.
func (r *recommendation) shortage() string {
	switch {
	case len(r.rows) == 0 && r.onlyInstalled:
		return "No installed model passes these filters; tokcast-cli installed says what was found."
	case len(r.ranking.Entries) == 0:
		return "No model in the catalog passes all these filters."
	case r.ranking.Best == nil:
		return report.NothingRuns(&r.ranking, r.e, r.filtered)
	case len(r.rows) == 0:
		return "Some models run here, but none passes these filters; --fit everything lists more."
	}
	return ""
}

func (r *recommendation) printList(p page) {
	p.blank()
	p.table(sharedTable("", report.ListColumns(r.e.Workload()), r.rows, func(s *estimator.Summary, cells []string) {
		cells[0], cells[1] = r.markedNames(s)
		cells[0] += newMark(s.Model)
		if s.ThinkingOff {
			cells[0] += thinkingOff
		}
		if s.Download == nil {
			cells[len(cells)-1] = report.NotPublished
		}
	}))
	p.blank()
	if r.cut > 0 {
		p.text(fmt.Sprintf("--limit all lists %s more.", report.Count(r.cut)))
	}
	if r.hidden > 0 {
		p.text(fmt.Sprintf("--older adds the older versions of these models (%s).", report.Count(r.hidden)))
	}
	p.text("Quality runs from 0 to 100, and ~ marks an inferred one. Prefill is the tokens read each second, " +
		"tok/s those written, and TTFT the wait for the first." + r.thinkingLegend() + r.installedLegend())
	p.text("For ranges, reasons and a command to run: tokcast-cli estimate MODEL")
}

// thinkingOff follows the name of a model that is told not to think.
const thinkingOff = " *"

func (r *recommendation) thinkingLegend() string {
	if !slices.ContainsFunc(r.rows, func(s *estimator.Summary) bool { return s.ThinkingOff }) {
		return ""
	}
	return " A model with" + thinkingOff + " has its thinking off."
}
