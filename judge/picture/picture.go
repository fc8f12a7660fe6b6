// Package picture draws a map as the judge's reports show it, so that whoever
// writes a map can look at it before a game is played on it.
//
// A picture is a paletted PNG of at most 300 KB, and the same map always gives
// the same bytes.
package picture

import (
	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/mapdata"
)

// Map draws a map with no game on it. A map without outlines is drawn as a
// diagram of its borders. It is safe for concurrent use.
func Map(m *mapdata.Map) ([]byte, error) { return draw.Paint(m, draw.Atlas(m)) }

// Check says why a map is too costly to draw, or gives nil. Map, and a judge's
// SET MAP, refuse such a map.
func Check(m *mapdata.Map) error { return draw.Check(m) }
