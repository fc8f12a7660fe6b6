package main

import (
	"errors"
	"fmt"
	"slices"
)

// coast is somewhere that a fleet can be: a sea, or an unbroken run of a land's shore.
type coast struct {
	owner *region
	name  string
	arcs  []*arc
	fleet []*coast
}

func (c *coast) label() string {
	if c.name == "" {
		return c.owner.code
	}
	return c.owner.code + "/" + c.name
}

func (c *coast) meets(other *coast) bool {
	return anyPair(c.arcs, other.arcs, func(a, b *arc) bool {
		return slices.Contains(a.ends[:], b.ends[0]) || slices.Contains(a.ends[:], b.ends[1])
	})
}

func (c *coast) sharesSea(other *coast) bool {
	return anyPair(c.arcs, other.arcs, func(a, b *arc) bool { return a.across(c.owner) == b.across(other.owner) })
}

// island reports whether the shore has no loose end.
func (c *coast) island() bool {
	loose := map[cell]bool{}
	for _, a := range c.arcs {
		for _, end := range a.ends {
			loose[end] = !loose[end]
		}
	}
	return !slices.ContainsFunc(c.arcs, func(a *arc) bool { return loose[a.ends[0]] || loose[a.ends[1]] })
}

func anyPair(as, bs []*arc, match func(a, b *arc) bool) bool {
	return slices.ContainsFunc(as, func(a *arc) bool {
		return slices.ContainsFunc(bs, func(b *arc) bool { return match(a, b) })
	})
}

// deriveBorders fills in each region's army, air and fleet borders from the arcs.
func (s *survey) deriveBorders() error {
	for _, r := range s.regions {
		s.findCoasts(r)
	}
	for _, a := range s.arcs {
		if a.left.province() && a.right.province() {
			link(a, a.left, a.right)
			link(a, a.right, a.left)
		}
	}
	var faults []error
	for _, r := range s.regions {
		faults = append(faults, r.nameCoasts())
	}
	return errors.Join(faults...)
}

func (s *survey) findCoasts(r *region) {
	for _, a := range s.arcs {
		if other := a.across(r); other != nil && (r.sea() || r.kind == "land" && other.sea()) {
			r.coasts = append(r.coasts, &coast{owner: r, arcs: []*arc{a}})
		}
	}
	r.mergeCoasts(func(a, b *coast) bool { return r.sea() || r.oneCoast || a.meets(b) })
	r.mergeCoasts(func(a, b *coast) bool { return (a.island() || b.island()) && a.sharesSea(b) })
}

func (r *region) mergeCoasts(belong func(a, b *coast) bool) {
	for i := 0; i < len(r.coasts); i++ {
		for j := i + 1; j < len(r.coasts); j++ {
			if belong(r.coasts[i], r.coasts[j]) {
				r.coasts[i].arcs = append(r.coasts[i].arcs, r.coasts[j].arcs...)
				r.coasts = slices.Delete(r.coasts, j, j+1)
				j = i // the longer coast may now meet one already passed
			}
		}
	}
}

// link records what crosses a, going from one side to the other.
func link(a *arc, from, to *region) {
	overland := !from.sea() && !to.sea()
	switch {
	case from.kind == "impassable" || to.kind == "impassable":
		from.air = include(from.air, to.code)
	case overland:
		from.army = include(from.army, to.code)
	}
	for _, here := range from.coasts {
		for _, there := range to.coasts {
			if overland && here.meets(there) || slices.Contains(here.arcs, a) && slices.Contains(there.arcs, a) {
				here.fleet = include(here.fleet, there)
			}
		}
	}
}

func include[T comparable](set []T, item T) []T {
	if slices.Contains(set, item) {
		return set
	}
	return append(set, item)
}

func (r *region) nameCoasts() error {
	if r.namedCoasts == nil {
		if len(r.coasts) > 1 {
			return fmt.Errorf("%s has an undeclared second coast near %v", r.code, r.coasts[1].arcs[0].ends[0])
		}
		return nil
	}
	if len(r.coasts) != 2 {
		return fmt.Errorf("%s should have two coasts, but has %d", r.code, len(r.coasts))
	}
	isFirst := func(c *coast) bool {
		return slices.ContainsFunc(c.fleet, func(next *coast) bool { return next.owner.code == r.namedCoasts[1] })
	}
	if isFirst(r.coasts[0]) == isFirst(r.coasts[1]) {
		return fmt.Errorf("%s must border exactly one of %s's coasts", r.namedCoasts[1], r.code)
	}
	if isFirst(r.coasts[1]) {
		slices.Reverse(r.coasts)
	}
	r.coasts[0].name, r.coasts[1].name = r.namedCoasts[0], r.namedCoasts[2]
	return nil
}
