package installed

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"

	"tokcast/internal/base/host"
	"tokcast/internal/base/store"
)

// Env says where to look. The zero Env looks nowhere.
type Env struct {
	// Home is the user's home folder, and OS is as in runtime.GOOS.
	Home, OS string
	// Getenv may be nil.
	Getenv func(string) string
	// OllamaService is the folder of an Ollama that runs as another user.
	OllamaService string
	// Store keeps the cache of headers.
	Store store.Store
}

// System is this computer's Env.
func System(s store.Store) Env {
	home, _ := os.UserHomeDir()
	env := Env{Home: home, OS: runtime.GOOS, Getenv: os.Getenv, Store: s}
	if env.OS == "linux" {
		env.OllamaService = "/usr/share/ollama/.ollama/models"
	}
	return env
}

// Place is a folder in which a tool keeps models. It need not exist.
type Place struct {
	Tool Tool   `json:"tool"`
	Dir  string `json:"path"`
}

// places follows each tool's own order of precedence, which docs/installed.md credits.
func (e Env) places() (places []Place) {
	add := func(tool Tool, dirs ...string) {
		for _, dir := range dirs {
			if dir != "" {
				dir, _ = filepath.Abs(dir)
				places = append(places, Place{tool, dir})
			}
		}
	}
	add(Ollama, cmp.Or(e.path("OLLAMA_MODELS"), under(e.Home, ".ollama/models")), e.OllamaService)
	add(LMStudio, e.lmStudio(), under(e.Home, ".cache/lm-studio/models"))
	cache := cmp.Or(e.path("XDG_CACHE_HOME"), under(e.Home, ".cache"))
	add(LlamaCpp, cmp.Or(e.path("LLAMA_CACHE"), under(e.systemCache(cache), "llama.cpp")))
	add(HuggingFace, cmp.Or(e.path("HF_HUB_CACHE"), e.path("HUGGINGFACE_HUB_CACHE"), under(e.path("HF_HOME"), "hub"), under(cache, "huggingface/hub")))
	return places
}

func (e Env) systemCache(onLinux string) string {
	switch e.OS {
	case "darwin":
		return under(e.Home, "Library/Caches")
	case "windows":
		return e.path("LOCALAPPDATA")
	}
	return onLinux
}

func (e Env) lmStudio() string {
	if e.Home == "" {
		return ""
	}
	pointer, _ := readText(under(e.Home, ".lmstudio-home-pointer"), 1)
	home := cmp.Or(host.TypedPath(string(pointer), e.Home), under(e.Home, ".lmstudio"))
	var settings struct {
		DownloadsFolder string `json:"downloadsFolder"`
	}
	if text, err := readText(under(home, "settings.json"), mostJSONMB); err == nil {
		_ = json.Unmarshal(text, &settings) // damaged settings leave the usual folder
	}
	return cmp.Or(host.TypedPath(settings.DownloadsFolder, e.Home), under(home, "models"))
}

func (e Env) path(variable string) string {
	if e.Getenv == nil {
		return ""
	}
	return host.TypedPath(e.Getenv(variable), e.Home)
}

// under is empty where the folder is unknown.
func under(dir, path string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, filepath.FromSlash(path))
}
