package library

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tokcast/catalog"
	"tokcast/internal/base/mix"
	"tokcast/internal/base/store"
	"tokcast/internal/model/synthetic"
)

func writeQwen(t *testing.T, name string) string {
	t.Helper()
	model, _ := catalog.FindModel("qwen3 0.6b")
	quant, _ := catalog.FindQuant("Q8_0")
	path := filepath.Join(t.TempDir(), name)
	if err := synthetic.Write(path, model, synthetic.Options{Architecture: "qwen3", Quant: quant}); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAddFindRemove(t *testing.T) {
	home := store.Store{Dir: t.TempDir()}
	l, first, second := Open(home), writeQwen(t, "a.gguf"), writeQwen(t, "b.gguf")
	for _, path := range []string{second, first, second} {
		model, err := l.Find(path)
		if err == nil {
			_, err = l.Add(model, "")
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(l.Added(), Open(home).Added()); diff != "" || len(l.Added()) != 2 {
		t.Fatalf("%d were added: %s", len(l.Added()), diff)
	}
	installed, _ := l.Find(first)
	other, _ := l.Find(writeQwen(t, "c.gguf"))
	if got := len(l.Models(installed, other)) - len(catalog.Models()); got != 3 {
		t.Errorf("%d models beside the catalog's, want 3", got)
	}
	if err := os.Remove(second); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"qwen3-0.6b file": second, second: second, "Qwen3 0.6B (file) 2": first} {
		if m, err := Open(home).Find(name); m == nil || m.ID != want || !m.Quality.Known {
			t.Errorf("%s: got %v, %v", name, m, err)
		}
	}
	if m, err := l.Find("qwen3 0.6b"); m != nil || err != nil {
		t.Errorf("the catalog's name gave %v, %v", m, err)
	}
	if _, err := l.Remove(first); err != nil || len(Open(home).Added()) != 1 {
		t.Errorf("removing: %v", err)
	}
	if _, err := l.Remove(first); err == nil {
		t.Error("it was removed twice")
	}
}

func TestAPathIsReadOnce(t *testing.T) {
	l, path := Open(store.Store{}), writeQwen(t, "a.gguf")
	first, err := l.Find(path)
	if again, _ := l.Find(path); err != nil || again != first {
		t.Errorf("got two models, or %v", err)
	}
}

func format1(t testing.TB) []byte {
	text, err := os.ReadFile(filepath.Join("testdata", "format1", "models.json"))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestFormat1(t *testing.T) {
	d, err := format.Decode(bytes.NewReader(format1(t)))
	if err != nil {
		t.Fatal(err)
	}
	m := d.Models[0]
	quant, sites := m.Quants()[0], mix.SitesOf(m)
	if got := mix.For(quant).Encoding(&sites.LayerAt(1)[1]).Name; got != "F16" || m.PublishedSize(quant) != 350000 || !m.Quality.Inferred {
		t.Errorf("got %s in %+v", got, m)
	}
}

func TestFormat2(t *testing.T) {
	l := Open(store.Store{Dir: filepath.Join("testdata", "format2")})
	if added := l.Added(); len(added) != 1 || added[0].MTPLayers != 1 {
		t.Errorf("got %v, %v", added, l.Problem())
	}
}

func TestADamagedFileIsReportedAndKept(t *testing.T) {
	home := store.Store{Dir: t.TempDir()}
	path, damaged := filepath.Join(home.Dir, "models.json"), bytes.Replace(format1(t), []byte("F32 F16"), []byte("F32"), 1)
	if err := os.WriteFile(path, damaged, 0o600); err != nil {
		t.Fatal(err)
	}
	l := Open(home)
	model, _ := l.Find(writeQwen(t, "a.gguf"))
	_, err := l.Add(model, "")
	after, _ := os.ReadFile(path)
	if !errors.As(err, new(*store.Error)) || l.Problem() == nil || len(l.Models()) != len(catalog.Models()) || !bytes.Equal(after, damaged) {
		t.Errorf("adding gave %v, and the problem is %v", err, l.Problem())
	}
}

func FuzzStoredModels(f *testing.F) {
	f.Add(format1(f))
	f.Fuzz(func(t *testing.T, text []byte) {
		d, _ := format.Decode(bytes.NewReader(text))
		for _, m := range d.Models {
			if len(m.Quants()) == 0 || len(mix.SitesOf(m).GroupAt) != m.Depth() {
				t.Errorf("accepted %+v", m)
			}
		}
	})
}

func TestFormat1KeepsARepositorysFiles(t *testing.T) {
	text := strings.Replace(string(format1(t)), `"source": {`,
		`"gguf_repo": "me/Tiny", "files": {"Q8_0": 350000, "Q4_0": 200000}, "other_files": {}, "ollama_tags": {}, "source": {`, 1)
	d, err := format.Decode(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	want := []catalog.Download{{Quant: "Q4_0", Repo: "me/Tiny", Size: 200000}, {Quant: "Q8_0", Repo: "me/Tiny", File: "tiny-Q8_0.gguf", Size: 350000}}
	if got := d.Models[0].Downloads; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
