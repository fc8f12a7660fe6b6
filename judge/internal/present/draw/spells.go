package draw

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

const markerSide = 26

// addEffects places the marks of the spells that lie on the map.
func (lay *layout) addEffects() {
	for _, e := range lay.scene.Effects {
		switch {
		case e.At == 0:
		case e.Spell == board.Gate && e.To != 0:
			lay.addGate(e)
		case e.Spell == board.Sign && e.To != 0:
			lay.addSign(e)
		case e.Spell == board.Curse:
			lay.addMarker(curseIcon, e.At, box{lay.plan.spots[e.At], markerSide, markerSide})
		}
	}
}

// addSign puts a sign's star on its border, or as near to it as leaves codes and units clear.
func (lay *layout) addSign(e effect) {
	at, ok := lay.crossing(e.At, e.To)
	if !ok {
		at = lay.plan.spots[e.At].Mix(lay.near(lay.plan.spots[e.To], lay.plan.spots[e.At]), 0.5)
	}
	star := box{at, markerSide, markerSide}
	step, _ := search(0.03, func(step point) float64 {
		if lay.room.holds(star.moved(step).inset(4), byCode|bySymbol) {
			return 1
		}
		return 0
	})
	lay.markers = append(lay.markers, marker{signIcon, at.Add(step)})
	lay.room.take(star.moved(step), bySymbol)
}

func (lay *layout) addGate(e effect) {
	arch := gateIcon
	if e.Secret {
		arch = secretGateIcon
	}
	door := func(id mapdata.ID) end {
		return end{lay.addMarker(arch, id, box{lay.plan.spots[id], markerSide - 4, markerSide}), markerSide / 2}
	}
	near, far := door(e.At), door(e.To)
	used := func(a arrow) bool {
		return a.Kind == transit && (a.From == e.At && a.To == e.To || a.From == e.To && a.To == e.At)
	}
	if !lay.scene.hasArrow(used) {
		lay.strokes = append(lay.strokes, stroke{style{kind: gateway}, lay.route(near, far, arched)})
	}
}

var spellWashes = map[board.Spell]wash{board.Mist: mistWash, board.Barrier: barrierWash, board.Curse: curseWash}

// areaOf lists, once each, the provinces that a spell lies over.
func (s Scene) areaOf(spell board.Spell) (area []mapdata.ID) {
	for _, e := range s.Effects {
		switch {
		case e.Spell != spell:
		case len(e.Area) > 0:
			area = append(area, e.Area...)
		case e.At != 0:
			area = append(area, e.At)
		}
	}
	slices.Sort(area)
	return slices.Compact(area)
}

// paintSpells veils and edges the provinces under a spell, and walls off the borders under a sign.
func (p *painter) paintSpells() {
	for _, spell := range []board.Spell{board.Mist, board.Barrier, board.Curse} {
		area := p.scene.areaOf(spell)
		for _, id := range area {
			p.wash(id, spellWashes[spell])
			p.note(spellWashes[spell], p.plan.spots[id])
		}
		for _, id := range area {
			for _, b := range p.regions[id].borders {
				switch {
				case slices.Contains(area, b.left) && slices.Contains(area, b.right):
				case spell == board.Mist:
					p.pen.stroke(magic, 2.4, b.line.Dashes(6, 7)...)
				default:
					p.pen.stroke(magic, 3.4, b.line)
				}
			}
		}
	}
	for _, e := range p.scene.Effects {
		if e.Spell == board.Sign && e.At != 0 && e.To != 0 {
			edged(p.pen, magic, white, 5.5, p.frontier(e.At, e.To)...)
		}
	}
}
