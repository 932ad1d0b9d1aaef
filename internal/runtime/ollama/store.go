package ollama

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tokcast/internal/base/text"
	"tokcast/internal/runtime"
)

// manifest is what Ollama keeps for each tag (its manifest package).
type manifest struct {
	Config layer   `json:"config"`
	Layers []layer `json:"layers"`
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
type store struct{ manifests, blobs string }

// Manifests and settings are far smaller than this.
const mostJSONMB = 8

func newStore(dir string) store {
	dir, _ = filepath.Abs(dir)
	return store{filepath.Join(dir, "manifests"), filepath.Join(dir, "blobs")}
}

func (s store) Manifests() []string { return []string{s.manifests} }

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
	parts := strings.Split(strings.Trim(filepath.ToSlash(strings.TrimPrefix(path, s.manifests)), "/"), "/")
	if len(parts) != 4 {
		return ""
	}
	name := strings.Join(parts[:3], "/") + ":" + parts[3]
	if name, ok := strings.CutPrefix(name, "registry.ollama.ai/"); ok {
		return strings.TrimPrefix(name, "library/")
	}
	return name
}

func (s store) Read(path string) (tagged runtime.Tagged, err error) {
	data, err := text.ReadFile(path, mostJSONMB)
	if err != nil {
		return tagged, err
	}
	m, err := parseManifest(data)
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
