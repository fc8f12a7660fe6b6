package raster

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Face is one of the Go fonts.
type Face uint8

// The faces.
const (
	Medium Face = iota
	Bold
	Italic
	BoldItalic
)

var fonts = sync.OnceValue(func() (parsed [4]*sfnt.Font) {
	for face, data := range [...][]byte{Medium: gomedium.TTF, Bold: gobold.TTF, Italic: goitalic.TTF, BoldItalic: gobolditalic.TTF} {
		var err error
		if parsed[face], err = sfnt.Parse(data); err != nil {
			panic(err) // the fonts are compiled in
		}
	}
	return parsed
})

// Font is a face at a size in pixels.
type Font struct {
	Face Face
	Size float64
}

// Glyphs are loaded at the size they were designed at, so that no detail is rounded away.
const (
	em        = 2048
	capHeight = 0.72
)

// Width is the room that the text takes.
func (f Font) Width(text string) float64 {
	var buffer sfnt.Buffer
	width := 0.0
	for _, r := range text {
		_, advance := f.glyph(&buffer, r)
		width += advance
	}
	return width
}

// glyph finds a letter and its width. One that the font lacks is drawn as a box.
func (f Font) glyph(buffer *sfnt.Buffer, r rune) (sfnt.GlyphIndex, float64) {
	face := fonts()[f.Face]
	index, _ := face.GlyphIndex(buffer, r)
	advance, _ := face.GlyphAdvance(buffer, index, fixed.I(em), font.HintingNone)
	return index, float64(advance) / 64 * f.Size / em
}

// Text gives the rings of the text, with its capitals centred on a point.
func (f Font) Text(text string, centre Point) []Line {
	var (
		buffer sfnt.Buffer
		rings  []Line
	)
	pen := centre.Add(Pt(-f.Width(text)/2, f.Size*capHeight/2))
	for _, r := range text {
		index, advance := f.glyph(&buffer, r)
		segments, _ := fonts()[f.Face].LoadGlyph(&buffer, index, fixed.I(em), nil)
		at := func(p fixed.Point26_6) Point { return pen.Add(Pt(float64(p.X), float64(p.Y)).Mul(f.Size / em / 64)) }
		for _, s := range segments {
			if s.Op == sfnt.SegmentOpMoveTo {
				rings = append(rings, nil)
			}
			ring := &rings[len(rings)-1]
			if s.Op == sfnt.SegmentOpQuadTo {
				*ring = append(*ring, Curve((*ring)[len(*ring)-1], at(s.Args[0]), at(s.Args[1]))[1:]...)
			} else {
				*ring = append(*ring, at(s.Args[0]))
			}
		}
		pen.X += advance
	}
	return rings
}
