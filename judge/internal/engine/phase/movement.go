package phase

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/resolve"
	"cthulhoid/judge/internal/engine/spell"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// movement is one movement phase in play. Its pieces, outcomes and first
// results are all indexed as the units of before are.
type movement struct {
	before *state.State
	*state.Change
	pieces   []resolve.Unit
	outcomes []resolve.Outcome

	permits []board.Order
	casts   []spell.Cast
	cursed  []mapdata.ID
	// appearing lists the units that have done something to be seen for, besides fighting (R11.2).
	appearing []int
}

func move(before *state.State, c *state.Change, given *Orders) {
	m := movement{before: before, Change: c}
	for i := range c.Effects {
		c.Effects[i].Risen = true
	}
	m.take(given)
	m.prepare()
	classic := c.Rules.Rulebook == 1971
	m.outcomes = resolve.Resolve(m.pieces, c.Map.Len(), resolve.Rules{EveryRoute: classic, SpareSupport: classic})
	m.judge()
	m.apply()
	if c.Ruleset().Secrets {
		m.conceal()
	}
	if c.Ruleset().Spells {
		m.castSpells()
	}
	m.offerRetreats()
}

// take gives every unit its order, or else a hold.
func (m *movement) take(given *Orders) {
	m.Results = make([]state.Result, len(m.Units))
	hold := state.NewResult(board.Order{Verb: orders.Hold}, 0, board.Held, state.Everyone)
	secrets := m.Ruleset().Secrets
	for i := range m.Units {
		u, r := &m.Units[i], &m.Results[i]
		*r = hold
		r.Order.Unit, r.Unit = u.Ref(), u.ID
		if secrets {
			r.Told = m.Watchers(u)
		}
		r.Unordered = !m.Under(u, board.Barrier)
		u.Waiting = false
	}
	for _, p := range m.Roster().Powers() {
		var cast *board.Order
		for n := range given.Given[p] {
			switch o := &given.Given[p][n]; o.Verb {
			case orders.Permit:
				m.permits = append(m.permits, *o)
			case orders.Cast:
				cast = o
			default:
				if i := named(m.before, p, o.Unit); i != state.None {
					m.Results[i].Order, m.Results[i].Unordered = *o, false
				}
			}
		}
		if cast != nil {
			m.takeCast(cast)
		}
	}
	m.cursed = spell.Cursed(m.casts)
	if m.permits != nil {
		for _, permit := range inOrder(m.permits) {
			m.Results = append(m.Results, state.NewResult(permit, 0, board.Permitted, state.Private(permit.Unit.Power)))
		}
	}
}

// takeCast keeps a cast if its unit holds or supports (R13.1).
func (m *movement) takeCast(o *board.Order) {
	i := named(m.before, o.Unit.Power, o.Unit)
	if i == state.None {
		return
	}
	u, r := &m.Units[i], &m.Results[i]
	if r.Order.Verb != orders.Hold && r.Order.Verb != orders.Support {
		m.Tell(state.Private(u.Power), view.Event{What: view.NotCast, Power: u.Power, Unit: u.Ref(), Spell: o.Spell})
		return
	}
	r.Unordered = false // or a ready power's unordered unit would betray a gate
	m.casts = append(m.casts, spell.Cast{Spell: o.Spell, Caster: *u, Target: o.To.Province})
	if !o.Spell.Lore().Secret {
		m.appearing = append(m.appearing, i)
	}
}

// prepare turns the orders into facts for the resolver. A verdict other than Held is one that it cannot change.
func (m *movement) prepare() {
	units, results, pieces := m.Units, m.Results, make([]resolve.Unit, len(m.Units))
	m.pieces = pieces
	for i := range pieces {
		u, o, piece := &units[i], &results[i].Order, &pieces[i]
		piece.Side, piece.Strength, piece.Supports = uint8(u.Power), u.Kind.Strength(), resolve.None
		piece.At, piece.Here = u.At.Province, m.Company(u, u.At.Province)
		if o.Verb == orders.Move {
			piece.To, piece.There = o.To.Province, m.Company(u, o.To.Province)
		}
	}
	var convoyers []int
	for i := range results {
		switch results[i].Order.Verb {
		case orders.Support:
			m.prepareSupport(i)
		case orders.Convoy:
			m.match(i)
			if m.Results[i].Helps != state.None {
				convoyers = append(convoyers, i)
			}
		}
	}
	for i := range m.pieces {
		if m.pieces[i].To != 0 {
			m.prepareMove(i, convoyers)
		}
	}
}

// judge gives each order its verdict.
func (m *movement) judge() {
	for i := range m.pieces {
		r, out := &m.Results[i], &m.outcomes[i]
		r.DislodgedBy = out.DislodgedBy
		if r.Verdict == board.Held && out.Verdict != "" {
			r.Verdict, r.Ours, r.Against, r.Cause = out.Verdict, out.Ours, out.Against, out.Cause
		}
		if out.Afloat {
			r.Route = view.ByConvoy
		}
	}
	for i := range m.pieces {
		switch m.Results[i].Order.Verb {
		case orders.Convoy:
			m.judgeConvoy(i)
		case orders.Change:
			m.judgeChange(i)
		}
	}
}

// judgeChange fails a change of form that another power attacks (R12.1).
func (m *movement) judgeChange(i int) {
	r := &m.Results[i]
	r.Verdict = board.Changed
	for a := range m.pieces {
		if m.outcomes[a].Arrived && m.pieces[a].To == m.pieces[i].At && m.pieces[a].Side != m.pieces[i].Side {
			r.Verdict, r.Cause = board.Interrupted, a
			return
		}
	}
}

// apply moves the units, and sets the dislodged ones aside.
func (m *movement) apply() {
	standing := m.Units[:0]
	for i, u := range m.Units {
		switch r := &m.Results[i]; {
		case r.DislodgedBy != state.None:
			m.Dislodged = append(m.Dislodged, state.Dislodged{Unit: u})
			continue
		case r.Verdict == board.Moved:
			m.Put(&u, r.Order.To)
		case r.Verdict == board.Changed:
			u.Kind, u.At = r.Order.Other.Kind, r.Order.Other.At
		}
		standing = append(standing, u)
	}
	m.Units = standing
}

// castSpells lets the spells act, and notes which units the season's report shows.
func (m *movement) castSpells() {
	for i := range m.pieces {
		if m.Results[i].Verdict == board.Moved {
			spell.Arrive(m.Change, *m.Unit(m.Results[i].Unit))
		}
	}
	m.Settle()
	spell.Act(m.Change, m.casts)
	for _, e := range m.Events {
		m.showVictim(e.Event)
	}
	for u := range m.All {
		u.Shown = m.Seers(u) == state.Everyone
	}
}

// showVictim tells everyone the order of a unit that a spell has destroyed, sealed or dominated (R11.2 c).
func (m *movement) showVictim(e view.Event) {
	if !slices.Contains([]view.Happening{view.Destroyed, view.Sealed, view.Dominated}, e.What) {
		return
	}
	for i := range m.pieces {
		r := &m.Results[i]
		ends := r.Order.Unit.At.Province
		if r.Verdict == board.Moved {
			ends = r.Order.To.Province
		}
		u := m.Unit(r.Unit)
		if ends == e.Unit.At.Province && r.DislodgedBy == state.None && (u == nil || u.Glimpse == state.Everyone) {
			show(m.Change, i)
		}
	}
}
