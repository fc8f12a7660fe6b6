package diplomacy

import (
	"bytes"
	"strings"
	"testing"

	"cthulhoid/judge/board"
)

const (
	yigChoices = "Setup 1: 2A/F Bog, A Paz, F Ama\nSetup 2: 2A/F Cai, A Fez, A Alg\nSetup 3: 2A/F Del, A Bom, A Cal\nSpells: sds, gate, woo"
	// Ithaqua's first two set-ups are far from Yig's first, and from each other.
	ithaquaSetups = "Setup 1: 2A/F Len, A Mos, A War\nSetup 2: 2A/F Sha, A Pei, A Can\nSetup 3: 2A/F Syd, A Mel, A Ade"
)

// hidden is a Cthulhoid game in Spring 1930. Yig and Ithaqua are played by people, and the rest by nobody.
func hidden(t testing.TB) *rig {
	r := started(t, board.Cthulhoid, "yig ithaqua cthulhu hastur tsathoggua nyogtha glaaki")
	r.ok("yig", yigChoices)
	r.ok("ithaqua", ithaquaSetups+"\nSpells: sds, cog, es")
	for who, setup := range map[string]string{
		"cthulhu": "2A/F Rly, F Pon, F Auc", "hastur": "2B Ala, B Van, B Wpg", "tsathoggua": "2A/F Cap, A Joh, A Lua",
		"nyogtha": "2A/F Mec, A Bag, A Teh", "glaaki": "2A/F Lon, A Par, F Mad, A Rom, A Ist",
	} {
		r.ok(who, "Setup 1: "+setup)
		r.ok("gm", "PICK "+who+" 1")
	}
	r.ok("gm", "PICK Yig 1\nPICK Ithaqua 1\nPROCESS")
	return r
}

func TestRollbackRestoresOrdersAndSpellsAndTellsWhatWasShown(t *testing.T) {
	r := hidden(t)
	before := r.records[positionKey]
	r.ok("ithaqua", "A War casts sds Ber\nA Mos - Ast\nPHASE Autumn 1930\nA War - Ber")
	r.ok("gm", "PROCESS\nEDIT CENTRE Tan Yig\nPROCESS")
	after := r.game()
	a := r.ok("gm", "ROLLBACK Spring 1930 Movement")
	r.has(a, "Ithaqua's spell: Summon Dimensional Shambler", "Ithaqua's unseen unit: A Mos - Ast", "undone too: EDIT CENTRE Tan Yig")
	r.has(r.last("ithaqua"), "rolled back to Spring 1930 Movement", "A Mos - Ast")
	if g := r.game(); !bytes.Equal(r.records[positionKey], before) || g.archive.Undone != 3 || g.state.Seed != after.state.Seed {
		t.Error("the position was not restored, or what was undone was not kept")
	}
	r.wantOrders(board.Ithaqua, "A War casts sds Ber", "A Mos - Ast")
	r.fails("gm", "HISTORY Autumn 1930", "has not been played")
	r.checkHistory()

	r.holdAll("yig ithaqua cthulhu hastur tsathoggua nyogtha glaaki")
	r.pass(71 * hour)
	r.wantPhase("Spring 1930 Movement")
	r.pass(hour)
	r.wantOrders(board.Ithaqua, "A War - Ber")
}

func TestAnEditShowsEachReaderOnlyTheirViewAndDropsDeadOrders(t *testing.T) {
	r := hidden(t)
	r.ok("ithaqua", "A Mos - Ura\nA War H")
	r.ok("gm", "EDIT MOVE A Mos - Tun\nEDIT SPELL Ithaqua ADD mmr\nEDIT REMOVE A War\nEDIT ADD Ithaqua A War")
	r.has(r.last("ithaqua"), "no longer stands: A Mos - Ura", "A Tun")
	r.wantOrders(board.Ithaqua, "A War H")
	r.has(r.last("yig"), "The GM has edited the position")
	r.lacks(r.last("yig"), "Tun", "mmr")
	r.ok("gm", "SET RULEBOOK 2023\nSET FLIGHT 1\nPROCESS")
	r.has(string(r.ok("gm", "EXPORT").Parts[0].Files[0].Data), "GM: EDIT SPELL Ithaqua ADD mmr", "GM: PICK Yig 1", "GM: SET FLIGHT 1")
}

func TestBecomeTellsThePlayerWhatWasChanged(t *testing.T) {
	r := duel(t)
	r.ok("gm", "BECOME England\nORDERS\nMAP")
	r.wantReaders("")
	r.ok("gm", "BECOME England\nF Lon - Nth\nBECOME France\nA Par - Bur")
	r.has(r.mailbox[address("england")][1], "The GM has done this for England: F Lon - Nth")
	r.lacks(r.last("italy"), "Lon", "England")
	r.fails("gm", "BECOME Italy\nBECOME Austira\nA Ven - Tyr", "BECOME")
	r.fails("gm", "BECOME Italy\nBECOM Austria\nA Ven - Tyr", "BECOME above it failed")
	r.has(r.ok("gm", "PREDICT"), "F Lon - Nth", "Nothing has been played")
	r.wantPhase(spring)
	r.ok("gm", "PROCESS")
	r.has(r.last("italy"), "the GM used BECOME and PREDICT")
}

func TestTheLogShowsAnOrganiserOnlyWhatWasAnnounced(t *testing.T) {
	r := duel(t)
	r.ok("gm", "PROMOTE france@example.org\nSET DEADLINE +1d")
	r.ok("england", "F Lon - Nth\nPRESS GREY TO France\nSome text\nENDPRESS")
	a := r.ok("gm", "LOG")
	r.has(a, "england@example.org (England): F Lon - Nth; Grey press to France", "SET DEADLINE")
	r.lacks(a, "Some text")
	a = r.ok("france", "LOG")
	r.has(a, "The GM has moved the deadline")
	r.lacks(a, "Lon", "press")
}

func TestWhoIsLateIsNotToldWhenItWouldBetrayAnUnseenUnit(t *testing.T) {
	r := hidden(t)
	r.ok("gm", "SET NONMR\nEDIT REMOVE A Mos\nPROCESS\nPROCESS")
	r.wantPhase("Winter 1930 Adjustment")
	had := len(r.mailbox[address("yig")])
	r.pass(3 * day)
	r.wantPhase("Winter 1930 Adjustment")
	for _, letter := range r.mailbox[address("yig")][had:] {
		r.lacks(letter, "Ithaqua")
	}
	r.lacks(r.look("LIST demo"), ", late", "takeover")
	r.has(r.ok("gm", "LIST"), "ithaqua@example.org, late")
}

func TestVerifyFindsAlteredHistory(t *testing.T) {
	played := hidden(t)
	played.ok("yig", "A Paz - Mat")
	played.ok("gm", "PROCESS")
	for key, change := range map[string][2]string{
		turnSeries + "1": {"PICK Yig 1", "PICK Yig 2"}, turnSeries + "2": {"A Paz - Mat", "A Paz - Ata"}, positionKey: {"Mat", "Ata"},
	} {
		r := played.fork(t)
		r.records[key] = []byte(strings.ReplaceAll(string(r.records[key]), change[0], change[1]))
		if r.game().archive.Verify(r.call()) == nil {
			t.Errorf("a change to %s was not found", key)
		}
	}
}
