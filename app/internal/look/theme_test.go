package look

import (
	"image/color"
	"math"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"gonum.org/v1/gonum/floats"
)

func linear(channel uint32) float64 {
	v := float64(channel) / 0xffff
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

// luminance follows WCAG 2.
func luminance(c color.Color) float64 {
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func TestTextHasContrast(t *testing.T) {
	pairs := [][2]Color{{OnAccent, Accent}, {Ink, Track}, {Ink, CautionWash}, {Bad, BadWash}, {Ink, Input}, {theme.ColorNamePlaceHolder, Input}}
	for _, ink := range []Color{Ink, Muted, Accent, Good, Caution, Bad} {
		pairs = append(pairs, [2]Color{ink, Background}, [2]Color{ink, Surface}, [2]Color{ink, AccentWash})
	}
	for _, variant := range []fyne.ThemeVariant{theme.VariantLight, theme.VariantDark} {
		for _, pair := range pairs {
			a, b := luminance(Theme{}.Color(pair[0], variant))+0.05, luminance(Theme{}.Color(pair[1], variant))+0.05
			if ratio := max(a/b, b/a); ratio < 4.5 {
				t.Errorf("%v has a contrast of %.1f in variant %d", pair, ratio, variant)
			}
		}
	}
}

// visions are the matrices of Machado, Oliveira and Fernandes (2009), for linear RGB.
var visions = map[string][3][3]float64{
	"typical":     {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"red-blind":   {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
	"green-blind": {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
	"blue-blind":  {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
}

// seen is a colour in CIELAB, where a distance of about 2 is just noticed.
func seen(c color.Color, vision [3][3]float64) []float64 {
	red, green, blue, _ := c.RGBA()
	var rgb [3]float64
	for i, row := range vision {
		rgb[i] = min(max(row[0]*linear(red)+row[1]*linear(green)+row[2]*linear(blue), 0), 1)
	}
	root := func(r, g, b float64) float64 { return math.Cbrt((r*rgb[0] + g*rgb[1] + b*rgb[2]) / (r + g + b)) }
	x, y, z := root(0.4124, 0.3576, 0.1805), root(0.2126, 0.7152, 0.0722), root(0.0193, 0.1192, 0.9505)
	return []float64{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

func TestThePartsOfABarDifferToEveryEye(t *testing.T) {
	parts := []Color{Accent, Amber, Sky, Rust, Stone, Track}
	for _, variant := range []fyne.ThemeVariant{theme.VariantLight, theme.VariantDark} {
		for name, vision := range visions {
			for i, a := range parts {
				for _, b := range parts[:i] {
					if apart := floats.Distance(seen(Theme{}.Color(a, variant), vision), seen(Theme{}.Color(b, variant), vision), 2); apart < 25 {
						t.Errorf("%s and %s are %.0f apart to the %s, in variant %d", a, b, apart, name, variant)
					}
				}
			}
		}
	}
}

// WCAG asks for 3 to 1 at the edge of a control.
func TestAnInputStandsOut(t *testing.T) {
	for _, variant := range []fyne.ThemeVariant{theme.VariantLight, theme.VariantDark} {
		for _, ground := range []Color{Input, Background, Surface} {
			a, b := luminance(Theme{}.Color(InputEdge, variant))+0.05, luminance(Theme{}.Color(ground, variant))+0.05
			if ratio := max(a/b, b/a); ratio < 3 {
				t.Errorf("its edge has a contrast of %.2f on %s in variant %d", ratio, ground, variant)
			}
		}
	}
}
