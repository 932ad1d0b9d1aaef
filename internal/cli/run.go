package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"tokcast/internal/feature/installed"
	"tokcast/internal/feature/run"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/runtime"
)

// runFlags holds values as they were typed.
type runFlags struct {
	settings.Settings
	address, ask, stop      string
	yes, dryRun, keep, list bool
}

func (p *program) runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run [MODEL]",
		Short: "Get a model running, by default the top pick, and check its forecast",
		Long: `Get a model running on Ollama, llama.cpp, LM Studio or MLX. It says what will happen and asks before a
download. Then it streams a first answer, and sets the real speed beside the forecast.`,
		Example: "  tokcast-cli run\n  tokcast-cli run --workload coding\n  tokcast-cli run qwen3:8b --dry-run",
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.list || f.stop != "" {
				return p.manageStarted(f.stop)
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			err := p.getRunning(ctx, strings.Join(args, " "), f)
			if err != nil && ctx.Err() != nil {
				return failure{errors.New("it was cancelled; another try resumes the download")}
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.address, "address", "", "the `address` of a running server to use")
	flags.BoolVarP(&f.yes, "yes", "y", false, "download without asking")
	flags.BoolVar(&f.dryRun, "dry-run", false, "only say what would happen")
	flags.StringVar(&f.ask, "ask", "", "the first `question` for the model")
	flags.BoolVar(&f.keep, "keep", false, "leave a server that is started running, and exit")
	flags.BoolVar(&f.list, "list", false, "list the servers that Tokcast started")
	flags.StringVar(&f.stop, "stop", "", "stop one of those by its `id`, or all")
	addAutoSettings(cmd, &f.Settings)
	return cmd
}

// addAutoSettings gives a command every setting, with the best runtime for its default.
func addAutoSettings(cmd *cobra.Command, s *settings.Settings) {
	addSettings(cmd, s, settings.OfMachine, settings.OfFile, settings.OfRun)
	cmd.Flags().Lookup("runtime").Usage = s.Field("runtime").WithAuto().Usage()
}

func (p *program) runRequest(name string, s settings.Settings, address string) (r run.Request, err error) {
	s.Runtime = cmp.Or(strings.TrimSpace(s.Runtime), settings.Auto)
	r = run.Request{Settings: s, Address: strings.TrimSpace(address)}
	r.Models, _ = installed.Rankable(p.models, s, p.inventory)
	if name == "" {
		if s.Quant+s.FileSize != "" {
			return r, errors.New("a quantization or a file size belongs to one model; name it")
		}
		r.Estimator, err = s.Estimator(p.home)
		return r, err
	}
	model, quant, err := p.home.FindModel(name)
	if err != nil {
		return r, err
	}
	r.Settings = s.WithNamedFile(name, quant)
	x, e, err := r.Settings.EstimateModel(p.home, model)
	if r.Estimator, r.Model = e, model; err == nil && r.Settings.Quant+r.Settings.FileSize != "" {
		r.Quant = x.Quant
	}
	return r, err
}

func (p *program) getRunning(ctx context.Context, name string, f runFlags) error {
	request, err := p.runRequest(name, f.Settings, f.address)
	if err != nil {
		return err
	}
	proposal, err := p.launcher.Propose(ctx, request)
	if err != nil {
		return failureUnless(errors.Is(err, runtime.ErrAddress), err)
	}
	if f.dryRun {
		return p.printProposal(proposal)
	}
	answers := bufio.NewReader(p.in)
	for {
		proposal, err = p.agree(ctx, proposal, f.yes, answers)
		if err != nil {
			return err
		}
		running, err := proposal.Start(ctx, p.showStages())
		if err == nil {
			return p.use(ctx, running, f)
		}
		rescue := proposal.Rescue(err)
		if rescue == nil {
			return failure{err}
		}
		proposal.Refusal, proposal.Instead = sentence(err), rescue
	}
}

// agree gives the proposal that the user has agreed to. Another than the one asked for is never taken unasked.
func (p *program) agree(ctx context.Context, proposal *run.Proposal, yes bool, answers *bufio.Reader) (*run.Proposal, error) {
	say := page{p.err}
	if proposal.On == nil {
		return nil, failure{errors.New(installAdvice(proposal))}
	}
	if proposal.Refusal != "" {
		if proposal.Instead == nil {
			return nil, failure{errors.New(proposal.Refusal)}
		}
		if !p.interactive {
			return nil, failure{errors.New(proposal.Refusal + " " + offerToType(proposal.Instead))}
		}
		say.text(proposal.Refusal + " " + proposal.Instead.Offer())
		say.blank()
		proposal, yes = proposal.Instead, false
	} else if !proposal.Fetches {
		yes = true
	}
	writeProposal(say, proposal)
	if yes {
		return proposal, nil
	}
	if !p.interactive {
		return nil, errors.New("it must ask before a download, and cannot here; give --yes")
	}
	fmt.Fprint(p.err, "\nGo ahead? [y/N] ")
	answered := make(chan string, 1)
	go func() {
		line, _ := answers.ReadString('\n')
		answered <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
	case answer := <-answered:
		if answer == "y" || answer == "yes" {
			return proposal, nil
		}
	}
	return nil, failure{errors.New("nothing was downloaded or started")}
}

// showStages rewrites one line in a terminal, and elsewhere writes one every few seconds.
func (p *program) showStages() func(runtime.Stage) {
	var meter run.Meter
	var last time.Time
	name := ""
	return func(stage runtime.Stage) {
		words, _ := meter.Read(stage, time.Now())
		switch {
		case p.interactive:
			fmt.Fprintf(p.err, "\r%-70s", words)
		case stage.Name != name || time.Since(last) > 3*time.Second:
			fmt.Fprintln(p.err, words)
			name, last = stage.Name, time.Now()
		}
	}
}
