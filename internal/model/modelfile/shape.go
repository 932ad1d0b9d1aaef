package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tokcast/catalog"
	"tokcast/internal/model/gguf"
)

const mostLayers = 2048

// block is the tensors of one layer, under their short names.
type block []gguf.Tensor

func (b block) find(name string) catalog.Tensor {
	if i := slices.IndexFunc(b, func(t gguf.Tensor) bool { return t.Name == name }); i >= 0 {
		return b[i].Tensor
	}
	return catalog.Tensor{}
}

func (b block) has(name string) bool { return b.find(name).Name != "" }

func (b block) split() (tensors []catalog.Tensor, encodings string) {
	names := make([]string, len(b))
	for i, t := range b {
		tensors, names[i] = append(tensors, t.Tensor), t.Encoding.Name
	}
	return tensors, strings.Join(names, " ")
}

// sorted is a file's tensors by where they belong.
type sorted struct {
	embedding, output gguf.Tensor
	lookups           block
	layers            []block
	rest, vision      catalog.Bytes
}

// depth leaves out the layers for multi-token prediction, which come last and are loaded only to speculate.
func (w *weights) depth() int { return w.own("block_count") - w.own("nextn_predict_layers") }

func (w *weights) fillShape(model *catalog.Model) error {
	model.Architecture = w.architecture
	model.MTPLayers = w.own("nextn_predict_layers")
	depth := w.depth()
	if depth < 1 || depth > mostLayers {
		return fmt.Errorf("it has %d layers; the limit is 1 to %d", depth, mostLayers)
	}
	s := sorted{layers: make([]block, depth), vision: w.projector.size}
	for _, t := range w.Tensors {
		s.place(t)
	}
	if s.embedding.Name == "" {
		return errors.New("it has no embedding table")
	}
	model.Hidden, model.Vocab, model.Tied = s.embedding.Width, s.embedding.Rows, s.output.Name == ""
	model.Vision, model.VisionParams = s.vision > 0, int64(s.vision/2) // as many 16-bit weights as take its bytes
	model.Lookups, _ = s.lookups.split()
	_, model.Source.Tables = append(block{s.embedding, cmp.Or(s.output, s.embedding)}, s.lookups...).split()
	model.Source.Rest = s.rest
	for position, b := range s.layers {
		if err := w.appendLayer(model, position, b); err != nil {
			return err
		}
	}
	if w.own("expert_count") > 1 && !model.HasExperts() {
		return errors.New("its experts are stored one by one, which llama.cpp no longer loads")
	}
	return nil
}

func (w *weights) appendLayer(model *catalog.Model, position int, b block) error {
	slices.SortFunc(b, func(a, b gguf.Tensor) int { return strings.Compare(a.Name, b.Name) })
	tensors, encodings := b.split()
	model.Source.Layers = append(model.Source.Layers, encodings)
	layer := catalog.Layer{Attention: layerAt{w, position, b}.attention(), Tensors: tensors, Repeats: max(w.own("num_loops")-1, 0)}
	if i := slices.IndexFunc(tensors, catalog.Tensor.Routed); i >= 0 {
		layer.ActiveExperts = w.at("expert_used_count", position)
		if architectures[w.architecture].trainedInMXFP4 && b[i].Encoding.Name == "MXFP4" {
			model.ExpertEncoding = "MXFP4"
		}
	}
	return model.Append(layer)
}

func (s *sorted) place(t gguf.Tensor) {
	// A name goes into "name 4096x4096", and onto the screen.
	t.Name = strings.ReplaceAll(plain(strings.TrimSuffix(t.Name, ".weight")), " ", "_")
	switch prefix, rest, _ := strings.Cut(t.Name, "."); {
	case prefix == "blk":
		digits, name, _ := strings.Cut(rest, ".")
		if position, err := strconv.Atoi(digits); err == nil && position >= 0 && position < len(s.layers) {
			t.Name = name
			s.placeInLayer(&s.layers[position], t)
		}
	case prefix == "mtp" || prefix == "nextn":
	case prefix == "v" || prefix == "a" || prefix == "mm": // Ollama keeps the projector in the model's file
		s.vision += t.Size()
	case t.Name == "token_embd":
		s.embedding = t
	case t.Name == "output":
		s.output = t
	case strings.Contains(t.Name, "_embd") && t.Rows > 1:
		s.lookups = append(s.lookups, t)
	case t.Name == "per_layer_model_proj" && t.Rows%len(s.layers) == 0 && !s.layers[0].has(t.Name):
		t.Rows /= len(s.layers)
		for position := range s.layers {
			s.layers[position] = append(s.layers[position], t)
		}
	default:
		s.rest += t.Size()
	}
}

// The speed formulas were fitted to the catalog's tensors. These tables make a
// file's tensors count as those do.
var (
	catalogNames = map[string]string{"attn_out": "attn_output", "hc_attn_fn": "hc_attn", "hc_ffn_fn": "hc_ffn"}
	uncounted    = []string{
		"attn_sinks", "attn_output.bias", "attn_out.bias", "ffn_gate_inp.bias", "ffn_gate_inp_shexp", "exp_probs_b", "exp_probs_b.bias",
		"ssm_a", "ssm_d", "ssm_dt.bias", "layer_output_scale", "ffn_gate_tid2eid",
	}
)

func (s *sorted) placeInLayer(b *block, t gguf.Tensor) {
	switch {
	case slices.Contains(uncounted, t.Name), t.Name == "ssm_dt" && t.Rows == 1, strings.HasSuffix(t.Name, "scale"):
		s.rest += t.Size()
		return
	case strings.HasSuffix(t.Name, "_exps.bias"):
		t.Name = "ffn_exps.bias"
		if i := slices.IndexFunc(*b, func(o gguf.Tensor) bool { return o.Name == t.Name && o.Rows == t.Rows && o.Encoding == t.Encoding }); i >= 0 {
			(*b)[i].Width += t.Width
			return
		}
	}
	t.Name = cmp.Or(catalogNames[t.Name], t.Name)
	*b = append(*b, t)
}
