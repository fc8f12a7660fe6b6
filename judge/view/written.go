package view

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// journey is the provinces that a move names between its ends.
type journey []mapdata.ID

// spellOut turns a permit for ALL into one for each other power.
func (s *Sheet) spellOut(items []orders.Item) []orders.Item {
	var all []orders.Item
	for _, item := range items {
		everyone := slices.Contains([]string{"all", "everyone", "everybody", "anyone"}, strings.ToLower(item.Order.Power))
		if item.Err != nil || item.Order.Verb != orders.Permit || !everyone {
			all = append(all, item)
			continue
		}
		for _, p := range s.view.Roster().Powers() {
			if p != s.view.Viewer {
				item.Order.Power = s.view.Roster().Name(p)
				all = append(all, item)
			}
		}
	}
	return all
}

// Add takes a written order, if it is legal.
func (s *Sheet) Add(written *orders.Order) (warning string, err error) {
	if err := s.open(); err != nil {
		return "", err
	}
	switch written.Verb {
	case orders.Setup:
		return s.addSetup(written)
	case orders.Spells:
		return "", s.addSpells(written)
	}
	o := board.Order{Verb: written.Verb, ByConvoy: written.ByConvoy}
	if err := s.bindUnits(&o, written); err != nil {
		return "", err
	}
	via, err := s.bindPlaces(&o, written)
	if err == nil {
		err = s.bindNames(&o, written)
	}
	if err == nil {
		err = s.onMap(&o)
	}
	if err != nil {
		return "", err
	}
	return s.put(&o, via)
}

func (s *Sheet) bindUnits(o *board.Order, written *orders.Order) (err error) {
	v := s.view
	if o.Unit, err = notation.Unit(v.Rules.Variant, v.Map, &written.Unit); err != nil {
		return err
	}
	if written.Other.At.Name != "" || written.Other.Kind != "" {
		o.Other, err = notation.Unit(v.Rules.Variant, v.Map, &written.Other)
	}
	if o.Verb == orders.Change && o.Other.IsZero() {
		o.Other.At.Province = o.Unit.At.Province
	}
	return err
}

func (s *Sheet) bindPlaces(o *board.Order, written *orders.Order) (via journey, err error) {
	m := s.view.Map
	for _, name := range written.Via {
		place, err := notation.Place(m, name)
		if err != nil {
			return nil, err
		}
		if via != nil || place.Province != o.Unit.At.Province { // "moves from Paris to Burgundy" names its start again
			via = append(via, place.Province)
		}
	}
	if written.From.Name != "" {
		from, err := notation.Place(m, written.From)
		if err != nil {
			return nil, err
		}
		if here := o.Unit.At.Province; here != 0 && from.Province != here {
			return nil, fmt.Errorf("the link starts where its caster stands: write %s first", s.view.code(here))
		}
	}
	o.To, err = notation.Place(m, written.To)
	return via, err
}

func (s *Sheet) bindNames(o *board.Order, written *orders.Order) (err error) {
	v := s.view
	switch o.Verb {
	case orders.Cast:
		o.Spell, err = notation.Spell(written.Spell)
	case orders.Permit:
		if o.Canal, err = notation.Canal(v.Map, written.Canal); err != nil {
			return err
		}
		o.Other.Power, err = notation.Power(v.Roster(), written.Power)
	}
	return err
}

func (s *Sheet) addSetup(written *orders.Order) (warning string, err error) {
	v := s.view
	if err := s.choosing(); err != nil {
		return "", err
	}
	// A refused set-up still takes its rank, so that the next keeps the one that its writer meant.
	s.unranked++
	if written.Rank != 0 {
		s.unranked = written.Rank
	}
	if named, _ := v.Roster().Parse(written.Power); written.Power != "" && named != v.Viewer {
		return "", fmt.Errorf("you give orders for %s, not for %s", v.Viewer, written.Power)
	}
	units := make([]board.Ref, len(written.Units))
	for i := range units {
		if units[i], err = notation.Unit(v.Rules.Variant, v.Map, &written.Units[i]); err != nil {
			return "", err
		}
	}
	return s.putSetup(s.unranked, units)
}

func (s *Sheet) addSpells(written *orders.Order) (err error) {
	spells := make([]board.Spell, len(written.Spells))
	for i, name := range written.Spells {
		if spells[i], err = notation.Spell(name); err != nil {
			return err
		}
	}
	return s.PutSpells(spells)
}
