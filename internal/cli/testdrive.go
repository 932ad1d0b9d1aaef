package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/feature/testdrive"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

func (p *program) testDriveCommand() *cobra.Command {
	var s settings.Settings
	var address string
	var undo bool
	cmd := &cobra.Command{
		Use:   "testdrive [MODEL]",
		Short: "Time a model on this computer without downloading it, or calibrate every forecast",
		Long: `Time a few of a model's layers, with random weights, on Ollama or llama.cpp. That takes about a
minute. With no model, it times this computer's costs for about two, and every forecast follows.`,
		Example: "  tokcast-cli testdrive qwen3:8b\n  tokcast-cli testdrive",
		RunE: func(cmd *cobra.Command, args []string) error {
			if undo {
				return p.undoDrives()
			}
			request, err := p.runRequest(strings.Join(args, " "), s, address)
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			result, err := testdrive.Drive(ctx, p.launcher, p.runs, request, p.showDrive())
			switch {
			case err != nil && ctx.Err() != nil:
				return failure{errors.New("it was cancelled, and nothing was kept")}
			case err != nil:
				return failureUnless(errors.Is(err, runtime.ErrAddress) || errors.Is(err, testdrive.ErrElsewhere), err)
			}
			return p.printDrive(result, request.Model != nil)
		},
	}
	cmd.Flags().StringVar(&address, "address", "", "the `address` of a running Ollama to use")
	cmd.Flags().BoolVar(&undo, "undo", false, "forget every test drive")
	addAutoSettings(cmd, &s)
	return cmd
}

func (p *program) showDrive() func(runtime.Progress) {
	last := ""
	return func(now runtime.Progress) {
		if now.Stage != last && !strings.HasPrefix(now.Stage, "Loading") {
			fmt.Fprintf(p.err, "%3.0f%%  %s\n", 100*now.Fraction, now.Stage)
		}
		last = now.Stage
	}
}

func (p *program) undoDrives() error {
	forgotten, err := p.runs.ForgetDrives()
	switch {
	case err != nil:
		return failure{err}
	case p.json:
		return printJSON(p, map[string]int{"forgotten": forgotten})
	}
	page{p.out}.text(fmt.Sprintf("Forgot the %d runs of test drives.", forgotten))
	return nil
}

type driveJSON struct {
	Runtime  catalog.Runtime      `json:"runtime"`
	Seconds  float64              `json:"seconds"`
	Disk     catalog.Bytes        `json:"disk_bytes"`
	Runs     []sliceJSON          `json:"runs"`
	Notes    []string             `json:"notes"`
	Estimate *report.EstimateJSON `json:"estimate,omitempty"`
	Forecast *report.EstimateJSON `json:"forecast,omitempty"`
}

type sliceJSON struct {
	Name   string        `json:"name"`
	Layers int           `json:"layers"`
	Bytes  catalog.Bytes `json:"bytes"`
	Prompt int           `json:"prompt"`
	measuredJSON
}

func (p *program) printDrive(r *testdrive.Result, oneModel bool) error {
	if !p.json {
		writeDrive(page{p.out}, r, oneModel)
		return nil
	}
	j := driveJSON{Runtime: r.Runtime, Seconds: r.Took.Seconds(), Disk: r.Disk, Notes: neverNull(r.Notes)}
	for _, run := range r.Slices {
		model, t := run.Subject.Model, run.Timing
		j.Runs = append(j.Runs, sliceJSON{model.Name, model.Depth(), model.Source.Size, t.Prompt, measuredJSON{speedOrNull(t.Prefill), speedOrNull(t.Decode)}})
	}
	if encoded := func(x *estimator.Estimate) *report.EstimateJSON { return new(runtimes.EstimateJSON(x)) }; oneModel {
		j.Estimate, j.Forecast = encoded(r.Estimate), encoded(r.Forecast)
	}
	return printJSON(p, j)
}

func writeDrive(out page, r *testdrive.Result, oneModel bool) {
	title := "Test-driven"
	if !oneModel {
		title = "Now"
		out.text("Every forecast for this computer now follows the test drive.")
	}
	if rows := r.Rows(); rows != nil {
		out.text(report.Label(r.Estimate))
		out.blank()
		t := newTable(indent, words(""), figures(title), figures("80% range"), figures("Forecast"), figures("80% range"))
		for _, row := range rows {
			t.add(row.Name, row.Driven, row.Bounds, row.Forecast, row.ForecastBounds)
		}
		out.table(t)
	}
	out.bullets("Notes", r.Notes)
	out.heading(r.Method() + " tokcast-cli testdrive --undo forgets the result.")
}
