package speed

import "math"

// streamFrom is the micro-batch from which llama.cpp copies weights in RAM to
// the GPU, rather than use them on the CPU (GGML_OP_OFFLOAD_MIN_BATCH).
const streamFrom = 32

// Prefill is the time to read a prompt. The attention is the mean over its tokens.
func (r *Run) Prefill(attention *AttentionWork, tokens int) Cost {
	cost := r.prefill(attention, tokens)
	cost.slow(r.Quirks.Prefill)
	return cost
}

func (r *Run) prefill(attention *AttentionWork, tokens int) (cost Cost) {
	batches := math.Ceil(float64(tokens) / float64(r.MicroBatch))
	each := float64(tokens) / batches
	var batch Cost
	switch {
	case each < streamFrom:
		return r.shortPrefill(attention, tokens)
	case len(r.GPUs) == 0:
		batch = r.batchOnCPU(attention, each)
		batch.Host = batch.Total()
		cost.add(&batch, batches)
		return cost
	}
	for _, stage := range r.GPUs {
		r.prefillOn(&batch, stage.Device, attention, each, stage.Share)
	}
	if r.Tensor {
		r.shareAmongCards(&batch, each)
		cost.add(&batch, batches)
		return cost
	}
	lead := r.lead()
	if r.usesHost() {
		batch.Transfer += r.streamTo(lead, attention, each)
		cost.add(&batch, batches)
	} else {
		cost.add(&batch, r.pipelined(batches, lead))
	}
	cost.Transfer += float64(tokens*(r.Cards-1)) * lead.Coefficients[HopTokenTime]
	return cost
}

// batchOnCPU takes no longer than reading token by token, as generation does but for
// the output. That limit binds on two slow cores, where a batch saves no arithmetic.
func (r *Run) batchOnCPU(attention *AttentionWork, tokens float64) (batch Cost) {
	r.prefillOn(&batch, r.CPU, attention, tokens, 1)
	var step, steps Cost
	r.decodeOn(&step, r.CPU, portion{layers: 1 - r.Graph.LastDense, experts: 1 - r.Graph.LastExperts}, attention, 1)
	if steps.add(&step, tokens); steps.Total() < batch.Total() {
		return steps
	}
	return batch
}

// shortPrefill reads a few tokens with the kernels that generate.
func (r *Run) shortPrefill(attention *AttentionWork, tokens int) (cost Cost) {
	each := min(tokens, r.MicroBatch, streamFrom)
	var step Cost
	r.decode(&step, attention, each)
	cost.add(&step, float64(tokens)/float64(each))
	return cost
}

// pipelined is how many micro-batches' time a prompt takes when each card
// starts the next one while the others finish the last.
func (r *Run) pipelined(batches float64, lead *Device) float64 {
	cards := float64(r.Cards)
	ideal := (batches + cards - 1) / cards
	stall := lead.Coefficients[PipelineStall]
	return ideal + (batches-ideal)*stall/(1+stall)
}

// streamTo is the time to copy what lives in RAM for one micro-batch.
func (r *Run) streamTo(d *Device, attention *AttentionWork, tokens float64) float64 {
	w := r.Weights
	bytes := r.HostLayers*(w.Dense.Bytes+attention.Elements*r.CacheBytes) +
		r.HostExperts*w.Experts.Bytes*r.expertsTouched(tokens)
	// A fast link waits for the RAM.
	return bytes * overlap(d.Coefficients[LinkTime]/d.Link, (1+r.CPU.waste)/r.CPU.Bandwidth)
}

func (r *Run) prefillOn(cost *Cost, d *Device, attention *AttentionWork, tokens, share float64) {
	c, g, w := &d.Coefficients, r.Graph, r.Weights
	d.multiplyMatrices(cost, &w.Dense, share, 1, (tokens+c[TileTokens])*(1-g.LastDense))
	if w.Experts.Count > 0 {
		// Each expert gets few of the tokens, and still pays for a whole tile.
		touched := r.expertsTouched(tokens)
		d.multiplyMatrices(cost, &w.Experts, share*(1-g.LastExperts), touched, c[ExpertOps]*tokens+touched*c[ExpertTileTokens])
	}
	cost.Ideal += share * w.Output.Bytes / d.Bandwidth
	cost.Memory += share * tokens * g.Activations * 4 * c[ActivationPasses] / d.Bandwidth
	cost.Compute += share * tokens * ((g.State-g.ScanState)*c[StateOps] + g.ScanState*c[ScanOps]) / d.shader
	cost.Fixed += share * (w.Dense.Count + w.Experts.Count + g.SmallSteps) * c[BatchLaunchTime] * d.fixedCostFactor
	cost.Attention += share * tokens * r.attendBatch(d, attention)
}

// multiplyMatrices adds the time to pass a micro-batch through matrices that
// are read so many times over.
func (d *Device) multiplyMatrices(cost *Cost, m *Matrices, share, reads, tokens float64) {
	c := &d.Coefficients
	read := reads * m.Bytes / d.Bandwidth
	arithmetic := 2 * tokens * m.at(&d.multiply) * (c[MatrixOps]/d.matrix + c[ShaderOps]/d.shader)
	cost.Ideal += share * read
	cost.Compute += share * (overlap(read, arithmetic) - read)
}

func (r *Run) attendBatch(d *Device, attention *AttentionWork) float64 {
	c := &d.Coefficients
	products := 2 * attention.Products * c[ProductOps] / d.matrix
	if !r.FlashAttention {
		// The scores go out to memory and back.
		return products + attention.Scores*4*c[ScorePasses]/d.Bandwidth
	}
	return products + attention.Scores*c[SoftmaxOps]/d.shader
}
