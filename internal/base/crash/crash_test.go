package crash

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tokcast/internal/base/version"
)

// TestMain doubles as a program that crashes in the way that TEST_CRASH names.
func TestMain(m *testing.M) {
	how := os.Getenv("TEST_CRASH")
	if how == "" {
		os.Exit(m.Run())
	}
	CLI.Watch()
	defer CLI.Catch(func(message string) bool {
		fmt.Print(message)
		return how != "unseen"
	})
	switch how {
	case "not":
	case "goroutine":
		go panic("the test's own")
		select {}
	default:
		panic("the test's own")
	}
}

func useCache(t *testing.T, dir string) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, dir)
	}
}

func crash(t *testing.T, how string) (told string, status int) {
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), "TEST_CRASH="+how)
	out, _ := cmd.Output() // the status tells
	return string(out), cmd.ProcessState.ExitCode()
}

func expectReport(t *testing.T, path string) {
	t.Helper()
	report, err := os.ReadFile(path)
	for _, wanted := range []string{version.Line, "panic: the test's own", "crash_test.go"} {
		if !strings.Contains(string(report), wanted) {
			t.Errorf("the report lacks %q (%v):\n%s", wanted, err, report)
		}
	}
}

func TestWhenTheUserIsTold(t *testing.T) {
	for _, c := range []struct {
		how           string
		status        int
		atOnce, later bool
	}{{"not", 0, false, false}, {"main", 1, true, false}, {"unseen", 1, true, true}, {"goroutine", 2, false, true}} {
		t.Run(c.how, func(t *testing.T) {
			useCache(t, t.TempDir())
			told, status := crash(t, c.how)
			_, first, atOnce := strings.Cut(told, "A report is in ")
			later := CLI.UnseenReport()
			if status != c.status || atOnce != c.atOnce || (later != "") != c.later {
				t.Fatalf("status %d, told %q, and later %q", status, told, later)
			}
			for _, path := range []string{first, later} {
				if path != "" {
					expectReport(t, path)
				}
			}
			if again := CLI.UnseenReport() + Window.UnseenReport(); again != "" {
				t.Errorf("told again of %s", again)
			}
		})
	}
}

func TestTheTraceIsToldWhereNothingCanBeSaved(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	useCache(t, file)
	if told, status := crash(t, "main"); status != 1 || !strings.Contains(told, "panic: the test's own") {
		t.Errorf("status %d, told %q", status, told)
	}
}
