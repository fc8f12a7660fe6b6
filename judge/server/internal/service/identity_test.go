package service

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/service/accounts"
)

func TestAuthorityIsTheSeatsAddressWithItsPassword(t *testing.T) {
	r := newRig(t)
	r.say(yig, "SIGNON demo wrong\nNOTE a", hosted.Refused, "wrong password")
	r.say(yig, asHastur+"NOTE b", hosted.Refused, "wrong password")
	r.say(yig, asGM+"NOTE c", hosted.Refused, "wrong password")
	r.say(other, asYig+"NOTE d", hosted.Refused, "has no place in demo")
	r.say(yig, "SIGNON demo\nNOTE e", hosted.Refused, "password is missing")
	r.say(yig, "NOTE f", hosted.Refused, "SIGNON game password")
	r.say(yig, "SIGNON dmeo "+yigWord+"\nNOTE g", hosted.Refused, "did you mean demo?")
	r.say(yig, "SIGNON Hdemo "+yigWord+"\nNOTE h", hosted.Refused, "not your letter")
	r.say(yig, "JOIN demo chosen\nNOTE i", hosted.Refused, "under another password")
	r.say(yig, "signon YDemo "+yigWord+"\nNOTE j\nSIGNOFF\nNOTE k", hosted.OK, "", "Reply-To: "+other)
	r.wantLedger(yig + ": j")
}

func TestAThreadGivesContextButOnlyASignatureGivesAuthority(t *testing.T) {
	r := newRig(t)
	thread := r.say(yig, asYig, hosted.OK, "").answered()
	r.say(yig, "NOTE forged", hosted.Refused, "SIGNON demo password", thread)
	r.saySigned(other, "NOTE forwarded", hosted.Refused, "", thread)
	r.saySigned(yig, "NOTE unthreaded", hosted.Refused, "SIGNON game password")
	r.saySigned(yig, "NOTE a", hosted.OK, "", thread)
	r.saySigned(hastur, "NOTE b", hosted.OK, "", thread)
	r.say(yig, "SIGNON "+yigWord+"\nNOTE c", hosted.OK, "", thread)
	r.saySigned(yig, "SIGNON demo\nNOTE d", hosted.OK, "")

	r.say(gm, asGM+"STRICT", hosted.OK, "")
	r.saySigned(yig, "NOTE lax", hosted.Refused, "password", thread)
	r.saySigned(yig, "SIGNON demo\nNOTE lax", hosted.Refused, "requires passwords")
	r.wantLedger(yig+": a", hastur+": b", yig+": c", yig+": d")
}

func TestAGMWhoPlaysProvesEachRoleByItsOwnPassword(t *testing.T) {
	r := newRig(t)
	r.say(gm, asGM+"JOIN demo second-word", hosted.OK, "JOIN")
	r.say(gm, "SIGNON demo second-word\nNOTE a", hosted.OK, "")
	r.say(gm, asGM+"NOTE b", hosted.OK, "")
	r.wantLedger(gm+": a", "GM "+gm+": b")
}

func TestAForgerCannotTurnAGMIntoAPlayer(t *testing.T) {
	r := newRig(t)
	r.say(gm, "JOIN demo forged-word\nNOTE a", hosted.OK, "CONFIRM")
	r.say(gm, "SIGNON demo forged-word", hosted.Refused, "wrong password")
	r.wantLedger()
}

func TestANewAddressGetsOneCodeAndNoSeatUntilItConfirms(t *testing.T) {
	r := newRig(t)
	code := r.say(other, "JOIN demo new-word\nNOTE held", hosted.OK, "CONFIRM").confirmation()
	r.say(gm, asGM+"START", hosted.OK, "")
	r.pass(24 * time.Hour)
	r.wantMail(r.drain(nil), gm, hastur, yig)
	r.say(other, "SIGNON demo new-word", hosted.Refused, "no place")
	r.say(yig, code, hosted.Refused, "another address")
	r.say(other, strings.ToLower(code), hosted.OK, "JOIN")
	r.say(other, code, hosted.Refused, "used")
	r.say(other, "SIGNON demo new-word\nNOTE seated", hosted.OK, "")
	r.wantLedger("deadline", other+": held", other+": seated")
}

func TestASeatedStrangerGetsTheirMailOnceTheyConfirm(t *testing.T) {
	r := newRig(t)
	welcome := r.wantMail(r.take(nil, r.write(gm, asGM+"SEAT "+other+"\nTELL "+other+"\na secret\nEND")), gm, other)[1]
	r.wantStatus("1 held")
	out := r.wantMail(r.take(nil, r.write(other, welcome.confirmation()+"\nSET PASSWORD new-word")), other, other)
	if out[1].text != "a secret" {
		t.Errorf("the held mail says %q", out[1].text)
	}
	r.say(other, "SIGNON demo new-word", hosted.OK, "")
	r.say(gm, asGM+"DROP "+other, hosted.OK, "")
	r.say(other, "SIGNON demo new-word", hosted.Refused, "no place")
}

func TestAResetLeavesTheOldPasswordUntilItsCodeIsUsed(t *testing.T) {
	r := newRig(t)
	stale := r.say(yig, "RESET PASSWORD demo", hosted.OK, "24 hours").confirmation()
	r.pass(25 * time.Hour)
	r.say(yig, stale+"\nSET PASSWORD late-word", hosted.Refused, "expired")
	code := r.say(yig, "RESET PASSWORD demo", hosted.OK, "").confirmation()
	r.say(yig, asYig, hosted.OK, "")
	r.say(hastur, code+"\nSET PASSWORD stolen", hosted.Refused, "")
	r.say(yig, code+"\nSET PASSWORD new-word", hosted.OK, "is changed")
	r.say(yig, code, hosted.Refused, "used")
	r.say(yig, asYig, hosted.Refused, "wrong password")
	r.say(yig, "SIGNON demo new-word", hosted.OK, "")
	r.say(other, "RESET PASSWORD demo", hosted.Refused, "no place")
	r.say(hastur, "SET PASSWORD forged", hosted.Refused, "sign on first")
}

func TestAnAddressMovesWhenTheNewOneConfirms(t *testing.T) {
	r := newRig(t)
	r.say(yig, asYig+"SET ADDRESS nonsense", hosted.Refused, "not a mail address")
	asked := r.wantMail(r.take(nil, r.write(yig, asYig+"SET ADDRESS Other@Example.org")), yig, other)[1]
	r.say(other, asYig, hosted.Refused, "no place")
	r.wantMail(r.take(nil, r.write(other, asked.confirmation())), other, yig)
	r.say(yig, asYig, hosted.Refused, "no place")
	r.say(other, asYig+"NOTE moved", hosted.OK, "")
	r.wantLedger(other + ": moved")
}

func TestOnlyListedAddressesMayCreate(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Creators = []string{gm, "@club.example.org"} })
	r.saySigned(yig, "CREATE second a-word ledger", hosted.Refused, "only some addresses")
	r.saySigned("host@notclub.example.org", "CREATE second a-word ledger", hosted.Refused, "only some addresses")
	r.saySigned("host@club.example.org", "CREATE second a-word ledger", hosted.OK, "CREATE second")
	code := r.say(gm, "CREATE third a-word ledger", hosted.OK, "CONFIRM").confirmation()
	r.say(other, "PEEK third", hosted.Refused, "no game")
	r.say(gm, code, hosted.OK, "CREATE third")
}

func TestRepliesToAnUnprovedAddressAreCapped(t *testing.T) {
	r := newRig(t)
	var flood [][]byte
	for range accounts.RepliesAnHour + 5 {
		flood = append(flood, r.write(yig, "PING"))
	}
	out := r.wantMail(r.take(nil, flood...), slices.Repeat([]string{yig}, accounts.RepliesAnHour)...)
	if last := out[len(out)-1].text; !strings.Contains(last, "limit of 60") {
		t.Errorf("the last reply does not say so: %s", last)
	}
	r.say(yig, asYig+"NOTE a", hosted.OK, "")
	r.saySigned(yig, "PING", hosted.OK, "")
	r.pass(time.Hour)
	r.say(yig, "PING", hosted.OK, "")
}

func TestGuessingIsSlowedWithoutLockingTheOwnerOut(t *testing.T) {
	r := newRig(t)
	thread := r.say(yig, asYig, hosted.OK, "").answered()
	var guesses [][]byte
	for i := range accounts.GuessesAnHour {
		guesses = append(guesses, r.write(yig, fmt.Sprint("SIGNON demo guess", i)))
	}
	r.take(nil, append(guesses, r.write(yig, asYig+"NOTE guessed"))...)
	r.say(yig, asYig+"NOTE by reply", hosted.OK, "", thread)
	r.saySigned(yig, asYig+"NOTE signed", hosted.OK, "")
	r.pass(time.Hour)
	r.say(yig, asYig+"NOTE later", hosted.OK, "")
	r.wantLedger(yig+": by reply", yig+": signed", yig+": later")
}

func TestNoMailRepeatsAPasswordWhereverItIsPut(t *testing.T) {
	r := newRig(t)
	thread := r.say(yig, asYig, hosted.OK, "").answered()
	for _, body := range []string{
		"P", "SIGNON P", "SIGNON P demo", "SIGNON demo P NOTE x", "SIGNNO demo P", "SIGNONdemo P", "LOGIN demo P", "sign on demo P extra",
		"JION demo P", "JOIN P", "JOIN nowhere P", "CREATE demo P", "CREATE new P cthulhoyd", "TAKEOVER demo P", "CONFIRM P", "PASSWORD P",
		"SIGNON demo P\nP", "SIGNON demo P\nmy password is P", "SIGNON demo P\nSET PASWORD P", "SIGNON demo P\nSET PASSWORD P P",
		"SIGNON demo P\nTELL " + hastur + "\nhello\nSIGNON demo P", "SIGNON demo P\nBREAK", "enter demo P", "SET ADDRESS P",
	} {
		for _, sender := range [][2]string{{yig, yigWord}, {hastur, hasturWord}} {
			from, text := sender[0], strings.ReplaceAll(strings.ReplaceAll(body, " P\n", " "+sender[1]+"\n")+" ", " P ", " "+sender[1]+" ")
			text = strings.ReplaceAll("\n"+text, "\nP ", "\n"+sender[1])
			// The rig looks for passwords in every mail, and in the log.
			if out := r.take(nil, r.write(from, text, "Subject: "+sender[1])); len(out) == 0 {
				t.Errorf("%q got no reply", text)
			}
			r.take(signed, r.write(from, text, thread))
		}
	}
}
