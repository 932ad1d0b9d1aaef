package ollama

import (
	"strings"
	"testing"
)

func FuzzManifest(f *testing.F) {
	f.Add(`{"config": {"digest": "sha256:../x"}, "layers": [{"mediaType": "application/vnd.ollama.image.model", "digest": "sha256:` + strings.Repeat("a", 64) + `", "size": 1}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parseManifest([]byte(text))
		for _, l := range append(m.layers("model"), m.Config) {
			if blob := l.blob(); err == nil && blob != "" && (len(blob) != len("sha256-")+64 || strings.ContainsAny(blob, `/\.`)) {
				t.Errorf("a digest became the path %q", blob)
			}
		}
	})
}
