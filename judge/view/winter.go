package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/orders"
)

func (s *Sheet) putAdjustment(o *board.Order) (warning string, err error) {
	v := s.view
	balance := v.Account(v.Viewer).Balance
	switch {
	case o.Verb != orders.Build && o.Verb != orders.Waive && o.Verb != orders.Disband:
		return "", fmt.Errorf("%s takes only Build, Waive and Remove", v.Phase)
	case o.Verb == orders.Disband && balance >= 0:
		return "", errors.New("you have centres enough for your units, so you remove none")
	case o.Verb == orders.Disband:
		return s.putRemoval(o)
	case balance <= 0:
		return "", errors.New("you have no builds: your units need all your centres")
	case o.Verb == orders.Waive:
		return s.fit(&board.Order{Verb: orders.Waive, Unit: board.Ref{Power: v.Viewer}})
	}
	unit, err := s.checkBuild(o.Unit)
	if err != nil {
		return "", err
	}
	return s.fit(&board.Order{Verb: orders.Build, Unit: unit})
}

func (s *Sheet) checkBuild(written board.Ref) (board.Ref, error) {
	v, at := s.view, written.At.Province
	unit := board.Ref{At: written.At, Power: v.Viewer, Kind: written.Kind}
	nature := v.Viewer.Nature()
	if unit.Kind == 0 { // DATC 4.C.3: a letter may be left out if only one will do
		options := slices.DeleteFunc(v.Buildable(), func(b board.Ref) bool {
			return b.At.Province != at || written.At.Coast != 0 && b.At != written.At
		})
		if len(options) == 1 {
			unit = options[0]
		}
	}
	switch returns := v.Account(v.Viewer).Returns; {
	case !v.Map.Province(at).Centre || v.Owners[at] != v.Viewer:
		return unit, fmt.Errorf("%s is not a centre of yours%s", v.code(at), s.sites())
	case !v.buildsIn(at) && v.Map.Rules().Builds == "remote":
		return unit, errors.New("you can build only while you own one of your home centres")
	case !v.buildsIn(at):
		return unit, fmt.Errorf("%s is not one of your home centres%s", v.code(at), s.sites())
	case len(v.UnitsAt(at)) > 0:
		return unit, fmt.Errorf("%s is occupied%s", v.code(at), s.sites())
	case unit.Kind == 0 || slices.Contains(nature.Builds, unit.Kind):
	case unit.Kind != nature.Leader:
		return unit, fmt.Errorf("%s cannot build %s; try Build %s %s", v.Roster().Name(v.Viewer), unit.Kind, nature.Builds[0], v.code(at))
	case returns == 0:
		return unit, errors.New("a Great Old One is built only when it returns from banishment")
	case !v.mayReturn():
		return unit, fmt.Errorf("your Great Old One is banished until Winter %d", returns)
	}
	return notation.Standing(v.Map, unit)
}

// sites ends a refusal with where the viewer can build.
func (s *Sheet) sites() string {
	var codes []string
	for _, build := range s.view.Buildable() {
		codes = append(codes, s.view.code(build.At.Province))
	}
	if len(codes) == 0 {
		return ", and you have nowhere to build"
	}
	return "; you can build in " + strings.Join(slices.Compact(codes), ", ")
}

func (s *Sheet) putRemoval(o *board.Order) (warning string, err error) {
	u, slip, err := s.actor(o)
	switch {
	case err != nil:
		return "", err
	case u.Kind == board.OuterGod:
		return "", errors.New("an Outer God needs no centre, and is never removed")
	case u.Power != u.Owner && s.hasOrdinaryUnit():
		return "", errors.New("a dominated unit is removed only when nothing but your Great Old One is left to remove")
	}
	warning, err = s.fit(&board.Order{Verb: orders.Disband, Unit: u.Ref, Removal: true})
	// A displaced removal may have been what allowed a dominated unit's.
	for i := len(s.orders) - 1; i >= 0; i-- {
		if s.orders[i].Unit.Power != s.view.Viewer && s.hasOrdinaryUnit() {
			s.drop(i)
		}
	}
	return cmp.Or(warning, slip), err
}

// hasOrdinaryUnit reports whether the sheet leaves a unit that must go before a dominated one (R5.2).
func (s *Sheet) hasOrdinaryUnit() bool {
	viewer := s.view.Viewer
	return slices.ContainsFunc(s.view.Units, func(u Unit) bool {
		return u.Owner == viewer && u.Power == viewer && !u.Kind.Great() && u.Kind != board.OuterGod &&
			!slices.ContainsFunc(s.orders, func(o board.Order) bool { return o.Unit == u.Ref })
	})
}

// left is the builds or removals that remain after the given orders.
func (s *Sheet) left(given []board.Order) int {
	balance := s.view.Account(s.view.Viewer).Balance
	left := max(balance, -balance)
	for _, o := range given {
		left -= max(o.Unit.Kind.Upkeep(), 1)
	}
	return left
}

// fit records an adjustment if this message has room for it, displacing earlier messages' as needed.
// Within a message the first orders count (DATC 4.D.4, 4.D.5).
func (s *Sheet) fit(o *board.Order) (warning string, err error) {
	needs, what := max(o.Unit.Kind.Upkeep(), 1), "builds"
	if o.Removal {
		needs, what = 1, "removals" // a 2A goes whole, even for one centre
	}
	rivals := func(old *board.Order) bool {
		if o.Verb != orders.Build {
			return o.Removal && old.Unit == o.Unit
		}
		return old.Unit.At.Province == o.Unit.At.Province || old.Unit.Kind.Great() && o.Unit.Kind.Great()
	}
	fresh := s.orders[s.earlier:]
	if i := slices.IndexFunc(fresh, func(old board.Order) bool { return rivals(&old) }); i >= 0 {
		return "", fmt.Errorf("this message already has %s", s.view.Format(fresh[i]))
	}
	switch left := s.left(fresh); {
	case left <= 0:
		return "", fmt.Errorf("that is too many %s: this message already makes all %d", what, s.left(nil))
	case left < needs:
		return "", fmt.Errorf("%s takes %d builds, and you have only %d left", o.Unit.Kind, needs, left)
	}
	s.record(o, rivals)
	var displaced []string
	for s.left(s.orders[:len(s.orders)-1]) < needs {
		oldest := max(slices.IndexFunc(s.orders[:s.earlier], func(old board.Order) bool { return old.Verb == orders.Waive }), 0)
		displaced = append(displaced, s.view.Format(s.orders[oldest]))
		s.drop(oldest)
	}
	if len(displaced) > 0 {
		warning = "this replaces your earlier " + strings.Join(displaced, " and ")
	}
	return warning, nil
}

func (s *Sheet) missingAdjustments() []string {
	v := s.view
	account, left, what := v.Account(v.Viewer), s.left(s.orders), "build"
	if account.Balance < 0 {
		what = "removal"
		for _, lent := range account.Lent {
			if lent.IsZero() && !s.hasOrdinaryUnit() {
				left -= lent.Kind.Upkeep() // it cannot be named, so the judge removes it
			}
		}
	} else {
		sites := slices.CompactFunc(v.Buildable(), func(a, b board.Ref) bool { return a.At.Province == b.At.Province })
		left = min(left, len(sites)-len(s.orders))
	}
	if left <= 0 {
		return nil
	}
	return []string{wording.Count(left, what)}
}
