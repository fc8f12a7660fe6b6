package bot

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/setup"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// Random returns legal orders of every kind, chosen by chance. Supports and
// convoys mostly match the moves beside them, so that it makes real battles.
func Random(v *view.View, seed uint64) *view.Sheet {
	sheet := v.NewSheet()
	if len(sheet.Missing()) == 0 {
		return sheet
	}
	g := randomPlayer{&survey{View: v, atlas: newAtlas(v, Memory{}), rng: Dice(v, seed)}, sheet}
	switch v.Phase.Step {
	case board.Placement:
		setups, _ := setup.Fill(v.Map, v.Viewer, [3][]board.Ref{}, g.rng) // a game starts only on a map with room
		submit(&draft{Sheet: sheet}, setups, setup.Spells(v.Viewer, g.rng))
	case board.Movement:
		g.move()
	case board.Retreat:
		g.retreat()
	case board.Adjustment:
		g.adjust()
	}
	return sheet
}

// randomPlayer offers orders to a sheet, and leaves it to refuse the illegal ones.
type randomPlayer struct {
	*survey
	sheet *view.Sheet
}

func (g randomPlayer) oneIn(n int) bool { return g.rng.IntN(n) == 0 }

func (g randomPlayer) move() {
	units := g.Mine()
	g.rng.Shuffle(len(units), func(i, j int) { units[i], units[j] = units[j], units[i] })
	for _, u := range units {
		offer(g.sheet, board.Order{Verb: orders.Hold, Unit: u.Ref})
		switch forms := g.otherForms(u); {
		case len(forms) > 0 && g.oneIn(6):
			offer(g.sheet, board.Order{Verb: orders.Change, Unit: u.Ref, Other: pick(g.rng, forms)})
		case g.oneIn(3) && g.support(u):
		case !g.oneIn(8):
			g.wander(u)
		}
	}
	for _, u := range units {
		if crossings := g.atlas.crossings(u.At.Province); len(crossings) > 0 && g.Map.Coastal(u.At.Province) && g.oneIn(3) {
			g.convoy(u, pick(g.rng, crossings))
		}
	}
	if spells := g.Account(g.Viewer).Spells; len(spells) > 0 && g.oneIn(4) {
		g.cast(pick(g.rng, units), pick(g.rng, spells))
	}
	if canals := len(g.Map.Canals()); canals > 0 && g.oneIn(4) {
		offer(g.sheet, board.Order{Verb: orders.Permit, Other: board.Ref{Power: pick(g.rng, g.Rules.Variant.Powers())}, Canal: uint8(g.rng.IntN(canals))})
	}
}

func (g randomPlayer) wander(u view.Unit) {
	places := g.Steps(u)
	for _, to := range g.Flights(u) {
		places = append(places, mapdata.Place{Province: to})
	}
	if len(places) > 0 {
		offer(g.sheet, board.Order{Verb: orders.Move, Unit: u.Ref, To: pick(g.rng, places)})
	}
}

// support helps one of our moves so far, or any neighbour's hold, or a move that a rival might make.
func (g randomPlayer) support(u view.Unit) bool {
	var supports []board.Order
	consider := func(other board.Ref, to, into mapdata.ID) {
		if g.Reaches(u, into) {
			supports = append(supports, board.Order{Verb: orders.Support, Unit: u.Ref, Other: other, To: mapdata.Place{Province: to}})
		}
	}
	for _, o := range g.sheet.Orders() {
		if o.Verb == orders.Move {
			consider(o.Unit, o.To.Province, o.To.Province)
		}
	}
	if len(supports) == 0 || g.oneIn(3) {
		for _, next := range g.Map.Neighbours(u.At.Province) {
			for _, other := range g.UnitsAt(next) {
				consider(other.Ref, 0, next)
				if to := pick(g.rng, g.Map.Neighbours(next)); g.isRival(other) {
					consider(other.Ref, to, to)
				}
			}
		}
	}
	return len(supports) > 0 && offer(g.sheet, pick(g.rng, supports))
}

func (g randomPlayer) convoy(u view.Unit, c crossing) {
	to := mapdata.Place{Province: c.to}
	if !offer(g.sheet, board.Order{Verb: orders.Move, Unit: u.Ref, To: to, ByConvoy: true}) {
		return
	}
	for _, sea := range c.seas {
		here := g.UnitsAt(sea)
		fleet := slices.IndexFunc(here, func(f view.Unit) bool { return f.Power == g.Viewer && canConvoy(g.Map, f) })
		offer(g.sheet, board.Order{Verb: orders.Convoy, Unit: here[fleet].Ref, Other: u.Ref, To: to})
	}
}

func (g randomPlayer) cast(u view.Unit, spell board.Spell) {
	inRange := targets(g.Map, spell.Lore(), u.At.Province)
	if len(inRange) == 0 {
		return
	}
	target := pick(g.rng, inRange)
	if len(g.UnitsAt(target)) == 0 { // a second try, since most spells want a victim
		target = pick(g.rng, inRange)
	}
	if offer(g.sheet, board.Order{Verb: orders.Cast, Unit: u.Ref, Spell: spell, To: mapdata.Place{Province: target}}) && !g.oneIn(8) && !g.support(u) {
		offer(g.sheet, board.Order{Verb: orders.Hold, Unit: u.Ref})
	}
}

func (g randomPlayer) retreat() {
	for _, d := range g.Dislodged {
		switch {
		case d.Power != g.Viewer:
		case len(d.Options) == 0 || g.oneIn(8):
			offer(g.sheet, board.Order{Verb: orders.Disband, Unit: d.Ref})
		default:
			offer(g.sheet, board.Order{Verb: orders.Move, Unit: d.Ref, To: pick(g.rng, d.Options)})
		}
	}
}

func (g randomPlayer) adjust() {
	offers := []board.Order{{Verb: orders.Waive}}
	for _, ref := range g.Buildable() {
		offers = append(offers, board.Order{Verb: orders.Build, Unit: ref})
	}
	for _, u := range g.Units {
		if u.Owner == g.Viewer {
			offers = append(offers, board.Order{Verb: orders.Disband, Unit: u.Ref, Removal: true})
		}
	}
	g.rng.Shuffle(len(offers), func(i, j int) { offers[i], offers[j] = offers[j], offers[i] })
	for range 2 { // a dominated unit may go only once the rest have (R5.2)
		for _, o := range offers {
			if len(g.sheet.Missing()) > 0 {
				offer(g.sheet, o)
			}
		}
	}
}
