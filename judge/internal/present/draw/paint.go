package draw

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"
	"sync"

	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

const (
	maxBytes = 300_000
	// boardPixels and overviewPixels bound the whole board's area, which the time to paint it goes by.
	boardPixels    = 2_300_000
	overviewPixels = 1_150_000
	// Below leastNameScale a province's full name cannot be read, and only its code is shown.
	leastNameScale = 0.72
)

var canvases = sync.Pool{New: func() any { return new(raster.Canvas) }}

// Paint draws the scene as a paletted PNG of at most 300 KB. The same map and
// scene always give the same bytes. It is safe for concurrent use.
func Paint(m *mapdata.Map, s Scene) ([]byte, error) {
	if err := s.check(m); err != nil {
		return nil, err
	}
	canvas := canvases.Get().(*raster.Canvas)
	defer canvases.Put(canvas)
	if len(s.Years) > 0 {
		paintChart(canvas, s, colouringOf(m), m.Victory())
		return canvas.PNG(png.DefaultCompression)
	}
	g := geographyOf(m)
	if g.refusal != nil {
		return nil, g.refusal
	}
	lay := g.layout(s)
	crop := lay.wholeBoard()
	if s.Close {
		crop = lay.closeCrop()
	}
	// The default level saves a sixth of the bytes, and trebles the cost. An overview has few enough pixels to afford it.
	level := png.BestSpeed
	if s.Overview && !s.Close {
		level = png.DefaultCompression
	}
	for {
		lay.paint(canvas, crop)
		data, err := canvas.PNG(level)
		if err != nil || len(data) <= maxBytes {
			return data, err
		}
		// Only a GM's map of very many provinces comes to this.
		crop.scale *= 0.8
	}
}

// check refuses a scene that is not of this map, or that a later release stored.
func (s Scene) check(m *mapdata.Map) error {
	if m == nil {
		return errors.New("the picture has no map")
	}
	if s.Version > sceneVersion {
		return fmt.Errorf("the picture is in format %d, and this release paints up to %d", s.Version, sceneVersion)
	}
	needed, optional := slices.Clone(s.Focus), []mapdata.ID{}
	for _, side := range s.Sides {
		if len(side.Counts) != len(s.Years) {
			return fmt.Errorf("the chart has %d years, and %d counts for %s", len(s.Years), len(side.Counts), side.Power)
		}
		needed = append(append(needed, side.Centres...), side.Armies...)
		for _, u := range side.Units {
			needed = append(needed, u.At)
		}
		for _, a := range side.Arrows {
			needed, optional = append(needed, a.From), append(optional, a.Via, a.To)
		}
	}
	for _, e := range s.Effects {
		needed, optional = append(needed, e.Area...), append(optional, e.At, e.To)
	}
	if slices.Contains(needed, 0) {
		return errors.New("the picture shows something that is in no province")
	}
	if id := slices.Max(slices.Concat(needed, optional, []mapdata.ID{0})); int(id) > m.Len() {
		return fmt.Errorf("the picture shows province %d, which the map %q does not have", id, m.Name())
	}
	return nil
}

// A crop is the part of a layout that a picture shows.
type crop struct {
	window box
	scale  float64
	// remark is added to the subtitle.
	remark string
}

func (lay *layout) wholeBoard() crop {
	scale := min(1.3, math.Sqrt(boardPixels/(lay.size.X*lay.size.Y)))
	if lay.scene.Overview {
		// A map too large to be read at that area keeps the scale at which its codes can be.
		scale = min(max(math.Sqrt(overviewPixels/(lay.size.X*lay.size.Y)), 0.6), 0.7, scale)
	}
	return crop{window: box{lay.size.Mul(0.5), lay.size.X, lay.size.Y}, scale: scale}
}

// pixels gives the part of the background that the crop shows.
func (c crop) pixels(b *background) (corner, size image.Point) {
	extent := pt(c.window.width, c.window.height)
	size = extent.Mul(b.scale).Round()
	size.X, size.Y = min(size.X, b.Size().X), min(size.Y, b.Size().Y)
	corner = c.window.centre.Sub(extent.Mul(0.5)).Mul(b.scale).Round()
	corner.Y = min(corner.Y, b.Size().Y-size.Y)
	return corner, size
}

// A painter paints one crop of a layout.
type painter struct {
	*layout
	window box
	pen    pen
	dye    func(mapdata.ID, wash)
	// shown holds what is in the window and needs explaining.
	shown map[any]bool
	// grounds holds the colour of each province that has been washed.
	grounds []raster.Colour
}

func (lay *layout) paint(canvas *raster.Canvas, s crop) {
	background := lay.background(s.scale)
	p := painter{layout: lay, window: s.window, shown: map[any]bool{}, grounds: make([]raster.Colour, len(lay.regions))}
	corner, size := s.pixels(background)
	page := newPage(canvas, lay.palette, size.X, lay.scene.Close)
	page.heading(lay.scene.Title, lay.scene.Subtitle, s.remark)
	top := canvas.Size().Y
	canvas.Grow(size.Y, sea)
	if lay.wrap {
		canvas.Period = background.Size().X
	}
	p.pen = pen{canvas, background.scale, pt(float64(-corner.X), float64(top-corner.Y))}
	canvas.Copy(&background.Canvas, p.pen.origin.Round())
	p.dye = func(id mapdata.ID, w wash) {
		canvas.Dye(background.masks[id], p.pen.origin.Round(), w.dye(p.palette, background.scale))
	}
	p.paintAreas()
	p.paintMarks()
	page.legend(p.sideEntries(), p.keyEntries())
}

func (p *painter) paintAreas() {
	p.paintGround()
	p.paintSpells()
}

func (p *painter) paintMarks() {
	// A long line can pass under a code and still be followed, where a short one would be lost.
	p.paintLabels(true)
	p.paintStrokes(true)
	p.paintLabels(false)
	p.paintStrokes(false)
	p.paintUnits()
}

func (p *painter) sees(at point) bool { return p.window.holds(p.near(at, p.window.centre)) }

// maySee reports whether any of a box may be in the window.
func (p *painter) maySee(b box) bool {
	return box{p.window.centre, p.window.width + b.width + 8, p.window.height + b.height + 8}.holds(p.near(b.centre, p.window.centre))
}

// note records that the legend has something to explain, if it can be seen.
func (p *painter) note(what any, at point) {
	if p.sees(at) {
		p.shown[what] = true
	}
}

func (p *painter) wash(id mapdata.ID, w wash) {
	p.dye(id, w)
	if w.ground == 0 {
		w.tint = p.ground(id).Mix(w.tint, w.thickness)
	}
	p.grounds[id] = w.tint
}

func (p *painter) ground(id mapdata.ID) raster.Colour {
	if w, ok := terrainWash(p.Province(id)); ok {
		return cmp.Or(p.grounds[id], w.tint)
	}
	return cmp.Or(p.grounds[id], groundOf(p.Province(id)))
}

func (p *painter) paintGround() {
	if p.scene.Continents {
		p.paintContinents()
	}
	for _, side := range p.scene.Sides {
		for _, id := range side.Centres {
			p.wash(id, p.identity(side.Power).wash())
		}
	}
	for _, strait := range p.straits {
		drawStrait(p.pen, strait)
	}
	for _, canal := range p.canals {
		if len(canal) > 0 {
			drawCanal(p.pen, canal)
			p.note(canalIcon, canal[0])
		}
	}
}

// continents lists the map's continents, in the order in which they take the schemes' tints.
func (g *geography) continents() (names []string) {
	for _, id := range g.Centres() {
		if name := g.Province(id).Continent; name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (p *painter) paintContinents() {
	names := p.continents()
	for _, id := range p.IDs() {
		province := p.Province(id)
		i := slices.Index(names, province.Continent)
		if _, rough := terrainWash(province); i < 0 || rough || p.water(id) {
			continue
		}
		if l := schemes[i%len(schemes)]; province.Centre {
			p.wash(id, flat(town, l.tint))
		} else {
			p.wash(id, flat(land, l.pale()))
		}
	}
}

func (p *painter) paintLabels(yielding bool) {
	for _, l := range p.plan.labels {
		if l.yields != yielding || !p.maySee(l.box) || l.yields && p.room.holds(l.inset(2), bySymbol|byArrow) {
			continue
		}
		if _, isName := l.glyph.(name); isName && p.pen.scale < leastNameScale {
			continue
		}
		p.pen.place(l.glyph, l.centre, p.ground(l.province))
		if w, ok := terrainWash(p.Province(l.province)); ok {
			p.note(w.pattern, l.centre)
		}
		if c, ok := l.glyph.(code); ok && c.high {
			p.note(highSeaIcon, l.centre)
		}
	}
}

func (p *painter) paintStrokes(long bool) {
	for _, s := range p.strokes {
		bounds := raster.Bounds(s.path)
		middle := bounds.Min.Add(bounds.Max).Div(2)
		reach := box{pt(float64(middle.X), float64(middle.Y)), float64(bounds.Dx() + 30), float64(bounds.Dy() + 30)}
		if isLong := s.path.Len() > 40; isLong != long || !p.maySee(reach) {
			continue
		}
		s.draw(p.pen)
		for _, at := range []point{s.path[0], s.path[len(s.path)-1]} {
			p.note(style{kind: s.kind, failed: s.failed}.plain(), at)
		}
	}
}

func (p *painter) paintUnits() {
	for _, u := range slices.Backward(p.units) {
		p.pen.place(u.symbol, u.at, 0)
		if p.sees(u.at) {
			p.noteSymbol(u.symbol)
		}
	}
	for _, marker := range p.markers {
		p.pen.place(marker.glyph, marker.at, 0)
		p.note(marker.glyph, marker.at)
	}
}
