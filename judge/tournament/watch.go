package tournament

import (
	"slices"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// feat is something that the tables count.
type feat string

const (
	stacked   feat = "Cthulhu moves into a stack"
	overflew  feat = "Hastur flies over a province"
	crept     feat = "Ithaqua takes a centre in secret"
	changed   feat = "Tsathoggua changes a unit's form"
	studied   feat = "Nyogtha casts a fourth or later spell"
	routed    feat = "Glaaki loses a unit that cannot retreat"
	doubled   feat = "Yig builds a 2A"
	returned  feat = "A banished Great Old One returns"
	gated     feat = "A unit goes through a gate"
	channel   feat = "A unit goes through a canal"
	sailed    feat = "A unit enters a High Sea"
	overran   feat = "A human army is dislodged"
	convoyed  feat = "A unit is convoyed"
	stormed   feat = "A supported attack dislodges a rival"
	retreated feat = "A unit retreats"
	built     feat = "A unit is built"
	won       feat = "A power wins"
)

var (
	standardFeats  = []feat{convoyed, stormed, retreated, built}
	cthulhoidFeats = slices.Concat([]feat{stacked, overflew, crept, changed, studied, routed, doubled, returned, gated, channel, sailed, overran}, standardFeats)
)

type spellCount struct{ chosen, cast, wasted int }

func (c spellCount) plus(d spellCount) spellCount {
	return spellCount{c.chosen + d.chosen, c.cast + d.cast, c.wasted + d.wasted}
}

func (g *game) note(f feat, happened bool) {
	if happened {
		g.feats[f]++
	}
}

func (g *game) watch(turn *judge.Turn) {
	report := turn.ReportFor(board.GM)
	g.year = report.Played.Year
	if report.Played.Step == board.Placement {
		for _, account := range report.After.Accounts {
			for _, spell := range account.Spells {
				g.spells[spell] = g.spells[spell].plus(spellCount{chosen: 1})
			}
		}
	}
	for i := range report.Results {
		g.watchResult(report, &report.Results[i])
	}
	for _, e := range report.Events {
		g.watchEvent(report.After, e)
		if e.What == view.Captured && e.Power == board.Ithaqua {
			g.note(crept, turn.After().ViewFor(board.Observer).Owners[e.At] != e.Power)
		}
	}
}

func (g *game) watchResult(report *view.Report, r *view.Result) {
	unit, after := r.Order.Unit, report.After
	g.note(changed, r.Verdict == board.Changed)
	g.note(overran, r.Dislodged && unit.Power == board.Humans)
	switch {
	case r.Verdict == board.Built:
		g.note(built, true)
		g.note(doubled, unit.Kind == board.DoubleArmy)
		g.note(returned, unit.Kind.Great())
	case r.Verdict != board.Moved || r.Order.Verb != orders.Move:
	case report.Played.Step == board.Retreat:
		g.note(retreated, true)
	default:
		to := r.Order.To.Province
		terrain := after.Map.Province(to).Terrain
		g.note(stacked, terrain == mapdata.Sea && len(after.UnitsAt(to)) > 1)
		g.note(sailed, terrain == mapdata.HighSea)
		g.note(overflew, r.Route == view.ByAir && unit.Power == board.Hastur)
		g.note(gated, r.Route == view.ByGate)
		g.note(channel, r.Route == view.ByCanal)
		g.note(convoyed, r.Route == view.ByConvoy)
		g.note(stormed, r.Ours.Support > 0 && r.Against.Unit.Power.Plays())
	}
}

func (g *game) watchEvent(after *view.View, e view.Event) {
	switch e.What {
	case view.Placed:
		if e.Unit.Kind.Great() {
			g.continents[e.Power] = after.Map.Province(e.Unit.At.Province).Continent
		}
	case view.Cast:
		g.spells[e.Spell] = g.spells[e.Spell].plus(spellCount{cast: 1})
		g.note(studied, e.Power == board.Nyogtha && len(after.Account(e.Power).Spells) < 3)
	case view.Fizzled, view.Smothered, view.Contested, view.NotCast:
		g.spells[e.Spell] = g.spells[e.Spell].plus(spellCount{wasted: 1})
	case view.Routed:
		g.note(routed, e.Unit.Power != board.Humans)
	case view.Won:
		g.note(won, true)
	}
}
