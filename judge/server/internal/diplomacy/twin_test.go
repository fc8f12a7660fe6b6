package diplomacy

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

// twinLife plays a gunboat game. Whatever depends on `first` is a secret from Yig, Hastur (an organiser) and the public.
func twinLife(p *post, first bool) {
	say := func(who, text string) received {
		return p.send(draft{from: who, text: "SIGNON demo password-" + who + "\n" + text})
	}
	do := func(who, text string) {
		p.t.Helper()
		if reply := say(who, text); reply.result() != "ok" {
			p.t.Fatalf("%s sent %q and got:\n%s", who, text, reply.text)
		}
	}
	pry := func() {
		say("yig", "LIST\nSUMMARY\nHISTORY ALL\nORDERS\nORDERS Ithaqua")
		say("hastur", "LIST\nLOG\nORDERS\nPREDICT\nEXPORT")
		p.send(draft{from: "stranger", text: "LIST\nLIST demo\nHISTORY demo"})
	}
	either := func(a, b string) string { return choose(first, a, b) }
	pass := func(days int) { p.runTo(p.now.AddDate(0, 0, days)) }

	// Who plays Glaaki and Nyogtha, where Ithaqua starts, and its spells.
	glaaki, nyogtha := either("ann", "bob"), either("bob", "ann")
	p.ok(glaaki, "JOIN demo password-"+glaaki+" Glaaki\nSET FORMAT TEXT")
	p.ok(nyogtha, "JOIN demo password-"+nyogtha+" Nyogtha\nSET FORMAT TEXT")
	do("yig", yigChoices)
	do("ithaqua", ithaquaSetups+"\nSpells: "+either("gate, cog, es", "sds, dca, bnt"))
	for who, setup := range map[string]string{
		"cthulhu": "2A/F Rly, F Pon, F Auc", "tsathoggua": "2A/F Cap, A Joh, A Lua", "hastur": "2B Ala, B Van, B Wpg",
		nyogtha: "2A/F Mec, A Bag, A Teh", glaaki: "2A/F Lon, A Par, F Mad, A Rom, A Ist",
	} {
		do(who, "Setup 1: "+setup)
	}
	do("gm", "PICK Cthulhu 1\nPICK Tsathoggua 1\nPICK Hastur 1\nPICK Nyogtha 1\nPICK Glaaki 1\nPICK Yig 1\nPICK Ithaqua "+either("1", "2"))
	pry()
	do("gm", "PROCESS")

	// Unseen moves, a secret gate, private and grey press, a wait, an error, an absence, and the GM's hand.
	say("ithaqua", either("A Mos - Ura\n2A/F Len casts gate Len - Sah\nSET WAIT", "A Pei - Gob\nA Can - Lon\nPHASE Autumn 1930\nA Gob - Mch"))
	do("ithaqua", either("PRESS TO Glaaki\nI am next door.", "ORDERS"))
	do(either("cthulhu", "tsathoggua"), "PRESS GREY TO Yig, Hastur, GM\nBeware.\nENDPRESS\nBROADCAST GREY\nThe stars are right.\nENDPRESS")
	p.send(draft{from: "yig", text: "Who is this?", answers: p.newest("yig", "press")})
	p.send(draft{from: either("cthulhu", "tsathoggua"), text: "A friend.", answers: p.newest(either("cthulhu", "tsathoggua"), "press")})
	do(glaaki, "PRESS TO Yig\nPeace?\nENDPRESS")
	do(either("cthulhu", "ithaqua"), "SET ABSENCE 3 Jan TO 5 Jan")
	do("gm", "BECOME "+either("Glaaki", "Nyogtha")+"\nSET WAIT")
	say("yig", "A Paz - Mat\n2A/F Bog casts gate Bog - Mos\nF Ama S Ithaqua A Mos - Ura\nPHASE Autumn 1930\nIF Ithaqua A Ura\nA Mat - Paz\nENDIF\nPREVIEW")
	pry()
	do("gm", "PROCESS\nROLLBACK")
	do("gm", "PROCESS")
	pry()

	// A Winter in which Ithaqua is late with a build, or has none to make.
	do("gm", either("EDIT REMOVE A Ura", "EDIT SPELL Ithaqua ADD mmr")+"\nEDIT REMOVE A Mat\nPROCESS")
	pry()
	pass(1)
	pry()
	pass(1)
	do("gm", "EJECT Tsathoggua")
	p.ok(either("carl", "dora"), "TAKEOVER demo password-new Tsathoggua\nSET FORMAT TEXT")
	do("hastur", "APPROVE Tsathoggua")
	pass(3)
	pry()
	say("yig", "MAP")
}

func TestTwinGamesSendTheSameBytes(t *testing.T) {
	t.Parallel()
	origin := openPost(t, t.TempDir(), epoch)
	origin.ok("gm", "CREATE demo password-gm\nSET GUNBOAT\nSET FORMAT TEXT")
	origin.ok("yig", "JOIN demo password-yig Yig")
	origin.ok("watcher", "OBSERVE demo password-watcher\nSET FORMAT TEXT")
	for _, who := range []string{"ithaqua", "hastur", "cthulhu", "tsathoggua"} {
		origin.ok(who, "JOIN demo password-"+who+" "+who+"\nSET FORMAT TEXT")
	}
	origin.ok("gm", "SIGNON demo password-gm\nPROMOTE hastur@example.org")
	one, other := origin.fork(t), origin.fork(t)
	twinLife(one, true)
	twinLife(other, false)

	same := func(a, b received) bool { return bytes.Equal(a.raw, b.raw) }
	for _, who := range []string{"yig", "hastur", "watcher", "stranger"} {
		a, b := one.mailbox[who], other.mailbox[who]
		for i := range min(len(a), len(b)) {
			if !same(a[i], b[i]) {
				t.Fatalf("%s's mail %d differs:\n%v\n%s\n%v\n%s", who, i, a[i].header.Map(), a[i].text, b[i].header.Map(), b[i].text)
			}
		}
		if len(a) != len(b) {
			t.Errorf("%s has %d mails in one game, and %d in the other", who, len(a), len(b))
		}
	}
	for _, who := range []string{"ithaqua", "gm"} {
		if slices.EqualFunc(one.mailbox[who], other.mailbox[who], same) {
			t.Errorf("the games do not differ even for %s", who)
		}
	}
	var all strings.Builder
	for _, m := range slices.Concat(one.mailbox["yig"], one.mailbox["hastur"]) {
		all.Write(m.raw)
	}
	for _, covered := range []string{
		"Kind: reply", "Kind: report", "Kind: press", "Kind: notice", "Result: errors", "image/png", "text/html",
		"] The game begins", "] reminder", "are late", "waiting for late orders", "] rolled back", "] a request for a seat", "Winter 1930",
	} {
		if !strings.Contains(all.String(), covered) {
			t.Errorf("no mail has %q, so the test does not cover it", covered)
		}
	}
}
