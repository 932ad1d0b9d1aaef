package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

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
		Use:   "shop [MODEL]",
		Short: "Find what a budget buys, or the hardware that runs a model",
		Long:  "With a budget alone, show a few builds that differ, each with the best model that it runs for the work.\nWith a model, find the hardware that runs it fast enough. A price is for a working computer.",
		Example: `  tokcast-cli shop --budget 2000 --workload coding
  tokcast-cli shop "qwen3 32b" --min-tps 20 --max-ttft 10 --budget 3000
  tokcast-cli shop gpt-oss:120b --workload documents --budget 2500 --rest 0`,
		RunE: func(cmd *cobra.Command, args []string) error {
			r.Model = strings.TrimSpace(strings.Join(args, " "))
			list := p.typedPrices()
			if rest != "" {
				price, err := prices.ReadDollars("rest", rest)
				if err != nil {
					return err
				}
				list = list.WithPrice(prices.Rest, price)
			}
			if r.Model == "" {
				return p.shopByBudget(cmd, r, list)
			}
			return p.shopForModel(cmd.Context(), r, list, all)
		},
	}
	addShopFlags(cmd, &r, &rest)
	cmd.Flags().BoolVar(&all, "all", false, "list every option for a model, not only the best buys and the cheapest")
	addSettings(cmd, &r.Settings, settings.OfFile, settings.OfRun)
	cmd.Flags().Lookup("quant").Usage = "`quantization`, the same on every machine (default: Q4_K_M, or the model's own)"
	return cmd
}

func (p *program) shopForModel(ctx context.Context, r shop.Request, list prices.List, all bool) error {
	wish, err := r.Wish(p.home)
	if err != nil {
		return err
	}
	result := shop.Search(ctx, wish, list)
	if err := ctx.Err(); err != nil {
		return failure{err}
	}
	if p.json {
		return printJSON(p, newShopJSON(result, p.now()))
	}
	page{p.out}.shop(result, all, p.now())
	return nil
}

const conditionUsage = "`condition` of cards and computers: new, used or any (default any)"

func addShopFlags(cmd *cobra.Command, r *shop.Request, rest *string) {
	flags := cmd.Flags()
	flags.StringVar(&r.MinTPS, "min-tps", "", "the least generation speed, in `tok/s` (default: the workload's)")
	flags.StringVar(&r.MaxTTFT, "max-ttft", "", "the longest wait for the first token, in `seconds`, or any (default: that of a named workload)")
	flags.StringVar(&r.Budget, "budget", "", "the most for a working computer, in `USD` (default: any)")
	flags.StringVar(&r.Condition, "condition", "", conditionUsage)
	flags.StringVar(&r.By, "by", "", "the `speed` that makes a best buy: tok/s or end-to-end (default: by the workload)")
	flags.StringVar(rest, "rest", "", "`USD` for a desktop with up to 64 GiB and no card, this once; 0 if you have one")
	flags.StringVar(&r.CPU, "cpu", "", "the `CPU` of the desktop that cards go into")
	flags.StringVar(&r.RAM, "ram", "", "`size` of that desktop's RAM (default: what it needs)")
	flags.StringVar(&r.RAMType, "ram-type", "", "`type` and speed of that RAM (default: DDR4-3200 or DDR5-5600)")
}

func (p page) shop(r *shop.Result, all bool, now time.Time) {
	p.text(r.Wish.Label() + ": " + r.Wish.Limits() + ".")
	p.heading(r.Verdict())
	if best := r.BestBuys(); len(best) > 0 {
		p.heading("The best buys are " + r.Wish.BestBuy() + ".")
		p.table(optionTable(best, now))
		var catches []string
		for _, o := range best {
			if len(o.Catches()) > 0 {
				catches = append(catches, o.Name+": "+shop.Briefs(o.Catches())+".")
			}
		}
		p.bullets("Their catches", catches)
		p.bullets("What would make the "+best[0].Name+" faster", report.Tips(best[0].Estimator, best[0].Estimate))
	}
	p.someOptions("Others that do it.", slices.DeleteFunc(slices.Clone(r.Options), func(o shop.Option) bool { return o.BestBuy }), all, now)
	p.nearest(r.Nearest, now)
	p.someOptions("Fast enough, but with no current price.", r.Unpriced, all, now)
	p.bullets("About the prices", append(r.Notes(now), howToPrice))
}

const howToPrice = `Give your own desktop with --rest and --ram. Keep a price with: tokcast-cli prices set "RTX 3090" 700`

func (p page) someOptions(title string, options []shop.Option, all bool, now time.Time) {
	const usually = 5
	if left := len(options) - usually; left > 0 && !all {
		options, title = options[:usually], fmt.Sprintf("%s --all lists %d more.", title, left)
	}
	if len(options) > 0 {
		p.heading(title)
		p.table(optionTable(options, now))
	}
}

func (p page) nearest(nearest []shop.Compromise, now time.Time) {
	var options []shop.Option
	var steps []string
	for _, c := range nearest {
		options, steps = append(options, c.Option), append(steps, c.Name+": "+c.Relax+".")
	}
	if len(options) > 0 {
		p.heading("The nearest")
		p.table(optionTable(options, now))
		p.bullets("What to relax", steps)
	}
}

func optionTable(options []shop.Option, now time.Time) *table {
	t := newTable(indent, words("Hardware"), words("RAM"), figures("Price"), words("Priced"), words("Fit"), figures("tok/s"), figures("TTFT"), figures("End to end"))
	for _, o := range options {
		x := o.Estimate
		t.add(o.Name, strings.Replace(o.RAM(), " GiB of", "", 1), o.Price.String(), shop.Dated(o.Price, now), report.Fit(x.Fit), report.Speed(x.Decode), report.Time(x.TTFT), report.Time(x.Timing.Total.Value))
	}
	return t
}
