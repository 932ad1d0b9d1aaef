package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

func (p *program) shopCommand() *cobra.Command {
	var r shop.Request
	var rest string
	var all bool
	cmd := &cobra.Command{
		Use:   "shop MODEL",
		Short: "Find the hardware that runs a model, the cheapest first",
		Long:  "Find the systems, cards and pairs of cards that run a model fast enough, the cheapest first. A price\nis for a working computer, so a card's includes the rest of one.",
		Example: `  tokcast-cli shop "qwen3 32b" --min-tps 20 --max-ttft 10 --budget 3000
  tokcast-cli shop gpt-oss:120b --workload documents --budget 2500 --rest 0`,
		RunE: func(_ *cobra.Command, args []string) error {
			r.Model = strings.Join(args, " ")
			wish, err := r.Wish(p.home)
			if err != nil {
				return err
			}
			list := p.typedPrices()
			if rest != "" {
				price, err := prices.ReadDollars("rest", rest)
				if err != nil {
					return err
				}
				list = list.WithPrice(prices.Rest, price)
			}
			result := shop.Search(wish, list)
			if p.json {
				return printJSON(p, newShopJSON(result))
			}
			page{p.out}.shop(result, all)
			return nil
		},
	}
	addShopFlags(cmd, &r, &rest)
	cmd.Flags().BoolVar(&all, "all", false, "list every option, not only the cheapest and the best buys")
	addSettings(cmd, &r.Settings, settings.OfFile, settings.OfRun)
	cmd.Flags().Lookup("quant").Usage = "`quantization`, the same on every machine (default: Q4_K_M, or the model's own)"
	return cmd
}

func addShopFlags(cmd *cobra.Command, r *shop.Request, rest *string) {
	flags := cmd.Flags()
	flags.StringVar(&r.MinTPS, "min-tps", "", "the least generation speed, in `tok/s` (default: the workload's)")
	flags.StringVar(&r.MaxTTFT, "max-ttft", "", "the longest wait for the first token, in `seconds`, or any (default: that of a named workload)")
	flags.StringVar(&r.Budget, "budget", "", "the most for a working computer, in `USD` (default: any)")
	flags.StringVar(&r.By, "by", "", "the `speed` that makes a best buy: tok/s or end-to-end (default: by the workload)")
	flags.StringVar(rest, "rest", "", "`USD` for the rest of a computer, this once; 0 if you have one")
	flags.StringVar(&r.CPU, "cpu", "", "the `CPU` of the desktop that cards go into")
	flags.StringVar(&r.RAM, "ram", "", "`size` of that desktop's RAM (default 64GB)")
	flags.StringVar(&r.RAMType, "ram-type", "", "`type` and speed of that RAM (default DDR5-5600)")
}

// How many rows the short lists have, beside the best buys.
const cheapestShown, unpricedShown = 10, 5

func (p page) shop(r *shop.Result, all bool) {
	p.text(r.Wish.Label() + ": " + r.Wish.Limits() + ".")
	p.heading(r.Verdict())
	var shown []shop.Option
	for i, o := range r.Options {
		if all || o.BestBuy || i < cheapestShown {
			shown = append(shown, o)
		}
	}
	if len(shown) > 0 {
		p.blank()
		p.table(optionTable(shown))
		p.hanging("* ", "Best buy: "+r.Wish.BestBuy()+"."+leftOut(len(r.Options)-len(shown)))
		p.bullets("What would make the "+shown[0].Name+" faster", report.Tips(shown[0].Estimator, shown[0].Estimate))
	}
	p.nearest(r.Nearest)
	shown = r.Unpriced
	if len(shown) > 0 {
		if !all {
			shown = shown[:min(len(shown), unpricedShown)]
		}
		p.heading("Fast enough, but with no known price." + leftOut(len(r.Unpriced)-len(shown)))
		p.table(optionTable(shown))
	}
	p.bullets("About the prices", []string{r.Desktop() + " Change it with --rest and --ram.", shop.OldPrices + ` Type one with: tokcast-cli prices set "RTX 3090" 700`})
}

func (p page) nearest(nearest []shop.Compromise) {
	var options []shop.Option
	var steps []string
	for _, c := range nearest {
		options, steps = append(options, c.Option), append(steps, c.Name+": "+c.Relax+".")
	}
	if len(options) > 0 {
		p.heading("The nearest")
		p.table(optionTable(options))
		p.bullets("What to relax", steps)
	}
}

func leftOut(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(" --all lists %d more.", n)
}

func optionTable(options []shop.Option) *table {
	t := newTable("", words(""), words("Hardware"), figures("Price"), words("Priced"), words("Fit"), figures("Prefill"), figures("tok/s"), figures("TTFT"), figures("End to end"))
	for _, o := range options {
		mark, x := "", o.Estimate
		if o.BestBuy {
			mark = "*"
		}
		t.add(mark, o.Name, o.Price.String(), shop.Dated(o.Price), report.Fit(x.Fit), report.Speed(x.Prefill), report.Speed(x.Decode), report.Time(x.TTFT), report.Time(x.Timing.Total.Value))
	}
	return t
}
