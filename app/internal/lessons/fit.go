package lessons

import (
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/report"
)

func weightsOf(x *estimator.Estimate) catalog.Bytes {
	return x.Memory.GPU.Weights + x.Memory.Host.Weights
}
func cacheOf(x *estimator.Estimate) catalog.Bytes { return x.Memory.GPU.KV + x.Memory.Host.KV }

func fit(s *sheet) {
	contexts := upTo(s.base.model.MaxContext, 1<<10, 2<<10, 4<<10, 8<<10, 16<<10, 32<<10, 64<<10, 128<<10, 256<<10, 512<<10, 1<<20)
	usual, _ := slices.BinarySearch(contexts, s.own.Context)
	u := s.base.turn(0, 200, 400)
	u.work.Context = contexts[slide(s, "Context", usual, contexts, report.Context)]
	x := s.forecast(u)
	s.show(x)
	s.Memory = x
	s.Figures = []Figure{
		{"Weights", "Weights", report.Memory(weightsOf(x)), "needed always"},
		{"KV cache", "KV cache", report.Memory(cacheOf(x)), "at " + report.Context(x.Context)},
		fitFigure(x), qualityFigure(x),
	}
	s.set("Weights", report.Memory(weightsOf(s.own)))
	s.set("Cache", report.Memory(cacheOf(s.own)))
	s.set("Fit", string(x.Fit))
	s.set("Largest", report.Context(x.MaxContext))
	s.flag("Recurrent", x.Memory.GPU.State+x.Memory.Host.State > 0)
	gpus := s.base.machine.Accelerators()
	s.flag("GPU", len(gpus) > 0)
	s.flag("Unified", len(gpus) > 0 && gpus[0].Unified())
}
