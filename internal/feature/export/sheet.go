package export

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"sort"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"tokcast/internal/base/text"
)

type rgba = uint32

const (
	paper rgba = 0xffffffff
	ink   rgba = 0x1b1e2bff
	muted rgba = 0x5d6377ff
	rule  rgba = 0xdfe1eaff
)

func uniform(c rgba) image.Image {
	return image.NewUniform(color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)})
}

// sheet paints text and rectangles. Until it is opened, it paints nothing. It
// stands on x/image alone, since gonum/plot would parse its fonts at every start
// of the terminal program.
type sheet struct {
	image                *image.RGBA
	body, heading, title font.Face
}

func newSheet() (s *sheet, failed error) {
	face := func(data []byte, size float64) (face font.Face) {
		parsed, err := opentype.Parse(data)
		if err == nil {
			face, err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
		}
		failed = errors.Join(failed, err)
		return face
	}
	s = &sheet{image: &image.RGBA{}, body: face(goregular.TTF, 20), heading: face(gobold.TTF, 24), title: face(gobold.TTF, 36)}
	return s, failed
}

func (s *sheet) open(width, height int) {
	s.image = image.NewRGBA(image.Rect(0, 0, width, height))
	s.fill(0, 0, width, height, paper)
}

func (s *sheet) fill(x, y, width, height int, c rgba) {
	draw.Draw(s.image, image.Rect(x, y, x+width, y+height), uniform(c), image.Point{}, draw.Src)
}

// text writes a line with its top at y.
func (s *sheet) text(line string, face font.Face, c rgba, x, y int) {
	if s.image.Rect.Empty() {
		return
	}
	pen := font.Drawer{Dst: s.image, Src: uniform(c), Face: face, Dot: fixed.P(x, y+face.Metrics().Ascent.Ceil()+2)}
	pen.DrawString(text.Printable(line))
}

// paragraph wraps text between the margins, and returns where it ends.
func (s *sheet) paragraph(text string, face font.Face, c rgba, y int) int {
	for words := strings.Fields(text); len(words) > 0; y += face.Metrics().Height.Ceil() * 4 / 3 {
		fitting := max(sort.Search(len(words), func(n int) bool { return measure(strings.Join(words[:n+1], " "), face) > innerWidth }), 1)
		s.text(shorten(strings.Join(words[:fitting], " "), face, innerWidth), face, c, pictureMargin, y)
		words = words[fitting:]
	}
	return y
}

func measure(text string, face font.Face) int { return font.MeasureString(face, text).Ceil() }

func shorten(text string, face font.Face, width int) string {
	if measure(text, face) <= width {
		return text
	}
	runes := []rune(text)
	return string(runes[:sort.Search(len(runes), func(n int) bool { return measure(string(runes[:n+1])+"…", face) > width })]) + "…"
}
