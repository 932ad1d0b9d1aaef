package version

import (
	"os"
	"strings"
	"testing"
)

func TestPackagesHaveTheSameNumber(t *testing.T) {
	details, err := os.ReadFile("../../../FyneApp.toml")
	if wanted := `Version = "` + Number + `"`; err != nil || !strings.Contains(string(details), wanted) {
		t.Errorf("FyneApp.toml lacks %s (%v)", wanted, err)
	}
}
