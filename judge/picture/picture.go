// Package picture draws a map as the judge's reports show it.
package picture

import (
	"cthulhoid/judge/internal/draw"
	"cthulhoid/mapdata"
)

// Map draws a map with no game on it, as a paletted PNG. A map without outlines is drawn as a diagram.
func Map(m *mapdata.Map) ([]byte, error) { return draw.Paint(m, draw.Atlas(m)) }
