package state

import (
	"fmt"
	"strings"

	"cthulhoid/judge/board"
)

// Audience is a set of viewers.
type Audience uint64

// Everyone is the audience of what is public. It takes in a map's own powers too, although it has no bits for them.
const Everyone Audience = 1<<(board.GM+1) - 1<<board.Austria

// Private is the audience of what only one power and the GM may know.
func Private(p board.Power) Audience { return 1<<p | 1<<board.GM }

// Has reports whether the viewer is in the audience.
func (a Audience) Has(viewer board.Power) bool { return a == Everyone || a&(1<<viewer) != 0 }

const everyoneText = "all"

// MarshalText lists the viewers by name.
func (a Audience) MarshalText() ([]byte, error) {
	if a == Everyone {
		return []byte(everyoneText), nil
	}
	var names []string
	for p := board.Austria; a>>p != 0; p++ {
		if a.Has(p) {
			names = append(names, p.String())
		}
	}
	return []byte(strings.Join(names, " ")), nil
}

// UnmarshalText reads what MarshalText writes.
func (a *Audience) UnmarshalText(text []byte) error {
	*a = 0
	if string(text) == everyoneText {
		*a = Everyone
		return nil
	}
	for name := range strings.FieldsSeq(string(text)) {
		var p board.Power
		if p.UnmarshalText([]byte(name)) != nil {
			return fmt.Errorf("no viewer %q", name)
		}
		*a |= 1 << p
	}
	return nil
}

// Stealthy reports whether u is unseen by its nature or as a Spectral Hunter, were it not for any powder.
func (s *State) Stealthy(u *Unit) bool {
	return u.Owner.Nature().Unseen && u.Kind != board.OuterGod || s.Under(u, board.Hunter)
}

// Misted reports whether u stands in a mist whose extent the viewer is shown.
func (s *State) Misted(u *Unit, viewer board.Power) bool {
	for i := range s.Effects {
		e := &s.Effects[i]
		if e.Spell != board.Mist || !e.Risen || u.Owner == board.Humans || !Private(e.Power).Has(viewer) {
			continue
		}
		if caster := s.Unit(e.Unit); caster != nil && s.Covers(board.Mist, caster.At.Province, u.At.Province) {
			return true
		}
	}
	return false
}

// KnownHidden reports whether the viewer, if shown u, can tell that it is ordinarily unseen.
func (s *State) KnownHidden(u *Unit, viewer board.Power) bool {
	return s.Stealthy(u) && !s.Under(u, board.Powder) || s.Misted(u, viewer)
}

// Hidden reports whether u is unseen (R11.1).
func (s *State) Hidden(u *Unit) bool {
	return s.Ruleset().Secrets && s.KnownHidden(u, board.GM)
}

// Watchers are those who see u without its appearing.
func (s *State) Watchers(u *Unit) Audience {
	if s.Hidden(u) {
		return Private(u.Power)
	}
	return Everyone
}

// Seers are those whom the latest report shows u.
func (s *State) Seers(u *Unit) Audience { return s.Watchers(u) | u.Glimpse }
