package host

import (
	"context"
	"time"

	"github.com/shirou/gopsutil/v3/cpu"
)

// Busy watches the CPUs for a moment, and gives the share of their time that was in use, or 0 where that is unknown.
func Busy(ctx context.Context) float64 {
	percents, err := cpu.PercentWithContext(ctx, 300*time.Millisecond, false)
	if err != nil || len(percents) == 0 {
		return 0
	}
	return percents[0] / 100
}
