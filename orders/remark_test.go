package orders_test

import (
	"strings"
	"testing"
)

func TestAnOrderCountsBesideARemark(t *testing.T) {
	for _, line := range []string{
		"F Lon-Nth. Good luck all!", "F Lon - Nth! Wish me luck", "F Lon - Nth (I hope)", "F Lon - Nth (bounce)", "F Lon - Nth - wish me luck",
		"F Lon - Nth—fingers crossed", "Change of plan: F Lon - Nth", "Correction - F Lon - Nth", "make that F Lon - Nth", "Sorry, make that F Lon - Nth.",
		"Oops. I meant F Lon - Nth", "F Lon - Nth. I want Norway next.", "F Lon (my best) - Nth", "F Lon - Nth... here goes nothing",
		"Ignore my last mail. F Lon - Nth", "I could not sleep at all last night over this game of ours, so here goes: F Lon - Nth",
		"Hi judge! F Lon - Nth. See you next week.", "F Lon - Nth: the usual opening", "How are you? F Lon - Nth", "2. F Lon - Nth (as agreed with France)",
		"F Lon - Nth. Good luck, France!", "F Lon - Nth -- sorry France!", "F Lon - Nth [to keep France out]", "I'd like F Lon - Nth",
	} {
		if got := showLine(reader, line); got != "move F Lon to Nth" {
			t.Errorf("%q: got %s", line, got)
		}
	}
}

func TestAHedgedOrderNeverCounts(t *testing.T) {
	for _, line := range []string{
		"F Lon - Nth (if France agrees)", "F Lon - Nth. Unless France objects.", "F Lon - Nth - or maybe not", "F Lon - Nth. Just kidding!",
		"France suggests: F Lon - Nth", "Next turn: F Lon - Nth", "Fall 1901: F Lon - Nth", "My plan was: F Lon - Nth", "Do not use this. F Lon - Nth",
		"If he lies: F Lon - Nth", "Not: F Lon - Nth", "F Lon - Nth? I wonder.", "Last turn, F Lon - Nth", "F Lon - Nth (or Eng)", "Cancel: F Lon - Nth",
		"F Lon - Nth. Scratch that.", "In case of a stab: F Lon - Nth",
	} {
		if got := showLine(reader, line); !strings.HasPrefix(got, "error") {
			t.Errorf("%q: got %s", line, got)
		}
	}
}

func TestOrdersWithOnlySpacesBetweenThem(t *testing.T) {
	for line, want := range map[string]string{
		"lon-nth edi-nwg lvp-yor":                 "move lon to nth | move edi to nwg | move lvp to yor",
		"F Lon - Nth F Edi H A Par S A Mar - Bur": "move F Lon to Nth | hold F Edi | support A Par of A Mar to Bur",
		"Par S Mar Mar H":                         "support Par of Mar | hold Mar",
		"F Stp/sc-Bot F Mid-Spa/nc":               "move F Stp/sc to Bot | move F Mid to Spa/nc",
		"Lon-Nth Edi-Nwg. Good luck!":             "move Lon to Nth | move Edi to Nwg",
		"Par S Mar H Bre H":                       "support Par of Mar | hold Bre",
		"Paz casts es Bog - Ama Par H":            "error", // a move, or the two ends of the sign
		"Lon-Nth Edi":                             "error",
	} {
		if got := showLine(reader, line); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s", line, got)
		}
	}
}
