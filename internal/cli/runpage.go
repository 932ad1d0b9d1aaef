package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/guard"
	"tokcast/internal/base/text"
	"tokcast/internal/feature/measure"
	"tokcast/internal/feature/run"
	"tokcast/internal/forecast/report"
	"tokcast/internal/runtime"
	"tokcast/internal/runtime/runtimes"
)

type proposalJSON struct {
	Runtime  catalog.Runtime     `json:"runtime"`
	Steps    []string            `json:"steps"`
	Notes    []string            `json:"notes"`
	Install  *runtime.Install    `json:"install"`
	Refusal  *string             `json:"refusal"`
	Estimate report.EstimateJSON `json:"estimate"`
}

func (p *program) printProposal(proposal *run.Proposal) error {
	if !p.json {
		out := page{p.out}
		writeProposal(out, proposal)
		if proposal.Refusal != "" {
			out.heading(proposal.Refusal + " " + offerToType(proposal.Instead))
		}
		return nil
	}
	x := proposal.Estimate
	j := proposalJSON{Runtime: x.Runtime.ID, Steps: proposal.Steps(), Notes: neverNull(proposal.Notes), Estimate: runtimes.EstimateJSON(x)}
	if proposal.On == nil {
		j.Install = &proposal.Install
	}
	if proposal.Refusal != "" {
		j.Refusal = &proposal.Refusal
	}
	return printJSON(p, j)
}

func writeProposal(out page, proposal *run.Proposal) {
	out.text(report.Label(proposal.Estimate))
	for i, step := range proposal.Steps() {
		out.hanging(fmt.Sprintf("  %d. ", i+1), step)
	}
	for _, note := range proposal.Notes {
		out.hanging(indent, note)
	}
}

func installAdvice(proposal *run.Proposal) string {
	advice := proposal.Runtime() + " is not installed, and Tokcast downloads no program. Get it from " + proposal.Install.Page
	if proposal.Install.Command != "" {
		advice += ", or with: " + proposal.Install.Command
	}
	return advice
}

// offerToType gives an alternative with the arguments that ask for it.
func offerToType(other *run.Proposal) string {
	if other == nil {
		return ""
	}
	x := other.Estimate
	placement := ""
	if split := x.Options.Split; x.Fit == estimator.Offload || (x.Fit == estimator.OnCPU && len(x.Machine.Accelerators()) > 0) {
		placement = fmt.Sprintf(" --gpu-layers %d --cpu-moe %d", split.GPULayers, split.CPUExperts)
	}
	return fmt.Sprintf("%s For that, run %q with --quant %s%s.", other.Offer(), x.Model.ID, x.Quant.Name, placement)
}

func sentence(err error) string {
	words := err.Error()
	return strings.ToUpper(words[:1]) + words[1:] + "."
}

type runningJSON struct {
	Runtime     catalog.Runtime     `json:"runtime"`
	ServedAs    string              `json:"served_as"`
	APIURL      string              `json:"api_url"`
	Differences []string            `json:"differences"`
	Answer      string              `json:"answer"`
	Estimate    report.EstimateJSON `json:"estimate"`
	Measured    measuredJSON        `json:"measured"`
}

type measuredJSON struct {
	Prefill *estimator.TokensPerSecond `json:"prefill_tps"`
	Decode  *estimator.TokensPerSecond `json:"decode_tps"`
}

func speedOrNull(speed estimator.TokensPerSecond) *estimator.TokensPerSecond {
	if speed == 0 {
		return nil
	}
	return &speed
}

// use has the model answer, checks its speed, and says how to go on.
func (p *program) use(ctx context.Context, r *run.Running, f runFlags) error {
	say := page{p.err}
	say.blank()
	say.bullets("It loaded otherwise than was planned", r.Differences())
	written, answer, err := p.firstAnswer(ctx, r, cmp.Or(strings.TrimSpace(f.ask), run.FirstPrompt))
	var entry measure.Entry
	if err == nil {
		say.heading("Checking its speed…")
		var unchecked error
		if entry, unchecked = r.Check(ctx, p.runs, nil); unchecked != nil && ctx.Err() == nil {
			p.tell(unchecked.Error())
			entry.Timing.Decode = answer.Speed
		}
	}
	if err = cmp.Or(err, ctx.Err()); err == nil && f.keep && r.Ward != nil {
		err = r.Ward.Keep(true)
	}
	if err != nil {
		r.Close()
		return failure{err}
	}
	if p.json {
		measured := measuredJSON{speedOrNull(entry.Timing.Prefill), speedOrNull(entry.Timing.Decode)}
		err = printJSON(p, runningJSON{r.Runtime.ID, r.Name, r.APIURL(), neverNull(r.Differences()), written, runtimes.EstimateJSON(r.Estimate), measured})
	} else {
		writeUsage(page{p.out}, r, &entry)
	}
	if r.Ward == nil || f.keep {
		return err
	}
	return cmp.Or(err, p.serveUntilStopped(ctx, r))
}

func (p *program) firstAnswer(ctx context.Context, r *run.Running, prompt string) (string, runtime.Answer, error) {
	var written strings.Builder
	out := io.Discard
	if !p.json {
		out = flushing{p}
		page{out}.hanging("> ", prompt)
		fmt.Fprintln(out)
	}
	thinking := false
	answer, err := r.Ask(ctx, prompt, func(words, thought string) {
		if thought != "" && !thinking {
			thinking = true
			fmt.Fprintln(p.err, "Thinking…")
		}
		written.WriteString(words)
		fmt.Fprint(out, text.Lines(words))
	})
	fmt.Fprintln(out)
	return written.String(), answer, err
}

// flushing writes to standard output at once.
type flushing struct{ *program }

func (f flushing) Write(data []byte) (int, error) {
	n, _ := f.out.Write(data) // Run reports an error
	return n, f.out.Flush()
}

func writeUsage(out page, r *run.Running, entry *measure.Entry) {
	if entry.ID > 0 {
		out.bullets("Speed", run.Verdict(entry))
	}
	out.heading("To use it")
	if r.ChatURL != "" {
		out.hanging("  Chat   ", r.ChatURL)
	} else if r.ChatHint != "" {
		out.hanging("  Chat   ", r.ChatHint)
	}
	fmt.Fprintf(out.out, "  API    %s\n  Model  %s\n", text.Printable(r.APIURL()), text.Printable(r.Name))
	for _, agent := range r.Agents() {
		if r.Workload.Coding {
			out.heading("For " + agent.Name + ", in " + agent.File + ":")
			fmt.Fprintln(out.out, text.Lines(agent.Text))
		}
	}
}

func (p *program) serveUntilStopped(ctx context.Context, r *run.Running) error {
	defer r.Close()
	if err := p.out.Flush(); err != nil {
		return failure{err}
	}
	page{p.err}.heading("It is running. Ctrl+C stops it; with --keep it would outlive this command.")
	select {
	case <-ctx.Done():
	case <-r.Ward.Gone():
	case <-r.Ended():
		if !r.Ward.Stopping() {
			return failure{r.Explain(errors.New("its server ended"))}
		}
	}
	return nil
}

// manageStarted stops any servers that are named, and lists those that are left.
func (p *program) manageStarted(stop string) error {
	yard, found := p.launcher.Yard, stop == "" || stop == "all"
	for _, server := range yard.List() {
		if stop == "all" || stop == server.ID {
			if err := yard.Stop(server.ID); err != nil {
				return failure{err}
			}
			found = true
		}
	}
	if !found {
		return fmt.Errorf("no server has the id %.40q; see tokcast-cli run --list", stop)
	}
	servers := neverNull(yard.List())
	if p.json {
		return printJSON(p, map[string][]guard.About{"servers": servers})
	}
	if len(servers) == 0 {
		page{p.out}.text("No server that Tokcast started is running.")
		return nil
	}
	t := newTable("", words("Id"), words("Model"), words("Runtime"), words("API"))
	for _, server := range servers {
		t.add(server.ID, server.Title, server.Runtime, server.APIURL)
	}
	page{p.out}.table(t)
	return nil
}
