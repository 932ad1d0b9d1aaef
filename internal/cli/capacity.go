package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/capacity"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

func (p *program) capacityCommand() *cobra.Command {
	var s settings.Settings
	var options capacity.Options
	cmd := &cobra.Command{
		Use:   "capacity MODEL",
		Short: "Simulate many people sharing a machine",
		Long:  "Simulate many people sharing a machine: how many it serves within the targets, what limits it, and\nhow many replicas a crowd needs. Each slot gets the context of one conversation.",
		Example: `  tokcast-cli capacity "llama 3.1 8b" --gpu 4090 --users 12
  tokcast-cli capacity gpt-oss:20b --gpu 5090 --rate 2 --replicas 3 --max-ttft 1s`,
		RunE: func(cmd *cobra.Command, args []string) error {
			x, e, err := s.Estimate(p.home, strings.Join(args, " "))
			if err != nil {
				return err
			}
			err = p.capacity(cmd.Context(), options, e, x)
			if errors.Is(err, context.Canceled) {
				return failure{err}
			}
			return err
		},
	}
	for _, field := range options.Fields() {
		addFlag(cmd, field)
	}
	addSettings(cmd, &s, settings.OfMachine, settings.OfFile, settings.OfRun)
	return cmd
}

func (p *program) capacity(ctx context.Context, options capacity.Options, e *estimator.Estimator, x *estimator.Estimate) error {
	plan, refusal := options.Plan(ctx, e, x)
	var other *capacity.Substitute
	if capacity.Unfit(x) || (refusal == nil && !plan.Result.Served()) {
		var err error
		other, err = options.Substitute(ctx, e, p.models.Models())
		if err != nil {
			return err
		}
	}
	switch {
	case refusal != nil && other != nil:
		return fmt.Errorf("%w. %s", refusal, strings.TrimSuffix(other.Advice(x), "."))
	case refusal != nil:
		return refusal
	case p.json:
		return printJSON(p, plan.JSON(other))
	}
	page{p.out}.capacity(plan, other)
	return nil
}

func (p page) capacity(plan *capacity.Plan, other *capacity.Substitute) {
	p.text(plan.Answer())
	p.text(plan.Verdict())
	if !plan.Result.Served() {
		p.heading(other.Advice(plan.Single))
	}
	if other != nil {
		p.hanging(indent, "To see it, name "+other.Single.Model.ID+" with --quant "+other.Single.Quant.Name+".")
	}
	p.heading(plan.Why())
	p.heading(plan.Label())
	p.bullets("Warnings", plan.Warnings())

	load := &plan.Scenario.Load
	p.heading("With " + load.Describe(load.Amount()))
	rates := newTable(indent, words(""), figures(""), words(""))
	for _, f := range plan.Result.Rates() {
		rates.add(f.Name, f.Value, f.Note)
	}
	p.table(rates)
	p.blank()
	waits := newTable(indent, words(""), figures("Mean"), figures("P50"), figures("P99"))
	for _, w := range plan.Result.Waits() {
		waits.add(w.Term, w.Mean, w.P50, w.P99)
	}
	p.table(waits)
	p.blank()
	p.hanging(indent, plan.Use())

	p.heading("Against load")
	p.table(sweepTable(plan))
	command := plan.Command()
	p.heading("Run it")
	fmt.Fprintln(p.out, indent+text.Printable(command.Line))
	for _, note := range command.Notes {
		p.hanging(indent, note)
	}
	p.bullets("Assumptions", plan.Assumptions())
}

func sweepTable(plan *capacity.Plan) *table {
	unit := "Users"
	if plan.Scenario.Load.Rate > 0 {
		unit = "Rate"
	}
	t := newTable(indent, figures(unit), figures("RPS"), figures("Goodput"), figures("Output TPS"), figures("tok/s"), figures("TTFT P50"), figures("TTFT P99"), words(""))
	for _, at := range plan.Sweep {
		amount, _, _ := strings.Cut(plan.Scenario.Load.Describe(at.Load), " ")
		var note string
		if at.Unbounded {
			note = "queue grows without end"
		} else if !at.Served() {
			note = "misses the targets"
		}
		t.add(amount, report.Figure(at.RPS), report.Figure(at.Goodput), report.Speed(at.OutputTPS), report.Speed(at.UserTPS), report.Time(at.TTFT.P50), report.Time(at.TTFT.P99), note)
	}
	return t
}
