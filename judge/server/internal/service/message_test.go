package service

import (
	"bytes"
	"strings"
	"testing"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/mail"
)

func TestEnteringSignsOnAndAFailedEntryStopsTheMessage(t *testing.T) {
	r := newRig(t, func(o *Options) { o.NoConfirm = true })
	for body, cause := range map[string]string{
		"JOIN demo a-word nobody":     "no such seat",
		"JOIN demo":                   "a password of your own",
		"JOIN nowhere a-word":         "no game nowhere",
		"JION demo a-word":            "did you mean JOIN?",
		"CREATE demo a-word ledger":   "already a game",
		"CREATE new a-word legder":    "did you mean ledger?",
		"CREATE new ledger":           "password is missing",
		"CREATE ../new a-word ledger": "letters, digits",
		"TAKEOVER demo a-word":        "TAKEOVER game password power",
	} {
		r.say(other, body+"\nNOTE below", hosted.Refused, cause)
	}
	r.say(other, "SIGNON ?demo a-word\nNOTE joined\nCREATE ?Second a-word ledger\nNOTE elsewhere", hosted.OK, "CREATE second")
	r.say("watcher@example.org", "OBSERVE demo", hosted.OK, "OBSERVE")
	r.say(other, "LIST", hosted.OK, "demo: a ledger second: a ledger")
	r.wantLedger(other + ": joined")
}

func TestGoodLinesCountBesideBadOnes(t *testing.T) {
	r := newRig(t)
	reply := r.say(yig, asYig+"NOTE a\nNOET b\nNOTE "+strings.Repeat("c", 1000)+"\nNOTE d", hosted.Errors, "Line 3: NOET b")
	if !strings.Contains(reply.text, "1,000 bytes") {
		t.Errorf("the long line is not explained: %s", reply.text)
	}
	for name, want := range map[string]string{"X-Cthulhoid-Kind": "reply", "X-Cthulhoid-Game": "demo", "Auto-Submitted": "auto-replied", "In-Reply-To": "<4@example.org>"} {
		if got := reply.header.Get(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	r.wantLedger(yig+": a", yig+": d")
}

func TestAMessageWithNothingInItIsToldWhy(t *testing.T) {
	r := newRig(t)
	r.say(yig, "", hosted.Refused, "is empty")
	r.say(other, "Hi, how do I play?", hosted.Refused, "CREATE mygame")
	r.say(yig, "> "+asYig+"> NOTE quoted", hosted.Refused, "Quoted text never acts")
	r.say(yig, "Join us on Friday, if you can.", hosted.Refused, "no command")
	r.say(yig, asYig+strings.Repeat("NOTE x\n", 2001), hosted.Refused, "lines")
	r.wantReply(r.take(nil, append(r.write(yig, asYig+"NOTE x"), make([]byte, mail.MaxSize)...)), yig, hosted.Refused, "25 MB")
	r.wantLedger()
}

func TestAReplayedMessageActsOnce(t *testing.T) {
	r := newRig(t)
	raw := r.write(yig, asYig+"NOTE once")
	r.wantMail(r.take(nil, raw, raw), yig)
	must(t, r.Close())
	r.open()
	r.pass(1e12)
	r.wantMail(r.take(nil, append([]byte("Received: by another relay\r\n"), raw...)))
	// A forger who guesses a Message-ID does not silence the message that has it.
	r.wantMail(r.take(nil, bytes.Replace(raw, []byte("once"), []byte("anew"), 1)), yig)
	r.wantLedger(yig+": once", yig+": anew")
}

func TestTheSameWordsWithNoIDOrDateAreANewMessageLater(t *testing.T) {
	r := newRig(t)
	raw := []byte("From: " + yig + "\n\n" + asYig + "NOTE again\n")
	r.wantMail(r.take(nil, raw, raw), yig)
	r.pass(1e9)
	r.wantMail(r.take(nil, raw), yig)
}

func TestRobotsGetNoReplyAndDoNothing(t *testing.T) {
	r := newRig(t)
	r.wantMail(r.take(signed,
		r.write(yig, asYig+"NOTE away", "Auto-Submitted: auto-replied"), r.write(LocalAddress, "PING"), []byte("no header at all"), nil))
	r.wantLedger()
}

func TestAReplyToPressIsPressBackUnlessItSignsOn(t *testing.T) {
	r := newRig(t)
	press := r.wantMail(r.take(nil, r.write(yig, asYig+"TELL "+hastur+"\nJOIN me in Paz\n\nRegards,\nYig\nEND\nNOTE after")), yig, hastur)[1]
	if press.text != "JOIN me in Paz Regards, Yig" || bytes.Contains(press.raw, []byte(yig)) {
		t.Errorf("the press is:\n%s", press.raw)
	}
	back := r.wantMail(r.take(signed, r.write(hastur, "NOTE this well\n\nRegards,\nHastur", press.answered())), hastur, yig)[1]
	if back.text != "NOTE this well Regards, Hastur" {
		t.Errorf("the answer is %q", back.text)
	}
	r.say(hastur, "NOTE forged", hosted.Refused, "was not sent", press.answered())
	r.saySigned(gm, "NOTE forwarded", hosted.Refused, "was not sent", press.answered())
	r.say(hastur, asHastur+"NOTE order", hosted.OK, "", press.answered())
	r.wantLedger(yig+": after", hastur+": order")
}

func TestASignOnAtTheEndProvesAnAnswerToPress(t *testing.T) {
	r := newRig(t)
	press := r.wantMail(r.take(nil, r.write(yig, asYig+"TELL "+hastur+"\nPeace?\nEND")), yig, hastur)[1]
	back := r.wantMail(r.take(nil, r.write(hastur, "NOTE this well\n"+asHastur+"SIGNOFF", press.answered())), hastur, yig)[1]
	if back.text != "NOTE this well" {
		t.Errorf("the answer is %q", back.text)
	}
	r.say(hastur, "Agreed\nSIGNON demo guessing", hosted.Refused, "password for demo", press.answered())
	r.say(gm, "Agreed\n"+asGM, hosted.Refused, "was not sent", press.answered())
	r.saySigned(hastur, "Hello,\n"+asHastur+"A Paz - Ama", hosted.Refused, "neither sent nor read", press.answered())
	r.wantLedger()
}

func TestUnendedPressStopsAtASignOn(t *testing.T) {
	r := newRig(t)
	thread := r.say(yig, asYig, hosted.OK, "").answered()
	for _, opening := range []string{asYig, ""} {
		out := r.take(signed, r.write(yig, opening+"TELL "+hastur+"\nSign on tonight please\n"+asYig+"NOTE secret", thread))
		if press := r.wantMail(out, yig, hastur)[1]; press.text != "Sign on tonight please" {
			t.Errorf("the press is %q", press.text)
		}
	}
	r.wantLedger(yig+": secret", yig+": secret")
}

func TestALongAnswerWaitsForAStrangerToConfirm(t *testing.T) {
	r := newRig(t)
	r.say(other, "PING 10", hosted.OK, "pong")
	asked := r.say(other, "PING 2000", hosted.OK, "CONFIRM")
	if strings.Contains(asked.text, "pong") {
		t.Errorf("an unconfirmed address got %d bytes", len(asked.raw))
	}
	r.say(other, asked.confirmation(), hosted.OK, "pong")
	r.say(other, asked.confirmation(), hosted.Refused, "used")
	r.say(other, "PING 2000", hosted.OK, "pong")
	r.saySigned("signer@example.org", "PING 2000", hosted.OK, "pong")
}

func TestAGamesMailThreadsTogetherForEachReader(t *testing.T) {
	r := newRig(t)
	root := func(m sent) string { return strings.Fields(m.header.Get("References"))[0] }
	first, second, rivals := r.say(yig, asYig, hosted.OK, ""), r.say(yig, asYig, hosted.OK, ""), r.say(hastur, asHastur, hosted.OK, "")
	if root(first) != root(second) || root(first) == root(rivals) || first.answered() == second.answered() {
		t.Errorf("threads: %s, %s and %s", root(first), root(second), root(rivals))
	}
}

func TestAMailsBytesTellNothingOfOthersTraffic(t *testing.T) {
	r := newRig(t)
	twin := r.twin()
	r.take(nil, r.write(hastur, asHastur+"TELL "+gm+"\nhello\nEND"), r.write(other, "PING"))
	raw := r.write(yig, asYig+"START")
	busy, quiet := r.take(nil, raw)[0].raw, twin.take(nil, raw)[0].raw
	if !bytes.Equal(busy, quiet) {
		t.Errorf("the replies differ:\n%s\n%s", busy, quiet)
	}
}

func TestAnOrderAboveTheSignOnIsNotLostInSilence(t *testing.T) {
	r := newRig(t)
	r.say(yig, "Dear judge,\nA Paz - Ama\n"+asYig+"NOTE a", hosted.Errors, "Line 2: this order was not taken")
	r.say(yig, asYig+"NOTE b\nSIGNOFF\n"+asYig+"NOTE c", hosted.OK, "Nothing below SIGNOFF was read")
	r.wantLedger(yig+": a", yig+": b")
}

func TestTheCommandsInOneMessageAreLimited(t *testing.T) {
	r := newRig(t)
	r.say(other, strings.Repeat("PEEK demo\n", 20), hosted.Errors, "at most 10 times")
	r.say(other, strings.Repeat("PEEK nowhere\n", 20), hosted.Refused, "at most 10 times")
	r.say(yig, strings.Repeat(asYig+"NOTE a\n", 40), hosted.Errors, "at most 20 times")
	r.say(other, strings.Repeat("PING\n", 100), hosted.Errors, "at most 50 such")
	r.say(yig, asYig+strings.Repeat("NOET\n", 100), hosted.Refused, "and 50 more")
	r.say(yig, asYig+"SET PASSWORD w1\nSET PASSWORD w2\nSET PASSWORD w3\nSET PASSWORD w4\nSET PASSWORD w5", hosted.Errors, "at most 4 passwords")
}
