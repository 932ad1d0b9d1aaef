package ollama

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tokcast/internal/base/text"
	"tokcast/internal/runtime"
)

// manifest is what Ollama keeps for each tag (its manifest package).
type manifest struct {
	Config layer   `json:"config"`
	Layers []layer `json:"layers"`
	// Builds makes it a list of manifests, one for each runner. Each is written out, or lies in the blob of its Digest.
	Builds []manifest `json:"manifests"`
	Runner string     `json:"runner"`
	Digest string     `json:"digest"`
}

type layer struct {
	MediaType string `json:"mediaType"`
	Digest    string `json:"digest"`
	Size      int64  `json:"size"`
}

// Nothing else may become part of a path.
var digest = regexp.MustCompile(`^sha256[:-]([0-9a-fA-F]{64})$`)

// blob is the layer's file name, or empty where its digest is none.
func (l layer) blob() string {
	if match := digest.FindStringSubmatch(l.Digest); match != nil {
		return "sha256-" + match[1]
	}
	return ""
}

func parseManifest(data []byte) (m manifest, err error) {
	if json.Unmarshal(data, &m) != nil {
		return m, errors.New("its manifest is damaged; pull it again")
	}
	for _, l := range m.Layers {
		if l.blob() == "" {
			return m, errors.New("its manifest has a digest that is no SHA-256; pull it again")
		}
	}
	return m, nil
}

func (m *manifest) layers(kind string) (layers []layer) {
	for _, l := range m.Layers {
		if l.MediaType == "application/vnd.ollama.image."+kind {
			layers = append(layers, l)
		}
	}
	return layers
}

// store is a folder of models. It implements runtime.Tags.
type store struct {
	// manifests are the folders of tags, the one that Ollama asks first.
	manifests []string
	blobs     string
}

// Manifests and settings are far smaller than this.
const mostJSONMB = 8

func newStore(dir string) store {
	dir, _ = filepath.Abs(dir)
	return store{[]string{filepath.Join(dir, "manifests-v2"), filepath.Join(dir, "manifests")}, filepath.Join(dir, "blobs")}
}

func (s store) Manifests() []string { return s.manifests }

func (s store) Unfinished() (paths []string) {
	blobs, _ := os.ReadDir(s.blobs) // each tag reports a blob that cannot be read
	for _, blob := range blobs {
		if strings.HasSuffix(blob.Name(), "-partial") {
			paths = append(paths, filepath.Join(s.blobs, blob.Name()))
		}
	}
	return paths
}

// Tag shortens host/namespace/model/tag as `ollama list` does.
func (s store) Tag(path string) string {
	_, rest, _ := strings.Cut(strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(path, filepath.Dir(s.blobs))), "/"), "/")
	parts := strings.Split(rest, "/")
	if len(parts) != 4 {
		return ""
	}
	host, name := strings.NewReplacer("%3A", ":", "%3a", ":").Replace(parts[0]), parts[1]+"/"+parts[2]+":"+parts[3]
	if strings.EqualFold(host, "registry.ollama.ai") || strings.EqualFold(host, "ollama.com") {
		return strings.TrimPrefix(name, "library/")
	}
	return host + "/" + name
}

func readManifest(path string) (manifest, error) {
	data, err := text.ReadFile(path, mostJSONMB)
	if err != nil {
		return manifest{}, err
	}
	return parseManifest(data)
}

// build finds the GGUF build of a list, or else any. A pull fetches only the one that its computer runs.
func (s store) build(list []manifest) (m manifest, err error) {
	order := []string{"llamacpp", "ggml", "", "mlx"}
	slices.SortStableFunc(list, func(a, b manifest) int { return slices.Index(order, a.Runner) - slices.Index(order, b.Runner) })
	err = errors.New("none of its builds is on this computer; pull it again")
	for _, build := range list {
		var unread error
		if blob := (layer{Digest: build.Digest}).blob(); blob != "" && len(build.Layers) == 0 {
			build, unread = readManifest(filepath.Join(s.blobs, blob))
		}
		if unread != nil || len(build.Layers) == 0 {
			continue
		}
		m, err = build, nil
		if _, missing := s.files(build.Layers); missing == nil {
			break
		}
	}
	return m, err
}

func (s store) Read(path string) (tagged runtime.Tagged, err error) {
	m, err := readManifest(path)
	if err == nil && len(m.Builds) > 0 {
		m, err = s.build(m.Builds)
	}
	switch {
	case err != nil:
		return tagged, err
	case s.isCloud(&m):
		return tagged, runtime.NoLocalModel("it is a cloud model, which does not run on this computer")
	case len(m.layers("tensor")) > 0:
		return tagged, runtime.NoLocalModel("it is stored as separate tensors, not as a GGUF file")
	case len(m.layers("model")) == 0:
		return tagged, runtime.NoLocalModel("it has no weights on this computer")
	}
	tagged.Adapted = len(m.layers("adapter")) > 0
	tagged.Weights, err = s.files(m.layers("model"))
	if err == nil {
		tagged.Projectors, err = s.files(m.layers("projector"))
	}
	tagged.Drafters, _ = s.files(m.layers("draft")) // the model runs without
	return tagged, err
}

func (s store) isCloud(m *manifest) bool {
	var config struct {
		RemoteHost string `json:"remote_host"`
	}
	data, err := text.ReadFile(filepath.Join(s.blobs, m.Config.blob()), mostJSONMB)
	return err == nil && json.Unmarshal(data, &config) == nil && config.RemoteHost != ""
}

func (s store) files(layers []layer) (files []runtime.File, err error) {
	for _, l := range layers {
		path := filepath.Join(s.blobs, l.blob())
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist):
			return nil, errors.New("its weights are missing; pull it again")
		case err != nil:
			return nil, err
		case !info.Mode().IsRegular() || info.Size() < l.Size:
			return nil, fmt.Errorf("its download is cut off at %d of %d bytes; pull it again", info.Size(), l.Size)
		default:
			files = append(files, runtime.File{Path: path, Info: info})
		}
	}
	return files, nil
}
