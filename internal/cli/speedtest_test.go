package cli

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"

	"tokcast/internal/machine/speedtest"
)

func TestACancelledSpeedTestStoresNothing(t *testing.T) {
	var errOut strings.Builder
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	world := testWorld(nil, io.Discard, &errOut)
	world.Store.Dir = t.TempDir()
	finish := world.SpeedTest
	world.SpeedTest = func(ctx context.Context, o speedtest.Options, progress func(speedtest.Progress)) (speedtest.Result, error) {
		cancel()
		return finish(ctx, o, progress)
	}
	status := Run(ctx, []string{"machine", "speedtest"}, world)
	if files, _ := os.ReadDir(world.Store.Dir); status != 1 || len(files) > 0 || !strings.Contains(errOut.String(), "cancelled") {
		t.Errorf("status %d, files %v: %s", status, files, &errOut)
	}
}
