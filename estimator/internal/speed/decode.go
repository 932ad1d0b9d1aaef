package speed

// Decode is the time of one step in which each of a batch of conversations
// gets a token.
func (r *Run) Decode(attention *AttentionWork, batch int) (cost Cost) {
	r.decode(&cost, attention, batch)
	cost.slow(r.Quirks.Decode)
	return cost
}

func (r *Run) decode(cost *Cost, attention *AttentionWork, batch int) {
	if r.usesHost() {
		r.decodeOn(cost, r.CPU, r.hostPortion(), attention, float64(batch))
		cost.Host = cost.Total()
	}
	for _, stage := range r.GPUs {
		r.decodeOn(cost, stage.Device, r.gpuPortion(stage.Share), attention, float64(batch))
	}
	if r.Tensor {
		r.shareAmongCards(cost, float64(batch))
	}
	c := &r.lead().Coefficients
	cost.Fixed += c[TokenTime] + c[SequenceTime]*float64(batch-1)
	if len(r.GPUs) > 0 {
		// Experts in RAM send each such layer to the CPU and back.
		crossings := r.Graph.ExpertLayers * max(r.HostExperts-r.HostLayers, 0)
		cost.Transfer += c[CrossingTime]*crossings + c[HopTime]*float64(r.Cards-1)
	}
}

func (r *Run) decodeOn(cost *Cost, d *Device, p portion, attention *AttentionWork, batch float64) {
	c, g, w := &d.Coefficients, r.Graph, r.Weights
	if p.layers > 0 {
		d.multiplyVectors(cost, &w.Dense, p.layers, d.waste, batch)
		r.attendOn(cost, d, attention, p.layers*batch)
		steps := g.SmallSteps*c[SmallStepTime] + g.ScanLayers*c[ScanLayerTime] + g.StateLayers*c[StateLayerTime] + g.Mixers*c[MixerTime] + g.ExpertLayers*c[RoutingTime]
		cost.Fixed += p.layers * steps * d.fixedCostFactor
		cost.Memory += p.layers * batch * g.State * 4 * c[StatePasses] / d.Bandwidth
	}
	if p.experts > 0 && w.Experts.Count > 0 {
		touched := r.expertsTouched(batch)
		d.multiplyVectors(cost, &w.Experts, p.experts*touched, d.waste+c[ExpertWaste], batch/touched)
		cost.Fixed -= p.experts * (touched - 1) * w.Experts.Count * c[LaunchTime] * d.fixedCostFactor // one launch serves all
	}
	if p.output > 0 {
		d.multiplyVectors(cost, &w.Output, p.output, d.waste, batch)
	}
}

// multiplyVectors adds the time to pass a few tokens through matrices. Further
// tokens take vector or matrix kernels, whichever are faster.
func (d *Device) multiplyVectors(cost *Cost, m *Matrices, times, waste, tokens float64) {
	c := &d.Coefficients
	ideal := m.Bytes / d.Bandwidth
	read := ideal * (1 + waste)
	arithmetic := m.at(&d.unpack) * c[Unpack] / d.vector
	if tokens > 1 {
		weights := m.total()
		byVector := (tokens - 1) * weights * c[VectorTokenOps] / d.vector
		byTile := tokens * weights * c[TileTokenOps] / d.matrix
		arithmetic += byVector * byTile / overlap(byVector, byTile) // about the less of the two
	}
	cost.Ideal += times * ideal
	cost.Memory += times * (read - ideal)
	cost.Compute += times * (overlap(read, arithmetic) - read)
	cost.Fixed += times * m.Count * c[LaunchTime] * d.fixedCostFactor
}

func (r *Run) attendOn(cost *Cost, d *Device, attention *AttentionWork, times float64) {
	c := &d.Coefficients
	bytes := attention.Elements * r.CacheBytes
	read := (bytes + 2*attention.Index*c[IndexPasses]) / d.Bandwidth
	ops := attention.Products * c[AttendOps]
	if !r.FlashAttention {
		ops = attention.Products * c[AttendPlainOps]
	}
	if r.quantizedCache() {
		ops += attention.Elements * c[Unpack]
	}
	cost.Ideal += times * bytes / d.Bandwidth
	cost.Attention += times * (overlap(read, ops/d.vector) - bytes/d.Bandwidth)
}

// BytesRead is what a step reads of the weights and the cache, on all devices.
func (r *Run) BytesRead(attention *AttentionWork, batch int) float64 {
	w := r.Weights
	touched := r.expertsTouched(float64(batch))
	return w.Dense.Bytes + touched*w.Experts.Bytes + w.Output.Bytes + float64(batch)*attention.Elements*r.CacheBytes
}
