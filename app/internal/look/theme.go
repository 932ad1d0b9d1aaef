// Package look is the app's theme: its colours in light and dark, its type
// scale and its spacing.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Color names a colour, so that a change of theme reaches whatever uses it.
type Color = fyne.ThemeColorName

// The colours. Accent is the only one that decorates: Good, Caution and Bad
// carry verdicts, and never stand without words.
const (
	Ink        = theme.ColorNameForeground
	Background = theme.ColorNameBackground
	Accent     = theme.ColorNamePrimary
	OnAccent   = theme.ColorNameForegroundOnPrimary
	Good       = theme.ColorNameSuccess
	Caution    = theme.ColorNameWarning
	Bad        = theme.ColorNameError
	Rule       = theme.ColorNameSeparator
	Input      = theme.ColorNameInputBackground
	InputEdge  = theme.ColorNameInputBorder
	Hover      = theme.ColorNameHover

	Muted       Color = "muted"
	Surface     Color = "surface"
	Track       Color = "track"
	Neutral     Color = "neutral"
	AccentMid   Color = "accentMid"
	AccentSoft  Color = "accentSoft"
	AccentWash  Color = "accentWash"
	CautionWash Color = "cautionWash"
	BadWash     Color = "badWash"
)

// The parts of a bar are Accent and these. They differ in lightness as well as hue, for the colour-blind.
const (
	Amber Color = "amber"
	Sky   Color = "sky"
	Rust  Color = "rust"
	Stone Color = "stone"
)

// Phases colours a turn's loading or queueing, reading, thinking and writing.
var Phases = [...]Color{Stone, Amber, Sky, Accent}

// Spacing, in device-independent pixels.
const (
	Tight  float32 = 4
	Gap    float32 = 8
	Margin float32 = 14
	Radius float32 = 8
)

// palette gives each colour as RGBA, in light and in dark.
var palette = withMachines(map[Color][2]uint32{
	Ink:         {0x1b1e2bff, 0xe8eaf2ff},
	Muted:       {0x5d6377ff, 0x9fa5b9ff},
	Background:  {0xf3f4f8ff, 0x13151cff},
	Surface:     {0xffffffff, 0x1c1f29ff},
	Track:       {0xe7e9f0ff, 0x2b2f3dff},
	Neutral:     {0xa3a8baff, 0x666c82ff},
	Rule:        {0xdfe1eaff, 0x2e3241ff},
	Hover:       {0x1b1e2b0d, 0xffffff10},
	Accent:      {0x4a55d2ff, 0x8f9affff},
	OnAccent:    {0xffffffff, 0x11132bff},
	AccentMid:   {0x8f97f0ff, 0x5c66c9ff},
	AccentSoft:  {0xc6cbf8ff, 0x3f4686ff},
	AccentWash:  {0xebedfdff, 0x272c4dff},
	Amber:       {0xe8961aff, 0xf5b13dff},
	Sky:         {0x3ab8f0ff, 0xa8f0e0ff},
	Rust:        {0x7a1f47ff, 0xc8502eff},
	Stone:       {0x8c8c8cff, 0x6b6e78ff},
	Good:        {0x14733fff, 0x62cf93ff},
	Caution:     {0x945800ff, 0xeab45cff},
	CautionWash: {0xfdf2dcff, 0x352b18ff},
	Bad:         {0xbe2f35ff, 0xff8d8dff},
	BadWash:     {0xfde9e9ff, 0x3b2024ff},

	theme.ColorNameButton:              {0xe7e9f0ff, 0x2b2f3dff},
	theme.ColorNameDisabled:            {0x8a8fa1ff, 0x737990ff},
	theme.ColorNameDisabledButton:      {0xeeeff4ff, 0x22252fff},
	theme.ColorNameFocus:               {0x4a55d255, 0x8f9aff66},
	theme.ColorNameSelection:           {0x4a55d240, 0x8f9aff50},
	theme.ColorNameHyperlink:           {0x4a55d2ff, 0x8f9affff},
	theme.ColorNameInputBackground:     {0xffffffff, 0x0e1016ff},
	theme.ColorNameInputBorder:         {0x868ca1ff, 0x666c82ff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x242835ff},
	theme.ColorNameOverlayBackground:   {0xffffffff, 0x1c1f29ff},
	theme.ColorNamePlaceHolder:         {0x6c7286ff, 0x8f95aaff},
	theme.ColorNameScrollBar:           {0x1b1e2b55, 0xffffff55},
	theme.ColorNameScrollBarBackground: {0, 0},
	theme.ColorNameShadow:              {0x1b1e2b22, 0x00000055},
})

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            Body.Size,
	theme.SizeNameCaptionText:     Caption.Size,
	theme.SizeNameInnerPadding:    6,
	theme.SizeNamePadding:         3,
	theme.SizeNameInlineIcon:      18,
	theme.SizeNameInputRadius:     6,
	theme.SizeNameSelectionRadius: 4,
	theme.SizeNameScrollBar:       10,
}

// Theme follows the system's choice of light or dark, unless its Shade is
// Light or Dark.
type Theme struct{ Shade string }

// The shades, as the store keeps them.
const (
	Light = "light"
	Dark  = "dark"
)

func (t Theme) dark(system fyne.ThemeVariant) bool {
	return t.Shade == Dark || (t.Shade != Light && system == theme.VariantDark)
}

// Flipped is the other shade. Where that is the system's, it follows the system again.
func (t Theme) Flipped(system fyne.ThemeVariant) Theme {
	switch dark := !t.dark(system); {
	case dark == (system == theme.VariantDark):
		return Theme{}
	case dark:
		return Theme{Dark}
	}
	return Theme{Light}
}

var _ fyne.Theme = Theme{}

// Color implements fyne.Theme.
func (t Theme) Color(name Color, variant fyne.ThemeVariant) color.Color {
	dark := t.dark(variant)
	pair, ours := palette[name]
	rgba, variant := pair[0], theme.VariantLight
	if dark {
		rgba, variant = pair[1], theme.VariantDark
	}
	if !ours {
		return theme.DefaultTheme().Color(name, variant)
	}
	return color.NRGBA{R: uint8(rgba >> 24), G: uint8(rgba >> 16), B: uint8(rgba >> 8), A: uint8(rgba)}
}

// Font implements fyne.Theme.
func (Theme) Font(style fyne.TextStyle) fyne.Resource { return theme.DefaultTheme().Font(style) }

// Icon implements fyne.Theme.
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

// Size implements fyne.Theme.
func (Theme) Size(name fyne.ThemeSizeName) float32 {
	if size, ours := sizes[name]; ours {
		return size
	}
	return theme.DefaultTheme().Size(name)
}
