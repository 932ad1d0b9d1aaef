package speed

import "math"

// Stage is a device and its part of a model.
type Stage struct {
	Device *Device
	// Share is the device's part of whatever the GPUs hold.
	Share float64
}

// Run is a model, placed on devices.
type Run struct {
	Graph   *Graph
	Weights *Weights
	CPU     *Device
	// GPUs is empty where the CPU works alone. Identical cards form one stage, and
	// Cards counts them all.
	GPUs  []Stage
	Cards int
	// Tensor says that like cards share every layer, and work at once.
	Tensor bool
	// The shares that stay in RAM: of the layers with their caches, of the routed
	// experts, and of the output table.
	HostLayers, HostExperts, HostOutput float64

	FlashAttention bool
	// CacheBytes is the size of one element of the KV cache.
	CacheBytes float64
	MicroBatch int
	// Quirks are what this model's own runs on this computer add.
	Quirks Quirks
}

// Cost is time in seconds, by cause.
type Cost struct {
	// Ideal is the time to read the weights and the cache at peak bandwidth, and
	// Memory what the bandwidth really reached adds.
	Ideal, Memory float64
	// Compute is arithmetic on weights that the reading does not hide.
	Compute float64
	// Attention is all that the context costs beyond Ideal.
	Attention float64
	// Fixed is the launching of kernels, routing and sampling.
	Fixed float64
	// Transfer is spent between devices.
	Transfer float64
	// Host is the part of the total that the CPU takes.
	Host float64
}

// Total is the whole time.
func (c *Cost) Total() float64 {
	return c.Ideal + c.Memory + c.Compute + c.Attention + c.Fixed + c.Transfer
}

func (c *Cost) add(other *Cost, times float64) {
	c.Ideal += times * other.Ideal
	c.Memory += times * other.Memory
	c.Compute += times * other.Compute
	c.Attention += times * other.Attention
	c.Fixed += times * other.Fixed
	c.Transfer += times * other.Transfer
	c.Host += times * other.Host
}

// Quirks are logs of factors on time.
type Quirks struct{ Decode, Prefill float64 }

// slow scales all but the ideal, which it never passes.
func (c *Cost) slow(log float64) {
	if log == 0 {
		return
	}
	before, rest := c.Total(), *c
	after := max(before*math.Exp(log), min(c.Ideal/bestReach, before))
	rest.Ideal, *c = 0, Cost{Ideal: c.Ideal}
	c.add(&rest, (after-c.Ideal)/rest.Total())
	c.Host = rest.Host * after / before
}

// portion is how much of the layers, the experts and the output a device runs.
type portion struct{ layers, experts, output float64 }

func (r *Run) hostPortion() portion { return portion{r.HostLayers, r.HostExperts, r.HostOutput} }

func (r *Run) gpuPortion(share float64) portion {
	return portion{share * (1 - r.HostLayers), share * (1 - r.HostExperts), share * (1 - r.HostOutput)}
}

// lead is the device that starts each token.
func (r *Run) lead() *Device {
	if len(r.GPUs) == 0 {
		return r.CPU
	}
	return r.GPUs[0].Device
}

func (r *Run) usesHost() bool { return r.HostLayers+r.HostExperts+r.HostOutput > 0 }

func (r *Run) quantizedCache() bool { return r.CacheBytes < 2 }

// expertsTouched is how many times one token's experts a batch reads.
func (r *Run) expertsTouched(tokens float64) float64 {
	sparsity := r.Graph.Sparsity
	if tokens <= 1 || sparsity == 0 || sparsity == 1 {
		return 1
	}
	// A rational stand-in for 1 - (1 - sparsity)^tokens, with its value at one
	// token and a longer tail: routers seldom choose some of the experts.
	return tokens / (1 + sparsity*(tokens-1))
}

// overlap is the time of two things that a device does at once, imperfectly.
func overlap(a, b float64) float64 { return math.Sqrt(a*a + b*b) }
