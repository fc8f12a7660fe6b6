package view

import (
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/orders"
)

func (s *Sheet) putRetreat(o *board.Order) (warning string, err error) {
	v := s.view
	if o.Verb != orders.Move && o.Verb != orders.Disband {
		return "", fmt.Errorf("%s takes only retreats: move a dislodged unit, or write \"disband\" after it", v.Phase)
	}
	u, warning, err := s.actor(o)
	if err != nil {
		return "", err
	}
	checked := board.Order{Verb: o.Verb, Unit: u.Ref}
	if o.Verb == orders.Move {
		options := v.Dislodged[slices.IndexFunc(v.Dislodged, func(d Dislodged) bool { return d.Ref == u.Ref })].Options
		var coasts route.Coasts
		for _, option := range options {
			if option.Province == o.To.Province {
				coasts |= 1 << option.Coast
			}
		}
		if coasts == 0 {
			return "", fmt.Errorf("%s cannot retreat there; it may disband, or go to %s", v.Name(u.Ref), s.labels(options))
		}
		checked.To = o.To
		if err := s.chooseCoast(u, &checked.To, coasts); err != nil {
			return "", err
		}
	}
	s.record(&checked, func(old *board.Order) bool { return old.Unit == checked.Unit })
	return warning, nil
}
