package view_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
	"cthulhoid/judge/view"
)

// sheetFor gives a power's empty sheet for a board on the proving ground.
func sheetFor(t *testing.T, power board.Power, text string) *view.Sheet {
	t.Helper()
	s, err := script.Parse([]byte("VARIANT cthulhoid\n"+text), func(name string) ([]byte, error) { return os.ReadFile("../../testdata/" + name) })
	if err != nil {
		t.Fatal(err)
	}
	_, position, err := s.Play()
	if err != nil {
		t.Fatal(err)
	}
	return position.ViewFor(power).NewSheet()
}

const (
	spring = `MAP proving.toml
		UNITS Yig: 2A/F Bog, A Paz, F EMS, F IND, F IND, A Kab
		UNITS Hastur: B Del
		UNITS Ithaqua: A Mos
		SPELLS Yig: sds, gate, woo
		STOP Spring 1931`
	winter = `MAP proving.toml
		UNITS Yig: A Bog
		UNITS Glaaki: A Kab, A Tib, A Mos
		CENTRES Yig: Bog, Paz, Ama
		CENTRES Glaaki: Teh, Del
		STOP Winter 1931`
)

func TestReceipts(t *testing.T) {
	for _, c := range []struct {
		board      string
		power      board.Power
		line, want string // the start of the last receipt
	}{
		{spring, board.Yig, "paz-ama", "took A Paz - Ama"},
		{spring, board.Yig, "F Paz - Ama", "took A Paz - Ama, but your unit there is A, not F"},
		{spring, board.Yig, "F EMS - Ast", "took F EMS - Ast/wc"},
		{spring, board.Yig, "F IND H; F IND - CGH", "took F#2 IND - CGH"},
		{spring, board.Yig, "F IND H; F IND H; F IND H", "refused: each F IND already has an order in this message"},
		{spring, board.Yig, "A Pza - Ama", "refused: no province Pza; did you mean Paz"},
		{spring, board.Yig, "A Ama H", "refused: you have no unit in Ama; did you mean"},
		{spring, board.Yig, "A Kab - Him", "refused: A Kab cannot reach Him, which is impassable"},
		{spring, board.Yig, "A Kab S A Mos", "took A Kab S A Mos, but you see no such unit in Mos"},
		{spring, board.Yig, "A Kab S A Tib", "took A Kab S A Tib, but you see no such unit in Tib"},
		{spring, board.Yig, "2A/F Bog C A Paz - Ama", "refused: only an ordinary fleet can convoy"},
		{spring, board.Yig, "A Paz casts woo Ama", "refused: woo cannot be cast on Ama"},
		{spring, board.Yig, "A Paz casts dca Ama", "refused: you do not have dca. Your spells: sds, gate, woo"},
		{spring, board.Yig, "A Paz - Mat; A Paz casts sds Ama", "took A Paz casts sds Ama, but A Paz will not cast sds"},
		{spring, board.Yig, "A Paz - F Paz", "refused: only Tsathoggua's armies and fleets change form"},
		{spring, board.Yig, "Build A Paz", "refused: Spring 1931 Movement takes no builds"},
		{spring, board.Hastur, "B Del - Kab - Tib", "took B Del - Kab - Tib, but a unit stands in the way"},
		{spring, board.Observer, "A Paz H", "refused: only a power gives orders"},
		{winter, board.Yig, "Build 2A Paz; Build A Ama", "refused: that is too many builds"},
		{winter, board.Yig, "Build A Bog", "refused: Bog is occupied; you can build in"},
		{winter, board.Yig, "Build 2A/F Paz", "refused: a Great Old One is built only when it returns"},
		{winter, board.Glaaki, "Remove Tib", "took Remove A Tib"},
		{winter, board.Glaaki, "Build A Teh", "refused: you have no builds"},
		{"STOP Pre-1930", board.Yig, "YIG - 2A/F(Bog), A(Paz), F(Ama).", "took Setup 1: 2A/F Bog, A Paz, F Ama"},
		{"STOP Pre-1930", board.Yig, "Setup 2: A Paz, Bog, F Ama", "took Setup 2: 2A/F Bog, A Paz, F Ama"},
		{spring, board.Yig, "A Paz moves from Paz to Mat", "took A Paz - Mat"},
		{winter, board.Yig, "A Paz, F Ama", "refused: Winter 1931 Adjustment takes no set-up or spell list; write Build"},
		{"STOP Pre-1930", board.Yig, "Spells: sds, gate", "refused: Yig chooses 3 spells, not 2"},
	} {
		receipts := sheetFor(t, c.power, c.board).Read(c.line)
		last := receipts[len(receipts)-1]
		got := "took " + last.Understood
		if last.Err != nil {
			got = "refused: " + last.Err.Error()
		} else if last.Warning != "" {
			got += ", but " + last.Warning
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.line, got, c.want)
		}
	}
}

func TestALaterMessageReplacesOrdersUnitByUnit(t *testing.T) {
	sheet := sheetFor(t, board.Yig, spring)
	sheet.Read("A Paz - Ama; F IND - CGH; A Kab H")
	first := sheet.Orders()
	kept := slices.Clone(first)
	sheet.NextMessage()
	sheet.Read("F IND - ARA; A Paz - Him")
	if got, want := sheet.Lines(), []string{"A Paz - Ama", "A Kab H", "F#1 IND - ARA"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if !slices.Equal(first, kept) {
		t.Error("orders that were handed out have changed")
	}
	if got := sheet.Missing(); len(got) != 3 {
		t.Errorf("missing %q, want the other three units", got)
	}
}

func TestALaterBuildDisplacesTheOldest(t *testing.T) {
	sheet := sheetFor(t, board.Yig, winter)
	sheet.Read("Build A Paz; Build F Ama")
	sheet.NextMessage()
	if got := sheet.Read("Build 2A Ama")[0].Warning; got != "this replaces your earlier Build A Paz" || len(sheet.Lines()) != 1 {
		t.Errorf("warned %q, and kept %q", got, sheet.Lines())
	}
}

func TestEveryPowersExampleIsComplete(t *testing.T) {
	for _, power := range board.Cthulhoid.Powers() {
		sheet := sheetFor(t, power, "STOP Pre-1930")
		for _, line := range sheet.View().Example() {
			sheet.Read(line)
		}
		if missing := sheet.Missing(); missing != nil {
			t.Errorf("%s's example lacks %q", power, missing)
		}
	}
}
