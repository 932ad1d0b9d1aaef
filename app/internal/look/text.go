package look

import (
	"math"

	"fyne.io/fyne/v2"
)

// Text is a style of text. There are three faces (regular, bold and monospace),
// since each one that is loaded costs some 8 MB.
type Text struct {
	Size  float32
	Color Color
	Face  fyne.TextStyle
	Align fyne.TextAlign
}

// The type scale.
var (
	Caption = Text{Size: 12, Color: Muted}
	Small   = Text{Size: 12, Color: Ink}
	// Fyne cuts the underscores off this face at 12 and 13.
	Code    = Text{Size: 14, Color: Ink, Face: fyne.TextStyle{Monospace: true}}
	Body    = Text{Size: 13, Color: Ink}
	Heading = Body.Bold()
	Lead    = Text{Size: 15, Color: Ink}.Bold()
	Title   = Text{Size: 20, Color: Ink}.Bold()
	Display = Text{Size: 26, Color: Ink}.Bold()
)

// In is the style in another colour. No colour leaves it as it is.
func (t Text) In(color Color) Text {
	if color != "" {
		t.Color = color
	}
	return t
}

// Bold is the style in bold.
func (t Text) Bold() Text {
	t.Face.Bold = true
	return t
}

// Right is the style with the text ending where it is placed.
func (t Text) Right() Text {
	t.Align = fyne.TextAlignTrailing
	return t
}

// Centered is the style with the text's middle where it is placed.
func (t Text) Centered() Text {
	t.Align = fyne.TextAlignCenter
	return t
}

// Line is the height of a line.
func (t Text) Line() float32 { return float32(math.Round(float64(t.Size) * 1.4)) }

// Width measures a line of text.
func (t Text) Width(text string) float32 { return fyne.MeasureText(text, t.Size, t.Face).Width }
