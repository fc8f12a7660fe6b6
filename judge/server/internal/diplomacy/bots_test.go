package diplomacy

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/internal/bot/deal"
	"cthulhoid/judge/server/internal/hosted"
)

func (r *rig) memories() bot.Memories {
	memories, err := r.game().archive.bots().recall()
	must(r.t, err)
	return memories
}

func (r *rig) dealsWith(holder, with board.Power) []deal.Deal {
	return slices.DeleteFunc(r.memories()[holder].Deals, func(d deal.Deal) bool { return d.With != with })
}

// friendOf finds a bot that agrees to peace with a person, and leaves the peace made.
func (r *rig) friendOf(who string) board.Power {
	for _, power := range slices.Sorted(maps.Keys(r.memories())) {
		r.ok(who, "PRESS TO "+power.String()+"\nPeace?\nENDPRESS")
		if strings.Contains(r.last(who).Text, "Agreed") {
			return power
		}
	}
	r.t.Fatal("no bot wants peace")
	return board.Nobody
}

func TestABotAnswersPressAtOnce(t *testing.T) {
	r := started(t, board.Standard, "england france")
	if a := r.ok("france", "PRESS TO Italy, England\nDMZ Piedmont\nENDPRESS"); len(a.Warnings) > 0 {
		t.Errorf("got %s", a)
	}
	answer := r.last("france")
	r.has(answer, "Press from Italy to France", "a DMZ in Piedmont")
	r.lacks(r.last("england"), "Press from Italy")
	r.ok("france", "Lovely weather.", replyingTo(answer))
	r.has(r.last("france"), "Press from Italy to France", "Alliance against")
	r.has(r.ok("france", "PRESS LOG Italy"), "DMZ Piedmont", "a DMZ in Piedmont")
}

func TestWhatBotsSayAsAPhaseOpensHeadsTheReport(t *testing.T) {
	r := started(t, board.Standard, "austria germany")
	for _, letter := range r.letters {
		if letter.Kind == hosted.KindPress {
			t.Errorf("press follows the report: %s", letter.Subject)
		}
	}
	for power, memory := range r.memories() {
		for _, offer := range memory.Offers {
			who := strings.ToLower(offer.With.String())
			r.has(r.mailbox[address(who)][len(r.mailbox[address(who)])-1], "Press from "+power.String(), "I propose", "PRESS TO "+power.String())
			r.lacks(r.last("gm"), "I propose")
			r.ok(who, "PRESS TO "+power.String()+"\nYes\nENDPRESS")
			r.has(r.last(who), "Agreed")
			return
		}
	}
	t.Error("no bot has proposed anything")
}

func TestBotsObeyThePressSettings(t *testing.T) {
	for _, setting := range []string{"SET PRESS NONE", "SET PRESS GREY", "SET PRESS NOPARTIAL"} {
		r := started(t, board.Standard, "austria germany", setting)
		for power, memory := range r.memories() {
			if len(memory.Deals)+len(memory.Offers) > 0 {
				t.Errorf("%s: %s has %+v", setting, power, memory)
			}
		}
	}

	r := started(t, board.Standard, "england france", "SET PRESS NOPARTIAL")
	r.ok("france", "BROADCAST\nPeace to all!\nENDPRESS")
	r.wantReaders("england gm")
	r.ok("france", "BROADCAST\nTurkey: peace?\nENDPRESS")
	r.has(r.last("england"), "Press from Turkey to everyone", "Agreed: peace")
	r.has(r.last("france"), "Press from Turkey to everyone")

	r = started(t, board.Standard, "england france", "SET PRESS GREY")
	r.ok("france", "PRESS TO Turkey\nPeace?\nENDPRESS")
	r.has(r.last("france"), "Grey press to the sender of grey press", "Declined")

	r = started(t, board.Standard, "england france", "SET PRESS COPY")
	r.has(r.last("gm"), "I propose", "Agreed")
	r.ok("france", "PRESS TO Turkey\nPeace?\nENDPRESS")
	r.has(r.last("gm"), "Press from Turkey to France")
}

func TestABotLearnsNothingOfAGreyWriter(t *testing.T) {
	game := started(t, board.Standard, "england france")
	before, _ := json.Marshal(game.memories())
	var answers []string
	for _, who := range []string{"england", "france"} {
		r := game.fork(t)
		for _, text := range []string{"Peace. Support Par - Bur. Alliance against England. Cancel. Yes.", "Guess who?"} {
			r.ok(who, "PRESS GREY TO Germany\n"+text+"\nENDPRESS")
			answers = append(answers, r.last(who).Subject+r.last(who).Text)
		}
		if after, _ := json.Marshal(r.memories()); !bytes.Equal(before, after) {
			t.Errorf("the bots remembered %s, and now %s", before, after)
		}
	}
	if !slices.Equal(answers[:2], answers[2:]) {
		t.Errorf("England is told %q, and France %q", answers[:2], answers[2:])
	}
}

func TestRollbackRestoresABotsMemoryAndPredictLeavesIt(t *testing.T) {
	r := started(t, board.Standard, "england france")
	friend := r.friendOf("france")
	remembered := func() string {
		data, _ := json.Marshal(r.memories())
		return string(data)
	}
	spring := remembered()
	r.ok("gm", "PREDICT")
	if remembered() != spring {
		t.Error("PREDICT has changed what the bots remember")
	}
	r.ok("gm", "PROCESS")
	position, later := string(r.records.Get(positionKey)), remembered()
	r.ok("france", "PRESS TO "+friend.String()+"\nCancel\nENDPRESS")
	r.ok("gm", "PROCESS")
	r.ok("gm", "ROLLBACK Spring 1901")
	if remembered() != spring || len(r.dealsWith(friend, board.France)) == 0 {
		t.Errorf("the bots remembered %s, and now %s", spring, remembered())
	}
	r.ok("gm", "PROCESS")
	if string(r.records.Get(positionKey)) != position || remembered() != later {
		t.Error("the phase has come out otherwise the second time")
	}
}

func TestABotThatTakesASeatHonoursItsDeals(t *testing.T) {
	r := started(t, board.Standard, "england france")
	friend := r.friendOf("france")
	r.ok("gm", "REPLACE France BOT")
	if len(r.dealsWith(board.France, friend)) == 0 {
		t.Errorf("France remembers %+v", r.memories()[board.France])
	}
}

// Ithaqua is a bot. Where its units stand, and its spells, are all that the twins differ in.
func TestTwinBotsSayTheSame(t *testing.T) {
	game := started(t, board.Cthulhoid, "yig")
	game.ok("yig", yigChoices)
	game.ok("gm", "PICK Yig 1\nPROCESS")
	var heard [2]strings.Builder
	for i, edits := range []string{"EDIT ADD Ithaqua F CAR\nEDIT SPELL Ithaqua ADD pig", "EDIT ADD Ithaqua F ARC\nEDIT SPELL Ithaqua ADD mmr"} {
		r := game.fork(t)
		r.ok("gm", edits)
		for _, power := range []string{"Ithaqua", "Glaaki"} {
			for _, text := range []string{"Support Bog - Ven", "Convoy Bog - Hav", "DMZ CAR", "DMZ ARC", "Alliance against Hastur", "Permit Panama", "Peace", "Hello"} {
				r.ok("yig", "PRESS TO "+power+"\n"+text+"\nENDPRESS")
				heard[i].WriteString(r.last("yig").Text)
			}
		}
		// Nobody moves, so the next phase opens on the same public board.
		for _, power := range slices.Sorted(maps.Keys(r.memories())) {
			orders := []string{"BECOME " + power.String()}
			v := r.game().archive.position.ViewFor(power)
			for _, u := range v.Mine() {
				orders = append(orders, v.Name(u.Ref)+" H")
			}
			r.ok("gm", strings.Join(orders, "\n"))
		}
		r.ok("gm", "PROCESS")
		remembered, _ := json.Marshal(r.memories())
		heard[i].Write(remembered)
		heard[i].WriteString(r.ok("yig", "PRESS LOG").String())
	}
	if heard[0].String() != heard[1].String() || !strings.Contains(heard[0].String(), "Agreed") {
		t.Errorf("in one game the bots say\n%s\nand in its twin\n%s", &heard[0], &heard[1])
	}
}
