package play

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// Stance is how a target meets an attack: DODGE, FIGHT, DIVE, NONE, or GO for
// whatever suits, with any words that the defender added. It is "" for a
// target who has no standing defence and cannot be asked for one.
func (x *Scene) Stance(target *table.Sheet) (choice string, rest syntax.Phrase, err error) {
	asks := target.Stance == "ask" || target.Stance == "" && target.Open()
	switch {
	case target.Kind == table.Vehicle, !x.Table.Able(target):
		return "NONE", nil, nil
	case x.Defence != "":
		answer := syntax.Scan(x.Defence)
		rest, choice = answer.Take("DODGE", "FIGHT", "DIVE", "NONE")
		if choice != "" {
			rest, _ = rest.Take("GO")
			for slices.Contains([]string{"BACK", "FOR", "COVER", "WITH", "MY", "THE"}, rest.First()) {
				rest = rest[1:]
			}
		} else if rest, choice = answer.Take("GO"); choice == "" {
			err = fmt.Errorf("a defence is DODGE, FIGHT, DIVE, NONE or GO, not %.40q", x.Defence)
		}
		return choice, rest, err
	case asks && x.ByMail && !x.Counting:
		return "", nil, Waiting{Attacker: Called(x.A.Sheet, ""), Defender: target.Name}
	case asks:
		return "", nil, nil
	}
	return syntax.Scan(target.Stance).First(), nil, nil
}

// Fit refuses an actor who is in no state to act.
func (x *Scene) Fit(s *table.Sheet) error {
	if s != nil && !x.Table.Able(s) {
		return fmt.Errorf("%s is %s, and cannot do that", s.Name, x.Table.State(s))
	}
	return nil
}

// Armor is what a target's hide or clothing takes off each blow.
func Armor(target *table.Sheet) int { return target.Get("Armor") + target.Get("Resistance") }

// Fate tells everyone of a state that can be seen at a glance.
func (x *Scene) Fate(s *table.Sheet, state string) {
	if state != table.OK {
		x.Tell("%s is %s.", Called(s, "The victim"), state)
	}
}

// Alive refuses a patient who is past help.
func (x *Scene) Alive(s *table.Sheet) error {
	if s.Is("Dead") {
		return fmt.Errorf("%s is dead; if that is a mistake, EDIT %[1]s: Dead off", s.Name)
	}
	return nil
}

// Irregular says what the Keeper should know of an attack: that it is out of turn, or that a player typed its damage.
func (x *Scene) Irregular() string {
	if x.A == nil || x.A.Sheet == nil || x.Allowed || x.Counting {
		return ""
	}
	var reasons []string
	if up := x.Table.Up(); up != "" && up != x.A.Sheet.Name {
		reasons = append(reasons, "it is out of turn, since "+up+" is to act")
	}
	typed := x.A.Count("DAMAGE", "DB", "IMPALE", "ARMOR", "OVER") > 0
	if x.System == table.OneTwoThree {
		// A pool is the damage, so dice that are not the sheet's are typed damage.
		typed = typed || slices.ContainsFunc(x.A.Head, syntax.Token.IsNumber) || x.A.Count(x.System.Names(table.Attribute, table.Skill)...) > 0
	}
	if typed && x.Player {
		reasons = append(reasons, "the player typed its damage")
	}
	return strings.Join(reasons, ", and ")
}
