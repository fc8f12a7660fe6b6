package draw

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/mapdata"
)

const propSide = 26

// addEffects places the marks of the spells that lie on the map.
func (st *stage) addEffects() {
	for _, e := range st.scene.Effects {
		switch {
		case e.At == 0:
		case e.Spell == board.Gate && e.To != 0:
			st.addGate(e)
		case e.Spell == board.Sign && e.To != 0:
			st.addSign(e)
		case e.Spell == board.Curse:
			st.addProp(curseIcon, e.At, box{st.plan.spots[e.At], propSide, propSide})
		}
	}
}

// addSign puts a sign's star on its border, or as near to it as leaves codes and units clear.
func (st *stage) addSign(e effect) {
	at, ok := st.crossing(e.At, e.To)
	if !ok {
		at = st.plan.spots[e.At].Mix(st.near(st.plan.spots[e.To], st.plan.spots[e.At]), 0.5)
	}
	star := box{at, propSide, propSide}
	step, _ := search(0.03, func(step point) float64 {
		if st.room.holds(star.moved(step).inset(4), byCode|bySymbol) {
			return 1
		}
		return 0
	})
	st.props = append(st.props, prop{signIcon, at.Add(step)})
	st.room.take(star.moved(step), bySymbol)
}

func (st *stage) addGate(e effect) {
	arch := gateIcon
	if e.Secret {
		arch = secretGateIcon
	}
	door := func(id mapdata.ID) end {
		return end{st.addProp(arch, id, box{st.plan.spots[id], propSide - 4, propSide}), propSide / 2}
	}
	near, far := door(e.At), door(e.To)
	used := func(a arrow) bool {
		return a.Kind == transit && (a.From == e.At && a.To == e.To || a.From == e.To && a.To == e.At)
	}
	if !st.scene.hasArrow(used) {
		st.strokes = append(st.strokes, stroke{style{kind: gateway}, st.route(near, far, arched)})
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
			cased(p.pen, magic, white, 5.5, p.frontier(e.At, e.To)...)
		}
	}
}
