package report

import (
	"slices"
	"strconv"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

const (
	unseenUnit = "an unseen unit"
	glimpsed   = "glimpsed"
)

func (w *writer) code(id mapdata.ID) string { return w.v.Map.Label(mapdata.Place{Province: id}) }

// place gives a province's name, and the code that the map and orders use.
func (w *writer) place(id mapdata.ID) string {
	if id == 0 {
		return "an unknown place"
	}
	name, code := w.v.Map.Province(id).Name, w.code(id)
	if name == "" || strings.EqualFold(name, code) {
		return code
	}
	return name + " (" + code + ")"
}

// unit names a unit with its power, as in "Yig's A Paz" or "your A Paz".
func (w *writer) unit(u board.Ref) string {
	switch {
	case u.IsZero():
		return unseenUnit
	case u.Power == board.Humans && !ruleset.Of(w.v.Rules).Humans:
		return "the neutral " + w.v.Name(u)
	case u.Power == board.Humans:
		return "the human army in " + w.code(u.At.Province)
	case u.Power == board.Nobody:
		return w.v.Name(u)
	}
	return w.whose(u.Power) + " " + w.v.Name(u)
}

func (w *writer) name(p board.Power) string { return w.v.Roster().Name(p) }

func (w *writer) whose(p board.Power) string {
	if p == w.me {
		return "your"
	}
	return w.name(p) + "'s"
}

// who names a power as the subject or object of a verb in the past tense.
func (w *writer) who(p board.Power) string {
	if p == w.me {
		return "you"
	}
	return w.name(p)
}

func spellName(s board.Spell) string {
	if name := s.Lore().Name; !strings.EqualFold(name, string(s)) {
		return name + " (" + string(s) + ")"
	}
	return s.Lore().Name
}

func positionName(v *view.View) string {
	if v.Phase.IsZero() {
		return "The final position"
	}
	return "Before " + v.Phase.String()
}

func seasonName(p board.Phase) string {
	if p.Season == "" {
		return p.String()
	}
	return string(p.Season) + " " + strconv.Itoa(p.Year)
}

func sorted(words []string) []string { return slices.Sorted(slices.Values(words)) }

func commas(words []string) string { return strings.Join(words, ", ") }

func each[T any](values []T, word func(T) string) []string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = word(value)
	}
	return words
}

func filter[T any](values []T, keep func(T) bool) []T {
	var kept []T
	for _, value := range values {
		if keep(value) {
			kept = append(kept, value)
		}
	}
	return kept
}
