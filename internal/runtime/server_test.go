package runtime

import (
	"errors"
	"testing"
)

// Nothing here connects.
func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"8080": "http://127.0.0.1:8080", ":8080": "http://127.0.0.1:8080", "LocalHost:1234/v1/": "http://localhost:1234", "[::1]:80": "http://[::1]:80",
		"https://box.example/llm/v1/chat/completions": "https://box.example/llm", "ftp://box.example": "", "me:word@box.example": "", "my box": "",
	} {
		if u, err := parseAddress(typed); (want == "") != errors.Is(err, ErrAddress) || (err == nil && u.String() != want) {
			t.Errorf("%s gives %v, %v", typed, u, err)
		}
	}
	if !loopback("::1") || !loopback("localhost") || loopback("192.0.2.1") || loopback("localhost.example") {
		t.Error("loopback is misjudged")
	}
}
