package draw

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

// unshownSign starts the list of the neighbours that a province does not touch in a diagram.
const unshownSign = "↔"

// addUnshown lists those neighbours beside a province's code.
func (p *plan) addUnshown(g *geography, code label) {
	const perLine, most = 2, 8
	var codes []string
	for _, pair := range g.unshown {
		if i := slices.Index(pair[:], code.province); i >= 0 {
			codes = append(codes, g.Province(pair[1-i]).Code)
		}
	}
	if len(codes) > most {
		codes = append(codes[:most-1], fmt.Sprintf("+%d", len(codes)-most+1))
	}
	at := code.centre
	for row := range slices.Chunk(codes, perLine) {
		c := unshownCaption(unshownSign + strings.Join(row, " "))
		b := box{at.Add(pt(0, 16)), c.width(), 11}
		b.centre = p.settle(code.province, b, anyLabel, byCode)
		p.labels, at = append(p.labels, label{province: code.province, glyph: c, box: b}), b.centre
	}
}

func unshownCaption(text string) caption {
	return caption{text: text, font: raster.Font{Face: raster.Bold, Size: 14.5}, colour: alarm, halo: 1.5}
}

// outlinesOf gives a map's own outlines, or else a diagram of its borders.
func outlinesOf(m *mapdata.Map) *mapdata.Outlines {
	if o := m.Outlines(); o != nil {
		return o
	}
	return m.Diagram()
}

// straitIcon is a sample, for the legend, of the water that fleets follow between two lands.
var straitIcon strait

type strait struct{}

func (strait) draw(p pen) { drawStrait(p, poly(-11, 0, 11, 0)) }
