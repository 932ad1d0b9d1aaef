package lessons

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tokcast/estimator"
	"tokcast/internal/feature/compare"
	"tokcast/internal/forecast/report"
)

func bandwidthOf(t *estimator.Timing) string {
	return report.Count(int(math.Round(float64(t.Ceiling)*float64(t.BytesPerToken)/1e9))) + " GB/s"
}

func bandwidth(s *sheet) {
	t := s.own.Timing
	s.set("Bandwidth", bandwidthOf(t))
	s.set("Read", report.Download(t.BytesPerToken))
	s.set("Ceiling", report.Speed(t.Ceiling))
	topics := []string{"Size and MoE", "Offloading", "Groq's LPU"}
	topic := s.choose("Look at", 0, topics...)
	s.set("Topic", []string{"size", "offloading", "hosted"}[topic])
	[]func(*sheet){sizes, offloading, hosted}[topic](s)
}

// division shows bandwidth ÷ size for an estimate.
func (s *sheet) division(x *estimator.Estimate) {
	s.show(x)
	bandwidth, read, ceiling := report.Unknown, report.Unknown, report.Unknown
	if t := x.Timing; t != nil {
		bandwidth, read, ceiling = bandwidthOf(t), report.Download(t.BytesPerToken), report.Speed(t.Ceiling)
	}
	mixed := ""
	if x.Fit == estimator.Offload {
		mixed = "VRAM and RAM"
	}
	s.Figures = []Figure{
		{"Bandwidth", "Bandwidth", bandwidth, mixed},
		{"÷ Read", "Ceiling", read, "for each token"},
		{"= Ceiling", "Ceiling", ceiling, "tok/s"},
		{"Forecast", "tok/s", report.Speed(x.Decode), "tok/s"},
	}
}

// sizes sets dense models of one family beside its mixture of experts.
func sizes(s *sheet) {
	quant := s.base.options.Runtime.Facts().Format.Usual().Name
	u := s.base.turn(0, 200, 400)
	var all []*estimator.Estimate
	var names []string
	for _, size := range []string{"4B", "8B", "14B", "32B", "30B-A3B"} {
		all, names = append(all, s.forecast(u.with(s.model("Qwen/Qwen3-"+size), s.quant(quant)))), append(names, size)
	}
	x := all[s.choose("Qwen3", 1, names...)]
	s.division(x)
	s.Ladder.Columns = []Column{{"Download", "Download"}, {"Read for a token", "Ceiling"}, {"tok/s", "tok/s"}}
	for _, each := range all {
		name, read := each.Model.Name, Cell{Text: report.Unknown}
		if each.Model.HasExperts() {
			name += " (MoE)"
		}
		if t := each.Timing; t != nil {
			read = Cell{report.Download(t.BytesPerToken), float64(t.BytesPerToken)}
		}
		s.rung(s.starred(name, each), each == x, sizeCell(each), read, speedCell(each))
	}
	total, active := x.Model.Params()
	s.flag("MoE", x.Model.HasExperts())
	s.set("Total", report.Params(total))
	s.set("Active", report.Params(active))
}

// offloading needs a card that holds the whole model, and borrows what is lacking.
func offloading(s *sheet) {
	onCard := func(u setup) bool {
		x := s.forecast(u)
		return x.Fit == estimator.OnGPU && !x.Memory.Unified
	}
	u, example := s.base.turn(0, 200, 400), s.exampleOnCard().turn(0, 200, 400)
	borrowed := ""
	if !onCard(u) {
		u, borrowed = u.with(example.model, example.quant), "model"
		if !u.options.Runtime.Facts().Splits || !onCard(u) {
			u, borrowed = example, "card"
		}
	}
	shares := []int{0, 10, 25, 50, 75, 100}
	percent := func(share int) string { return fmt.Sprintf("%d%%", share) }
	chosen := slide(s, "Layers in RAM", 2, shares, percent)
	s.Ladder.Columns = []Column{{"tok/s", "tok/s"}}
	whole := s.forecast(u)
	for i, share := range shares {
		u.options.Split = &estimator.Split{GPULayers: (u.model.Depth() + 1) * (100 - share) / 100}
		x := s.forecast(u)
		if s.rung(percent(share)+" in RAM", i == chosen, speedCell(x)); i == chosen {
			s.division(x)
			s.set("Share", percent(share))
			s.set("Lost", percent(int(math.Round(100*float64(1-x.Decode/whole.Decode)))))
		}
	}
	s.flag("Offloaded", chosen > 0)
	s.set("Borrowed", borrowed)
}

// hosted sets published speeds beside the forecast for the same model.
func hosted(s *sheet) {
	const most = 3
	models := compare.HostedModels()[:most]
	names := make([]string, most)
	for i, model := range models {
		names[i] = model.Name
	}
	model := models[s.choose("Model", 1, names...)]
	s.Ladder.Columns = []Column{{"tok/s", "tok/s"}}
	var credits []string
	for _, service := range model.Services {
		speed := Cell{report.Count(int(math.Round(float64(service.Speed)))), float64(service.Speed)}
		s.rung(service.Provider+" ("+strings.TrimPrefix(service.Hardware, service.Provider+" ")+")", false, speed)
		credits = append(credits, service.Credit+" ("+service.Date+")")
	}
	u := s.base.turn(0, 200, 400).with(s.model(model.ID), nil)
	x := s.forecast(u)
	s.show(x)
	s.rung("Your forecast", true, speedCell(x))
	s.set("Credit", strings.Join(slices.Compact(credits), "; "))
}
