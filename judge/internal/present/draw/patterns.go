package draw

import (
	"math"

	"cthulhoid/judge/internal/present/draw/raster"
)

// A pattern marks an area without the help of colour.
type pattern uint8

const (
	plain pattern = iota
	rising
	falling
	upright
	waves
	spots
	crosses
	grid
	stipple
	ridges
	wisps
	mesh
	level
	dashes
	rings
	bricks
)

// tile draws the pattern for a scale.
func (p pattern) tile(scale float64) *raster.Tile {
	side, width, strokes := p.design()
	pixels := max(4, math.Round(side*scale))
	for i, s := range strokes {
		strokes[i] = s.Placed(pixels, point{})
	}
	return raster.NewTile(int(pixels), raster.Stroke(width*scale, strokes...)...)
}

// design gives the side of the pattern's tile, and its strokes on a square of side 1.
func (p pattern) design() (side, width float64, strokes []line) {
	switch p {
	case plain:
		return 16, 0, nil
	case rising:
		return 14, 2.8, []line{poly(0, 1, 1, 0)}
	case falling:
		return 14, 2, []line{poly(0, 0, 1, 1)}
	case upright:
		return 10, 2, []line{poly(0.5, 0, 0.5, 1)}
	case waves:
		return 20, 2, []line{poly(0, 0.15, 0.5, 0.35, 1, 0.15), poly(0, 0.65, 0.5, 0.85, 1, 0.65)}
	case spots:
		return 16, 4.2, []line{poly(0.25, 0.25), poly(0.75, 0.75)}
	case crosses:
		return 24, 2, []line{poly(0.13, 0.25, 0.37, 0.25), poly(0.25, 0.13, 0.25, 0.37), poly(0.63, 0.75, 0.87, 0.75), poly(0.75, 0.63, 0.75, 0.87)}
	case grid:
		return 14, 2, []line{poly(0.5, 0, 0.5, 1), poly(0, 0.5, 1, 0.5)}
	case level:
		return 10, 2, []line{poly(0, 0.5, 1, 0.5)}
	case dashes:
		return 16, 2.2, []line{poly(0.25, 0.1, 0.25, 0.4), poly(0.75, 0.6, 0.75, 0.9)}
	case rings:
		return 18, 1.7, []line{raster.Circle(pt(0, 0), 10).Closed().Placed(0.025, pt(0.5, 0.5))}
	case bricks:
		return 22, 1.5, []line{poly(0, 0.25, 1, 0.25), poly(0, 0.75, 1, 0.75), poly(0.25, 0.25, 0.25, 0.75), poly(0.75, 0.75, 0.75, 1.25)}
	case stipple:
		return 10, 1.5, []line{poly(0.25, 0.25), poly(0.75, 0.75)}
	case ridges:
		return 22, 1.2, []line{poly(0.05, 0.38, 0.25, 0.12, 0.45, 0.38), poly(0.55, 0.88, 0.75, 0.62, 0.95, 0.88)}
	case wisps:
		return 32, 2, []line{poly(0.08, 0.22, 0.42, 0.22), poly(0.2, 0.345, 0.54, 0.345), poly(0.58, 0.72, 0.92, 0.72), poly(0.7, 0.845, 1.04, 0.845)}
	}
	return 18, 1.2, []line{poly(0, 0, 1, 1), poly(0, 1, 1, 0)}
}

// A wash recolours an area.
type wash struct {
	pattern pattern
	// With a ground, the wash turns that colour into tint and spares the borders.
	// Without, it is a veil of tint over whatever is there.
	ground, tint, hatch raster.Colour
	thickness           float64
}

var (
	desertWash  = wash{pattern: stipple, ground: land, tint: sand, hatch: sand.Mix(landLine, 0.4)}
	rockWash    = wash{pattern: ridges, ground: land, tint: rock, hatch: stone}
	mistWash    = wash{pattern: wisps, tint: fog, hatch: white, thickness: mistThickness}
	barrierWash = wash{pattern: mesh, tint: magic, hatch: magic.Mix(white, 0.3)}
	curseWash   = wash{pattern: stipple, tint: magic, hatch: magic, thickness: 0.35}
)

func flat(ground, tint raster.Colour) wash { return wash{ground: ground, tint: tint, hatch: tint} }

func (l scheme) wash() wash {
	return wash{pattern: l.pattern, ground: town, tint: l.tint, hatch: l.hatch()}
}

type scaledWash struct {
	wash
	palette *raster.Palette
	scale   float64
}

var dyes = newCache[scaledWash, *raster.Dye](400)

func (w wash) dye(palette *raster.Palette, scale float64) *raster.Dye {
	return dyes.get(scaledWash{w, palette, scale}, func() *raster.Dye {
		if w.ground == 0 {
			return palette.NewVeil(w.pattern.tile(scale), w.tint, w.thickness, w.hatch)
		}
		return palette.NewDye(w.pattern.tile(scale), w.ground, landLine, w.tint, w.hatch)
	})
}
