package draw

import (
	"math"
	"strconv"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

// A stage is a scene with a place found for everything in it. It is the same at any scale.
type stage struct {
	*geography
	scene Scene
	plan  *plan
	room  field

	pieces  map[seat]*piece
	units   []*piece // in the order in which they are drawn
	props   []prop
	strokes []stroke
}

// A piece is a unit in its place.
type piece struct {
	symbol
	province mapdata.ID
	at       point
}

// A prop is a glyph that is not a unit.
type prop struct {
	glyph glyph
	at    point
}

func (g *geography) stage(s Scene) *stage {
	st := &stage{geography: g, scene: s, pieces: map[seat]*piece{}}
	if s.unpeopled() {
		st.plan = g.bare()
		st.room = st.plan.fork()
		return st
	}
	st.plan = g.crowded()
	st.room = st.plan.fork()
	st.seatUnits()
	st.addEffects()
	st.addArrows()
	return st
}

// unpeopled reports whether the scene is a map that no power has come to yet.
func (s Scene) unpeopled() bool {
	for _, side := range s.Sides {
		if len(side.Units)+len(side.Arrows) > 0 || len(side.Armies) > 0 && !s.Continents {
			return false
		}
	}
	return len(s.Effects) == 0
}

// seatUnits gives each province's spot to the first unit that stays there, and then finds room for the rest.
func (st *stage) seatUnits() {
	type latecomer struct {
		*piece
		want point
	}
	var waiting []latecomer
	spotTaken := make([]bool, len(st.regions))
	add := func(p *piece, want point) {
		st.units = append(st.units, p)
		if spotTaken[p.province] || want != st.plan.spots[p.province] {
			waiting = append(waiting, latecomer{p, want})
			return
		}
		// The spot is planned for a plain unit, so a larger one steps back from the code.
		spotTaken[p.province], p.at = true, want.Add(st.plan.away[p.province].Mul(p.overhang(st.plan.away[p.province])))
		st.room.take(p.box(p.at), bySymbol)
	}
	for _, fallen := range []bool{false, true} {
		for _, side := range st.scene.Sides {
			for i, u := range side.Units {
				if fallen == (u.has(lost) || u.has(dislodged)) {
					p := &piece{symbol: st.symbolOf(side, i+1), province: u.At}
					st.pieces[seat{side.Power, i + 1}] = p
					add(p, st.wish(side, i+1, spotTaken[u.At]))
				}
			}
			for _, id := range side.Armies {
				if !fallen {
					add(&piece{symbol: symbol{power: board.Humans, kind: board.Army}, province: id}, st.plan.spots[id])
				}
			}
		}
	}
	for _, l := range waiting {
		l.at = st.room.settle(l.province, l.box(l.want), byCode|bySymbol, bySymbol)
	}
}

func (s symbol) box(at point) box {
	side := 2*s.radius() - 2
	if s.note != "" || s.spell != "" {
		return box{at, side + 2, side + 10}
	}
	return box{at, side, side}
}

// overhang is how much further than a plain unit the symbol reaches against a direction.
func (s symbol) overhang(away point) float64 {
	over := max(0, s.radius()-18)
	switch {
	case away.Y < 0 && s.note != "":
		return over + 9
	case away.Y > 0 && s.spell != "":
		return over + 12
	case away.Y > 0 && s.kind.Great():
		return over + 4
	}
	return over
}

// symbolOf gives the symbol of a side's nth unit.
func (st *stage) symbolOf(side side, n int) symbol {
	u := side.Units[n-1]
	s := symbol{power: side.Power, owner: u.Owner, kind: u.Kind, marks: setOf(u.Marks...)}
	for _, a := range side.Arrows {
		if a.Unit == n && (a.Kind == cast || a.Kind == convoy) {
			s.duty, s.spell = style{kind: a.Kind, failed: a.Failed}, a.Spell
		}
	}
	if coasts := st.Province(u.At).Coasts; u.Coast > 0 && int(u.Coast) <= len(coasts) {
		s.note = coasts[u.Coast-1]
	} else if u.Number > 0 && !u.has(lost) {
		s.note = "#" + strconv.Itoa(int(u.Number))
	}
	return s
}

// wish is where a side's nth unit would best stand.
func (st *stage) wish(s side, n int, spotTaken bool) point {
	u := s.Units[n-1]
	spot := st.spot(u.place())
	if st.Province(u.At).Terrain == mapdata.HighSea {
		// A High Sea is so wide that a unit stands near the business that it has.
		for _, a := range s.Arrows {
			for _, other := range []mapdata.ID{a.From, a.To, a.Via} {
				if at, ok := st.threshold(u.At, other); ok && a.Unit == n {
					return at
				}
			}
		}
	}
	if spotTaken && u.has(dislodged) {
		if from := st.attackOn(u.At); from != 0 {
			return spot.Towards(st.near(st.plan.spots[from], spot), -unitSide/2)
		}
	}
	return spot
}

// attackOn is where a move that took the province came from.
func (st *stage) attackOn(id mapdata.ID) mapdata.ID {
	for _, s := range st.scene.Sides {
		for _, a := range s.Arrows {
			if a.To == id && a.Kind.travels() && !a.Failed {
				return a.From
			}
		}
	}
	return 0
}

func (st *stage) spot(p mapdata.Place) point {
	if coasts := st.regions[p.Province].coasts; p.Coast > 0 && int(p.Coast) <= len(coasts) {
		return coasts[p.Coast-1]
	}
	return st.plan.spots[p.Province]
}

// threshold is a point well inside a province, by its border with another.
func (st *stage) threshold(id, other mapdata.ID) (at point, ok bool) {
	if other == 0 || st.diagram {
		return at, false
	}
	least := math.Inf(1)
	for _, l := range st.frontier(id, other) {
		for _, part := range []float64{0.15, 0.3, 0.5, 0.7, 0.85} {
			on, along := l.At(l.Len() * part)
			for _, depth := range []float64{-44, 44} {
				p := st.near(on.Add(along.Right().Mul(depth)), st.size.Mul(0.5))
				cost := p.To(st.near(st.plan.spots[other], p)) + 200*st.plan.cost(id, box{p, 48, 48}, byCode)
				if cost < least && st.plan.ownerAt(p) == id {
					at, least = p, cost
				}
			}
		}
	}
	return at, !math.IsInf(least, 1)
}

// addProp finds room for a glyph in a province.
func (st *stage) addProp(g glyph, id mapdata.ID, want box) point {
	at := st.room.settle(id, want, byCode|bySymbol|byArrow, bySymbol)
	st.props = append(st.props, prop{g, at})
	return at
}
