package installed

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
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

func parseManifest(text []byte) (m manifest, err error) {
	if json.Unmarshal(text, &m) != nil {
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

func (f *finder) findOllama() {
	manifests := filepath.Join(f.Dir, "manifests")
	f.walkFrom(manifests, func(_ string, files []file) {
		for _, m := range files {
			if tag := ollamaTag(strings.TrimPrefix(m.path, manifests)); tag != "" {
				f.addTag(tag, m.path)
			}
		}
	})
	blobs, _ := os.ReadDir(filepath.Join(f.Dir, "blobs")) // each tag reports a blob that cannot be read
	for _, blob := range blobs {
		if strings.HasSuffix(blob.Name(), "-partial") {
			f.problem("", filepath.Join(f.Dir, "blobs", blob.Name()), errUnfinished)
		}
	}
}

// ollamaTag shortens host/namespace/model/tag as `ollama list` does.
func ollamaTag(path string) string {
	parts := strings.Split(strings.Trim(filepath.ToSlash(path), "/"), "/")
	if len(parts) != 4 {
		return ""
	}
	name := strings.Join(parts[:3], "/") + ":" + parts[3]
	if name, ok := strings.CutPrefix(name, "registry.ollama.ai/"); ok {
		return strings.TrimPrefix(name, "library/")
	}
	return name
}

func (f *finder) addTag(tag, path string) {
	c, err := f.readTag(tag, path)
	if err != nil {
		f.inventory.leaveOut(Source{Ollama, tag, path}, err)
		return
	}
	f.candidates = append(f.candidates, c)
}

func (f *finder) readTag(tag, path string) (*candidate, error) {
	text, err := readText(path, mostJSONMB)
	if err != nil {
		return nil, err
	}
	m, err := parseManifest(text)
	if err != nil {
		return nil, err
	}
	weights := m.layers("model")
	switch {
	case f.isCloud(&m):
		return nil, skip("it is a cloud model, which does not run on this computer")
	case len(m.layers("tensor")) > 0:
		return nil, skip("it is stored as separate tensors, not as a GGUF file")
	case len(weights) == 0:
		return nil, skip("it has no weights on this computer")
	}
	c := &candidate{adapted: len(m.layers("adapter")) > 0}
	if c.weights, err = f.blobs(weights); err != nil {
		return nil, err
	}
	c.Source = Source{Ollama, tag, c.weights[0].path}
	c.projectors, err = f.blobs(m.layers("projector"))
	return c, err
}

func (f *finder) isCloud(m *manifest) bool {
	var config struct {
		RemoteHost string `json:"remote_host"`
	}
	text, err := readText(filepath.Join(f.Dir, "blobs", m.Config.blob()), mostJSONMB)
	return err == nil && json.Unmarshal(text, &config) == nil && config.RemoteHost != ""
}

func (f *finder) blobs(layers []layer) (files []file, err error) {
	for _, l := range layers {
		path := filepath.Join(f.Dir, "blobs", l.blob())
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist):
			return nil, errors.New("its weights are missing; pull it again")
		case err != nil:
			return nil, err
		case !info.Mode().IsRegular() || info.Size() < l.Size:
			return nil, fmt.Errorf("its download is cut off at %d of %d bytes; pull it again", info.Size(), l.Size)
		default:
			files = append(files, file{path, info})
		}
	}
	return files, nil
}
