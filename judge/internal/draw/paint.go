package draw

import (
	"cthulhoid/judge/internal/draw/raster"
	"cthulhoid/mapdata"
)

// Paint draws the scene as a paletted PNG. It is safe for concurrent use.
func Paint(_ *mapdata.Map, s Scene) ([]byte, error) {
	var c raster.Canvas
	c.Reset(palette(), 800)
	c.Grow(60, night)
	c.Fill(gold, raster.Font{Face: raster.Bold, Size: 30}.Text(s.Title, raster.Pt(400, 30))...)
	return c.PNG()
}
