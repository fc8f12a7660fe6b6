package menu

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

func (m menu) movement() Choice {
	reaches := make([]reach, len(m.Units))
	for i, u := range m.Units {
		reaches[i] = m.reachOf(u)
	}
	var units []Choice
	for _, r := range reaches {
		if r.Power != m.Viewer {
			continue
		}
		actions := m.offer(nil, Choice{Label: "Hold"}, board.Order{Verb: orders.Hold, Unit: r.Ref})
		actions = branch(actions, Choice{Label: "Move", Ask: "Move to where?", Usual: true}, m.moves(r))
		actions = branch(actions, Choice{Label: "Support", Ask: "Support which unit?"}, m.supports(r.Unit, reaches))
		actions = branch(actions, Choice{Label: "Convoy", Ask: "Convoy which unit?"}, m.convoys(r.Unit, reaches))
		actions = branch(actions, Choice{Label: "Change", Ask: "Change into what?"}, m.changes(r.Unit))
		actions = branch(actions, Choice{Label: "Cast", Ask: "Cast which spell?"}, m.casts(r.Unit))
		units = branch(units, m.own(r.Ref, "Tap where it moves, or choose."), actions)
	}
	if units != nil {
		permit := Choice{Label: "Permit", Note: "Let a power through a canal", Ask: "Which canal?"}
		permit.Given = m.given(func(o board.Order) bool { return o.Verb == orders.Permit })
		units = branch(units, permit, m.permits())
	}
	return Choice{Ask: "Tap a unit.", Next: units}
}

// A reach is where a unit might move this season.
type reach struct {
	view.Unit
	steps   []mapdata.Place
	flights []mapdata.ID
	// seas hold the fleets that could carry it, and shores are where they could land it.
	seas, shores []mapdata.ID
}

func (r reach) includes(p mapdata.ID) bool {
	return r.stepsTo(p) || slices.Contains(r.flights, p) || slices.Contains(r.shores, p)
}

func (r reach) stepsTo(p mapdata.ID) bool {
	return slices.ContainsFunc(r.steps, func(to mapdata.Place) bool { return to.Province == p })
}

func (m menu) reachOf(u view.Unit) reach {
	r := reach{Unit: u}
	if u.Power == board.Humans || u.Sealed || u.Waiting {
		return r
	}
	r.steps, r.flights = m.Steps(u), m.Flights(u)
	if !u.Kind.Walks() || u.Flies || !m.Map.Coastal(u.At.Province) {
		return r
	}
	for queue := []mapdata.ID{u.At.Province}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, next := range m.Map.Fleet(mapdata.Place{Province: from}) {
			switch to := next.Province; {
			case to == u.At.Province || slices.Contains(r.seas, to) || slices.Contains(r.shores, to):
			case m.hasFerry(to):
				r.seas, queue = append(r.seas, to), append(queue, to)
			case from != u.At.Province && m.Map.Coastal(to):
				r.shores = append(r.shores, to)
			}
		}
	}
	return r
}

func (m menu) hasFerry(sea mapdata.ID) bool {
	return m.Map.Province(sea).Terrain.Water() && slices.ContainsFunc(m.UnitsAt(sea), func(u view.Unit) bool { return u.Kind == board.Fleet })
}

func (m menu) moves(r reach) (moves []Choice) {
	for _, to := range r.steps {
		moves = m.offer(moves, m.place(to), board.Order{Verb: orders.Move, Unit: r.Ref, To: to})
	}
	add := func(how string, o board.Order) {
		c := m.place(o.To)
		c.Label += how
		moves = m.offer(moves, c, o)
	}
	for _, to := range r.flights {
		add(" by air", board.Order{Verb: orders.Move, Unit: r.Ref, To: mapdata.Place{Province: to}})
	}
	for _, to := range r.shores {
		// The 1971 rulebook takes no notice of "via convoy" between neighbours.
		if overland := r.stepsTo(to); !overland || m.Rules.Rulebook != 1971 {
			add(" by convoy", board.Order{Verb: orders.Move, Unit: r.Ref, To: mapdata.Place{Province: to}, ByConvoy: overland})
		}
	}
	return moves
}

// named is a unit as another's order names it: with its power only where that is needed.
func (m menu) named(u view.Unit) board.Ref {
	if len(m.UnitsAt(u.At.Province)) == 1 && m.Map.Province(u.At.Province).Terrain != mapdata.HighSea {
		u.Power = board.Nobody
	}
	return u.Ref
}

func (m menu) supports(u view.Unit, reaches []reach) (units []Choice) {
	var covered []mapdata.ID
	for _, p := range m.Map.IDs() {
		if m.Reaches(u, p) {
			covered = append(covered, p)
		}
	}
	for _, other := range reaches {
		if other.Ref == u.Ref {
			continue
		}
		units = branch(units, asking(m.unit(other.Ref), "Support it into where?"), m.aims(u, m.named(other.Unit), covered, other.includes))
	}
	if !ruleset.Of(m.Rules).Secrets {
		return units
	}
	return branch(units, Choice{Label: "Unseen", Note: "A unit that you cannot see", Ask: "Where is it?"}, m.unseenSupports(u, covered))
}

// aims lists u's supports for another unit: to hold, and then into each covered province that it reaches.
func (m menu) aims(u view.Unit, other board.Ref, covered []mapdata.ID, reaches func(mapdata.ID) bool) (aims []Choice) {
	o := board.Order{Verb: orders.Support, Unit: u.Ref, Other: other}
	if slices.Contains(covered, other.At.Province) {
		aims = m.offer(aims, Choice{Label: "Hold", At: other.At.Province}, o)
	}
	for _, p := range covered {
		if o.To.Province = p; reaches(p) {
			aims = m.offer(aims, m.place(o.To), o)
		}
	}
	return aims
}

func asking(c Choice, ask string) Choice {
	c.Ask = ask
	return c
}

// unseenSupports are for an ally that may be in a province where none is seen, or disguised as its human army.
func (m menu) unseenSupports(u view.Unit, covered []mapdata.ID) (places []Choice) {
	for _, from := range m.Map.IDs() {
		if slices.ContainsFunc(m.UnitsAt(from), func(seen view.Unit) bool { return seen.Power != board.Humans }) {
			continue
		}
		at := mapdata.Place{Province: from}
		aims := m.aims(u, board.Ref{At: at}, covered, func(p mapdata.ID) bool { return m.Map.Adjacent(from, p) })
		places = branch(places, asking(m.place(at), "Support it into where?"), aims)
	}
	return places
}

func (m menu) convoys(u view.Unit, reaches []reach) (units []Choice) {
	for _, other := range reaches {
		if !slices.Contains(other.seas, u.At.Province) {
			continue
		}
		var shores []Choice
		for _, p := range other.shores {
			o := board.Order{Verb: orders.Convoy, Unit: u.Ref, Other: m.named(other.Unit), To: mapdata.Place{Province: p}}
			shores = m.offer(shores, m.place(o.To), o)
		}
		units = branch(units, asking(m.unit(other.Ref), "Convoy it to where?"), shores)
	}
	return units
}

func (m menu) changes(u view.Unit) (forms []Choice) {
	for _, kind := range []board.Kind{board.Army, board.Fleet} {
		for _, form := range m.standings(kind, u.At.Province) {
			forms = m.offer(forms, Choice{Label: m.Name(form), Note: kindNames[kind]}, board.Order{Verb: orders.Change, Unit: u.Ref, Other: form})
		}
	}
	// A flying fleet has no coast, so both of its forms are one order.
	return slices.CompactFunc(forms, func(a, b Choice) bool { return a.Order == b.Order })
}

func (m menu) casts(u view.Unit) (spells []Choice) {
	for _, spell := range m.Account(m.Viewer).Spells {
		lore := spell.Lore()
		c, o := Choice{Label: lore.Name, Note: lore.Summary}, board.Order{Verb: orders.Cast, Unit: u.Ref, Spell: spell}
		if lore.Aim == board.AtSelf {
			spells = m.offer(spells, c, o)
			continue
		}
		var targets []Choice
		for _, p := range m.Map.IDs() {
			if o.To.Province = p; lore.Far == 0 || m.Map.Distance(u.At.Province, p) <= lore.Far {
				targets = m.offer(targets, m.place(o.To), o)
			}
		}
		c.Ask = "Cast it at where?"
		spells = branch(spells, c, targets)
	}
	return spells
}

func (m menu) permits() (canals []Choice) {
	for i, canal := range m.Map.Canals() {
		var powers []Choice
		for _, p := range m.Roster().Powers() {
			o := board.Order{Verb: orders.Permit, Other: board.Ref{Power: p}, Canal: uint8(i)}
			powers = m.offer(powers, Choice{Label: m.Roster().Name(p)}, o)
		}
		canals = branch(canals, Choice{Label: canal.Name, Ask: "Let whom through?"}, powers)
	}
	return canals
}
