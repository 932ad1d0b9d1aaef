package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"tokcast/catalog"
	"tokcast/internal/base/mix"
)

const (
	// referenceParams is the size for which the table holds: see catalog.Quant.Loss.
	referenceParams = 8e9
	// divergenceExponent is how measured benchmark drops grow with KL divergence.
	divergenceExponent = 0.7
	// driftPoints for each nat of divergence is an assumption. The measured drops
	// are on multiple choice and stop at 4 bits; in a long answer errors add up.
	driftPoints = 20
	// sizeExponent is an assumption too: small models lose more, but too few were
	// measured to say how much.
	sizeExponent = -0.15
	// The model that was measured at the most quantizations, and its like in the catalog.
	measuredModel, measuredShape = "meta-llama/Meta-Llama-3-8B", "meta-llama/Meta-Llama-3-8B-Instruct"
	// bridge is the quantization by which other models' divergences are scaled to it.
	bridge = "Q4_K_M"
)

// standIns gives MLX's formats, whose divergence is unmeasured, the GGUF format
// that rounds most like them.
var standIns = map[string]string{"MLX-4BIT": "Q4_1", "MLX-5BIT": "Q5_1", "MLX-6BIT": "Q6_K", "MLX-8BIT": "Q8_0"}

// trial is one measurement of a quantized model.
type trial struct {
	model, quant, dataset, reference, metric string
	value                                    float64
}

type trials []trial

func readTrials(path string) (all trials, err error) {
	err = readTable(path, []string{"model", "quant", "dataset", "reference", "metric", "value"}, func(c []string) error {
		value, err := parseNumber(c[5])
		all = append(all, trial{c[0], c[1], c[2], c[3], c[4], value})
		return err
	})
	return all, err
}

// least gives the lowest of a figure's measurements: for a divergence, that with
// an importance matrix, which today's files have.
func (all trials) least(model, quant, metric string) (value float64, found bool) {
	for _, t := range all {
		if t.model == model && t.quant == quant && t.metric == metric && (!found || t.value < value) {
			value, found = t.value, true
		}
	}
	return value, found
}

// divergence gives a quantization's mean KL divergence on the measured model,
// and the catalog's id for the model that the figure comes from.
func (all trials) divergence(quant string) (nats float64, shape string, err error) {
	const metric = "kld_mean"
	quant = cmp.Or(standIns[quant], quant)
	if nats, ok := all.least(measuredModel, quant, metric); ok || quant == "F16" || quant == "BF16" {
		return nats, measuredShape, nil
	}
	here, bridged := all.least(measuredModel, bridge, metric)
	for _, t := range all {
		if there, ok := all.least(t.model, bridge, metric); ok && bridged && t.quant == quant && t.metric == metric {
			return t.value * here / there, t.model, nil
		}
	}
	return 0, "", fmt.Errorf("no KL divergence is given for %s", quant)
}

// calibrate finds the rating points for each unit of divergence^0.7, from the
// benchmark scores of quantized models.
func (all trials) calibrate(f *fit) (float64, error) {
	_, points := f.scale()
	var lost, expected float64
	for _, t := range all {
		model := modelWithID(f.models, t.model)
		b, known := benchmarkNamed(t.dataset)
		whole, compared := all.least(t.model, t.reference, t.metric)
		nats, _, err := all.divergence(t.quant)
		if t.metric != "score" || model == nil || !known || !compared || err != nil {
			continue
		}
		_, steepness := f.logit(f.curve(t.dataset), 0)
		params, _ := model.Params()
		lost += points * (b.logit(whole) - b.logit(t.value)) / steepness
		expected += math.Pow(nats, divergenceExponent) * math.Pow(float64(params)/referenceParams, sizeExponent)
	}
	if lost <= 0 || expected <= 0 {
		return 0, errors.New("no benchmark score shows what a quantization costs")
	}
	return lost / expected, nil
}

// loss is what a stock quantization costs at the reference size.
type loss struct {
	quant        string
	bits, points float64
}

func quantLosses(models []*catalog.Model, all trials, f *fit) ([]loss, error) {
	rate, err := all.calibrate(f)
	if err != nil {
		return nil, err
	}
	var losses []loss
	for _, kind := range stockKinds(models) {
		nats, id, err := all.divergence(kind)
		if err != nil {
			return nil, err
		}
		quant, err := catalog.FindQuant(kind)
		shape := modelWithID(models, id)
		if err != nil || shape == nil {
			return nil, fmt.Errorf("the catalog lacks %s at %s", id, kind)
		}
		losses = append(losses, loss{kind, bitsPerWeight(shape, quant), rate*math.Pow(nats, divergenceExponent) + driftPoints*nats})
	}
	slices.SortStableFunc(losses, func(a, b loss) int { return cmp.Compare(a.bits, b.bits) })
	return losses, nil
}

func stockKinds(models []*catalog.Model) []string {
	var kinds []string
	for _, m := range models {
		for _, q := range m.Quants() {
			kinds = append(kinds, q.Kind)
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func bitsPerWeight(m *catalog.Model, q *catalog.Quant) float64 {
	sites := mix.SitesOf(m)
	all := append([]mix.Site{sites.Output}, sites.Lookups...)
	if !m.Tied {
		all = append(all, sites.Embedding)
	}
	for position := range m.Depth() {
		all = append(all, sites.LayerAt(position)...)
	}
	var size catalog.Bytes
	for i := range all {
		size += mix.For(q).Size(&all[i])
	}
	params, _ := m.Params()
	return 8 * float64(size) / float64(params)
}

func lossRows(losses []loss) [][]string {
	rows := [][]string{{"quant", "bits", "points", "size_exponent"}}
	for _, l := range losses {
		rows = append(rows, []string{l.quant, decimal(l.bits, 2), decimal(l.points, 2), decimal(sizeExponent, 2)})
	}
	return rows
}
