// Package notation looks up the names in written orders on a map.
package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
	"cthulhoid/orders/typed"
)

// mostReaders allows for the built-in maps and a few GMs' own. An entry keeps its map in memory, which may be 3 MB.
const mostReaders = 16

var readers, _ = lru.New[*mapdata.Map, *orders.Reader](mostReaders) // it fails only for a size below 1

// Reader returns an order reader that knows the map's names.
func Reader(m *mapdata.Map) *orders.Reader {
	if reader, ok := readers.Get(m); ok {
		return reader
	}
	names := orders.Names{Provinces: m.Names(), Spells: spellNames(), Canals: canalNames(m)}
	roster := board.Standard.Roster(m)
	sides := append(roster.Powers(), board.Humans)
	if m.Powers() == nil {
		sides = slices.Concat(roster.Powers(), board.Cthulhoid.Powers(), []board.Power{board.Humans})
	}
	for _, p := range sides {
		names.Powers = append(names.Powers, roster.Names(p)...)
	}
	reader := orders.NewReader(names)
	readers.Add(m, reader)
	return reader
}

func spellNames() (names []string) {
	for _, lore := range board.Grimoire() {
		names = append(names, lore.Names()...)
	}
	return names
}

func canalNames(m *mapdata.Map) (names []string) {
	for _, canal := range m.Canals() {
		names = append(names, canal.Name)
	}
	return names
}

// Place looks up a place. A coast on a province that has only one is ignored (DATC 4.B.6).
func Place(m *mapdata.Map, written orders.Place) (mapdata.Place, error) {
	if written.Name == "" {
		return mapdata.Place{}, nil
	}
	id, err := m.Find(written.Name)
	if err != nil || written.Coast == "" || len(m.Province(id).Coasts) == 0 {
		return mapdata.Place{Province: id}, err
	}
	coast, ok := m.FindCoast(id, written.Coast)
	if !ok {
		p := m.Province(id)
		return mapdata.Place{}, fmt.Errorf("%s has no coast %s; it has %s", p.Code, written.Coast, strings.Join(p.Coasts, " and "))
	}
	return mapdata.Place{Province: id, Coast: coast}, nil
}

// Unit looks up what was written of a unit.
func Unit(variant board.Variant, m *mapdata.Map, written *orders.Unit) (ref board.Ref, err error) {
	const mostInAProvince = 255
	if written.Power != "" {
		if ref.Power, err = Side(variant, m, written.Power); err != nil {
			return ref, err
		}
	}
	if written.Kind != "" {
		var ok bool
		if ref.Kind, ok = board.ParseKind(written.Kind); !ok {
			return ref, fmt.Errorf("there is no unit %s; there are A, F, B, 2A, 2B, 2A/F and 3A/F", written.Kind)
		}
	}
	ref.Number = uint8(min(max(written.Number, 0), mostInAProvince))
	ref.At, err = Place(m, written.At)
	return ref, err
}

// UnitText reads a unit written by itself, such as "F Ast/wc".
func UnitText(variant board.Variant, m *mapdata.Map, text string) (board.Ref, error) {
	items := Reader(m).Line(text + " holds")
	if len(items) != 1 || items[0].Err != nil || items[0].Order.Verb != orders.Hold {
		return board.Ref{}, fmt.Errorf("cannot read %q as a unit; write its kind and its province, as in A %s", text, m.Province(1).Code)
	}
	return Unit(variant, m, &items[0].Order.Unit)
}

// Standing checks that a new unit can stand where ref puts it, and drops a coast that it has no use for.
func Standing(m *mapdata.Map, ref board.Ref) (board.Ref, error) {
	p := m.Province(ref.At.Province)
	if ref.Kind == 0 {
		return ref, fmt.Errorf("say what kind of unit is in %s, as in A %s", p.Code, p.Code)
	}
	landings := route.Mover{Kind: ref.Kind}.Landings(m, ref.At.Province)
	switch {
	case landings == 0:
		return ref, fmt.Errorf("%s cannot stand in %s, which is %s", ref.Kind, p.Code, Terrain(m, ref.At.Province))
	case landings.Has(0):
		ref.At.Coast = 0
	case !landings.Has(ref.At.Coast):
		return ref, WhichCoast(m, ref.At.Province, landings)
	}
	return ref, nil
}

// WhichCoast asks for one of a province's coasts.
func WhichCoast(m *mapdata.Map, p mapdata.ID, coasts route.Coasts) error {
	var labels []string
	for _, place := range coasts.Places(p, nil) {
		labels = append(labels, m.Label(place))
	}
	return fmt.Errorf("say which coast: %s", strings.Join(labels, " or "))
}

// Terrain describes a province, to follow "is".
func Terrain(m *mapdata.Map, p mapdata.ID) string {
	switch terrain := m.Province(p).Terrain; {
	case terrain == mapdata.Sea:
		return "a sea"
	case terrain == mapdata.HighSea:
		return "a High Sea"
	case terrain == mapdata.Impassable:
		return "impassable"
	case m.Coastal(p):
		return "on the coast"
	}
	return "inland"
}

// Side is Power, with the Humans added where there are any.
func Side(variant board.Variant, m *mapdata.Map, name string) (board.Power, error) {
	roster := variant.Roster(m)
	if p, _ := roster.Parse(name); p == board.Humans && HasNeutrals(variant, m) {
		return p, nil
	}
	return Power(roster, name)
}

// HasNeutrals reports whether a game may have units of no power: Cthulhoid's human armies, or those of a map that names its powers.
func HasNeutrals(variant board.Variant, m *mapdata.Map) bool {
	return ruleset.Of(variant.Rules()).Humans || m.Powers() != nil
}

// Spell looks up a spell by its code or name.
func Spell(name string) (board.Spell, error) {
	if spell, ok := board.ParseSpell(name); ok {
		return spell, nil
	}
	var codes []string
	for _, lore := range board.Grimoire() {
		codes = append(codes, string(lore.Spell))
	}
	return "", unknown("spell", name, typed.Nearest(name, spellNames()), codes)
}

// Canal looks up a canal's index by its name.
func Canal(m *mapdata.Map, name string) (uint8, error) {
	names := canalNames(m)
	if len(names) == 0 {
		return 0, errors.New("this map has no canals")
	}
	named := func(known string) bool {
		return strings.EqualFold(name, known) || strings.EqualFold(name, known+" canal")
	}
	if i := slices.IndexFunc(names, named); i >= 0 {
		return uint8(i), nil
	}
	return 0, unknown("canal", name, typed.Nearest(name, names), names)
}

func unknown(what, name string, near, choices []string) error {
	if len(near) > 0 {
		return fmt.Errorf("no %s %s; did you mean %s?", what, name, strings.Join(near, " or "))
	}
	return fmt.Errorf("no %s %s; there are %s", what, name, strings.Join(choices, ", "))
}
