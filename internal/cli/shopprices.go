package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
	"tokcast/internal/machine/prices"
)

// typedPrices tells of a damaged file, and goes on with the catalog's prices.
func (p *program) typedPrices() prices.List {
	list, err := p.prices.List()
	if err != nil {
		p.tell(err.Error())
	}
	return list
}

func (p *program) pricesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prices",
		Short: "List, type and forget your own prices and power figures",
		Long:  "Your own prices take the place of the catalog's. NAME is a card, a catalog system, a chip with its\nmemory, a saved machine, this, rest (a desktop with up to 64 GiB and no card) or ram (one GiB).",
		Example: `  tokcast-cli prices set "RTX 3090" 700
  tokcast-cli prices set "M1 Max 32-core 64GB" 1200 --watts 115
  tokcast-cli prices forget "RTX 3090"`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return p.listPrices() },
	}
	cmd.AddCommand(p.setPriceCommand(), &cobra.Command{
		Use:   "forget NAME",
		Short: "Go back to the catalog's price and power",
		Args:  cobra.MinimumNArgs(1),
		RunE:  func(_ *cobra.Command, args []string) error { return p.forgetPrice(strings.Join(args, " ")) },
	})
	return cmd
}

func (p *program) setPriceCommand() *cobra.Command {
	var watts string
	cmd := &cobra.Command{
		Use:   "set NAME [USD]",
		Short: "Keep a price, a rated power or both",
		RunE: func(_ *cobra.Command, args []string) error {
			var usd string
			if len(args) == 2 {
				usd = strings.TrimSpace(args[1])
			}
			if len(args) < 1 || len(args) > 2 || usd+strings.TrimSpace(watts) == "" {
				return errors.New(`give a name in quotes and a price or --watts, as in: prices set "RTX 3090" 700`)
			}
			item, err := prices.Find(args[0], p.home)
			if err != nil {
				return err
			}
			if err := p.prices.Set(item, usd, watts); err != nil {
				return err
			}
			return p.listPrices()
		},
	}
	cmd.Flags().StringVar(&watts, "watts", "", "its rated power, in `W`")
	return cmd
}

func (p *program) forgetPrice(name string) error {
	list, err := p.prices.List()
	if err != nil {
		return err
	}
	// A machine that has been deleted is known only to the list.
	items := list.Items()
	i := slices.IndexFunc(items, func(item prices.Item) bool { return item.Name != "" && settings.SameName(item.Name, name) })
	if i < 0 {
		item, err := prices.Find(name, p.home)
		if err != nil {
			return err
		}
		i = slices.Index(items, item)
		if i < 0 {
			return fmt.Errorf("nothing is typed for %s; see tokcast-cli prices", item)
		}
	}
	if err := p.prices.Forget(items[i]); err != nil {
		return err
	}
	return p.listPrices()
}

func (p *program) listPrices() error {
	list, err := p.prices.List()
	if err != nil {
		return err
	}
	if p.json {
		return printJSON(p, typedPricesJSON{append([]prices.Typed[catalog.Dollars]{}, list.Prices...), append([]prices.Typed[catalog.Watts]{}, list.Powers...)})
	}
	if len(list.Items()) == 0 {
		page{p.out}.text(`No price is typed. Type one with: tokcast-cli prices set "RTX 3090" 700`)
		return nil
	}
	t := newTable("", words("For"), figures("Figure"), words("Typed"))
	for _, f := range list.Prices {
		t.add(f.String(), prices.Dollars(f.Value), f.Date)
	}
	for _, f := range list.Powers {
		t.add(f.String(), prices.Watts(f.Value), f.Date)
	}
	page{p.out}.table(t)
	return nil
}
