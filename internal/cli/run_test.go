package cli

import (
	"net/http/httptest"
	"strings"
	"testing"

	"tokcast/internal/dev/standin"
	"tokcast/internal/runtime/runtimes"
)

func TestRunAsksBeforeADownload(t *testing.T) {
	for _, c := range []struct {
		flags, typed string
		status       int
	}{{"", "", 2}, {"", "n\n", 1}, {"--dry-run", "", 0}, {"", " Y\r\n", 0}, {"--yes", "", 0}} {
		ollama := &standin.Ollama{Version: "99.0"}
		server := httptest.NewServer(ollama)
		var out, errOut strings.Builder
		world := testWorld(strings.NewReader(c.typed), &out, &errOut)
		world.Runtimes, world.Interactive, world.Store.Dir = runtimes.Finder(), c.typed != "", t.TempDir()
		status := Run(t.Context(), strings.Fields("run --workload coding --address "+server.URL+" "+c.flags), world)
		server.Close()
		ran := c.status == 0 && c.flags != "--dry-run"
		if status != c.status || (len(ollama.Models()) > 0) != ran || strings.Contains(out.String(), "For OpenCode") != ran {
			t.Errorf("%+v: status %d, with %q: %s", c, status, ollama.Models(), &errOut)
		}
		if strings.Contains(out.String(), "\x1b") {
			t.Error("the answer reached the terminal as a command")
		}
	}
}
