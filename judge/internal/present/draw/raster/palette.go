package raster

import (
	"image/color"
	"math"
	"slices"
	"sync"
)

// Colour is 0xRRGGBB.
type Colour uint32

func (c Colour) channels() (r, g, b int) { return int(c >> 16 & 255), int(c >> 8 & 255), int(c & 255) }

// Mix is the colour the fraction t of the way from c to d.
func (c Colour) Mix(d Colour, t float64) (mixed Colour) {
	for shift := 0; shift < 24; shift += 8 {
		mixed |= Colour(math.Round(float64(c>>shift&255)*(1-t)+float64(d>>shift&255)*t)) << shift
	}
	return mixed
}

// gap is a squared distance that counts a change of hue for more than one of
// brightness, since a wrong hue shows as a fringe.
func (c Colour) gap(d Colour) int {
	r1, g1, b1 := c.channels()
	r2, g2, b2 := d.channels()
	r, g, b := r1-r2, g1-g2, b1-b2
	return 2*r*r + 4*g*g + b*b + 2*(r-g)*(r-g) + (b-g)*(b-g)
}

// opaque is the highest of the levels of coverage that an edge is drawn with.
const opaque = 3

// A blend gives, for each level of coverage, what one ink makes of each colour beneath it.
type blend [opaque + 1][256]uint8

// Palette is 256 colours, and the tables that mix them without leaving the palette.
type Palette struct {
	colours []Colour
	model   color.Palette // the colours, for image/png
	indices map[Colour]uint8
	blends  [256]func() *blend
}

// NewPalette holds every ink and ground exactly, up to 256 of them. It spends
// what is left on the shades between each ink and the other colours.
func NewPalette(inks, grounds []Colour) *Palette {
	p := &Palette{indices: map[Colour]uint8{}}
	var shades []Colour
	for _, ground := range slices.Concat(inks, grounds) {
		p.add(ground)
		for _, ink := range inks {
			for level := 1; level < opaque; level++ {
				shades = append(shades, ground.Mix(ink, float64(level)/opaque))
			}
		}
	}
	p.spread(shades)
	for i, ink := range p.colours {
		p.blends[i] = sync.OnceValue(func() *blend { return p.blendOf(ink) })
	}
	return p
}

func (p *Palette) add(c Colour) {
	if _, known := p.indices[c]; !known && len(p.colours) < 256 {
		p.indices[c] = uint8(len(p.colours))
		p.colours = append(p.colours, c)
		p.model = append(p.model, color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255})
	}
}

// spread fills the palette, each time with the shade that it matches worst.
func (p *Palette) spread(shades []Colour) {
	gaps := make([]int, len(shades))
	for i, shade := range shades {
		gaps[i] = shade.gap(p.colours[p.index(shade)])
	}
	for len(p.colours) < 256 && slices.Max(gaps) > 0 {
		worst := shades[slices.Index(gaps, slices.Max(gaps))]
		p.add(worst)
		for i, shade := range shades {
			gaps[i] = min(gaps[i], shade.gap(worst))
		}
	}
}

// index finds the colour, or the nearest to it.
func (p *Palette) index(c Colour) uint8 {
	if i, known := p.indices[c]; known {
		return i
	}
	nearest, least := 0, math.MaxInt
	for i, other := range p.colours {
		if gap := c.gap(other); gap < least {
			nearest, least = i, gap
		}
	}
	return uint8(nearest)
}

func (p *Palette) blendOf(ink Colour) *blend {
	table := new(blend)
	for level := range table {
		for i, ground := range p.colours {
			table[level][i] = p.index(ground.Mix(ink, float64(level)/opaque))
		}
	}
	return table
}

func (p *Palette) blend(ink Colour) *blend { return p.blends[p.index(ink)]() }
