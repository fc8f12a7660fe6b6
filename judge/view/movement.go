package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/orders"
)

func (s *Sheet) putMovement(o *board.Order, via journey) (warning string, err error) {
	switch o.Verb {
	case orders.Permit:
		return "", s.putPermit(o)
	case orders.Build, orders.Waive, orders.Disband:
		return "", fmt.Errorf("%s takes no builds, removals or disbands; give each unit a move, a support or H to hold", s.view.Phase)
	}
	u, slip, err := s.actor(o)
	if err != nil {
		return "", err
	}
	if u.Sealed {
		return "", fmt.Errorf("%s is sealed in a barrier, and takes no order", s.view.Name(u.Ref))
	}
	// Only the fields that the verb uses are kept.
	checked := board.Order{Verb: o.Verb, Unit: u.Ref}
	switch o.Verb {
	case orders.Hold:
	case orders.Move:
		checked.To, checked.Over, checked.ByConvoy = o.To, o.Over, o.ByConvoy
		warning, err = s.checkMove(u, &checked, via)
	case orders.Support:
		checked.Other, checked.To = o.Other, o.To
		warning, err = s.checkSupport(u, &checked)
	case orders.Convoy:
		checked.Other, checked.To.Province = o.Other, o.To.Province
		warning, err = s.checkConvoy(u, &checked)
	case orders.Change:
		checked.Other = board.Ref{Kind: o.Other.Kind, At: o.Other.At}
		err = s.checkChange(u, &checked)
	case orders.Cast:
		checked.Spell, checked.To.Province = o.Spell, o.To.Province
		warning, err = s.checkCast(u, &checked)
	default:
		err = errors.New("that is no order for a unit")
	}
	if err != nil {
		return "", err
	}
	s.replace(&checked)
	if s.view.ruleset().Spells {
		warning = cmp.Or(s.idleCast(u), warning)
	}
	return cmp.Or(warning, slip), nil
}

// replace records a cast in place of the power's last, or a unit's order in place of that unit's.
func (s *Sheet) replace(o *board.Order) {
	casts, unit := o.Verb == orders.Cast, o.Unit
	for i := range s.orders {
		if old := &s.orders[i]; (casts || old.Unit == unit) && (old.Verb == orders.Cast) == casts {
			s.drop(i)
			break
		}
	}
	s.orders = append(s.orders, *o)
}

func (s *Sheet) putPermit(o *board.Order) error {
	v := s.view
	if to := o.Other.Power; !v.Roster().Has(to) || to == v.Viewer {
		return fmt.Errorf("a permit names another power, as in: Permit <power> %s", v.Map.Canals()[o.Canal].Name)
	}
	permit := board.Order{Verb: orders.Permit, Unit: board.Ref{Power: v.Viewer}, Other: board.Ref{Power: o.Other.Power}, Canal: o.Canal}
	s.record(&permit, func(old *board.Order) bool { return *old == permit })
	return nil
}

// checkChange checks a change of form (R12.1).
func (s *Sheet) checkChange(u *Unit, o *board.Order) (err error) {
	v, here := s.view, u.At.Province
	other := map[board.Kind]board.Kind{board.Army: board.Fleet, board.Fleet: board.Army}[u.Kind]
	switch {
	case o.Other.At.Province != here:
		return fmt.Errorf("to move, leave out the second unit letter: %s - %s", v.Name(u.Ref), v.Map.Label(o.Other.At))
	case !u.Owner.Nature().Changes || other == 0:
		return fmt.Errorf("only Tsathoggua's armies and fleets change form; to stay, write %s H", v.Name(u.Ref))
	case !v.Map.Coastal(here):
		return fmt.Errorf("a unit changes form only on the coast, and %s is %s", v.code(here), notation.Terrain(v.Map, here))
	case o.Other.Kind != other:
		return fmt.Errorf("%s can change only into %s", v.Name(u.Ref), other)
	case u.Flies:
		o.Other.At.Coast = 0
		return nil
	}
	o.Other, err = notation.Standing(v.Map, o.Other)
	return err
}

// idleCast warns that u's own order will keep it from casting (R13.1).
func (s *Sheet) idleCast(u *Unit) string {
	cast := slices.IndexFunc(s.orders, func(o board.Order) bool { return o.Unit == u.Ref && o.Verb == orders.Cast })
	busy := slices.ContainsFunc(s.orders, func(o board.Order) bool {
		return o.Unit == u.Ref && (o.Verb == orders.Move || o.Verb == orders.Convoy || o.Verb == orders.Change)
	})
	if cast < 0 || !busy {
		return ""
	}
	return fmt.Sprintf("%s will not cast %s, since a caster must hold or support", s.view.Name(u.Ref), s.orders[cast].Spell)
}
