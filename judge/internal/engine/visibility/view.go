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

// viewpoint is one viewer looking at one state.
type viewpoint struct {
	*state.State
	viewer board.Power // the viewer, or the GM once the game is over
}

func viewpointOf(s *state.State, viewer board.Power) viewpoint {
	if s.Phase.IsZero() {
		return viewpoint{s, board.GM}
	}
	return viewpoint{s, cmp.Or(viewer, board.Observer)}
}

func (vp viewpoint) privy(p board.Power) bool { return state.Private(p).Has(vp.viewer) }
func (vp viewpoint) sees(u *state.Unit) bool  { return vp.Seers(u).Has(vp.viewer) }

// View is the board as the viewer knows it.
func View(s *state.State, viewer board.Power) *view.View {
	return ViewOf(s, viewer, Units(s, viewer))
}

// ViewOf is View for a caller that already has the viewer's Units.
func ViewOf(s *state.State, viewer board.Power, units []view.Unit) *view.View {
	vp := viewpointOf(s, viewer)
	v := &view.View{
		Rules: s.Rules, Map: s.Map, Viewer: viewer, Phase: s.Phase, Winner: s.Winner,
		Units: units, Dislodged: vp.dislodged(), Owners: vp.owners(), Effects: vp.effects(), Accounts: []view.Account{},
	}
	for p, standing := range s.Standings[:min(len(s.Standings), len(v.Tally))] {
		v.Tally[p] = int(standing.Centres)
	}
	if roster := s.Roster(); vp.viewer == board.GM {
		for _, p := range roster.Powers() {
			v.Accounts = append(v.Accounts, vp.account(p))
		}
	} else if roster.Has(vp.viewer) {
		v.Accounts = []view.Account{vp.account(vp.viewer)}
	}
	return v
}

// Units lists the units that the viewer sees. In standard Diplomacy they are the same for all.
func Units(s *state.State, viewer board.Power) []view.Unit {
	vp := viewpointOf(s, viewer)
	units := make([]view.Unit, 0, len(s.Units)+len(s.Secrets))
	if !s.Ruleset().Secrets {
		for i := range s.Units {
			units = append(units, view.Unit{Ref: s.Units[i].Ref(), Owner: s.Units[i].Owner})
		}
		return units
	}
	for i := range s.Units {
		if u := &s.Units[i]; vp.sees(u) {
			units = append(units, vp.unit(u))
		}
	}
	for _, secret := range s.Secrets {
		if secret.Phantom && !secret.Known.Has(vp.viewer) {
			phantom := board.Ref{At: mapdata.Place{Province: secret.At}, Power: board.Humans, Kind: board.Army}
			at, _ := slices.BinarySearchFunc(units, secret.At, func(u view.Unit, p mapdata.ID) int { return cmp.Compare(u.At.Province, p) })
			units = slices.Insert(units, at, view.Unit{Ref: phantom, Owner: board.Humans})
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

func (vp viewpoint) unit(u *state.Unit) view.Unit {
	flies := vp.Mover(u).Flies
	return view.Unit{
		Ref: u.Ref(), Owner: u.Owner, Flies: flies, Sealed: vp.Under(u, board.Barrier), Unseen: vp.KnownHidden(u, vp.viewer),
		// Whether a unit waits tells where it was before, which others may not have seen.
		Waiting: u.Waiting && !flies && vp.privy(u.Power),
	}
}

func (vp viewpoint) dislodged() (units []view.Dislodged) {
	for i := range vp.Dislodged {
		d := &vp.Dislodged[i]
		if !vp.sees(&d.Unit) {
			continue
		}
		seen := view.Dislodged{Unit: vp.unit(&d.Unit)}
		if vp.privy(d.Power) || !vp.Ruleset().Secrets {
			seen.Options = vp.Options(d)
		}
		units = append(units, seen)
	}
	number(len(units), func(i int) *board.Ref { return &units[i].Ref })
	return units
}

func (vp viewpoint) owners() []board.Power {
	if len(vp.Secrets) == 0 {
		return vp.Owners
	}
	known := make([]board.Power, len(vp.Owners))
	for _, centre := range vp.Map.Centres() {
		if !slices.ContainsFunc(vp.Secrets, func(s state.Secret) bool { return s.At == centre && !s.Known.Has(vp.viewer) }) {
			known[centre] = vp.Owners[centre]
		}
	}
	return known
}

func (vp viewpoint) account(p board.Power) view.Account {
	standing := &vp.Standings[p]
	account := view.Account{Power: p, Spells: standing.Spells, Balance: vp.Balance(p), Returns: int(standing.Returns)}
	for _, e := range vp.Effects {
		if u := vp.Unit(e.Unit); e.Spell == board.Dominate && u.Owner == p {
			lent := board.Ref{Power: u.Power, Kind: u.Kind}
			if vp.sees(u) {
				lent = u.Ref()
			} else if u.Owner.Nature().Changes {
				lent.Kind = board.Army // its present form is not known, and either needs one centre
			}
			account.Lent = append(account.Lent, lent)
		}
	}
	return account
}

func (vp viewpoint) effects() (effects []view.Effect) {
	for _, e := range vp.Effects {
		known, ok := vp.effect(e)
		// Sealed units that the viewer cannot see make one barrier between them.
		repeats := func(other view.Effect) bool { return other.Spell == e.Spell && other.At == e.At }
		if ok && (e.Spell != board.Barrier || !known.Unit.IsZero() || !slices.ContainsFunc(effects, repeats)) {
			effects = append(effects, known)
		}
	}
	return effects
}

func (vp viewpoint) effect(e state.Effect) (known view.Effect, ok bool) {
	known = view.Effect{Spell: e.Spell, Power: e.Power, At: e.At, To: e.To, Secret: e.Spell.Lore().Secret && !e.Open}
	if e.Until != 0 {
		known.Until = state.MovementOf(e.Until)
	}
	u := vp.Unit(e.Unit)
	switch {
	case e.Spell == board.Mist && !vp.privy(e.Power):
		return known, true
	case e.Spell == board.Mist && u == nil:
		return known, false
	case e.Spell == board.Mist:
		known.Area = slices.DeleteFunc(slices.Clone(vp.Map.IDs()), func(p mapdata.ID) bool { return !vp.Covers(e.Spell, u.At.Province, p) })
	case u == nil:
		return known, !known.Secret || vp.privy(e.Power)
	}
	if !vp.sees(u) {
		return known, e.Spell == board.Barrier || e.Spell == board.Mist
	}
	known.Unit = u.Ref()
	known.Strands = e.Spell == board.Levitate && !route.Mover{Kind: u.Kind}.Stands(vp.Map, u.At.Province)
	return known, true
}
