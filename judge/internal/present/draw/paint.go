package draw

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

const (
	maxBytes = 300_000
	// boardPixels bounds the whole board's area, which the time to paint it goes by.
	boardPixels = 2_300_000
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
		paintChart(canvas, s, m.Victory())
		return canvas.PNG()
	}
	st := geographyOf(m).stage(s)
	shot := st.wholeBoard()
	if s.Close {
		shot = st.theatre()
	}
	for {
		st.paint(canvas, shot)
		png, err := canvas.PNG()
		if err != nil || len(png) <= maxBytes {
			return png, err
		}
		// Only a GM's map of very many provinces comes to this.
		shot.scale *= 0.8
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
	var needed, optional []mapdata.ID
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
	for i, id := range slices.Concat(needed, optional) {
		if int(id) > m.Len() || id == 0 && i < len(needed) {
			return fmt.Errorf("the picture shows province %d, which the map %q does not have", id, m.Name())
		}
	}
	return nil
}

// A shot is the part of a stage that a picture shows.
type shot struct {
	window box
	scale  float64
	// remark is added to the subtitle.
	remark string
}

func (st *stage) wholeBoard() shot {
	scale := min(1.3, math.Sqrt(boardPixels/(st.size.X*st.size.Y)))
	return shot{window: box{st.size.Mul(0.5), st.size.X, st.size.Y}, scale: scale}
}

// A painter paints one shot of a stage.
type painter struct {
	*stage
	window box
	plate  *plate
	canvas *raster.Canvas
	pen    pen
	// shown holds what is in the window and needs explaining.
	shown map[any]bool
	// grounds holds the colour of each province that has been washed.
	grounds []raster.Colour
}

func (st *stage) paint(canvas *raster.Canvas, s shot) {
	p := painter{stage: st, window: s.window, plate: st.plate(s.scale), canvas: canvas, shown: map[any]bool{}, grounds: make([]raster.Colour, len(st.regions))}
	size := pt(s.window.width, s.window.height).Mul(p.plate.scale).Round()
	size.X, size.Y = min(size.X, p.plate.Size().X), min(size.Y, p.plate.Size().Y)
	corner := s.window.centre.Sub(pt(s.window.width/2, s.window.height/2)).Mul(p.plate.scale).Round()
	corner.Y = min(corner.Y, p.plate.Size().Y-size.Y)

	page := newPage(canvas, size.X, st.scene.Close)
	page.heading(st.scene.Title, st.scene.Subtitle, s.remark)
	top := canvas.Size().Y
	canvas.Grow(size.Y, sea)
	if st.wrap {
		canvas.Period = p.plate.Size().X
	}
	p.pen = pen{canvas, p.plate.scale, pt(float64(-corner.X), float64(top-corner.Y))}
	canvas.Copy(&p.plate.Canvas, p.pen.origin.Round())
	p.paintGround()
	p.paintSpells()
	// A long line can pass under a code and still be followed, where a short one would be lost.
	p.paintLabels(true)
	p.paintStrokes(true)
	p.paintLabels(false)
	p.paintStrokes(false)
	p.paintPieces()
	page.legend(p.sideEntries(), p.keyEntries())
}

func (p *painter) sees(at point) bool { return p.window.holds(p.near(at, p.window.centre)) }

// overlooks reports whether any of a box may be in the window.
func (p *painter) overlooks(b box) bool {
	return box{p.window.centre, p.window.width + b.width + 8, p.window.height + b.height + 8}.holds(p.near(b.centre, p.window.centre))
}

// note records that the legend has something to explain, if it can be seen.
func (p *painter) note(what any, at point) {
	if p.sees(at) {
		p.shown[what] = true
	}
}

func (p *painter) wash(id mapdata.ID, w wash) {
	p.canvas.Dye(p.plate.masks[id], p.pen.origin.Round(), w.dye(p.plate.scale))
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
			p.wash(id, identityOf(side.Power).wash())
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

// continents lists the map's continents, in the order in which they take the liveries' tints.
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
		if l := liveries[i%len(liveries)]; province.Centre {
			p.wash(id, flat(town, l.tint))
		} else {
			p.wash(id, flat(land, l.pale()))
		}
	}
}

func (p *painter) paintLabels(yielding bool) {
	for _, l := range p.plan.labels {
		if l.yields != yielding || !p.overlooks(l.box) || l.yields && p.room.holds(l.inset(2), bySymbol|byArrow) {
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
		if s.path.Len() > 40 != long || !p.overlooks(box{pt(float64(middle.X), float64(middle.Y)), float64(bounds.Dx() + 30), float64(bounds.Dy() + 30)}) {
			continue
		}
		s.draw(p.pen)
		for _, at := range []point{s.path[0], s.path[len(s.path)-1]} {
			p.note(style{kind: s.kind, failed: s.failed}.plain(), at)
		}
	}
}

func (p *painter) paintPieces() {
	for _, u := range slices.Backward(p.units) {
		p.pen.place(u.symbol, u.at, 0)
		if p.sees(u.at) {
			p.noteSymbol(u.symbol)
		}
	}
	for _, prop := range p.props {
		p.pen.place(prop.glyph, prop.at, 0)
		p.note(prop.glyph, prop.at)
	}
}
