package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"cthulhoid/mapdata"
)

// A player must be able to see, in pixels, that two provinces meet or that they do not.
const (
	shortestBorder = 15
	narrowestGap   = 5
)

// pair is two regions, in the order of their codes.
type pair [2]*region

func pairOf(a, b *region) pair {
	if a.code > b.code {
		return pair{b, a}
	}
	return pair{a, b}
}

func (p pair) String() string { return p[0].code + " and " + p[1].code }

// inspect refuses a picture that would mislead a player.
func (s *survey) inspect() error {
	found := map[string]cell{}
	spans := map[pair]float64{}
	for _, a := range s.arcs {
		if !a.left.province() || !a.right.province() {
			continue
		}
		p := pairOf(a.left, a.right)
		if spans[p] > 0 && !a.left.sea() && !a.right.sea() {
			found[p.String()+" meet twice"] = a.ends[0]
		}
		spans[p] = max(spans[p], a.span())
		if a.left.sea() != a.right.sea() && (a.left.kind == "high-sea" || a.right.kind == "high-sea") {
			found[p.String()+" put a High Sea on a shore"] = a.ends[0]
		}
	}
	for _, a := range s.arcs {
		if p := pairOf(a.left, a.right); spans[p] > 0 && spans[p] < shortestBorder {
			found[fmt.Sprintf("%v meet for only %.0f pixels", p, spans[p])] = a.ends[0]
		}
		for _, end := range a.ends {
			if len(s.exits(end)) == len(steps) {
				found[fmt.Sprintf("four lines meet at the end of the border of %v", pairOf(a.left, a.right))] = end
			}
		}
	}
	for p, at := range s.closePairs() {
		if spans[p] == 0 {
			found[p.String()+" nearly touch"] = at
		}
	}
	var faults []error
	for _, text := range slices.Sorted(maps.Keys(found)) {
		faults = append(faults, fmt.Errorf("%s near %v", text, found[text]))
	}
	return errors.Join(faults...)
}

// closePairs finds the provinces that come within narrowestGap of each other, and where.
func (s *survey) closePairs() map[pair]cell {
	pairs := map[pair]cell{}
	for c := range s.cells {
		if !s.onBorder(c) {
			continue
		}
		here := s.regions[s.owners.at(c)]
		for offset := range (frame{width: 2*narrowestGap + 1, height: narrowestGap + 1}).cells {
			offset.x -= narrowestGap
			there := s.regions[s.owners.at(c.plus(offset))]
			if there != here && here.province() && there.province() && offset.corner().length() <= narrowestGap {
				pairs[pairOf(here, there)] = c
			}
		}
	}
	return pairs
}

func (s *survey) onBorder(c cell) bool {
	return slices.ContainsFunc(steps, func(step cell) bool { return s.owners.at(c.plus(step)) != s.owners.at(c) })
}

// compare reports each border that the survey and a fixed graph do not share.
func (s *survey) compare(fixed *mapdata.Map) error {
	drawn, wanted := s.borderNames(), borderNames(fixed)
	var faults []error
	for _, border := range drawn {
		if !slices.Contains(wanted, border) {
			faults = append(faults, fmt.Errorf("the picture has the false border %s", border))
		}
	}
	for _, border := range wanted {
		if !slices.Contains(drawn, border) {
			faults = append(faults, fmt.Errorf("the picture lacks the border %s", border))
		}
	}
	return errors.Join(faults...)
}

func borderName(a, b, kind string) string { return min(a, b) + "-" + max(a, b) + " (" + kind + ")" }

func (s *survey) borderNames() (names []string) {
	for _, r := range s.regions {
		for _, to := range r.army {
			names = include(names, borderName(r.code, to, "army"))
		}
		for _, to := range r.air {
			names = include(names, borderName(r.code, to, "air"))
		}
		for _, from := range r.coasts {
			for _, to := range from.fleet {
				names = include(names, borderName(from.label(), to.label(), "fleet"))
			}
		}
	}
	return names
}

func borderNames(m *mapdata.Map) (names []string) {
	for _, id := range m.IDs() {
		p := m.Province(id)
		for _, to := range m.Army(id) {
			names = include(names, borderName(p.Code, m.Province(to).Code, "army"))
		}
		if p.Terrain == mapdata.Impassable {
			for _, to := range m.Neighbours(id) {
				names = include(names, borderName(p.Code, m.Province(to).Code, "air"))
			}
		}
		for coast := min(1, len(p.Coasts)); coast <= len(p.Coasts); coast++ {
			from := mapdata.Place{Province: id, Coast: mapdata.Coast(coast)}
			for _, to := range m.Fleet(from) {
				names = include(names, borderName(m.Label(from), m.Label(to), "fleet"))
			}
		}
	}
	return names
}
