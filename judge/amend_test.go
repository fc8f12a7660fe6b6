package judge_test

import (
	"bytes"
	"strings"
	"testing"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/script"
)

func editable() *judge.Position {
	return must(script.Replay([]byte(`VARIANT cthulhoid
		UNITS Yig: 2A/F Bog, A Paz, F IND, F IND
		UNITS Ithaqua: A Mos
		CENTRES Yig: Bog
		SPELLS Yig: sds
		STOP Spring 1931`)))
}

func TestAnAmendmentsPlainLineMakesTheSameChange(t *testing.T) {
	before := editable()
	for line, plain := range map[string]string{
		"edit add ithaqua: army teh":    "EDIT ADD Ithaqua A Teh",
		"edit remove mos":               "EDIT REMOVE Ithaqua A Mos",
		"edit remove F#2 IND":           "EDIT REMOVE Yig F#2 IND",
		"edit move A Paz to Teh":        "EDIT MOVE Yig A Paz - Teh",
		"edit centre Mos Ithaqua":       "EDIT CENTRE Mos Ithaqua",
		"edit center Bog neutral":       "EDIT CENTRE Bog NONE",
		"edit spell yig add Elder Sign": "EDIT SPELL Yig ADD es",
		"edit spell yig remove sds":     "EDIT SPELL Yig REMOVE sds",
		"set flight 1":                  "SET FLIGHT 1",
		"end yig":                       "END Yig",
	} {
		after, done, err := before.Amend(line)
		if err != nil || done.Line != plain {
			t.Errorf("%q gave %q, %v; want %q", line, done.Line, err, plain)
			continue
		}
		changed := must(after.Encode())
		if bytes.Equal(changed, must(before.Encode())) || !bytes.Equal(changed, must(tryAmend(before, plain).Encode())) {
			t.Errorf("%q changed nothing, or not what %q does", line, plain)
		}
		if strings.HasPrefix(plain, "EDIT") && done.Public != "The GM has edited the position." {
			t.Errorf("%q is announced as %q", line, done.Public)
		}
	}
}

func TestABadAmendmentNamesItsCauseAndChangesNothing(t *testing.T) {
	position := editable()
	stored := must(position.Encode())
	for line, want := range map[string]string{
		"EDIT ADD A Teh":            "say whose unit it is",
		"EDIT ADD Glaaki A Mos":     "Mos already holds a unit",
		"EDIT ADD Yig 2A/F Teh":     "Yig already has its Great Old One",
		"EDIT REMOVE F IND":         "give its power, and its number",
		"EDIT MOVE A Paz - IND":     "cannot stand in IND",
		"EDIT CENTRE IND Yig":       "not a supply centre",
		"EDIT SPELL Yig ADD sds":    "Yig already has sds",
		"EDIT SPELL Yig REMOVE woo": "Yig does not have woo",
		"PICK Yig 2":                "set-ups are picked in",
		"SET FLIGHT 3":              "FLIGHT is 2, or 1",
		"DANCE":                     "a GM's line is",
	} {
		if _, _, err := position.Amend(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", line, err, want)
		}
	}
	if !bytes.Equal(stored, must(position.Encode())) {
		t.Error("the position changed")
	}
}

func TestDamagedOrNewerRecordsAreRefused(t *testing.T) {
	position := editable()
	stored := string(must(position.Encode()))
	for damaged, want := range map[string]string{
		strings.Replace(stored, `"version":1`, `"version":2`, 1): "its format is 2",
		strings.Replace(stored, "Paz", "Xyz", 1):                 `no place "Xyz"`,
		stored[:len(stored)/2]:                                   "unexpected end",
	} {
		if _, err := judge.DecodePosition(position.Map(), []byte(damaged)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestVerifyNoticesAlteredHistory(t *testing.T) {
	position := editable()
	turn, _ := mail{board.Yig: {"A Paz - Ama"}}.play(position)
	altered := bytes.Replace(must(turn.Encode()), []byte(`"A Paz - Ama"`), []byte(`"A Paz H"`), 1)
	if err := must(judge.DecodeTurn(position.Map(), altered)).Verify(); err == nil {
		t.Error("a turn with other orders was verified")
	}
}
