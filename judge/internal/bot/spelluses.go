package bot

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// spellUse is how the bot uses one spell. It never chooses a spell that has none.
type spellUse struct {
	gain    func(p *planner, caster *piece, target mapdata.ID) fixed
	reserve fixed // the gain that is worth waiting for, early in a game
	liking  int   // how often it is chosen in Pre-1930
	keepOut bool  // our own units must not move to the target
}

var spellUses = map[board.Spell]spellUse{
	board.Shambler: {gain: slaughter, reserve: one, liking: 8, keepOut: true},
	board.Wave:     {gain: slaughter, reserve: 60 * percent, liking: 2, keepOut: true},
	board.Winds:    {gain: downing, reserve: 50 * percent, liking: 1},
	board.Barrier:  {gain: sealing, reserve: 70 * percent, liking: 2, keepOut: true},
	board.Dominate: {gain: conversion, reserve: 80 * percent, liking: 8, keepOut: true},
	board.Call:     {gain: summoning, reserve: 70 * percent, liking: 8, keepOut: true},
	board.Curse:    {gain: warding, reserve: 50 * percent, liking: 2, keepOut: true},
	board.Sign:     {gain: severing, reserve: 40 * percent, liking: 1},
	board.Gate:     {gain: shortCut, reserve: 50 * percent, liking: 2},
	board.Levitate: {gain: lift, reserve: 30 * percent, liking: 2},
	board.Hunter:   {gain: stalking, reserve: 40 * percent, liking: 1},
	board.Mist:     {gain: shrouding, reserve: 50 * percent, liking: 1},
	board.Powder:   {gain: unmasking, reserve: 40 * percent, liking: 1},
}

// toll sums the worth of the rivals' units that a spell would catch, by how likely they are to stay for it.
func (p *planner) toll(target mapdata.ID, catches func(view.Unit) bool) (worth fixed) {
	const (
		unitWorth   = 80 * percent  // for each point of strength
		oldOneWorth = 150 * percent // besides, since it cannot simply be built again
	)
	for _, u := range p.UnitsAt(target) {
		switch {
		case u.Sealed || !catches(u):
		case u.Power == p.Viewer:
			return 0
		case u.Power == board.Humans:
			worth += clearedWorth
		case u.Kind.Great():
			worth += oldOneWorth
			fallthrough
		default:
			worth += unitWorth * fixed(u.Kind.Strength())
		}
	}
	return worth.times(p.sites[target].settled)
}

func slaughter(p *planner, _ *piece, target mapdata.ID) fixed {
	return p.toll(target, func(view.Unit) bool { return true })
}

func downing(p *planner, caster *piece, target mapdata.ID) fixed {
	if lead := p.fronts[target].lead; caster.Flies && lead != 0 && p.pieces[lead-1].Flies {
		return 0
	}
	return p.toll(target, func(u view.Unit) bool { return u.Flies })
}

// sealing spares centres, which a barrier would keep from us for good.
func sealing(p *planner, caster *piece, target mapdata.ID) fixed {
	const stillFed = 150 * percent // its owner goes on paying for it
	if p.Map.Province(target).Centre {
		return 0
	}
	return stillFed.times(slaughter(p, caster, target))
}

func conversion(p *planner, _ *piece, target mapdata.ID) fixed {
	if len(p.UnitsAt(target)) != 1 {
		return 0
	}
	worth := 2 * p.toll(target, func(u view.Unit) bool {
		return u.Power.Plays() && u.Power == u.Owner && !u.Kind.Great() && u.Kind != board.OuterGod
	})
	return worth.times(one + p.sites[target].prize/2)
}

func summoning(p *planner, _ *piece, target mapdata.ID) fixed {
	const share = 30 * percent
	if len(p.UnitsAt(target)) > 0 || p.sites[target].prize > 0 {
		return 0
	}
	return share.times(p.outlook(amphibious, mapdata.Place{Province: target})).times(p.sites[target].attack[0])
}

func warding(p *planner, _ *piece, target mapdata.ID) fixed {
	if site := &p.sites[target]; !site.ours() || site.garrison > 0 {
		return 0
	}
	return p.risk(target)
}

// severing shuts out a stronger neighbour, where that costs us no centre that we might have had.
func severing(p *planner, caster *piece, target mapdata.ID) fixed {
	const share = 25 * percent
	here, site := &p.sites[caster.here()], &p.sites[target]
	if !here.ours() || site.ours() || here.pressure <= caster.Kind.Strength() || p.atlas.Cut(caster.here(), target) {
		return 0
	}
	return share.times(whole(site.garrison) + whole(here.pressure)/2 - site.prize)
}

// shortCut opens a way to a distant centre that the caster could take alone.
func shortCut(p *planner, caster *piece, target mapdata.ID) fixed {
	const company = 10 * percent // for each centre beside it
	site, g := &p.sites[target], gaitOf(caster.Kind, caster.Flies)
	if site.prize == 0 || site.pressure > 0 || site.garrison >= caster.Kind.Strength() || !g.at(caster.At).Stands(p.Map, target) {
		return 0
	}
	arrival := g.at(caster.At).Landings(p.Map, target).Places(target, nil)[0]
	return site.prize + company.times(p.outlook(g, arrival)) - p.nearestPrize(g, caster.At)
}

func lift(p *planner, caster *piece, _ mapdata.ID) fixed {
	const speed = 10 * percent // for each point of strength
	if caster.Flies {
		return 0
	}
	return speed.times(caster.strength) + p.nearestPrize(flying, caster.At) - p.nearestPrize(gaitOf(caster.Kind, false), caster.At)
}

// nearestPrize is the best centre that a unit could go for, discounted by the journey.
func (p *planner) nearestPrize(g gait, from mapdata.Place) (best fixed) {
	field := p.atlas.around(g, from)
	for _, centre := range p.Map.Centres() {
		best = max(best, p.sites[centre].prize.times(soon(field.to(mapdata.Place{Province: centre}))))
	}
	return best
}

// stalking hides a unit that rivals are near enough to watch.
func stalking(p *planner, caster *piece, _ mapdata.ID) fixed {
	const share = 10 * percent
	if caster.Unseen {
		return 0
	}
	return share.times(caster.strength) * min(3, p.count(caster, 2, p.isRival))
}

// shrouding hides our units where they outnumber the rivals who would be hidden too.
func shrouding(p *planner, caster *piece, _ mapdata.ID) fixed {
	const share = 15 * percent
	area := board.Mist.Lore().Area
	rivals := p.count(caster, area, p.isRival)
	if rivals == 0 {
		return 0
	}
	return share * (p.count(caster, area, func(u view.Unit) bool { return u.Power == p.Viewer && !u.Unseen }) - rivals/2)
}

// unmasking goes by glimpses of unseen units, and by the centres of a power whose units are unseen.
func unmasking(p *planner, caster *piece, _ mapdata.ID) fixed {
	const share = 15 * percent
	area := board.Powder.Lore().Area
	signs := p.count(caster, area, func(u view.Unit) bool { return p.isRival(u) && u.Unseen })
	for _, centre := range p.Map.Centres() {
		if owner := p.Owners[centre]; owner != p.Viewer && owner.Nature().Unseen && p.Map.Distance(caster.here(), centre) <= area {
			signs++
		}
	}
	for _, seen := range p.memory.Sightings {
		if p.Map.Distance(caster.here(), seen.At) <= area {
			signs++
		}
	}
	return share * signs
}

func (s *survey) isRival(u view.Unit) bool {
	return u.Power.Plays() && u.Power != s.Viewer && !s.memory.atPeace(u.Power)
}

func (p *planner) count(near *piece, within int, counts func(view.Unit) bool) (n fixed) {
	for _, u := range p.Units {
		if p.Map.Distance(near.here(), u.At.Province) <= within && counts(u) {
			n++
		}
	}
	return n
}
