package guide_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/guide"
	"cthulhoid/judge/script"
)

func TestEveryTopicHasAPage(t *testing.T) {
	world, europe := guide.Usual(board.Cthulhoid), guide.Usual(board.Standard)
	for _, c := range []struct {
		game        guide.Game
		topic, want string
	}{
		{europe, "Convoys", "F Nth C A Lon - Nwy"},
		{world, "convoy", "F CAR C A Bog - Hav"},
		{world, "the high-sea", "ATL"},
		{europe, "russia", "F Stp/sc H"},
		{world, "Glaaki", "cannot retreat"},
		{world, "dominate", "Outer God"},
		{world, "Wave of Oblivion", "F Bog casts woo CAR"},
		{world, "r7.2", "head to head"},
		{europe, "builds", "home centres"},
		{europe, "spells", ""},
		{world, "zeppelins", ""},
	} {
		got := strings.Join(strings.Fields(c.game.Help(c.topic).Text()), " ")
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("HELP %s gives %q, want %q", c.topic, got, c.want)
		}
	}
	for _, lore := range board.Grimoire() {
		if n := len(guide.RulingsHeaded(string(lore.Spell) + " ")); n != 1 {
			t.Errorf("%s has %d rulings", lore.Spell, n)
		}
	}
}

func TestACourseTeachesAndThenRules(t *testing.T) {
	text := guide.Usual(board.Standard).Course().Text()
	last := -1
	for _, heading := range []string{"Units", "Support", "Convoys", "Retreats", "Builds", "R1 Base rules"} {
		at := strings.Index(text, "\n"+heading+"\n-")
		if at <= last {
			t.Fatalf("%s is missing or out of place in\n%s", heading, text)
		}
		last = at
	}
	if full := guide.Usual(board.Cthulhoid).Course().Text(); strings.ContainsAny(full, "`*") || !strings.Contains(full, "R13.5") {
		t.Errorf("the rulings are incomplete, or keep their markup:\n%s", full)
	}
}

// file sets out a unit for each order, and requires that thorders string is filed with no error or warning.
func file(t *testing.T, variant board.Variant, power board.Power, orders string, others string) {
	t.Helper()
	units := map[string]bool{}
	header, phase := "", "Spring 1931 Movement"
	for line := range strings.Lines(orders) {
		switch words := strings.Fields(line); words[0] {
		case "Setup", "Spells:":
			phase = "Pre-1930"
		case "Build":
			phase = "Winter 1931 Adjustment"
			header = fmt.Sprintf("UNITS %s: A Mos\nCENTRES %[1]s: Mos, %s\n", power, map[board.Variant]string{board.Standard: "Par, Bre", board.Cthulhoid: "Paz, Lim"}[variant])
		case "Permit":
			header = fmt.Sprintf("UNITS %s: A Cai\n", power)
		default:
			if unit := words[0] + " " + words[1]; !units[unit] {
				units[unit] = true
				kind, _, _ := strings.Cut(words[0], "#")
				header += fmt.Sprintf("UNITS %s: %s %s\n", power, kind, words[1])
			}
		}
	}
	position, err := script.Replay(fmt.Appendf(nil, "VARIANT %s\n%s%s\nSTOP %s", variant, header, others, phase))
	if err != nil {
		t.Fatalf("%s: %v", orders, err)
	}
	sheet := position.ViewFor(power).NewSheet()
	for line := range strings.Lines(orders) {
		for _, receipt := range sheet.Read(line) {
			if receipt.Err != nil || receipt.Warning != "" {
				t.Errorf("%s: %v %s", receipt.Text, receipt.Err, receipt.Warning)
			}
		}
	}
	if warnings := sheet.Warnings(); warnings != nil {
		t.Errorf("%s: %s", orders, warnings)
	}
}

func TestEveryExampleIsFiledWithoutAWarning(t *testing.T) {
	for title, examples := range guide.LessonExamples() {
		if title == "Retreats" {
			continue // a script cannot start in a retreat phase
		}
		power := cmp.Or(map[string]board.Power{"Stacks": board.Cthulhu, "Flying": board.Hastur}[title], board.Yig)
		if examples[0] != "" {
			file(t, board.Standard, board.France, examples[0], "")
		}
		if examples[1] != "" {
			file(t, board.Cthulhoid, power, examples[1], map[string]string{"Spells": "SPELLS Yig: sds\nUNITS Humans: A Ama"}[title])
		}
	}
	for _, power := range board.Cthulhoid.Powers() {
		file(t, board.Cthulhoid, power, guide.GiftExample(power), "")
	}
	for _, lore := range board.Grimoire() {
		targets := "\nUNITS Hastur: B Ven, B CAR"
		if lore.Spell == board.Call {
			targets = ""
		}
		file(t, board.Cthulhoid, board.Yig, guide.CastExample(lore), "SPELLS Yig: "+string(lore.Spell)+targets)
	}
}
