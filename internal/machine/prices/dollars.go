package prices

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/forecast/settings"
)

const mostDollars = 100e6

var (
	currency = strings.NewReplacer("us$", "", "usd", "", "dollars", "", "$", "")
	// 1.500 is fifteen hundred in much of Europe, and one and a half elsewhere.
	dotGrouped = regexp.MustCompile(`^\d{1,3}(\.\d{3})+(,\d+)?$`)
	thousands  = map[string]float64{"": 1, "k": 1000}
)

// ReadDollars parses an amount as people type it: $1,500, 1500, 1 500 or 1.5k.
func ReadDollars(setting, text string) (catalog.Dollars, error) {
	bare := strings.TrimSpace(currency.Replace(strings.ToLower(text)))
	number, unit, ok := settings.Quantity(bare)
	amount := number * thousands[unit]
	var problem string
	switch {
	case dotGrouped.MatchString(bare):
		problem = "is ambiguous, since the point may mark thousands or cents; write it like 1500 or $1,500"
	case !ok || thousands[unit] == 0:
		problem = "is not understood; give US dollars, like 1500 or $1,500"
	case amount < 0:
		problem = "is negative; give US dollars, like 1500 or $1,500"
	case amount > mostDollars:
		problem = "is out of range; give at most " + Dollars(mostDollars)
	default:
		return catalog.Dollars(math.Abs(math.Round(amount*100) / 100)), nil
	}
	return 0, &settings.Error{Setting: setting, Value: text, Problem: problem}
}

// Dollars writes an amount, with cents only below $100: $1,500 or $7.50.
func Dollars(amount catalog.Dollars) string {
	if n := float64(amount); n < 100 && n != math.Trunc(n) {
		return "$" + strconv.FormatFloat(n, 'f', 2, 64)
	}
	digits := strconv.FormatFloat(float64(amount), 'f', 0, 64)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return "$" + digits
}

// Watts writes a power.
func Watts(power catalog.Watts) string { return settings.Watts.Rounded(float64(power)) + " W" }
