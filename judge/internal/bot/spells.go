package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

type cast struct {
	spell  board.Spell
	caster int
	target mapdata.ID
}

// bestCast finds the cast that gains most over what it costs the plan, if any beats keeping the spell.
func (p *planner) bestCast() (best cast, found bool) {
	patience := min(one, 20*percent+ratio(ruleset.Of(p.Rules).LastYear-p.Phase.Year, 10))
	plan, worth, bestMargin := slices.Clone(p.plan), p.appraise(), fixed(0)
	for _, spell := range p.Account(p.Viewer).Spells {
		use, known := spellUses[spell]
		if !known {
			continue
		}
		for _, c := range p.casts(spell) {
			margin := p.survival(c).times(use.gain(p, &p.pieces[c.caster], c.target)) - patience.times(use.reserve)
			if margin <= bestMargin || !p.legal(c) {
				continue
			}
			p.prepare(c)
			margin -= max(0, worth-p.appraise())
			p.pieces[c.caster].pinned, p.shunned = false, 0
			copy(p.plan, plan)
			p.deploy()
			if margin > bestMargin {
				best, bestMargin, found = c, margin, true
			}
		}
	}
	return best, found
}

// survival is the chance that the caster is not dislodged before its spell acts (R13.3).
func (p *planner) survival(c cast) fixed {
	if c.spell == board.Curse {
		return one
	}
	caster := &p.pieces[c.caster]
	return p.sites[caster.here()].attack.atMost(caster.strength)
}

// casts lists every caster with every target in the spell's range, but for those that deals rule out.
func (p *planner) casts(spell board.Spell) (casts []cast) {
	for i := range p.pieces {
		for _, target := range targets(p.Map, spell.Lore(), p.pieces[i].here()) {
			if p.pieces[i].promise == nil && !p.sites[target].closed {
				casts = append(casts, cast{spell, i, target})
			}
		}
	}
	return casts
}

func targets(m *mapdata.Map, lore board.Lore, from mapdata.ID) (inRange []mapdata.ID) {
	if lore.Aim == board.AtSelf {
		return []mapdata.ID{0}
	}
	for _, target := range m.IDs() {
		if distance := m.Distance(from, target); distance >= lore.Near && (lore.Far == 0 || distance <= lore.Far) {
			inRange = append(inRange, target)
		}
	}
	return inRange
}

func (p *planner) castOrder(c cast) board.Order {
	return board.Order{Verb: orders.Cast, Unit: p.pieces[c.caster].Ref, Spell: c.spell, To: mapdata.Place{Province: c.target}}
}

func (p *planner) legal(c cast) bool { return offer(p.NewSheet(), p.castOrder(c)) }

// prepare makes the caster stay, and keeps our own units out of the spell's way.
func (p *planner) prepare(c cast) {
	p.pieces[c.caster].pinned = true
	if spellUses[c.spell].keepOut {
		p.shunned = c.target
	}
	for i := range p.pieces {
		o := p.chosen(i)
		if i == c.caster && o.verb != orders.Support || o.verb == orders.Move && o.to.Province == p.shunned || slices.Contains(o.carriers, c.caster) {
			p.plan[i] = 0
		}
	}
	// Those that were to follow a unit that now stays must stay too.
	for halted := true; halted; {
		halted = false
		for i := range p.pieces {
			o := p.chosen(i)
			ahead := p.fronts[o.to.Province].resident - 1
			if o.verb == orders.Move && ahead >= 0 && p.chosen(ahead).verb != orders.Move && !p.shares(&p.pieces[i].Unit, o.to.Province) {
				p.plan[i], halted = 0, true
			}
		}
	}
}
