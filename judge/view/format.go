package view

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/setup"
	"cthulhoid/orders"
)

// Name writes a unit as its own power would order it: "F#2 IND".
func (v *View) Name(ref board.Ref) string {
	kind := ref.Kind.String()
	if ref.Number != 0 {
		kind += "#" + strconv.Itoa(int(ref.Number))
	}
	if ref.IsZero() {
		return kind
	}
	return strings.TrimSpace(kind + " " + v.Map.Label(ref.At))
}

// Format writes an order in its plainest spelling, which reads back as the same order.
func (v *View) Format(o board.Order) string {
	unit := v.Name(o.Unit)
	switch o.Verb {
	case orders.Move:
		return unit + v.formatJourney(o)
	case orders.Support:
		return unit + " S " + v.formatOther(o)
	case orders.Convoy:
		return unit + " C " + v.formatOther(o)
	case orders.Change:
		return unit + " - " + v.Name(o.Other)
	case orders.Cast:
		return unit + " casts " + v.formatSpell(o)
	case orders.Permit:
		return fmt.Sprintf("Permit %s %s", v.Roster().Name(o.Other.Power), v.Map.Canals()[o.Canal].Name)
	case orders.Build:
		return "Build " + unit
	case orders.Disband:
		if o.Removal {
			return "Remove " + unit
		}
		return unit + " disband"
	case orders.Waive:
		return "Waive"
	}
	return unit + " H"
}

func (v *View) formatJourney(o board.Order) (text string) {
	if o.Over != 0 {
		text = " - " + v.code(o.Over)
	}
	if o.To.Province != 0 {
		text += " - " + v.Map.Label(o.To)
	}
	if o.ByConvoy {
		text += " via convoy"
	}
	return text
}

func (v *View) formatOther(o board.Order) string {
	return strings.TrimSpace(v.Roster().Name(o.Other.Power)+" "+v.Name(o.Other)) + v.formatJourney(o)
}

func (v *View) formatSpell(o board.Order) string {
	switch o.Spell.Lore().Aim {
	case board.AtProvince:
		return fmt.Sprintf("%s %s", o.Spell, v.code(o.To.Province))
	case board.AtLink:
		return fmt.Sprintf("%s %s - %s", o.Spell, v.code(o.Unit.At.Province), v.code(o.To.Province))
	}
	return string(o.Spell)
}

func (v *View) formatSetup(rank int, units []board.Ref) string {
	names := make([]string, len(units))
	for i, u := range units {
		names[i] = v.Name(u)
	}
	return fmt.Sprintf("Setup %d: %s", rank, strings.Join(names, ", "))
}

func formatSpells(spells []board.Spell) string { return "Spells: " + spellCodes(spells) }

func spellCodes(spells []board.Spell) string {
	codes := make([]string, len(spells))
	for i, spell := range spells {
		codes[i] = string(spell)
	}
	return strings.Join(codes, ", ")
}

// Lines writes out set-ups, spells and orders, one to a line.
func (v *View) Lines(choices board.Choices, given []board.Order) (lines []string) {
	for i, units := range choices.Setups {
		if units != nil {
			lines = append(lines, v.formatSetup(i+1, units))
		}
	}
	if choices.Spells != nil {
		lines = append(lines, formatSpells(choices.Spells))
	}
	for _, o := range given {
		lines = append(lines, v.Format(o))
	}
	return lines
}

// Example returns valid Pre-1930 orders for the viewer to edit. They owe nothing to the game's seed.
func (v *View) Example() []string {
	if !v.ruleset().Placement || !v.Viewer.Plays() {
		return nil
	}
	rng := rand.New(rand.NewPCG(uint64(v.Viewer), 0))
	setups, _ := setup.Fill(v.Map, v.Viewer, [3][]board.Ref{}, rng) // a game starts only on a map with room
	return v.Lines(board.Choices{Setups: setups, Spells: setup.Spells(v.Viewer, rng)}, nil)
}
