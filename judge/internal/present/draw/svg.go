package draw

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"

	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

// An svg is a surface that writes markup. It uses no style attribute, which a page's content policy would refuse.
type svg struct {
	body, defs strings.Builder
	// prefix keeps its IDs apart from those of other drawings on the page.
	prefix string
	ids    map[any]string
}

func newSVG(prefix string) *svg { return &svg{prefix: prefix, ids: map[any]string{}} }

func (s *svg) pen() pen { return pen{surface: s, scale: 1} }

func css(c raster.Colour) string {
	if c == raster.Ground {
		return "currentColor"
	}
	return fmt.Sprintf("#%06x", uint32(c))
}

func tenths(x float64) float64 { return math.Round(x * 10) }

// pathData writes relative steps, which compress to half the size of absolute points.
func pathData(lines []line) string {
	var data []byte
	add := func(before byte, x, y float64) {
		data = strconv.AppendFloat(append(data, before), x/10, 'f', -1, 64)
		data = strconv.AppendFloat(append(data, ' '), y/10, 'f', -1, 64)
	}
	for _, l := range lines {
		if len(l) == 0 {
			continue
		}
		add('M', tenths(l[0].X), tenths(l[0].Y))
		if len(l) == 1 {
			add('l', 0, 0) // a dot
		}
		for i, p := range l[1:] {
			add('l', tenths(p.X)-tenths(l[i].X), tenths(p.Y)-tenths(l[i].Y))
		}
	}
	return string(data)
}

// Fill implements raster.Surface.
func (s *svg) Fill(ink raster.Colour, rings ...line) {
	if len(rings) > 0 {
		fmt.Fprintf(&s.body, `<path fill="%s" d="%s"/>`, css(ink), pathData(rings))
	}
}

func (s *svg) stroke(ink raster.Colour, width float64, lines []line) {
	if len(lines) > 0 {
		fmt.Fprintf(&s.body, `<path fill="none" stroke="%s" stroke-width="%.1f" d="%s"/>`, css(ink), width, pathData(lines))
	}
}

var faceAttributes = map[raster.Face]string{
	raster.Bold: ` font-weight="700"`, raster.Italic: ` font-style="italic"`, raster.BoldItalic: ` font-weight="700" font-style="italic"`,
}

// text is set in the reader's own font, at the width that the layout has allowed for.
func (s *svg) text(c caption, p pen) {
	const halfCapital = 0.36
	size := c.font.Size * p.scale
	fmt.Fprintf(&s.body, `<text x="%.1f" y="%.1f" font-size="%.1f" textLength="%.1f" lengthAdjust="spacingAndGlyphs" fill="%s"%s`,
		p.origin.X, p.origin.Y+size*halfCapital, size, c.width()*p.scale*0.97, css(c.colour), faceAttributes[c.font.Face])
	if c.halo > 0 {
		fmt.Fprintf(&s.body, ` stroke="currentColor" stroke-width="%.1f"`, 2*c.halo*p.scale)
	}
	fmt.Fprintf(&s.body, `>%s</text>`, html.EscapeString(c.text))
}

// define gives the ID of a definition, which is written the first time that it is needed.
func (s *svg) define(key any, markup func(id string) string) string {
	if s.ids[key] == "" {
		s.ids[key] = s.prefix + strconv.Itoa(len(s.ids))
		s.defs.WriteString(markup(s.ids[key]))
	}
	return s.ids[key]
}

var glyphMarkups = newCache[scaledGlyph, string](5000)

func markupOf(g scaledGlyph) string {
	return glyphMarkups.get(g, func() string {
		alone := newSVG("")
		g.draw(alone.pen().scaled(g.scale))
		return alone.body.String()
	})
}

func (s *svg) place(g scaledGlyph, at point, ground raster.Colour) {
	if _, repeats := g.glyph.(symbol); !repeats {
		fmt.Fprintf(&s.body, `<g transform="translate(%.1f %.1f)" color="%s">%s</g>`, at.X, at.Y, css(ground), markupOf(g))
		return
	}
	id := s.define(g, func(id string) string { return `<g id="` + id + `">` + markupOf(g) + `</g>` })
	fmt.Fprintf(&s.body, `<use href="#%s" x="%.1f" y="%.1f"/>`, id, at.X, at.Y)
}

// paintOf gives a wash as the value of a fill attribute.
func (s *svg) paintOf(w wash) string {
	if w.pattern == plain {
		return css(w.tint)
	}
	return "url(#" + s.define(w, func(id string) string {
		side, width, strokes := w.pattern.design()
		opacity := 1.0
		if w.ground == 0 {
			opacity = w.thickness
		}
		// A stroke that leaves the tile on one side comes in on the other.
		var copies []line
		for i := range 9 {
			for _, l := range strokes {
				copies = append(copies, l.Placed(side, pt(float64(i%3-1), float64(i/3-1)).Mul(side)))
			}
		}
		tile := newSVG("")
		tile.stroke(w.hatch, width, copies)
		return fmt.Sprintf(`<pattern id="%s" patternUnits="userSpaceOnUse" width="%g" height="%[2]g"><rect width="%[2]g" height="%[2]g" fill="%s" opacity="%g"/>%s</pattern>`,
			id, side, css(w.tint), opacity, tile.body.String())
	}) + ")"
}

func provinceID(id mapdata.ID) string { return "province" + strconv.Itoa(int(id)) }

// wash covers a province of the Ground, and draws again the border that an opaque wash half hides.
func (s *svg) wash(id mapdata.ID, w wash) {
	fmt.Fprintf(&s.body, `<use href="#%s" fill="%s"`, provinceID(id), s.paintOf(w))
	if w.ground != 0 {
		fmt.Fprintf(&s.body, ` stroke="%s" stroke-width="1.3"`, css(landLine))
	}
	s.body.WriteString("/>")
}

// layer takes what has been drawn since the last one, and repeats it on either side if the map wraps.
func (s *svg) layer(g *geography) string {
	defer s.body.Reset()
	defer s.defs.Reset()
	id := s.define(len(s.ids), func(string) string { return "" })
	markup := fmt.Sprintf(`<defs>%s</defs><g id="%s">%s</g>`, s.defs.String(), id, s.body.String())
	if g.wrap {
		markup += fmt.Sprintf(`<use href="#%s" x="%.1f"/><use href="#%[1]s" x="-%.1[2]f"/>`, id, g.size.X)
	}
	return markup
}
