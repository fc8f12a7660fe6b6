package board_test

import (
	"os"
	"strings"
	"testing"

	"cthulhoid/judge/board"
)

func TestEveryPhaseReadsBackAndComesInOrder(t *testing.T) {
	for p := board.Pre1930(); p.Year < 1932; p = p.Next() {
		if got, err := board.ParsePhase(strings.ToUpper(p.String())); got != p || p.Compare(p.Next()) >= 0 {
			t.Errorf("%s reads back as %s, %v, and is followed by %s", p, got, err, p.Next())
		}
	}
	for _, text := range []string{"", "Winter 1931 Movement", "Spring 1931 Adjustment", "Spring 01"} {
		if p, err := board.ParsePhase(text); err == nil {
			t.Errorf("%q reads as %s", text, p)
		}
	}
}

func TestEverySpellAnswersToAllItsNamesAndIsInTheRules(t *testing.T) {
	rules, err := os.ReadFile("../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, lore := range board.Grimoire() {
		for _, name := range lore.Names() {
			if got, _ := board.ParseSpell(strings.ToUpper(name)); got != lore.Spell {
				t.Errorf("%q reads as %q, not %q", name, got, lore.Spell)
			}
		}
		if !strings.Contains(string(rules), "`"+string(lore.Spell)+"` "+lore.Name) {
			t.Errorf("the rules do not describe %s", lore.Name)
		}
	}
}
