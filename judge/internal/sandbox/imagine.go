// Package sandbox plays phases that never happen. It is handed only a view, so
// what it shows can depend on nothing that the viewer does not know.
package sandbox

import (
	"errors"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// seed owes nothing to the game's, which is a secret.
const seed = 1

// ErrOver says that there is no phase left to try.
var ErrOver = errors.New("the game is over, so there is no phase to try")

// Imagine gives a position in which the view is the whole truth. A rival whose
// spells are secret has them all, so that any guess can be tried.
func Imagine(v *view.View) (*state.State, error) {
	if v.Phase.IsZero() {
		return nil, ErrOver
	}
	s := state.Empty(v.Rules, v.Map, seed, v.Phase)
	copy(s.Owners, v.Owners)
	for _, p := range v.Roster().Powers() {
		standing := &s.Standings[p]
		standing.Centres = uint16(v.Centres(p))
		if account := v.Account(p); account != nil {
			standing.Spells, standing.Returns = account.Spells, uint16(account.Returns)
		} else if ruleset.Of(v.Rules).Spells {
			for _, lore := range board.Grimoire() {
				standing.Spells = append(standing.Spells, lore.Spell)
			}
		}
	}
	s.Count()

	// A unit's ID is its place in this list, from 1.
	seen := slices.Clone(v.Units)
	for i, u := range v.Units {
		s.Units = append(s.Units, unit(u, i+1))
	}
	for _, d := range v.Dislodged {
		seen = append(seen, d.Unit)
		s.Dislodged = append(s.Dislodged, state.Dislodged{Unit: unit(d.Unit, len(seen)), Exits: exits(v, d)})
	}
	s.LastID = state.UnitID(len(seen))
	for _, e := range v.Effects {
		addEffect(s, e, seen)
	}
	return s, nil
}

func unit(u view.Unit, id int) state.Unit {
	return state.Unit{ID: state.UnitID(id), At: u.At, Kind: u.Kind, Owner: u.Owner, Power: u.Power, Waiting: u.Waiting, Glimpse: state.Everyone}
}

// exits guesses, for a unit whose retreats are secret, that it may cross any border.
func exits(v *view.View, d view.Dislodged) []mapdata.Place {
	if d.Options != nil {
		return d.Options
	}
	d.Waiting = false
	return slices.DeleteFunc(v.Steps(d.Unit), func(to mapdata.Place) bool { return !v.Map.Adjacent(d.At.Province, to.Province) })
}

func addEffect(s *state.State, e view.Effect, seen []view.Unit) {
	effect := state.Effect{Spell: e.Spell, Power: e.Power, At: e.At, To: e.To, Open: !e.Secret, Risen: true}
	if !e.Until.IsZero() {
		effect.Until = state.Season(e.Until)
		effect.Risen = effect.Until-2*e.Spell.Lore().Years < state.Season(s.Phase)
	}
	// An effect names its unit without a number, so in a stack it goes to the first that shows it.
	for i, u := range seen {
		u.Number = 0
		if id := state.UnitID(i + 1); u.Ref == e.Unit && shows(u, e.Spell) && !s.Under(s.Unit(id), e.Spell) {
			effect.Unit = id
			break
		}
	}
	if effect.Unit != 0 || e.Unit.IsZero() {
		s.Effects = append(s.Effects, effect)
	}
}

func shows(u view.Unit, spell board.Spell) bool {
	switch spell {
	case board.Barrier:
		return u.Sealed
	case board.Levitate:
		return u.Flies
	case board.Dominate:
		return u.Power != u.Owner
	}
	return true
}
