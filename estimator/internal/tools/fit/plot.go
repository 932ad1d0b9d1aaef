package main

import (
	"errors"
	"image/color"
	"math"
	"os"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"tokcast/estimator/internal/fitting"
)

// drawPlot sets forecast against measurement, for generation and for prefill.
func drawPlot(results []fitting.Result, path string) error {
	decode, decodeErr := scatter("Generation, each device left out of its fit", fitting.Select(results, false, "all"))
	prefill, prefillErr := scatter("Prefill, each device left out of its fit", fitting.Select(results, true, "all"))
	if err := errors.Join(decodeErr, prefillErr); err != nil {
		return err
	}
	image := vgimg.New(28*vg.Centimeter, 14*vg.Centimeter)
	tiles := draw.Tiles{Rows: 1, Cols: 2, PadX: vg.Centimeter, PadRight: vg.Centimeter / 2, PadTop: vg.Centimeter / 4, PadBottom: vg.Centimeter / 4}
	canvases := plot.Align([][]*plot.Plot{{decode, prefill}}, tiles, draw.New(image))
	decode.Draw(canvases[0][0])
	prefill.Draw(canvases[0][1])
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = vgimg.PngCanvas{Canvas: image}.WriteTo(file)
	return errors.Join(err, file.Close())
}

func scatter(title string, results []fitting.Result) (*plot.Plot, error) {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, "measured tok/s", "forecast tok/s"
	p.X.Scale, p.Y.Scale = plot.LogScale{}, plot.LogScale{}
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.LogTicks{Prec: -1}, plot.LogTicks{Prec: -1}
	p.Legend.Top, p.Legend.Left = true, true
	for _, series := range []struct {
		label   string
		results []fitting.Result
		colour  color.Color
	}{
		{"little or nothing like it was measured", results, color.NRGBA{230, 150, 60, 255}},
		{"its generation was measured", fitting.OfKnownBuilds(results), color.NRGBA{40, 90, 200, 255}},
	} {
		var points plotter.XYs
		for _, r := range series.results {
			points = append(points, plotter.XY{X: float64(r.Speed), Y: float64(r.Speed) * math.Exp(r.LogError)})
		}
		dots, err := plotter.NewScatter(points)
		if err != nil {
			return nil, err
		}
		dots.GlyphStyle = draw.GlyphStyle{Color: series.colour, Radius: 1.3, Shape: draw.CircleGlyph{}}
		p.Add(dots)
		p.Legend.Add(series.label, dots)
	}
	p.Add(plotter.NewFunction(func(x float64) float64 { return x }))
	return p, nil
}
