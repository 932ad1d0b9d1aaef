package prices

import (
	"fmt"
	"time"
)

// freshMonths is how long a price is taken to hold.
const freshMonths = 3

const monthLayout = "2006-01"

// monthOf counts the months up to a month or a day. It gives 0 for anything else.
func monthOf(date string) int {
	t, err := time.Parse(monthLayout, date[:min(len(date), len(monthLayout))])
	if err != nil {
		return 0
	}
	return 12*t.Year() + int(t.Month())
}

func monthsSince(date string, now time.Time) int {
	return monthOf(now.Format(monthLayout)) - monthOf(date)
}

// Stale reports whether a price of that date is too old to trust.
func Stale(date string, now time.Time) bool {
	return monthOf(date) > 0 && monthsSince(date, now) > freshMonths
}

// Age words how old a price is: "last month" or "5 months old, stale". It is empty for no date.
func Age(date string, now time.Time) string {
	switch months := monthsSince(date, now); {
	case monthOf(date) == 0:
		return ""
	case months <= 0:
		return "this month"
	case months == 1:
		return "last month"
	case months > freshMonths:
		return fmt.Sprintf("%d months old, stale", months)
	default:
		return fmt.Sprintf("%d months old", months)
	}
}
