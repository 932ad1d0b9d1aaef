package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// AttentionKind says how a layer remembers earlier tokens.
type AttentionKind string

// The kinds of attention. A layer with none is feed-forward only.
const (
	NoAttention AttentionKind = ""
	Full        AttentionKind = "full"      // keys and values for every token
	Sliding     AttentionKind = "sliding"   // keys and values for the last Window tokens
	Latent      AttentionKind = "latent"    // one vector for every token, shared by all heads
	Recurrent   AttentionKind = "recurrent" // a state of fixed size
)

// Attention is the geometry of a layer's cache.
type Attention struct {
	Kind     AttentionKind `json:"attention,omitempty"`
	Heads    int           `json:"heads,omitempty"`
	KVHeads  int           `json:"kv_heads,omitempty"`
	KeyDim   int           `json:"key_dim,omitempty"`
	ValueDim int           `json:"value_dim,omitempty"`
	Window   int           `json:"window,omitempty"`
	// Compress adds to the window one entry for so many tokens.
	Compress int `json:"compress,omitempty"`
	// TopK is how many entries sparse attention reads, chosen by an index key
	// of IndexDim elements.
	TopK     int `json:"top_k,omitempty"`
	IndexDim int `json:"index_dim,omitempty"`
	// Borrowed marks a layer that reads an earlier layer's cache and owns none.
	Borrowed bool `json:"borrowed,omitempty"`
	// State is the number of 32-bit values that each conversation keeps.
	State int `json:"state,omitempty"`
}

// EntryWidth is the number of elements cached for one token.
func (a *Attention) EntryWidth() int {
	if a.Kind == Latent {
		return a.KeyDim // the values are a part of the keys
	}
	return a.KVHeads * (a.KeyDim + a.ValueDim)
}

// Layer is one kind of block in a model.
type Layer struct {
	Attention
	// ActiveExperts is how many of the routed experts a token uses.
	ActiveExperts int `json:"active_experts,omitempty"`
	// Repeats is how many more times the layer runs, each with its own cache.
	Repeats int      `json:"repeats,omitempty"`
	Tensors []Tensor `json:"tensors"`
}

// Experts is the number of routed experts.
func (l *Layer) Experts() int {
	if i := slices.IndexFunc(l.Tensors, Tensor.Routed); i >= 0 {
		return l.Tensors[i].Count
	}
	return 0
}

func (l Layer) equal(other Layer) bool {
	return l.Attention == other.Attention && l.ActiveExperts == other.ActiveExperts &&
		l.Repeats == other.Repeats && slices.Equal(l.Tensors, other.Tensors)
}

func (l *Layer) validate() error {
	cached := l.Kind == Full || l.Kind == Sliding || l.Kind == Latent
	counts := []int{l.Heads, l.KVHeads, l.KeyDim, l.ValueDim, l.Compress, l.IndexDim, l.ActiveExperts, l.Repeats}
	switch {
	case slices.Min(counts) < 0 || slices.Max(counts) > 1<<14 || l.Repeats > 64 ||
		min(l.Window, l.TopK, l.State) < 0 || max(l.Window, l.TopK, l.State) > 1<<30:
		return errors.New("a layer has an impossible count of heads, experts or tokens")
	case !cached && l.Kind != Recurrent && l.Kind != NoAttention:
		return fmt.Errorf("attention of kind %q is unknown", l.Kind)
	case cached && min(l.Heads, l.KVHeads, l.KeyDim, l.ValueDim) < 1:
		return errors.New("an attention layer lacks its heads or their width")
	case l.Kind == Sliding && l.Window < 1:
		return errors.New("a sliding-window layer lacks its window")
	case l.ActiveExperts > l.Experts() || (l.ActiveExperts == 0 && l.Experts() > 0):
		return fmt.Errorf("a layer uses %d of its %d experts", l.ActiveExperts, l.Experts())
	case len(l.Tensors) == 0:
		return errors.New("a layer has no weights")
	}
	return nil
}

// Tensor is an array of weights, under the name that GGUF gives it. As text it
// reads "ffn_up_exps 2048x768x128": the width of a row, the rows and the count.
type Tensor struct {
	Name               string
	Width, Rows, Count int
}

// Params is the number of weights.
func (t Tensor) Params() int64 { return int64(t.Width) * int64(t.Rows) * int64(t.Count) }

// Routed reports whether the tensor stacks the matrices of routed experts.
func (t Tensor) Routed() bool { return t.Rows > 1 && strings.HasSuffix(t.Name, "_exps") }

// MarshalText implements encoding.TextMarshaler.
func (t Tensor) MarshalText() ([]byte, error) {
	text := fmt.Sprintf("%s %dx%dx%d", t.Name, t.Width, t.Rows, t.Count)
	return []byte(strings.TrimSuffix(strings.TrimSuffix(text, "x1"), "x1")), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Tensor) UnmarshalText(text []byte) error {
	name, sizes, _ := strings.Cut(string(text), " ")
	*t = Tensor{Name: name, Rows: 1, Count: 1}
	for _, size := range []*int{&t.Width, &t.Rows, &t.Count} {
		digits, rest, more := strings.Cut(sizes, "x")
		var err error
		*size, err = strconv.Atoi(digits)
		if err != nil {
			break
		}
		sizes = rest
		if !more {
			return nil
		}
	}
	return fmt.Errorf("tensor %q is not written like \"attn_q 4096x4096\"", text)
}

// checkTensors sums the weights in floating point, where they cannot overflow.
func checkTensors(tensors []Tensor) (weights float64, err error) {
	for _, t := range tensors {
		if min(t.Width, t.Rows, t.Count) < 1 {
			return 0, fmt.Errorf("tensor %s is empty", t.Name)
		}
		weights += float64(t.Width) * float64(t.Rows) * float64(t.Count)
	}
	return weights, nil
}
