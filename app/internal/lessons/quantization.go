package lessons

import (
	"cmp"
	"slices"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/base/text"
	"tokcast/internal/forecast/report"
)

// files forecasts the model in the usual quantizations and its own, the smallest first.
func (s *sheet) files(u setup) []*estimator.Estimate {
	names := []string{"Q2_K", "Q3_K_M", "Q4_K_M", "Q6_K", "Q8_0", "F16"}
	all := []*estimator.Estimate{s.forecast(u)}
	if format := all[0].Runtime.Format; format != catalog.GGUF {
		names = []string{"F16"}
		for _, quant := range format.Quants() {
			names = append(names, quant.Name)
		}
	}
	for _, name := range names {
		if name != u.quant.Name {
			all = append(all, s.forecast(u.with(u.model, s.quant(name))))
		}
	}
	slices.SortStableFunc(all, func(a, b *estimator.Estimate) int { return cmp.Compare(a.File, b.File) })
	return all
}

func (s *sheet) ownAmong(all []*estimator.Estimate) int {
	return slices.IndexFunc(all, func(x *estimator.Estimate) bool { return x.Model == s.own.Model && x.Quant.Name == s.own.Quant.Name })
}

func quantName(x *estimator.Estimate) string { return text.Printable(x.Quant.Name) }

func quantization(s *sheet) {
	all := s.files(s.base)
	x, full := all[slide(s, "Quantization", s.ownAmong(all), all, quantName)], all[len(all)-1]
	s.show(x)
	s.Figures = []Figure{{"Download", "Download", report.Download(x.File), ""}, qualityFigure(x), speedFigure(x), fitFigure(x)}
	s.Ladder.Columns = []Column{{"Download", "Download"}, {"Quality", "Quality"}, {"tok/s", "tok/s"}}
	rated := x.Model.Quality.Known
	for _, each := range all {
		quality := Cell{Text: report.Quality(&each.Summary)}
		if rated {
			quality.Amount = each.Quality
		}
		s.rung(s.starred(quantName(each), each), each == x, sizeCell(each), quality, speedCell(each))
	}
	params, _ := x.Model.Params()
	s.set("Name", x.Model.Name)
	s.set("Params", report.Params(params))
	s.set("Full", report.Download(full.File))
	s.set("Own", report.Download(s.own.File))
	s.set("OwnQuant", s.own.Quant.Name)
	s.set("Bits", report.Figure(8*float64(x.File)/float64(params)))
	s.set("Loss", report.Figure(full.Quality-x.Quality))
	s.flag("Rated", rated)
	s.flag("Lossy", full.Quality-x.Quality >= 0.5)
	s.flag("Packed", x.Model.ExpertEncoding != "")
}
