package cli

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/feature/shop"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

func (p *program) upgradeCommand() *cobra.Command {
	var s settings.Settings
	var names []string
	var condition string
	cmd := &cobra.Command{
		Use:     "upgrade",
		Short:   "Show what more RAM, faster RAM or a new card would bring",
		Example: "  tokcast-cli upgrade --workload coding --card \"RTX 3090\"",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var wanted []*catalog.Part
			for _, name := range names {
				card, err := shop.FindCard(name)
				if err != nil {
					return err
				}
				wanted = append(wanted, card)
			}
			e, err := s.Estimator(p.home)
			if err != nil {
				return err
			}
			list := p.typedPrices()
			if list.Condition, err = prices.ReadCondition(condition); err != nil {
				return err
			}
			advice := shop.Advise(cmd.Context(), e, p.models.Models(), list, wanted...)
			if err := cmd.Context().Err(); err != nil {
				return failure{err}
			}
			if p.json {
				return printJSON(p, newAdviceJSON(advice))
			}
			page{p.out}.advice(advice, p.now())
			return nil
		},
	}
	cmd.Flags().StringArrayVar(&names, "card", nil, "a `card` to try beside the usual ones; may be repeated")
	cmd.Flags().StringVar(&condition, "condition", "", conditionUsage)
	addSettings(cmd, &s, settings.OfMachine, settings.OfRun)
	return cmd
}

func (p page) advice(a *shop.Advice, now time.Time) {
	p.text("Upgrades of " + a.Label() + ".")
	if len(a.Upgrades) == 0 {
		p.bullets("No upgrade is on offer. To find another machine, use tokcast-cli shop --budget USD.", a.Limits)
		return
	}
	t := newTable("  ", words("Upgrade"), figures("Cost"), words("Priced"), figures("tok/s"), figures("Prefill"), figures("Unlocks"), words("The best of them"))
	var change shop.Change
	notes := slices.Clone(a.Limits)
	for _, u := range a.Upgrades {
		if u.Change != change {
			change = u.Change
			t.title(u.Heading)
		}
		best := ""
		if len(u.Unlocked) > 0 {
			best = report.Title(u.Unlocked[0].After)
		}
		t.add(u.Name, u.Cost.String(), shop.Dated(u.Cost, now), shop.Factor(u.Decode), shop.Factor(u.Prefill), strconv.Itoa(len(u.Unlocked)), best)
		if change == shop.MoreRAM || change == shop.FasterRAM {
			notes = append(notes, fmt.Sprintf("%s: %s", u.Name, u.Check))
		}
		if note := u.Name + ": " + shop.Briefs(u.Grave()) + "."; u.Caution() != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	p.blank()
	p.table(t)
	p.bullets("Notes", append(notes, shop.GainMeans+" "+shop.UnlockedMeans+" --json lists them all.",
		"For a card, check the slot, the room in the case and the power supply. No resale is counted.", shop.AboutPrices))
}
