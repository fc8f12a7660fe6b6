package bot

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// spellUse is how the bot uses one spell. It never chooses a spell that has none.
type spellUse struct {
	gain    func(p *planner, caster *piece, target mapdata.ID) float64
	reserve float64 // the gain that is worth waiting for, early in a game
	liking  float64 // how often it is chosen in Pre-1930
	keepOut bool    // our own units must not move to the target
}

var spellUses = map[board.Spell]spellUse{
	board.Shambler: {gain: slaughter, reserve: 1, liking: 3, keepOut: true},
	board.Wave:     {gain: slaughter, reserve: 0.6, liking: 2, keepOut: true},
	board.Winds:    {gain: downing, reserve: 0.5, liking: 1},
	board.Barrier:  {gain: sealing, reserve: 0.7, liking: 2, keepOut: true},
	board.Dominate: {gain: conversion, reserve: 0.8, liking: 3, keepOut: true},
	board.Call:     {gain: summoning, reserve: 0.7, liking: 3, keepOut: true},
	board.Curse:    {gain: warding, reserve: 0.5, liking: 2, keepOut: true},
	board.Sign:     {gain: severing, reserve: 0.4, liking: 1},
	board.Gate:     {gain: shortCut, reserve: 0.5, liking: 2},
	board.Levitate: {gain: lift, reserve: 0.3, liking: 2},
	board.Hunter:   {gain: stalking, reserve: 0.4, liking: 1},
	board.Mist:     {gain: shrouding, reserve: 0.5, liking: 1},
	board.Powder:   {gain: unmasking, reserve: 0.4, liking: 1},
}

// toll sums the worth of the rivals' units that a spell would catch, by how likely they are to stay for it.
func (p *planner) toll(target mapdata.ID, catches func(view.Unit) bool) (worth float64) {
	const (
		unitWorth   = 0.8 // for each point of strength
		oldOneWorth = 0.8 // besides, since it cannot simply be built again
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
			worth += unitWorth * float64(u.Kind.Strength())
		}
	}
	return worth * p.sites[target].settled
}

func slaughter(p *planner, _ *piece, target mapdata.ID) float64 {
	return p.toll(target, func(view.Unit) bool { return true })
}

func downing(p *planner, caster *piece, target mapdata.ID) float64 {
	if lead := p.fronts[target].lead; caster.Flies && lead != 0 && p.pieces[lead-1].Flies {
		return 0
	}
	return p.toll(target, func(u view.Unit) bool { return u.Flies })
}

// sealing spares centres, which a barrier would keep from us for good.
func sealing(p *planner, caster *piece, target mapdata.ID) float64 {
	const stillFed = 1.5 // its owner goes on paying for it
	if p.Map.Province(target).Centre {
		return 0
	}
	return stillFed * slaughter(p, caster, target)
}

func conversion(p *planner, _ *piece, target mapdata.ID) float64 {
	if len(p.UnitsAt(target)) != 1 {
		return 0
	}
	worth := 2 * p.toll(target, func(u view.Unit) bool {
		return u.Power.Plays() && u.Power == u.Owner && !u.Kind.Great() && u.Kind != board.OuterGod
	})
	return worth * (1 + p.sites[target].prize/2)
}

func summoning(p *planner, _ *piece, target mapdata.ID) float64 {
	const share = 0.3
	if len(p.UnitsAt(target)) > 0 || p.sites[target].prize > 0 {
		return 0
	}
	return share * p.outlook(amphibious, mapdata.Place{Province: target}) * p.sites[target].attack[0]
}

func warding(p *planner, _ *piece, target mapdata.ID) float64 {
	if site := &p.sites[target]; !site.ours || site.garrison > 0 {
		return 0
	}
	return lossWorth * p.urgency() * p.risk(target)
}

// severing shuts out a stronger neighbour, where that costs us no centre that we might have had.
func severing(p *planner, caster *piece, target mapdata.ID) float64 {
	const share = 0.25
	here, site := &p.sites[caster.here()], &p.sites[target]
	if !here.ours || site.ours || here.pressure <= caster.Kind.Strength() || p.atlas.Cut(caster.here(), target) {
		return 0
	}
	return share * (float64(site.garrison) + float64(here.pressure)/2 - site.prize)
}

// shortCut opens a way to a distant centre that the caster could take alone.
func shortCut(p *planner, caster *piece, target mapdata.ID) float64 {
	const company = 0.1 // for each centre beside it
	site, g := &p.sites[target], gaitOf(caster.Kind, caster.Flies)
	if site.prize == 0 || site.pressure > 0 || site.garrison >= caster.Kind.Strength() || !g.at(caster.At).Stands(p.Map, target) {
		return 0
	}
	arrival := g.at(caster.At).Landings(p.Map, target).Places(target, nil)[0]
	return site.prize + company*p.outlook(g, arrival) - p.nearestPrize(g, caster.At)
}

func lift(p *planner, caster *piece, _ mapdata.ID) float64 {
	const speed = 0.1 // for each point of strength
	if caster.Flies {
		return 0
	}
	return speed*caster.strength + p.nearestPrize(flying, caster.At) - p.nearestPrize(gaitOf(caster.Kind, false), caster.At)
}

// nearestPrize is the best centre that a unit could go for, discounted by the journey.
func (p *planner) nearestPrize(g gait, from mapdata.Place) (best float64) {
	field := p.atlas.around(g, from)
	for _, centre := range p.Map.Centres() {
		best = max(best, p.sites[centre].prize*soon(field.to(mapdata.Place{Province: centre})))
	}
	return best
}

// stalking hides a unit that rivals are near enough to watch.
func stalking(p *planner, caster *piece, _ mapdata.ID) float64 {
	const share = 0.1
	if caster.Unseen {
		return 0
	}
	return share * caster.strength * min(3, p.count(caster, 2, p.isRival))
}

// shrouding hides our units where they outnumber the rivals who would be hidden too.
func shrouding(p *planner, caster *piece, _ mapdata.ID) float64 {
	const share = 0.15
	area := board.Mist.Lore().Area
	rivals := p.count(caster, area, p.isRival)
	if rivals == 0 {
		return 0
	}
	return share * (p.count(caster, area, func(u view.Unit) bool { return u.Power == p.Viewer && !u.Unseen }) - rivals/2)
}

// unmasking goes by glimpses of unseen units, and by the centres of a power whose units are unseen.
func unmasking(p *planner, caster *piece, _ mapdata.ID) float64 {
	const share = 0.15
	area := board.Powder.Lore().Area
	signs := 2 * p.count(caster, area, func(u view.Unit) bool { return p.isRival(u) && u.Unseen })
	for _, centre := range p.Map.Centres() {
		if owner := p.Owners[centre]; owner != p.Viewer && owner.Nature().Unseen && p.Map.Distance(caster.here(), centre) <= area {
			signs++
		}
	}
	return share * signs
}

func (s *survey) isRival(u view.Unit) bool { return u.Power.Plays() && u.Power != s.Viewer }

func (p *planner) count(near *piece, within int, counts func(view.Unit) bool) (n float64) {
	for _, u := range p.Units {
		if p.Map.Distance(near.here(), u.At.Province) <= within && counts(u) {
			n++
		}
	}
	return n
}
