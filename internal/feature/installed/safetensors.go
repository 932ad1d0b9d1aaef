package installed

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"tokcast/catalog"
	"tokcast/internal/base/text"
	"tokcast/internal/model/modelfile"
	"tokcast/internal/runtime"
)

const (
	configName = "config.json"
	indexName  = "model.safetensors.index.json"
	// The format limits a header to 100 MB, and the largest models' indexes take about 20.
	mostTensorListMB = 100
)

// readFolder reads a model in safetensors files, as transformers and MLX keep it.
func readFolder(c *candidate) (*catalog.Model, error) {
	data, err := text.ReadFile(c.config.Path, mostJSONMB)
	if err != nil {
		return nil, err
	}
	model, err := modelfile.FromConfig(mlxSuffix.ReplaceAllString(c.Name, ""), bytes.NewReader(data), modelfile.InFolder(c.Path))
	if isSound(err) {
		return nil, err
	} else if err != nil {
		return nil, runtime.NoLocalModel(fmt.Sprintf("its config.json is of no language model that can be forecast: %v", err))
	}
	quant, err := folderQuant(data)
	if err != nil {
		return nil, err
	}
	files, err := indexedFiles(c)
	if err != nil {
		return nil, err
	}
	folder := catalog.Download{Quant: quant, Path: c.Path}
	for _, f := range files {
		if err := checkWhole(f); err != nil {
			return nil, err
		}
		folder.Size += catalog.Bytes(f.Info.Size())
	}
	model.Source.Path = c.Path
	model.SetDownloads([]catalog.Download{folder})
	return model, nil
}

// mlxSuffix is how mlx-community names a quantization, which is no part of the model's name.
var mlxSuffix = regexp.MustCompile(`(?i)-\d-?bit(-dwq)?`)

// indexedFiles leaves out a second copy of the weights, which Mistral's repositories have.
func indexedFiles(c *candidate) ([]runtime.File, error) {
	data, err := text.ReadFile(filepath.Join(c.Path, indexName), mostTensorListMB)
	if errors.Is(err, fs.ErrNotExist) {
		return unindexedFiles(c.weights)
	}
	var index struct {
		WeightMap map[string]string `json:"weight_map"`
	}
	if err != nil || json.Unmarshal(data, &index) != nil || len(index.WeightMap) == 0 {
		return nil, fmt.Errorf("its %s cannot be read", indexName)
	}
	var files []runtime.File
	for _, name := range slices.Compact(slices.Sorted(maps.Values(index.WeightMap))) {
		if i := slices.IndexFunc(c.weights, func(f runtime.File) bool { return f.Info.Name() == name }); i >= 0 {
			files = append(files, c.weights[i])
		} else if len(files) > 0 {
			return nil, fmt.Errorf("the shard %.100s is missing", name)
		} else {
			// MLX conversions may keep the index of the original's other shards.
			return unindexedFiles(c.weights)
		}
	}
	return files, nil
}

func unindexedFiles(files []runtime.File) ([]runtime.File, error) {
	for _, f := range files {
		if f.Info.Name() == "model.safetensors" {
			return []runtime.File{f}, nil
		}
	}
	for _, f := range files {
		var shard, count int
		if _, err := fmt.Sscanf(f.Info.Name(), "model-%d-of-%d", &shard, &count); err == nil && len(files) < count {
			return nil, fmt.Errorf("shards are missing: %d of its %d are there", len(files), count)
		}
	}
	return files, nil
}

// checkWhole compares a file's size with its header: a length in eight bytes,
// then JSON that gives each tensor's offsets.
func checkWhole(f runtime.File) error {
	r, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer r.Close()
	var length int64
	var tensors map[string]struct {
		Offsets [2]int64 `json:"data_offsets"`
	}
	if binary.Read(r, binary.LittleEndian, &length) != nil || length > mostTensorListMB*1e6 ||
		json.NewDecoder(io.LimitReader(r, length)).Decode(&tensors) != nil {
		return fmt.Errorf("%s holds no weights: it may be a Git LFS pointer, a web page or a cut-off download", f.Info.Name())
	}
	for _, t := range tensors {
		if t.Offsets[1] > f.Info.Size()-8-length {
			return fmt.Errorf("the download of %s is cut off", f.Info.Name())
		}
	}
	return nil
}

// folderQuant reads what mlx-lm writes under "quantization", and other
// quantizers under "quantization_config" alone.
func folderQuant(config []byte) (string, error) {
	type quantization struct {
		Bits   int    `json:"bits"`
		Method string `json:"quant_method"`
	}
	var c struct {
		MLX   quantization `json:"quantization"`
		Other quantization `json:"quantization_config"`
	}
	_ = json.Unmarshal(config, &c) // a field of another type stays zero
	switch {
	case c.MLX.Bits > 0:
		name := fmt.Sprintf("MLX-%dBIT", c.MLX.Bits)
		if _, err := catalog.FindQuant(name); err != nil {
			return "", runtime.NoLocalModel(fmt.Sprintf("Tokcast does not forecast MLX in %d bits", c.MLX.Bits))
		}
		return name, nil
	case c.Other.Method == "mxfp4":
		return "MXFP4", nil
	case c.Other.Method != "":
		return "", runtime.NoLocalModel(fmt.Sprintf("it is quantized with %.40s, for runtimes that Tokcast does not forecast", c.Other.Method))
	}
	return "BF16", nil
}
