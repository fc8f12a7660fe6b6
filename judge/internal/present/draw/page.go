package draw

import (
	"image"
	"strings"

	"cthulhoid/judge/internal/present/draw/raster"
)

// A page lays out what is above and below a map or chart.
type page struct {
	canvas  *raster.Canvas
	palette *raster.Palette
	scale   float64
	width   float64 // in the pen's measure
}

const pageMargin = 16

// newPage starts a picture. A narrow one is read on a phone, so its words are larger for its width.
func newPage(canvas *raster.Canvas, palette *raster.Palette, pixels int, narrow bool) page {
	canvas.Reset(palette, pixels)
	width := min(max(float64(pixels)/0.9, 640), 1560)
	if narrow {
		width = 660
	}
	return page{canvas, palette, float64(pixels) / width, width}
}

// band adds a strip to the foot of the page, and gives a pen at its corner.
func (p page) band(height float64, ground raster.Colour) pen {
	top := p.canvas.Size().Y
	p.canvas.Grow(max(1, int(height*p.scale)), ground)
	return pen{p.canvas, p.scale, pt(0, float64(top))}
}

func (p page) heading(title string, remarks ...string) {
	const height = 48
	room := p.width - 2*pageMargin
	main := bold(title, 27, gold).within(room)
	aside := medium(strings.Trim(strings.Join(remarks, " · "), " ·"), 18, surf).within(room)
	if main.width()+aside.width()+2*pageMargin <= room || aside.text == "" {
		pen := p.band(height, night)
		pen.write(main, pt(pageMargin, height/2))
		pen.write(aside, pt(p.width-pageMargin-aside.width(), height/2))
		return
	}
	pen := p.band(height+24, night)
	pen.write(main, pt(pageMargin, height/2))
	pen.write(aside, pt(pageMargin, height+5))
}

// An entry is one item of the legend: a swatch or a glyph or both, and then words.
type entry struct {
	swatch wash
	glyph  glyph
	size   float64 // the scale of the glyph
	span   float64 // the room that the swatch and glyph take
	words  caption
	count  caption
}

const (
	swatchWidth = 44
	entryGap    = 15
)

func (e entry) width() float64 {
	width := e.span + 6 + e.words.width()
	if e.count.text != "" {
		width += 6 + e.count.width()
	}
	return width
}

// legend sets each group of entries in rows of its own.
func (p page) legend(groups ...[]entry) {
	p.band(2, night)
	p.band(5, paper)
	for _, entries := range groups {
		for len(entries) > 0 {
			pen, x := p.band(31, paper), float64(pageMargin)
			for first := true; len(entries) > 0 && (first || x+entries[0].width() <= p.width-pageMargin/2); first = false {
				p.drawEntry(pen.at(pt(x, 15.5)), entries[0])
				x, entries = x+entries[0].width()+entryGap, entries[1:]
			}
		}
	}
	p.band(5, paper)
}

func (p page) drawEntry(pen pen, e entry) {
	middle := pt(e.span/2, 0)
	if e.swatch != (wash{}) {
		width := min(e.span, swatchWidth)
		if e.glyph != nil {
			width = e.span - 12
		}
		frame := raster.RoundedBox(pt(e.span-width/2, 0), width, 23, 3)
		rings := pen.pixels([]line{frame})
		mask := raster.Shape(p.canvas.Clip, rings...)
		p.canvas.Stamp(mask, image.Point{}, e.swatch.under())
		p.canvas.Dye(mask, image.Point{}, e.swatch.dye(p.palette, p.scale*0.8))
		pen.stroke(landLine, 1.2, frame)
		middle = pt(12, 0)
	}
	if e.glyph != nil {
		pen.at(middle).scaled(e.size).place(e.glyph, point{}, paper)
	}
	x := e.span + 6
	x += pen.write(e.words, pt(x, 0))
	if e.count.text != "" {
		pen.write(e.count, pt(x+6, 0))
	}
}

// under is the colour that a sample of the wash is laid on.
func (w wash) under() raster.Colour {
	if w.ground == 0 {
		return sea
	}
	return w.ground
}
