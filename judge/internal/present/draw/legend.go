package draw

import (
	"strconv"

	"cthulhoid/judge/board"
)

// sideEntries names each power with its count of centres, or each continent.
func (p *painter) sideEntries() (entries []entry) {
	if p.scene.Continents {
		for i, name := range p.continents() {
			centres := 0
			for _, id := range p.Centres() {
				if p.Province(id).Continent == name {
					centres++
				}
			}
			entries = append(entries, entry{
				swatch: flat(town, schemes[i%len(schemes)].tint), span: 30,
				words: medium(name, 18, ink).within(300), count: bold(strconv.Itoa(centres), 19, ink),
			})
		}
		return entries
	}
	for _, s := range p.scene.Sides {
		id := p.identity(s.Power)
		if s.Power == board.Humans && p.Powers() != nil && len(s.Units) > 0 {
			entries = append(entries, entry{glyph: badge(id), size: 0.92, span: 26, words: medium(id.name, 16.5, ink)})
		}
		if s.Power.Plays() {
			e := entry{
				swatch: id.wash(), glyph: badge(id), size: 0.92, span: 44,
				words: medium(id.name, 16.5, ink), count: bold(strconv.Itoa(s.Tally), 18, ink),
			}
			if s.Tally == 0 {
				e.words.colour, e.count.colour = stone, stone
			}
			entries = append(entries, e)
		}
	}
	return entries
}

// plain is the style as the legend shows it, where all failed moves look alike, and all failed supports.
func (s style) plain() style {
	switch {
	case s.failed && s.kind.travels():
		s.kind = move
	case s.failed && s.kind == guard:
		s.kind = support
	}
	return s
}

// dominated stands, among what is shown, for a unit that wears its owner's badge.
const dominated mark = "dominated"

func (p *painter) noteSymbol(s symbol) {
	if s.power == board.Humans {
		p.shown[board.Humans] = true
	} else {
		p.shown[s.kind] = true
	}
	for _, style := range markStyles {
		if s.marks.has(style.mark) && (style.mark != dislodged || !s.marks.has(lost)) {
			p.shown[style.mark] = true
		}
	}
	if s.owner != board.Nobody {
		p.shown[dominated] = true
	}
	p.shown[s.spell], p.shown[s.duty.kind] = true, true
}

// A key gathers the entries for what a picture shows, and for nothing else.
type key struct {
	shown   map[any]bool
	entries []entry
}

func (k *key) add(what any, e entry, meaning string) {
	if k.shown[what] {
		e.words = medium(meaning, 15.5, ink)
		k.entries = append(k.entries, e)
	}
}

func (p *painter) keyEntries() []entry {
	k := key{shown: p.shown}
	k.addUnits()
	k.addArrows()
	k.addSpells()
	k.shown[unshownSign] = len(p.unshown) > 0
	k.add(unshownSign, entry{glyph: unshownCaption(unshownSign), size: 1.3, span: 20}, "Also borders")
	if p.scene.Close {
		return k.entries // the whole board, which comes with it, explains the ground
	}
	k.shown[centreIcon] = len(p.Centres()) > 0
	k.add(centreIcon, entry{glyph: centreIcon, size: 1, span: 10}, "Centre")
	k.add(highSeaIcon, entry{glyph: highSeaIcon, size: 1, span: 20}, "High Sea")
	k.add(canalIcon, entry{glyph: canalIcon, size: 1, span: 16}, "Canal")
	k.add(desertWash.pattern, entry{swatch: desertWash, span: 30}, "Desert")
	k.add(rockWash.pattern, entry{swatch: rockWash, span: 30}, "Impassable")
	k.shown[straitIcon] = p.diagram && len(p.straits) > 0
	k.add(straitIcon, entry{glyph: straitIcon, size: 1, span: 26}, "Fleets pass")
	if p.wrap {
		k.entries = append(k.entries, entry{words: medium("The east and west edges meet.", 15.5, landLine)})
	}
	return k.entries
}

var kindNames = [...]string{
	board.Army: "Army", board.Fleet: "Fleet", board.Byakhee: "Byakhee (B)", board.DoubleArmy: "Double army (2A)",
	board.OldOne: "Great Old One (2A/F)", board.FlyingOldOne: "Great Old One (2B)", board.OuterGod: "Outer God (3A/F)",
}

func (k *key) addUnits() {
	sample := func(s symbol) entry { return entry{glyph: s, size: min(0.72, 13/s.radius()), span: 30} }
	for kind, name := range kindNames {
		k.add(board.Kind(kind), sample(symbol{kind: board.Kind(kind)}), name)
	}
	k.add(board.Humans, entry{glyph: symbol{power: board.Humans}, size: 1, span: 20}, "Human army")
	for _, style := range markStyles {
		e := entry{glyph: style.pin, size: 1.25, span: 22}
		if style.pin == noIcon {
			e = sample(symbol{kind: board.Army, marks: setOf(style.mark)})
		}
		k.add(style.mark, e, style.meaning)
	}
	k.add(dominated, sample(symbol{kind: board.Army, owner: board.Humans}), "Dominated (owner at the corner)")
}

var styleNames = []struct {
	style
	meaning string
}{
	{style{kind: move}, "Move"},
	{style{kind: move, failed: true}, "Failed move"},
	{style{kind: voyage}, "By convoy"},
	{style{kind: flight}, "Overflight"},
	{style{kind: transit}, "By gate"},
	{style{kind: retreat}, "Retreat"},
	{style{kind: option}, "May retreat"},
	{style{kind: support}, "Supports a move"},
	{style{kind: guard}, "Supports a hold"},
	{style{kind: support, failed: true}, "Failed support"},
	{style{kind: expected}, "Expected move"},
}

func (k *key) addArrows() {
	for _, s := range styleNames {
		k.add(s.style, entry{glyph: s.style, size: 0.9, span: 38}, s.meaning)
	}
	k.add(convoy, entry{glyph: symbol{kind: board.Fleet, duty: style{kind: convoy}}, size: 0.56, span: 30}, "Convoys")
}

func (k *key) addSpells() {
	k.add(gateIcon, entry{glyph: gateIcon, size: 0.9, span: 22}, "Gate")
	k.add(secretGateIcon, entry{glyph: secretGateIcon, size: 0.9, span: 22}, "Secret gate")
	k.add(signIcon, entry{glyph: signIcon, size: 0.9, span: 24}, "Elder Sign")
	k.add(curseIcon, entry{glyph: curseIcon, size: 0.8, span: 26}, "Cursed")
	k.add(barrierWash, entry{swatch: barrierWash, span: 30}, "Barrier")
	k.add(mistWash, entry{swatch: mistWash, span: 40}, "Mist")
	for _, lore := range board.Grimoire() {
		t := spellTag(lore.Spell, false)
		k.add(lore.Spell, entry{glyph: t, size: 1, span: t.box(point{}).width}, lore.Name)
	}
}
