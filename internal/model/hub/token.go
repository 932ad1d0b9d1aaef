package hub

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"tokcast/internal/base/host"
	"tokcast/internal/base/text"
)

// token is the user's access token. Its value is empty where there is none.
type token struct {
	value string
	// saved says that it comes from the file of `hf auth login`, and not from the environment.
	saved bool
}

// findToken looks where huggingface_hub does (get_token in utils/_auth.py, and constants.py).
func findToken(getenv func(string) string) token {
	if set := cmp.Or(strings.TrimSpace(getenv("HF_TOKEN")), strings.TrimSpace(getenv("HUGGING_FACE_HUB_TOKEN"))); set != "" {
		return token{value: set}
	}
	if slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(getenv("HF_HUB_DISABLE_IMPLICIT_TOKEN"))) {
		return token{}
	}
	data, err := text.ReadFile(tokenPath(getenv), 1)
	// The user did not ask for this file, so whatever is wrong with it stops no look-up.
	if saved := (token{strings.TrimSpace(string(data)), true}); err == nil && saved.value != "" && saved.wellFormed() {
		return saved
	}
	return token{}
}

// tokenPath is empty where the home folder is unknown.
func tokenPath(getenv func(string) string) string {
	home := getenv("HOME")
	if runtime.GOOS == "windows" {
		home = getenv("USERPROFILE")
	}
	in := func(variable string) string { return host.TypedPath(getenv(variable), home) }
	for _, place := range [][2]string{
		{in("HF_TOKEN_PATH"), ""}, {in("HF_HOME"), "token"}, {in("XDG_CACHE_HOME"), "huggingface/token"}, {home, ".cache/huggingface/token"},
	} {
		if place[0] != "" {
			return filepath.Join(place[0], place[1])
		}
	}
	return ""
}

func (t token) wellFormed() bool {
	return !strings.ContainsFunc(t.value, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII })
}

// title names it in a message.
func (t token) title() string {
	if t.saved {
		return "the token that hf auth login saved"
	}
	return "HF_TOKEN"
}
