package raster

import (
	"image"
	"math"
)

// Tile is a square of coverage that repeats without a join.
type Tile struct {
	side   int
	levels []uint8
}

// NewTile repeats the rings, which are drawn about a square with its corner at the origin.
func NewTile(side int, rings ...Line) *Tile {
	t := &Tile{side: side, levels: make([]uint8, side*side)}
	var copies []Line
	for i := range 9 {
		for _, ring := range rings {
			copies = append(copies, ring.Placed(1, Pt(float64(i%3-1), float64(i/3-1)).Mul(float64(side))))
		}
	}
	m := Shape(image.Rect(0, 0, side, side), copies...)
	for _, r := range m.runs {
		row := t.levels[int(r.y)*side+int(r.x):][:r.n]
		if r.levels < 0 {
			flood(row, opaque)
		} else {
			copy(row, m.levels[r.levels:])
		}
	}
	return t
}

// Dye recolours flat ground with a pattern, and spares the lines that are drawn on it.
type Dye struct {
	tile *Tile
	// becomes holds what each colour turns into at each level of the tile.
	becomes blend
}

// NewDye turns ground into tint, with the tile in the colour of pattern.
// A colour that is part of the way from ground to line keeps its share of line.
func (p *Palette) NewDye(tile *Tile, ground, line, tint, pattern Colour) *Dye {
	d := &Dye{tile: tile}
	for i, c := range p.colours {
		share := min(1, math.Sqrt(float64(c.gap(ground))/float64(line.gap(ground))))
		for level := range d.becomes {
			d.becomes[level][i] = p.index(tint.Mix(pattern, float64(level)/opaque).Mix(line, share))
		}
	}
	return d
}

// NewVeil lays tint thinly over whatever is there, and the tile over that in the colour of pattern.
func (p *Palette) NewVeil(tile *Tile, tint Colour, thickness float64, pattern Colour) *Dye {
	d := &Dye{tile: tile}
	for i, c := range p.colours {
		for level := range d.becomes {
			d.becomes[level][i] = p.index(c.Mix(tint, thickness).Mix(pattern, float64(level)/opaque))
		}
	}
	return d
}

// Dye recolours the pixels that a mask, with its origin at a point, mostly covers.
func (c *Canvas) Dye(m *Mask, at image.Point, d *Dye) {
	side := d.tile.side
	c.under(m, at, func(x, y int, pix, levels []uint8) {
		tile, column := d.tile.levels[y%side*side:][:side], x%side
		for i, old := range pix {
			if levels == nil || levels[i] > opaque/2 {
				pix[i] = d.becomes[tile[column]&opaque][old]
			}
			column++
			if column == side {
				column = 0
			}
		}
	})
}
