// Package visibility is the one door between the true position and its viewers. It
// builds each view and report by adding what that viewer may know (R11).
package visibility

import (
	"cmp"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// lens is one viewer looking at one state.
type lens struct {
	*state.State
	eyes board.Power // the viewer, or the GM once the game is over
}

func lensOf(s *state.State, viewer board.Power) lens {
	if s.Phase.IsZero() {
		return lens{s, board.GM}
	}
	return lens{s, cmp.Or(viewer, board.Observer)}
}

func (l lens) privy(p board.Power) bool { return state.Private(p).Has(l.eyes) }
func (l lens) sees(u *state.Unit) bool  { return l.Seers(u).Has(l.eyes) }

// View is the board as the viewer knows it.
func View(s *state.State, viewer board.Power) *view.View {
	return ViewOf(s, viewer, Units(s, viewer))
}

// ViewOf is View for a caller that already has the viewer's Units.
func ViewOf(s *state.State, viewer board.Power, units []view.Unit) *view.View {
	l := lensOf(s, viewer)
	// One allocation holds both the view and a power's own account.
	made := &struct {
		view.View
		own [1]view.Account
	}{}
	v := &made.View
	v.Rules, v.Map, v.Viewer, v.Phase, v.Winner = s.Rules, s.Map, viewer, s.Phase, s.Winner
	v.Units, v.Dislodged, v.Owners, v.Accounts = units, l.dislodged(), l.owners(), made.own[:0]
	for _, p := range s.Roster().Powers() {
		if v.Tally[p] = int(s.Standings[p].Centres); l.privy(p) {
			v.Accounts = append(v.Accounts, l.account(p))
		}
	}
	v.Effects = l.effects()
	return v
}

// Units lists the units that the viewer sees. In standard Diplomacy they are the same for all.
func Units(s *state.State, viewer board.Power) []view.Unit {
	l := lensOf(s, viewer)
	units := make([]view.Unit, 0, len(s.Units)+len(s.Secrets))
	if !s.Ruleset().Secrets {
		for i := range s.Units {
			units = append(units, view.Unit{Ref: s.Units[i].Ref(), Owner: s.Units[i].Owner})
		}
		return units
	}
	for i := range s.Units {
		if u := &s.Units[i]; l.sees(u) {
			units = append(units, l.unit(u))
		}
	}
	for _, secret := range s.Secrets {
		if secret.Phantom && !secret.Known.Has(l.eyes) {
			guise := board.Ref{At: mapdata.Place{Province: secret.At}, Power: board.Humans, Kind: board.Army}
			at, _ := slices.BinarySearchFunc(units, secret.At, func(u view.Unit, p mapdata.ID) int { return cmp.Compare(u.At.Province, p) })
			units = slices.Insert(units, at, view.Unit{Ref: guise, Owner: board.Humans})
		}
	}
	number(len(units), func(i int) *board.Ref { return &units[i].Ref })
	return slices.Clip(units)
}

// number counts each power's units in a province, in a list that keeps them together (R7.5).
func number(n int, ref func(int) *board.Ref) {
	for i := 1; i < n; i++ {
		if previous, this := ref(i-1), ref(i); previous.At.Province == this.At.Province && previous.Power == this.Power {
			previous.Number = max(previous.Number, 1)
			this.Number = previous.Number + 1
		}
	}
}

func (l lens) unit(u *state.Unit) view.Unit {
	flies := l.Mover(u).Flies
	return view.Unit{
		Ref: u.Ref(), Owner: u.Owner, Flies: flies, Sealed: l.Under(u, board.Barrier), Unseen: l.KnownHidden(u, l.eyes),
		// Whether a unit waits tells where it was before, which others may not have seen.
		Waiting: u.Waiting && !flies && l.privy(u.Power),
	}
}

func (l lens) dislodged() (units []view.Dislodged) {
	for i := range l.Dislodged {
		d := &l.Dislodged[i]
		if !l.sees(&d.Unit) {
			continue
		}
		seen := view.Dislodged{Unit: l.unit(&d.Unit)}
		if l.privy(d.Power) || !l.Ruleset().Secrets {
			seen.Options = l.Options(d)
		}
		units = append(units, seen)
	}
	number(len(units), func(i int) *board.Ref { return &units[i].Ref })
	return units
}

func (l lens) owners() []board.Power {
	if len(l.Secrets) == 0 {
		return l.Owners
	}
	known := make([]board.Power, len(l.Owners))
	for _, centre := range l.Map.Centres() {
		if !slices.ContainsFunc(l.Secrets, func(s state.Secret) bool { return s.At == centre && !s.Known.Has(l.eyes) }) {
			known[centre] = l.Owners[centre]
		}
	}
	return known
}

func (l lens) account(p board.Power) view.Account {
	standing := &l.Standings[p]
	account := view.Account{Power: p, Spells: standing.Spells, Balance: l.Balance(p), Returns: int(standing.Returns)}
	for _, e := range l.Effects {
		if u := l.Unit(e.Unit); e.Spell == board.Dominate && u.Owner == p {
			lent := board.Ref{Power: u.Power, Kind: u.Kind}
			if l.sees(u) {
				lent = u.Ref()
			} else if u.Owner.Nature().Changes {
				lent.Kind = board.Army // its present form is not known, and either needs one centre
			}
			account.Lent = append(account.Lent, lent)
		}
	}
	return account
}

func (l lens) effects() (effects []view.Effect) {
	for _, e := range l.Effects {
		known, ok := l.effect(e)
		// Sealed units that the viewer cannot see make one barrier between them.
		repeats := func(other view.Effect) bool { return other.Spell == e.Spell && other.At == e.At }
		if ok && (e.Spell != board.Barrier || !known.Unit.IsZero() || !slices.ContainsFunc(effects, repeats)) {
			effects = append(effects, known)
		}
	}
	return effects
}

func (l lens) effect(e state.Effect) (known view.Effect, ok bool) {
	known = view.Effect{Spell: e.Spell, Power: e.Power, At: e.At, To: e.To, Secret: e.Spell.Lore().Secret && !e.Open}
	if e.Until != 0 {
		known.Until = state.MovementOf(e.Until)
	}
	u := l.Unit(e.Unit)
	switch {
	case e.Spell == board.Mist && !l.privy(e.Power):
		return known, true
	case e.Spell == board.Mist && u == nil:
		return known, false
	case e.Spell == board.Mist:
		known.Area = slices.DeleteFunc(slices.Clone(l.Map.IDs()), func(p mapdata.ID) bool { return !l.Covers(e.Spell, u.At.Province, p) })
	case u == nil:
		return known, !known.Secret || l.privy(e.Power)
	}
	if !l.sees(u) {
		return known, e.Spell == board.Barrier || e.Spell == board.Mist
	}
	known.Unit = u.Ref()
	known.Strands = e.Spell == board.Levitate && !route.Mover{Kind: u.Kind}.Stands(l.Map, u.At.Province)
	return known, true
}
