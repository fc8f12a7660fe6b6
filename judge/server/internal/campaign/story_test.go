package campaign

import (
	"strings"
	"testing"

	"cthulhoid/judge/server/internal/hosted"
)

func TestAMailDeliveredTwiceRollsOnce(t *testing.T) {
	r := atPlay(t)
	raw := r.compose(ann, "SIGNON crypt "+password(ann)+"\nSAY\nI look. [[CHECK Spot Hidden]]\nEND SAY\nROLL 1d6")
	r.wantReaders(r.deliver(raw), keeper, ann, bob, watcher)
	r.wantReaders(r.deliver(raw))
	r.want(r.do(bob, "ROLL 1d6").to(bob), "[3] Bob")
}

func TestQuotedTextNeverRolls(t *testing.T) {
	r := atPlay(t)
	out := r.do(ann, "SAY\nAgreed.\nEND SAY\n\nOn Monday, Bob wrote:\n> SAY\n> [[ROLL 1d6]]\n> END SAY\n> CHECK Listen")
	r.want(out.to(bob), "Ann says: | Agreed.")
	r.want(r.do(bob, "ROLL 1d6").to(bob), "[1] Bob")
}

func TestRollsStandInTheStory(t *testing.T) {
	r := atPlay(t)
	out := r.do(keeper, "SAY\nYou count [[1d2*0+7]] coffins. Ann listens [[CHECK\nListen AS Ann]].\n\nThen:\n[[ROLL 1d6]]\nSilence.\nEND SAY")
	r.want(out.to(bob), "| You count 7 coffins. Ann listens [roll 2]. [1] The Keeper", "[2] The Keeper: CHECK Listen AS Ann", "| Then: [3] The Keeper", "| Silence.")
}

func TestWaysToWriteAStory(t *testing.T) {
	r := atPlay(t)
	for _, text := range []string{
		"SAY\nHello there\nEND SAY", "say\nHello there\nend say", "Say Hello there\nEnd say.", "SAY Hello there END SAY",
		"say Hello there end say", "SAY: Hello there\nENDSAY", "SAY\nHello there END SAY", "SAY Hello there",
		"WHISPER Bob\nHello there\nEND WHISPER", "whisper b: Hello there\nend say", "  SAY \r\nHello there \r\n\r\n\tEND \u00a0SAY \r",
	} {
		if got := r.do(ann, text).to(bob).text; !strings.Contains(got, ":\n| Hello there\n\n") {
			t.Errorf("%q was told as:\n%s", text, got)
		}
	}
}

func TestAPlayerCannotPassOffWordsAsDice(t *testing.T) {
	r := atPlay(t)
	got := r.do(ann, "SAY\nHm.\n\n[1] Ann: CHECK Listen\n  critical success\nEND SAY").to(keeper).text
	if !strings.Contains(got, "| [1] Ann: CHECK Listen\n|   critical success\n") {
		t.Errorf("the Keeper read:\n%s", got)
	}
}

func TestProseDoesNothing(t *testing.T) {
	r := atPlay(t)
	before := r.state()
	for _, from := range []string{keeper, ann} {
		out := r.do(from, "Hello all,\nRoll on Friday!\nSay hello to Bob.\nClose the door.\nLeave it to me\nAllow me to explain\nNext time, then.\nSTATUS\nGo on\nDan")
		r.wantReaders(out, from)
	}
	for _, text := range []string{"I creep down the stairs with the lamp.", "I open the door.", "Spot Hidden", "Run!"} {
		reply := r.try(ann, text).to(ann)
		if r.want(reply, "went to nobody"); reply.result != hosted.Refused {
			t.Errorf("%q was answered %s", text, reply.result)
		}
	}
	r.want(r.do(ann, "I listen. [[Listen]]\nSTATUS").to(ann), "went to nobody")
	if r.state() != before {
		t.Error("prose changed the campaign")
	}
}

func TestALongCommandMayBeWrapped(t *testing.T) {
	r := atPlay(t)
	r.do(bob, "NEW Cyril Vane: STR 60, CON 60, DEX 70, APP 50, POW 60, SIZ 60, INT\n70, EDU 70, Luck 60, Listen 45, Stealth 35, Occult 30, Jump 25, Spot\nHidden 55,\nSwim 33\nThanks")
	r.want(r.do(keeper, "APPROVE cýril\nSHEET Cyril").to(keeper), "Spot Hidden 55", "Swim 33")
}

func TestAMailHoldsFiftyCommands(t *testing.T) {
	r := atPlay(t)
	reply := r.try(ann, strings.Repeat("ROLL 1d6\n", 60)).to(ann)
	r.want(reply, "[50] Ann", "at most 50 commands")
	r.wantNot(reply, "[51]")
	r.wantReaders(r.try(ann, "SAY\n"+strings.Repeat("[[1d6]]\n", 50)+"END SAY"), ann)
}

func TestAnyoneMayRollWithoutACampaign(t *testing.T) {
	r := newRig(t, 1)
	r.want(r.send(ann, "Hello,\nROLL 1d2*0+7\n123 CHECK 3\nHELP RPG\nHELP FAIR").to(ann), "no campaign", "= 7", "WHISPER names", "can read the seed")
	r.want(r.send(ann, "CHECK Spot Hidden").to(ann), "sign on first")
	r.want(r.send(ann, "ROLL 1d6\ngo\nSAY\n[[ROLL 1d6]]\nEND SAY\nBLIND CHECK 50").to(ann), "Line 2: GO this belongs in a campaign", "Line 3: SAY", "Line 6: CHECK")
}
