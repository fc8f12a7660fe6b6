package campaign

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

// Two campaigns differ in everything that the Keeper has kept from Bob. He tries every way to find out.
func TestCampaignsThatDifferOnlyInSecretsSendAPlayerTheSameWords(t *testing.T) {
	t.Parallel()
	hashes := regexp.MustCompile(`"hash":"\w+"| #\w+</title>`) // a sealed roll's is salted, and a subject's tag is keyed
	toldToBob := func(secrets, hiddenRoll, picture string) (words []string) {
		r := newRig(t, 1)
		r.send(keeper, "CREATE crypt "+password(keeper)+" COC\nSET SHEETS SECRET\nSET LUCK on")
		r.send(ann, "JOIN crypt "+password(ann)+"\nNEW Ann: "+stats)
		r.send(bob, "JOIN crypt "+password(bob)+"\nNEW Bob: "+stats+", Listen 2")
		r.do(keeper, "APPROVE ALL\n"+secrets)
		r.do(keeper, hiddenRoll)
		r.attach(keeper, "WHISPER Ann\nThe Vicar and the Butler: "+picture+"\nEND SAY", picture, png+picture)
		r.attach(keeper, "SAY\nA ghoul! [[CHECK Stealth AS Ghoul]]\nEND SAY\nCHECK Occult AS Ann", "map.png", png)
		for _, lines := range []string{
			"SHEET Vicar\nSHEET Butler\nSHEET Vic\nSHEET Ann\nSHEET Ghoul\nPARTY\nSTATUS",
			"ATTACK AT Vicar\nSAN Vicar\nCHECK Listen VS Butler\nTREAT AT Vicar\nCOMBAT Vicar 5, Butler 6\nEDIT Vicar: HP 1\nWHISPER Vicar\nHm.\nEND SAY",
			"DRAW rumours\nDRAW omens\nLOOKUP rumours\nLOOKUP phobia\nLOOKUP summary\nHANDOUTS\nHANDOUT key.png\nHANDOUT map.png",
			"ODDS CHECK Listen VS Ann Latin\nODDS CHECK Listen VS Ghoul Gnaw\nCHECK Listen VS Ann Latn\nCHECK 5 AGAINST Ann STR",
			"CHECK Listen AGAINST Ghoul POW\nSPEND\nSPEND 1",
			"CHECK Listen AGAINST Ann POW\nSPEND",
			"NEW Vicar: " + stats + "\nLOG\nEXPORT",
		} {
			r.try(bob, lines)
		}
		r.do(keeper, "DAY 2")
		r.pass(100 * time.Hour)
		for _, l := range r.inbox {
			if l.to == bob {
				words = append(words, l.subject+"\n"+l.text, hashes.ReplaceAllString(l.html, ""), l.files["crypt.toml"], l.files["crypt.txt"], hashes.ReplaceAllString(l.files["crypt.log"], ""))
			}
		}
		return words
	}
	a := toldToBob("NPC Ghoul: HP 13, POW 55, Stealth 200, Gnaw 30\nNPC Vicar: HP 9, SanLoss 0/1\nTABLE rumours: one; two\n"+
		"TABLE phobia: cats; dogs\nEDIT Ann: Occult 300, POW 55, HP 5, Language (Latin) 40\nNOTE Ann: is the murderer",
		"PRIVATE SAN 3/3 AS Ann", "key.png")
	b := toldToBob("NPC Ghoul: HP 31, POW 95, Stealth 300\nNPC Butler: HP 11\nTABLE omens: crows\nTABLE summary: a;b;c;d;e;f;g;h;i;j\n"+
		"EDIT Ann: Occult 200, POW 95", "SECRET CHECK Listen AS Butler", "map.png")
	if len(a) != len(b) || !strings.Contains(strings.Join(a, ""), "whose difficulty is hidden") {
		t.Fatalf("Bob gets %d parts and %d:\n%s", len(a), len(b), a)
	}
	for i := range a {
		if a[i] != b[i] {
			t.Fatalf("Bob reads:\n%s\nand in the twin:\n%s", a[i], b[i])
		}
	}
}
