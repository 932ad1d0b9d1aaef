package estimator

import (
	"fmt"
	"slices"
	"strings"

	"tokcast/catalog"
	"tokcast/estimator/internal/speed"
)

// notes collects sentences.
type notes []string

func (n *notes) addIf(applies bool, sentence string) {
	if applies {
		*n = append(*n, sentence)
	}
}

func (j *job) assumptions(f *file, p *plan, s *Summary) []string {
	var n notes
	m := &j.machine
	if p.pool != nil {
		j.assumeOfGPUs(&n, p.pool)
		n.addIf(p.spills() && p.pool.cards[0].UsualLink().Origin == catalog.Assumed, "The speed of the PCIe link is an assumption.")
	}
	if p.pool == nil || p.spills() {
		n.addIf(m.CPU.Cores.Origin == catalog.Assumed, fmt.Sprintf("The CPU is assumed to have %d cores.", m.CPU.Cores.Value))
		n.addIf(j.cpu.Assumed, fmt.Sprintf("The RAM is assumed to be %s on a %d-bit bus.", m.RAM.Label(), m.RAM.Bus.Value))
		n.addIf(!m.RAM.Usable.Known(), fmt.Sprintf("The system and other programs are assumed to keep %.1f GiB of the RAM.", (m.RAM.Size.Value-j.hostBudget).GiB()))
	}
	n.addIf(m.RAM.Size.Origin == catalog.Assumed, fmt.Sprintf("The machine is assumed to have %.0f GiB of RAM.", m.RAM.Size.Value.GiB()))
	if source := j.model.Source; source != nil {
		n = append(n, source.Assumptions...)
	}
	if method := j.choice.method; method.on() {
		n.addIf(j.draftMargin(p) > methods[MTP].margin, "Speculation was seldom measured with this method or on such hardware, so its range is wide.")
		n = append(n, "The gain from speculation depends on the text: code and routine prose gain most.")
	}
	n.addIf(j.choice.tensor && p.pool.cards[0].Link.Origin != catalog.Typed, "A tensor split is assumed to have each card in a slot of its full width.")
	n.addIf(!f.exact, "The file's size is computed, since none is published.")
	n.addIf(p.saved.Total > 0, fmt.Sprintf("The RAM's overhead includes %.2f GiB in which the server keeps earlier prompts.", p.saved.Total.GiB()))
	n.addIf(j.demand.projector > 0 && j.model.VisionParams == 0, "The vision projector is assumed to be of the usual size.")
	n.addIf(s.ThinkingTokens > 0, fmt.Sprintf("The model is assumed to think for %d tokens before it answers.", s.ThinkingTokens))
	n.addIf(j.model.Quality.Inferred, "The quality is inferred from the model's family, size and date.")
	n.addIf(!m.DiskSpeed.Known(), fmt.Sprintf("Loading assumes a disk that reads %.0f GB/s.", usualDisk))
	return n
}

func (j *job) assumeOfGPUs(n *notes, p *pool) {
	for i, c := range p.cards {
		if i > 0 && c.Name == p.cards[i-1].Name {
			continue
		}
		if c.budget.Origin == catalog.Assumed {
			sentence := fmt.Sprintf("The %s is assumed to have %.1f GiB to give", c.Name, c.budget.Value.GiB())
			if c.Unified() && strings.Contains(c.Name, "AI Max") {
				sentence += "; AMD's limit on its memory must be raised first"
			}
			*n = append(*n, sentence+".")
		}
		n.addIf(c.Bandwidth.Or(j.machine.RAM.Peak()).Origin == catalog.Assumed, fmt.Sprintf("The bandwidth of the %s is an assumption.", c.Name))
		n.addIf(c.Compute.Origin == catalog.Assumed, fmt.Sprintf("The clock of the %s is an assumption.", c.Name))
	}
	for _, stage := range p.stages {
		n.addIf(speed.Fitted().Runs[stage.Device.Build()] == 0, fmt.Sprintf(
			"No %s GPU has been measured under %s: the speed borrows from its nearest kin.", stage.Device.Generation.Name, p.backend))
	}
}

func (j *job) warnings(f *file, p *plan) []string {
	n := notes(j.engine.TooOld(&j.machine))
	m, o := j.model, &j.options
	switch conversation := j.workload.Conversation(); {
	case conversation > m.MaxContext:
		n = append(n, fmt.Sprintf("The conversation needs %d tokens, and %s holds only %d.", conversation, m.Name, m.MaxContext))
	case j.context/o.Parallel > m.MaxContext:
		n = append(n, fmt.Sprintf("%s was trained for a context of %d tokens, not %d.", m.Name, m.MaxContext, j.context/o.Parallel))
	}
	n.addIf(m.Traits.NeedsFork, "Only a fork of llama.cpp runs "+m.Name+".")
	n.addIf(f.download == nil && !m.Traits.NeedsFork, fmt.Sprintf("%s is not published in %s, as far as we know, in a form that %s can fetch.", m.Name, f.quant.Name, j.engine.Title))
	n.addIf(j.choice.method == MTP && j.downloadFor(f) == nil, fmt.Sprintf("This file has no MTP head. %s publishes one, but we do not know its files.", m.Traits.DraftRepo))
	n.addIf(j.choice.tensor && j.cacheBytes < 2, "llama.cpp's docs ask for an unquantized cache with a tensor split.")
	n.addIf(j.queued > 0, fmt.Sprintf("%s gives %s one slot, so the %d conversations take turns, and the waits include that.", j.engine.Title, m.Name, j.queued+1))
	n.addIf(m.Reasoning && !m.Quality.Switchable && j.workload.Reasoning == ThinkNever,
		m.Name+" is not known to work without thinking, so the forecast keeps it.")
	n.addIf(o.NoFlashAttention && o.CacheType != "" && o.CacheType != j.choice.cache, "A quantized cache needs flash attention, so the cache stays f16.")
	n.addIf(m.ExpertEncoding != "" && f.quant.Name != m.ExpertEncoding && f.quant.Format == catalog.GGUF,
		fmt.Sprintf("The experts of %s stay %s under every label.", m.Name, m.ExpertEncoding))
	n.addIf(o.Split != nil && o.Split.GPULayers > 0 && p.pool == nil, "There is no GPU to put layers on, so all run on the CPU.")
	n.addIf(o.Split != nil && !j.engine.Splits, j.engine.Title+" keeps the whole model on the GPU, so the split is ignored.")
	return n
}

// Warnings are the machine's, and those about its GPUs under the chosen runtime.
func (e *Estimator) Warnings() []string {
	return slices.Concat(e.machine.Warnings, e.engines[0].TooOld(&e.machine))
}

// narrowers name the fact that would end each doubt.
var narrowers = map[speed.Doubt]string{
	speed.AssumedFigure: "The GPU's true bandwidth and clock would narrow the range most.",
	speed.AssumedRAM:    "The RAM's type and channels, or the speed test, would narrow the range most.",
	speed.LaptopPower:   "The power that this laptop sustains would narrow the range most; a test drive shows it.",
	speed.RareFeature:   "This kind of file or set-up was seldom measured under this backend, so a test drive of it would narrow the range most.",
	speed.ThinEvidence:  "Few such devices were measured, so a test drive would narrow the range most.",
	speed.NewSize:       "No device of this generation and size was measured, so a test drive would narrow the range most.",
	speed.NoEvidence:    "No such device was measured, so a test drive would narrow the range most.",
}
