package installed

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"al.essio.dev/pkg/shellescape"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/settings"
)

func forecaster(s settings.Settings) *Forecaster {
	s.Machine = "typical"
	return NewForecaster(must(s.Estimator(settings.Home{})), s.Runtime == "")
}

func TestForecastIsOfTheRealFile(t *testing.T) {
	d := newDisk(t)
	path := d.qwen(snapshot+"it's $(Qwen3-8B).gguf", "Q4_K_M")
	f := forecaster(settings.Settings{GPU: "RTX 4090"}).Forecast(d.scan().Items[0])
	if size := must(os.Stat(path)).Size(); int64(f.Estimate.File) != size || f.Estimate.Fit != estimator.OnGPU {
		t.Errorf("forecast %d bytes with fit %q for a file of %d", f.Estimate.File, f.Estimate.Fit, size)
	}
	if !strings.HasPrefix(f.Command.Line, "llama-server -m "+shellescape.Quote(path)) {
		t.Error(f.Command.Line)
	}
}

func TestForecastUsesTheRuntimeThatHasIt(t *testing.T) {
	d := newDisk(t)
	d.tag("qwen3/8b", "{}", map[string]string{"model": d.qwen(blobOf("weights"), "Q4_K_M")})
	d.text(".lmstudio/models/z/Qwen3-8B-4bit/config.json", qwenConfig(`, "quantization": {"bits": 4}`))
	d.safetensors(".lmstudio/models/z/Qwen3-8B-4bit/model.safetensors", 46e8, 46e8)
	items := d.scan().Items
	ollama, mlx := items[0], items[1]
	for _, c := range []struct {
		it   *Item
		s    settings.Settings
		want string
	}{
		{ollama, settings.Settings{}, "'FROM qwen3:8b'"},
		{ollama, settings.Settings{Runtime: "llama.cpp"}, "llama-server -m " + shellescape.Quote(ollama.Sources[0].Path)},
		{mlx, settings.Settings{GPU: "M4 Max 40-core"}, "mlx_lm.server --model " + shellescape.Quote(mlx.Sources[0].Path) + " --max-tokens"},
	} {
		if f := forecaster(c.s).Forecast(c.it); !strings.Contains(f.Command.Line, c.want) || f.Estimate.File != c.it.Size || f.Command.Incomplete || strings.Contains(fmt.Sprint(f.Command.Notes), "<") {
			t.Errorf("got %+v, want %s", f.Command, c.want)
		}
	}
	if f := forecaster(settings.Settings{}).Forecast(mlx); f.Err == nil || f.Estimate != nil {
		t.Error("an MLX model was forecast for a PC")
	}
}

func TestBetter(t *testing.T) {
	d := newDisk(t)
	d.qwen(snapshot+"a.gguf", "Q2_K")
	d.qwen(snapshot+"b.gguf", "F16")
	items := d.scan().Items
	if got := forecaster(settings.Settings{GPU: "RTX 4090"}).Forecast(items[0]).Better; len(got) != 2 || !strings.HasPrefix(got[0], "Its ") || !strings.Contains(got[1], "is better, and would") {
		t.Errorf("on a large card: %q", got)
	}
	if got := forecaster(settings.Settings{RAM: "12GB"}).Forecast(items[1]).Better; len(got) != 1 || !strings.Contains(got[0], "does not fit, but") {
		t.Errorf("in little RAM: %q", got)
	}

	ranking := forecaster(settings.Settings{GPU: "RTX 3060 12GB"}).given.Rank(catalog.Models())
	for _, entry := range ranking.Entries {
		x := entry.Best
		if s := bestRival(x, &ranking, betterModelPoints, func(*catalog.Model) bool { return true }); s != nil && x.Fit != estimator.NoFit {
			if s.Quality <= x.Quality || (x.FastEnough() && !s.FastEnough()) || (x.Fit == estimator.OnGPU && s.Fit != estimator.OnGPU) {
				t.Errorf("%s is offered in place of %s", s.Model.Name, x.Model.Name)
			}
		}
	}
}

func TestMarksAndFilter(t *testing.T) {
	d := newDisk(t)
	d.qwen(snapshot+"Qwen3-8B-Q2_K.gguf", "Q2_K")
	d.qwen(".lmstudio/models/me/Qwen3-8B-Pirate/p.gguf", "Q8_0")
	inv := d.scan()
	ranking := forecaster(settings.Settings{GPU: "RTX 4090"}).given.Rank(slices.Concat(catalog.Models(), inv.Unlisted()))
	marks := func(q listing.Query) (marks []string) {
		for _, row := range listing.Rows(&ranking, q) {
			if mark := inv.Mark(row); mark != Absent || q.Installed != nil {
				for _, it := range inv.Of(row.Model) {
					marks = append(marks, fmt.Sprintf("%v %s (%s)", mark == Present, it.Quant.Name, it.ToolNames()))
				}
			}
		}
		return slices.Sorted(slices.Values(marks))
	}
	const copied, tuned = " Q2_K (Hugging Face cache)", " Q8_0 (LM Studio)"
	if got := marks(listing.Query{}); !slices.Equal(got, []string{"false" + copied, "true" + tuned}) {
		t.Errorf("in the whole list: %q", got)
	}
	if got := marks(listing.Query{Installed: inv.Has, EveryQuant: true}); !slices.Equal(got, []string{"true" + copied, "true" + tuned}) {
		t.Errorf("with the filter: %q", got)
	}
	if none := (*Inventory)(nil); none.Mark(ranking.Best) != Absent || none.Unlisted() != nil {
		t.Error("a missing inventory holds something")
	}
}
