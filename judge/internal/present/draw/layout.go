package draw

import (
	"math"
	"strconv"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

// A layout is a scene with a place found for everything in it. It is the same at any scale.
type layout struct {
	*geography
	scene Scene
	plan  *plan
	room  cellGrid

	unitsByKey map[unitKey]*placedUnit
	units      []*placedUnit // in the order in which they are drawn
	markers    []marker
	strokes    []stroke
}

// A placedUnit is a unit's symbol and where it stands.
type placedUnit struct {
	symbol
	province mapdata.ID
	at       point
}

// A marker is a glyph that is not a unit.
type marker struct {
	glyph glyph
	at    point
}

func (g *geography) layout(s Scene) *layout {
	lay := &layout{geography: g, scene: s, unitsByKey: map[unitKey]*placedUnit{}}
	if s.isEmpty() {
		lay.plan = g.bare()
		lay.room = lay.plan.fork()
		return lay
	}
	lay.plan = g.crowded()
	lay.room = lay.plan.fork()
	lay.placeUnits()
	lay.addEffects()
	lay.addArrows()
	return lay
}

// isEmpty reports whether the scene is a map that no power has come to yet.
func (s Scene) isEmpty() bool {
	for _, side := range s.Sides {
		if len(side.Units)+len(side.Arrows) > 0 || len(side.Armies) > 0 && !s.Continents {
			return false
		}
	}
	return len(s.Effects) == 0
}

// placeUnits gives each province's spot to the first unit that stays there, and then finds room for the rest.
func (lay *layout) placeUnits() {
	type unplaced struct {
		*placedUnit
		want point
	}
	var waiting []unplaced
	spotTaken := make([]bool, len(lay.regions))
	add := func(p *placedUnit, want point) {
		lay.units = append(lay.units, p)
		if spotTaken[p.province] || want != lay.plan.spots[p.province] {
			waiting = append(waiting, unplaced{p, want})
			return
		}
		// The spot is planned for a plain unit, so a larger one steps back from the code.
		spotTaken[p.province], p.at = true, want.Add(lay.plan.away[p.province].Mul(p.overhang(lay.plan.away[p.province])))
		lay.room.take(p.box(p.at), bySymbol)
	}
	for _, fallen := range []bool{false, true} {
		for _, side := range lay.scene.Sides {
			for i, u := range side.Units {
				if fallen == (u.has(lost) || u.has(dislodged)) {
					p := &placedUnit{symbol: lay.symbolOf(side, i+1), province: u.At}
					lay.unitsByKey[unitKey{side.Power, i + 1}] = p
					add(p, lay.bestSpot(side, i+1, spotTaken[u.At]))
				}
			}
			for _, id := range side.Armies {
				if !fallen {
					add(&placedUnit{symbol: symbol{power: board.Humans, kind: board.Army}, province: id}, lay.plan.spots[id])
				}
			}
		}
	}
	for _, l := range waiting {
		l.at = lay.room.settle(l.province, l.box(l.want), byCode|bySymbol, bySymbol)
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
func (lay *layout) symbolOf(side side, n int) symbol {
	u := side.Units[n-1]
	s := symbol{power: side.Power, owner: u.Owner, kind: u.Kind, marks: setOf(u.Marks...)}
	s.identity = lay.identity(side.Power)
	if side.Power == board.Humans && lay.Powers() != nil {
		s.power = board.Nobody // a neutral army or fleet, which is drawn as any other is
	}
	for _, a := range side.Arrows {
		if a.Unit == n && (a.Kind == cast || a.Kind == convoy) {
			s.duty, s.spell = style{kind: a.Kind, failed: a.Failed}, a.Spell
		}
	}
	if coasts := lay.Province(u.At).Coasts; u.Coast > 0 && int(u.Coast) <= len(coasts) {
		s.note = coasts[u.Coast-1]
	} else if u.Number > 0 && !u.has(lost) {
		s.note = "#" + strconv.Itoa(int(u.Number))
	}
	return s
}

// bestSpot is where a side's nth unit would best stand.
func (lay *layout) bestSpot(s side, n int, spotTaken bool) point {
	u := s.Units[n-1]
	spot := lay.spot(u.place())
	if lay.Province(u.At).Terrain == mapdata.HighSea {
		// A High Sea is so wide that a unit stands near the business that it has.
		for _, a := range s.Arrows {
			for _, other := range []mapdata.ID{a.From, a.To, a.Via} {
				if at, ok := lay.insideBorder(u.At, other); ok && a.Unit == n {
					return at
				}
			}
		}
	}
	if spotTaken && u.has(dislodged) {
		if from := lay.attackOn(u.At); from != 0 {
			return spot.Towards(lay.near(lay.plan.spots[from], spot), -unitSide/2)
		}
	}
	return spot
}

// attackOn is where a move that took the province came from.
func (lay *layout) attackOn(id mapdata.ID) mapdata.ID {
	for _, s := range lay.scene.Sides {
		for _, a := range s.Arrows {
			if a.To == id && a.Kind.travels() && !a.Failed {
				return a.From
			}
		}
	}
	return 0
}

func (lay *layout) spot(p mapdata.Place) point {
	if coasts := lay.regions[p.Province].coasts; p.Coast > 0 && int(p.Coast) <= len(coasts) {
		return coasts[p.Coast-1]
	}
	return lay.plan.spots[p.Province]
}

// insideBorder is a point well inside a province, by its border with another.
func (lay *layout) insideBorder(id, other mapdata.ID) (at point, ok bool) {
	if other == 0 {
		return at, false
	}
	least := math.Inf(1)
	for _, l := range lay.frontier(id, other) {
		for _, part := range []float64{0.15, 0.3, 0.5, 0.7, 0.85} {
			on, along := l.At(l.Len() * part)
			for _, depth := range []float64{-44, 44} {
				p := lay.near(on.Add(along.Right().Mul(depth)), lay.size.Mul(0.5))
				cost := p.To(lay.near(lay.plan.spots[other], p)) + 200*lay.plan.cost(id, box{p, 48, 48}, byCode)
				if cost < least && lay.plan.ownerAt(p) == id {
					at, least = p, cost
				}
			}
		}
	}
	return at, !math.IsInf(least, 1)
}

// addMarker finds room for a glyph in a province.
func (lay *layout) addMarker(g glyph, id mapdata.ID, want box) point {
	at := lay.room.settle(id, want, byCode|bySymbol|byArrow, bySymbol)
	lay.markers = append(lay.markers, marker{g, at})
	return at
}
