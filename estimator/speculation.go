package estimator

import (
	"cmp"
	"fmt"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// Speculation is a way of guessing tokens ahead, which the model then checks all at once.
type Speculation string

// MTP uses the model's own head for multi-token prediction, DraftModel a small model, and NGram text that has come before.
const (
	NoSpeculation Speculation = "off"
	MTP           Speculation = "mtp"
	DraftModel    Speculation = "draft"
	NGram         Speculation = "ngram"
)

func (s Speculation) on() bool { return s != "" && s != NoSpeculation }

// methods has the defaults of llama.cpp's common/common.h, and the chances of acceptance for prose and for code.
// Those of MTP were fitted to public runs. The others follow a few runs loosely, and so have wide margins.
var methods = map[Speculation]struct {
	usualTokens    int
	offered, first [2]float64
	decay, margin  float64
}{
	MTP:        {3, [2]float64{1, 1}, [2]float64{0.72, 0.85}, 0.95, 1.22},
	DraftModel: {3, [2]float64{1, 1}, [2]float64{0.6, 0.78}, 0.99, 1.6},
	NGram:      {64, [2]float64{0.005, 0.02}, [2]float64{0.7, 0.9}, 0.995, 1.4},
}

// hasHead reports whether the runtime gets an MTP head with the file, and runs it.
func (j *job) hasHead(f *file) bool {
	traits, d := &j.model.Traits, f.download
	switch {
	case d == nil || !slices.Contains(j.engine.Speculates, string(MTP)):
		return false
	case d.MTPLayers > 0:
		return slices.Contains(j.engine.MTP, j.model.Architecture)
	}
	return traits.DraftApart && d.Repo == traits.DraftRepo && !d.OnDisk() && slices.Contains(j.engine.Speculates, "mtp-apart")
}

// headElsewhere reports whether only another repository has the model with its head.
func (j *job) headElsewhere(f *file) bool {
	traits := &j.model.Traits
	return traits.DraftRepo != "" && !j.hasHead(f) && slices.Contains(j.engine.Speculates, map[bool]string{false: "mtp", true: "mtp-apart"}[traits.DraftApart])
}

// downloadFor turns to the repository that has a head, where one is asked for.
func (j *job) downloadFor(f *file) *catalog.Download {
	if j.choice.method != MTP || j.hasHead(f) {
		return f.download
	}
	for i := range j.model.Downloads {
		if d := &j.model.Downloads[i]; d.Repo == j.model.Traits.DraftRepo && d.Quant == f.quant.Name && d.Tag == "" {
			return d
		}
	}
	return nil
}

// cannotSpeculate says why a typed method does not apply to the file, or is nil.
func (j *job) cannotSpeculate(f *file) error {
	switch method, name := j.options.Speculate, j.model.Name; {
	case !method.on():
	case !slices.Contains(j.engine.Speculates, string(method)):
		return fmt.Errorf("%s cannot be told to speculate by %s", j.engine.Title, method)
	case method == MTP && !j.hasHead(f) && !j.headElsewhere(f):
		return fmt.Errorf("no MTP head that %s runs is published for %s %s; speculate by draft or ngram", j.engine.Title, name, f.quant.Name)
	case method == DraftModel && j.draftModel() == nil:
		return fmt.Errorf("no small model of %s's family shares its vocabulary; give a draft model", name)
	case method == DraftModel && !sharesVocabulary(j.draftModel(), j.model):
		return fmt.Errorf("%s cannot draft for %s, since their vocabularies differ", j.draftModel().Name, name)
	}
	return nil
}

// sharesVocabulary allows the difference that llama.cpp does, with the padding of a table.
func sharesVocabulary(a, b *catalog.Model) bool {
	const mostApart = 128
	return max(a.Vocab-b.Vocab, b.Vocab-a.Vocab) <= mostApart
}

// draftModel is the typed one, or else the family's smallest if that is small enough.
func (j *job) draftModel() *catalog.Model {
	const leastRatio = 8
	if j.options.Drafter != nil {
		return j.options.Drafter
	}
	var smallest *catalog.Model
	most := j.layout.params / leastRatio
	for _, m := range catalog.Models() {
		if m.Family == j.model.Family && sharesVocabulary(m, j.model) && m.GGUFRepo != "" && layoutOf(m).params < most {
			smallest, most = m, layoutOf(m).params
		}
	}
	return smallest
}

// draftJob has the draft model selected in its 8-bit file, or the usual one.
func (j *job) draftJob() *job {
	if j.drafter == nil || j.drafter.context != j.context {
		plain := *j.Estimator
		plain.options.Speculate, plain.options.SplitMode, plain.options.FileSize, plain.options.CacheType = NoSpeculation, ByLayer, 0, CacheF16
		plain.workload.Context, plain.workload.FixedContext = j.context, true
		j.drafter = plain.newJob(j.draftModel())
		eightBit, _ := catalog.FindQuant("Q8_0")
		j.drafter.selectFile(cmp.Or(fileIn(j.drafter.offered(j.engine), eightBit), j.drafter.fileFor(catalog.GGUF.Usual())))
	}
	return j.drafter
}

func (j *job) draft(run *speed.Run, p *plan, attention *speed.AttentionWork, tokens int) speed.Draft {
	method, work := methods[j.choice.method], 0
	if j.workload.Coding {
		work = 1
	}
	d := speed.Draft{Tokens: tokens, Offered: method.offered[work], First: method.first[work], Decay: method.decay}
	switch j.choice.method {
	case MTP:
		// A head that is no layer of the model's is a narrow model, with a table to match.
		const narrowTable = 0.25
		d.TokenTime = run.HeadTime(attention, map[bool]float64{false: 1, true: narrowTable}[j.model.Traits.DraftApart && j.model.Traits.DraftLayers == 0])
	case DraftModel:
		small := j.draftJob()
		whole := plan{pool: p.pool}
		if p.pool != nil {
			whole.split.GPULayers = small.allLayers()
		}
		own := small.run(small.file, &whole)
		cost := own.Decode(&small.answer, j.options.Parallel)
		d.TokenTime = cost.Total()
	}
	return d
}

// draftersReading is the factor on a prompt's time, which a drafter must read too.
func (j *job) draftersReading() float64 {
	switch j.choice.method {
	case MTP:
		return 1 + 2/j.layout.graph.Layers // its own layer, and the last one, which a prompt otherwise skips
	case DraftModel:
		return 1 + j.draftJob().layout.graph.Activations/j.layout.graph.Activations
	}
	return 1
}

// addDrafter counts a drafter's weights, cache and buffer, and a copy of the recurrent state for each drafted token.
func (j *job) addDrafter(f *file, p *plan, use *Use) {
	const lookUpTable = 16 * catalog.MiB
	backend := catalog.CPUOnly
	if p.pool != nil {
		backend = p.pool.backend
	}
	switch j.choice.method {
	case NGram:
		p.host.Overhead += lookUpTable
		return
	case MTP:
		use.Weights += (f.layers.dense + f.layers.experts).Times(float64(max(f.mtpLayers(), 1)) / float64(j.layout.depth))
		use.KV += slices.Max(j.demand.kv)
		use.Compute += j.scratch(backend)
	case DraftModel:
		small := j.draftJob()
		use.Weights += small.file.tensors()
		use.KV += small.demand.kvTotal + small.demand.stateTotal
		use.Compute += small.scratch(backend)
	}
	p.gpu.State, p.host.State = p.gpu.State*catalog.Bytes(1+j.choice.drafted), p.host.State*catalog.Bytes(1+j.choice.drafted)
}

// draftMargin is the factor of the 80% range of the gain. Nearly all the public runs are of MTP, wholly on a GPU.
func (j *job) draftMargin(p *plan) float64 {
	const elsewhere, onMetal = 1.5, 1.35
	margin := methods[j.choice.method].margin
	switch {
	case p.pool == nil || p.spills() || j.options.Parallel > 1:
		return max(margin, elsewhere)
	case p.pool.backend == catalog.Metal:
		return max(margin, onMetal)
	}
	return margin
}
