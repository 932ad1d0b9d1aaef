package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tokcast/internal/feature/measure"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime"
)

// measureFlags holds values as they were typed.
type measureFlags struct {
	measure.Told
	address, prompt, answer, repeats, timeout string
}

func (p *program) measureCommand() *cobra.Command {
	var f measureFlags
	cmd := &cobra.Command{
		Use:   "measure [MODEL]",
		Short: "Time a model on a running runtime, and calibrate this computer's forecasts",
		Long: `Time a model on a running Ollama, llama-server or other OpenAI-compatible server such as LM Studio,
and set each figure beside its forecast. MODEL is its name on the server; the default is the one
that is loaded. The flags for hardware and placement describe the run, and change no runtime.`,
		Example: `  tokcast-cli measure
  tokcast-cli measure qwen3:8b --prompt 2000
  tokcast-cli measure --address 192.168.1.5:8080 --machine typical --gpu "RTX 3090"
  llama-bench -m model.gguf -o json | tokcast-cli measure import`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
			defer stop()
			e, err := p.timeModel(ctx, strings.Join(args, " "), f)
			if err != nil && ctx.Err() != nil {
				return failure{errors.New("the run was cancelled, and nothing is stored")}
			}
			if err != nil {
				return err
			}
			return p.printRun(e)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.address, "address", "", "the server's `address` (default: the usual ports on this computer)")
	flags.StringVar(&f.prompt, "prompt", "", "`tokens` of prompt, roughly (default 512)")
	flags.StringVar(&f.answer, "answer", "", "`tokens` of answer (default 128)")
	flags.StringVar(&f.repeats, "repeats", "", "`number` of timed runs (default 3)")
	flags.StringVar(&f.timeout, "timeout", "", "`seconds` to wait for a token (default: 300 for the first, then 30)")
	flags.StringVar(&f.Settings.Context, "context", "", "`tokens` of context to ask of Ollama, or that another server has")
	addTold(cmd, &f.Told)
	cmd.AddCommand(p.importRunsCommand(), p.listRunsCommand(), p.showRunCommand(), p.nameRunCommand(), p.claimRunsCommand(), p.forgetRunsCommand())
	return cmd
}

// addTold gives a command the flags that describe a run.
func addTold(cmd *cobra.Command, told *measure.Told) {
	cmd.Flags().StringVar(&told.Model, "as", "", "the `model` that it is, where the runtime's name for it does not tell")
	cmd.Flags().StringVar(&told.Settings.Quant, "quant", "", "its `quantization`, where the runtime does not tell")
	addSettings(cmd, &told.Settings, settings.OfMachine)
	for _, field := range told.Settings.Fields() {
		if field.Measured {
			addFlag(cmd, field)
		}
	}
}

func (f *measureFlags) plan() (plan runtime.Trial, err error) {
	read := func(unit settings.Unit, name, text string, least, most float64) int {
		if text == "" {
			return 0
		}
		n, wrong := unit.Read(name, text, least, most)
		err = cmp.Or(err, wrong)
		return int(n)
	}
	plan = runtime.Trial{
		Prompt: read(settings.Tokens, "prompt", f.prompt, 16, 1<<20), Answer: read(settings.Tokens, "answer", f.answer, 16, 4096),
		Repeats:  read(settings.Count, "repeats", f.repeats, 1, 20),
		Patience: time.Duration(read(settings.Seconds, "timeout", f.timeout, 1, 86400)) * time.Second,
	}
	return plan, err
}

func (p *program) timeModel(ctx context.Context, name string, f measureFlags) (none measure.Entry, err error) {
	plan, err := f.plan()
	if err != nil {
		return none, err
	}
	servers, err := p.finder.Find(ctx, f.address)
	if err != nil {
		return none, failureUnless(errors.Is(err, runtime.ErrAddress), err)
	}
	offer, err := runtime.Choose(servers, name)
	if err != nil {
		return none, failureUnless(!errors.Is(err, runtime.ErrNoModels), err)
	}
	request := measure.Request{
		Server: offer.Server, Model: offer.Model, Trial: plan, Told: f.Told,
		OnBattery: func() bool { return p.readings().Now().OnBattery.Value },
	}
	stage := ""
	e, err := p.runs.Measure(ctx, request, func(now runtime.Progress) {
		if stage == "" {
			p.tell(fmt.Sprintf("timing %.100s on %.60s at %s; Ctrl+C cancels", offer.Model.Name, offer.Server.Title(), offer.Server.Address))
		}
		if now.Stage != stage {
			stage = now.Stage
			fmt.Fprintf(p.err, "%3.0f%%  %s\n", 100*now.Fraction, stage)
		}
	})
	return e, failureUnless(err == nil || errors.As(err, new(measure.WrongError)), err)
}

func failureUnless(wrongCall bool, err error) error {
	if wrongCall {
		return err
	}
	return failure{err}
}
