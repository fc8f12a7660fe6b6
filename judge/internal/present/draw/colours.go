package draw

import (
	"slices"

	"cthulhoid/judge/internal/present/draw/raster"
)

const (
	ink       raster.Colour = 0x1d1a1c
	white     raster.Colour = 0xffffff
	paper     raster.Colour = 0xfaf5e6
	night     raster.Colour = 0x15262e
	gold      raster.Colour = 0xe9cf8b
	land      raster.Colour = 0xf7f0dc
	town      raster.Colour = 0xe8d9b0 // a centre that no power owns
	landLine  raster.Colour = 0x4f4332
	faintLine raster.Colour = 0xdcd2b8
	void      raster.Colour = 0x6f6a63 // in a diagram, where no province is
	sand      raster.Colour = 0xf2d999
	rock      raster.Colour = 0xd6d0c4
	sea       raster.Colour = 0xc0d9d8
	surf      raster.Colour = 0xdcece6
	highSea   raster.Colour = 0x92b7bf
	seaLine   raster.Colour = 0x5c8a96
	seaInk    raster.Colour = 0x1d4f60
	fog       raster.Colour = 0xd8d5e2
	stone     raster.Colour = 0x958d7f
	alarm     raster.Colour = 0xc4161c
	growth    raster.Colour = 0x0c7a3c
	magic     raster.Colour = 0x8420c9
)

// A scheme is a power's colours. They differ in lightness as well as in
// hue, for the colour-blind, and each has its own pattern.
type scheme struct {
	body, letter raster.Colour
	tint         raster.Colour
	pattern      pattern
}

var (
	green  = scheme{body: 0x00835f, letter: white, tint: 0xa3d3ac, pattern: waves}
	yellow = scheme{body: 0xffd92e, letter: ink, tint: 0xf8e678, pattern: spots}
	ice    = scheme{body: 0x7fd0fa, letter: ink, tint: 0xa9d5f7, pattern: crosses}
	umber  = scheme{body: 0x40332c, letter: white, tint: 0xc2b2a0, pattern: grid}
	rose   = scheme{body: 0xee8fc6, letter: ink, tint: 0xf5c6e0, pattern: falling}
	indigo = scheme{body: 0x3340b5, letter: white, tint: 0xb7b5ec, pattern: upright}
	flame  = scheme{body: 0xdb4a12, letter: white, tint: 0xf7b08a, pattern: rising}
	grey   = scheme{body: stone, letter: white, tint: land}

	schemes = []scheme{green, yellow, rose, flame, indigo, umber, ice}
	// moreSchemes are each as far as can be from those before, as seen with any of the three kinds of colour blindness.
	moreSchemes = []scheme{
		{body: 0xddffcc, letter: ink, tint: 0xd9f2b8, pattern: rings},
		{body: 0x882277, letter: white, tint: 0xd49cc8, pattern: level},
		{body: 0x8888ff, letter: ink, tint: 0xd6d6ff, pattern: dashes},
		{body: 0x882200, letter: white, tint: 0xd09a86, pattern: bricks},
		{body: 0x8800ff, letter: white, tint: 0xcfa6fa, pattern: mesh},
	}
)

// hatch is the colour of the pattern on the scheme's tint.
func (l scheme) hatch() raster.Colour {
	if l.letter == ink {
		return l.tint.Mix(l.body.Mix(ink, 0.25), 0.45)
	}
	return l.tint.Mix(l.body, 0.24)
}

// pale is the scheme's faintest colour.
func (l scheme) pale() raster.Colour { return l.tint.Mix(white, 0.55) }

// mistThickness is how much of the map the mist hides.
const mistThickness = 0.55

func newPalette(schemes []scheme, withMist bool) *raster.Palette {
	inks := []raster.Colour{ink, white, landLine, seaInk, alarm, magic}
	grounds := []raster.Colour{land, town, sand, rock, sea, surf, highSea}
	others := []raster.Colour{paper, night, gold, faintLine, seaLine, stone, growth, void}
	for _, l := range schemes {
		inks = append(inks, l.body)
		grounds = append(grounds, l.tint, l.hatch())
		others = append(others, l.tint.Mix(l.hatch(), 0.5), l.pale())
	}
	for _, ground := range grounds {
		if withMist {
			others = append(others, ground.Mix(fog, mistThickness))
		}
	}
	for _, t := range []float64{0.25, 0.5, 0.75} {
		others = append(others, night.Mix(gold, t), sea.Mix(seaLine, t), highSea.Mix(seaLine, t))
	}
	return raster.NewPalette(inks, slices.Concat(grounds, others))
}
