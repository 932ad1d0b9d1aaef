package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/base/host"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/machines"
	"tokcast/internal/machine/speedtest"
)

// speedTestOffer is "" unless a test would replace a guess, or a doubtful measurement.
func (p *program) speedTestOffer(m catalog.Machine) string {
	guess := cmp.Or(machines.RAMGuess(&m), p.library.RAMDoubt())
	if guess == "" {
		return ""
	}
	return guess + " To measure it in a few seconds: tokcast-cli machine speedtest"
}

func (p *program) speedTestCommand() *cobra.Command {
	return &cobra.Command{
		Use: "speedtest", Aliases: []string{"speed-test"}, Args: takes(0, 0),
		Short: "Measure how fast this computer reads RAM and disk, for every later forecast",
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := p.measure(cmd.Context())
			if err != nil {
				return failure{err}
			}
			if err := p.printSpeeds(result); err != nil {
				return err
			}
			if !result.RAM.Known() && !result.Disk.Known() {
				return failure{errors.New("nothing could be measured")}
			}
			return p.library.Record(result)
		},
	}
}

func (p *program) measure(ctx context.Context) (speedtest.Result, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	// A line for each stage and each fifth suits a log as well as a terminal.
	stage, fifth := "", 0
	options := speedtest.Options{FreeRAM: p.state().FreeRAM, Dir: host.ModelFolder()}
	result, err := p.speedTest(ctx, options, func(now speedtest.Progress) {
		if now.Stage != stage || int(5*now.Fraction) > fifth {
			stage, fifth = now.Stage, int(5*now.Fraction)
			fmt.Fprintf(p.err, "%3.0f%%  %s\n", 100*now.Fraction, stage)
		}
	})
	if ctx.Err() != nil {
		err = errors.New("the speed test was cancelled, and nothing is stored")
	}
	return result, err
}

type speedJSON struct {
	Bandwidth *catalog.Bandwidth `json:"bandwidth_gbs"`
	Variation *float64           `json:"variation"`
	Runs      int                `json:"runs"`
	Note      string             `json:"note"`
}

func newSpeedJSON(m speedtest.Measurement) speedJSON {
	if !m.Known() {
		return speedJSON{Note: m.Reason}
	}
	return speedJSON{&m.Bandwidth, &m.Variation, m.Runs, m.Warning}
}

func (p *program) printSpeeds(result speedtest.Result) error {
	if p.json {
		return printJSON(p, map[string]speedJSON{"ram": newSpeedJSON(result.RAM), "disk": newSpeedJSON(result.Disk)})
	}
	page{p.out}.hanging("RAM   ", speedInWords(result.RAM))
	page{p.out}.hanging("Disk  ", speedInWords(result.Disk))
	return nil
}

func speedInWords(m speedtest.Measurement) string {
	if !m.Known() {
		return m.Reason
	}
	return fmt.Sprintf("%s GB/s; the %d runs varied by %.0f%%. %s", settings.GBs.Rounded(float64(m.Bandwidth)), m.Runs, 100*m.Variation, m.Warning)
}
