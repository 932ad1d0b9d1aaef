package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"tokcast/internal/forecast/settings"
)

func (p *program) estimateCommand() *cobra.Command {
	var r request
	var batch, everyQuant bool
	cmd := &cobra.Command{
		Use:   "estimate MODEL",
		Short: "Forecast one model: its memory, speed and waiting times",
		Long:  "Forecast one model. MODEL is a Hugging Face id, an Ollama tag, a name as people type it, an\nadded model, or the path of a GGUF file or a config.json.",
		Example: `  tokcast-cli estimate "llama 3.1 8b"
  tokcast-cli estimate gpt-oss:20b --gpu "RTX 4060" --workload coding
  echo '{"model": "qwen3:8b", "gpu": "4090"}' | tokcast-cli estimate --batch`,
		RunE: func(_ *cobra.Command, args []string) error {
			r.model = strings.Join(args, " ")
			if batch {
				return p.batch(r)
			}
			x, e, err := r.Estimate(p.home, r.model)
			if err != nil {
				return err
			}
			now := p.moment(r.Settings, e)
			if p.json {
				return printJSON(p, newEstimateJSON(x, now))
			}
			detail{page{p.out}, e, x, now.answer(x), everyQuant}.print()
			return nil
		},
	}
	addSettings(cmd, &r.Settings, settings.OfMachine, settings.OfFile, settings.OfRun)
	cmd.Flags().BoolVar(&everyQuant, "every-quant", false, "compare every quantization, not only the usual ones")
	cmd.Flags().BoolVar(&batch, "batch", false, "read one JSON object a line, and write one answer for each; the flags are their defaults")
	return cmd
}
