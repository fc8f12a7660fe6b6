// Package raster draws anti-aliased shapes and text straight into a palette of
// 256 colours, so that a picture never has to be quantised.
package raster

import (
	"bytes"
	"image"
	"image/png"
	"iter"
	"math"
	"slices"
)

// Surface is something to draw on.
type Surface interface {
	// Fill paints what is inside the rings.
	Fill(ink Colour, rings ...Line)
}

// Canvas is a paletted picture.
type Canvas struct {
	palette       *Palette
	pix           []uint8
	width, height int
	// Clip bounds what is drawn. Reset and Grow set it to all that they add.
	Clip image.Rectangle
	// Period, unless it is 0, repeats all that is drawn at that distance to either side. Grow clears it.
	Period int
}

// Reset empties the canvas, keeping its memory, and gives it a width.
func (c *Canvas) Reset(palette *Palette, width int) {
	*c = Canvas{palette: palette, pix: c.pix[:0], width: width}
}

// Grow adds rows of one colour at the foot of the canvas.
func (c *Canvas) Grow(rows int, ground Colour) {
	c.Clip = image.Rect(0, c.height, c.width, c.height+rows)
	c.height, c.Period = c.height+rows, 0
	c.pix = slices.Grow(c.pix, rows*c.width)[:c.height*c.width]
	flood(c.pix[c.Clip.Min.Y*c.width:], c.palette.index(ground))
}

// Size is the canvas's width and height.
func (c *Canvas) Size() image.Point { return image.Pt(c.width, c.height) }

// PNG encodes the canvas.
func (c *Canvas) PNG(level png.CompressionLevel) ([]byte, error) {
	var out bytes.Buffer
	picture := &image.Paletted{Pix: c.pix, Stride: c.width, Rect: image.Rectangle{Max: c.Size()}, Palette: c.palette.model}
	err := (&png.Encoder{CompressionLevel: level}).Encode(&out, picture)
	return out.Bytes(), err
}

func flood(pix []uint8, index uint8) {
	if len(pix) > 0 {
		pix[0] = index
		for done := 1; done < len(pix); done *= 2 {
			copy(pix[done:], pix[:done])
		}
	}
}

// repeats yields each offset at which something with the bounds can be seen.
func (c *Canvas) repeats(bounds image.Rectangle, at image.Point) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for c.Period > 0 && bounds.Max.X+at.X-c.Period > c.Clip.Min.X {
			at.X -= c.Period
		}
		for ; bounds.Min.X+at.X < c.Clip.Max.X; at.X += c.Period {
			if bounds.Add(at).Overlaps(c.Clip) && !yield(at) {
				return
			}
			if c.Period == 0 {
				return
			}
		}
	}
}

// Copy draws another canvas of the same palette, with its corner at a point.
func (c *Canvas) Copy(from *Canvas, at image.Point) {
	bounds := image.Rectangle{Max: from.Size()}
	for at := range c.repeats(bounds, at) {
		box := bounds.Add(at).Intersect(c.Clip)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			copy(c.pix[y*c.width+box.Min.X:][:box.Dx()], from.pix[(y-at.Y)*from.width+box.Min.X-at.X:])
		}
	}
}

// Fill paints what is inside the rings.
func (c *Canvas) Fill(ink Colour, rings ...Line) {
	var seen image.Rectangle
	bounds := Bounds(rings...)
	for at := range c.repeats(bounds, image.Point{}) {
		seen = seen.Union(c.Clip.Sub(at).Intersect(bounds))
	}
	c.Stamp(Shape(seen, rings...), image.Point{}, ink)
}

// Stamp paints through a mask whose origin is at a point.
func (c *Canvas) Stamp(m *Mask, at image.Point, ink Colour) {
	table := c.palette.blend(ink)
	c.under(m, at, func(_, _ int, pix, levels []uint8) {
		if levels == nil {
			flood(pix, table[opaque][0])
		}
		for i, level := range levels {
			pix[i] = table[level&opaque][pix[i]]
		}
	})
}

// under visits the clipped runs of pixels that a mask covers. Levels is nil for a solid run.
func (c *Canvas) under(m *Mask, at image.Point, visit func(x, y int, pix, levels []uint8)) {
	for at := range c.repeats(m.bounds, at) {
		for _, r := range m.runs {
			x, y := int(r.x)+at.X, int(r.y)+at.Y
			from, to := max(x, c.Clip.Min.X), min(x+int(r.n), c.Clip.Max.X)
			if y < c.Clip.Min.Y || y >= c.Clip.Max.Y || from >= to {
				continue
			}
			var levels []uint8
			if r.levels >= 0 {
				levels = m.levels[int(r.levels)+from-x:][:to-from]
			}
			visit(from, y, c.pix[y*c.width+from:][:to-from], levels)
		}
	}
}

// Round is the pixel corner nearest to p.
func (p Point) Round() image.Point { return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y))) }

// Sprite is a small drawing that is rasterised once and stamped often.
type Sprite struct {
	masks []*Mask
	inks  []Colour
}

// Fill adds a layer to the sprite.
func (s *Sprite) Fill(ink Colour, rings ...Line) {
	s.masks, s.inks = append(s.masks, Shape(Bounds(rings...), rings...)), append(s.inks, ink)
}

// Ground stands, in a sprite, for the colour that is given when it is placed.
const Ground Colour = 1 << 24

// Place draws a sprite with its origin at a point.
func (c *Canvas) Place(s *Sprite, at Point, ground Colour) {
	for i, m := range s.masks {
		ink := s.inks[i]
		if ink == Ground {
			ink = ground
		}
		c.Stamp(m, at.Round(), ink)
	}
}
