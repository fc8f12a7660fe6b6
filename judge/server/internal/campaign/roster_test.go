package campaign

import (
	"crypto/rand"
	"io"
	"strings"
	"testing"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
)

const cy = "cyril@example.org"

func TestANewSheetAwaitsApproval(t *testing.T) {
	r := atPlay(t)
	out := r.send(cy, "JOIN crypt "+password(cy)+"\nNEW Cy: ROLL")
	r.wantReaders(out, cy, keeper)
	r.want(out.to(keeper), cy+" has joined", "[1]", "APPROVE Cy")
	r.want(r.try(cy, "CHECK Listen AS Cy").to(cy), "Errors")
	r.want(r.try(bob, "NEW cy: "+stats).to(bob), "another player has proposed")
	r.want(r.do(keeper, "DENY Cy: too frail").to(cy), "too frail")
	r.do(cy, "NEW Cy: "+stats)
	r.want(r.try(keeper, "NPC Cy: HP 5\nAPPROVE Cy").to(keeper), "a sheet called Cy already")
	r.do(cy, "NEW Cyril: "+stats)
	r.want(r.do(keeper, "APPROVE Cyril").to(bob), "Cyril joins the party")
	r.want(r.do(cy, "CHECK Listen").to(bob), "[2] Cyril")
}

func TestAPlayersEditIsCopiedToTheKeeper(t *testing.T) {
	r := atPlay(t)
	out := r.do(ann, "EDIT Ann: Occult 44")
	r.wantReaders(out, ann, keeper)
	r.want(out.to(keeper), "Occult 44")
}

func TestJoiningLeavingAndBeingRemoved(t *testing.T) {
	r := atPlay(t)
	join := func(address string) letter { return r.send(address, "JOIN crypt "+password(address)).to(address) }
	r.want(r.do(keeper, "KICK Bob").to(bob), "removed you")
	r.want(join(bob), "need an invitation")
	r.do(keeper, "SET PRIVATE")
	r.want(join(cy), "need an invitation")
	r.want(r.do(keeper, "INVITE "+cy+", "+bob).to(cy), "JOIN crypt <password>")
	r.want(join(cy), "You play in crypt")
	r.do(keeper, "ASSIGN Bob: "+cy)
	r.want(r.do(cy, "CHECK Listen").to(ann), "[1] Bob")
	r.want(r.do(ann, "LEAVE").to(keeper), "You now run Ann")
	r.wantReaders(r.do(keeper, "CHECK Listen AS Ann"), keeper, cy, watcher)

	r.want(r.send(ann, "LIST\nLIST crypt").to(ann), "crypt: a campaign of Call of Cthulhu, 1 player, by invitation", "Only its members")
	r.do(keeper, "SET NOLIST")
	r.wantNot(r.send(ann, "LIST").to(ann), "crypt")
}

func TestTheKeeperHandsOver(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "SECRET ROLL 1d2*0+7000+77")
	r.want(r.do(keeper, "KEEPER "+bob).to(bob), "You are now the Keeper")
	r.want(r.do(bob, "LOG").to(bob), "7077")
	r.wantNot(r.do(keeper, "LOG\nEXPORT").to(keeper), "7077")

	must(t, r.Appoint(io.Discard, "crypt", ann))
	r.want(r.drain().to(watcher), "appointed a new Keeper")
	r.want(r.do(ann, "LOG").to(ann), "7077")
	r.want(r.try(bob, "LOG").to(bob), "has no place")
}

func TestAClosedCampaignCanOnlyBeRead(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "CLOSE")
	r.do(ann, "STATUS\nLOG\nEXPORT\nSHEET")
	r.want(r.try(ann, "ROLL 1d6").to(ann), "crypt is closed")
	r.want(r.send(cy, "JOIN crypt "+password(cy)).to(cy), "crypt is closed")
}

func TestOnlyThePermittedRolesAct(t *testing.T) {
	r := atPlay(t)
	before := r.state()
	for from, role := range map[string]command.Who{keeper: command.Referee, ann: command.Player, watcher: command.Observer} {
		for _, cmd := range commands {
			if !cmd.Who.Has(role) {
				out := r.try(from, cmd.Sample())
				r.wantReaders(out, from)
				r.want(out.to(from), "Nothing was done", cmd.Name+" is for "+whom(cmd.Who))
			}
		}
	}
	for _, line := range []string{"DAY", "CHAPTER", "SET LUCK on", "NPC Rat: HP 1", "SECRET ROLL 1d6", "CHECK Listen AS Bob", "EDIT Bob: HP 1", "DAMAGE 3 AT Bob"} {
		r.want(r.try(ann, line).to(ann), "Nothing was done", "Keeper")
	}
	r.want(r.try(watcher, "ROLL 1d6").to(watcher), "ROLL is for the Keeper and players")
	if r.state() != before {
		t.Error("a refused command changed the campaign")
	}
}

func TestABadCommandNamesItsCauseAndChangesNothing(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "ROLL 1d6\nASK Ann: CHECK Listen")
	before := r.state()
	for _, c := range []struct{ from, text, cause string }{
		{ann, "CHEK Listen", "did you mean CHECK?"},
		{ann, "wisper Bob", "did you mean WHISPER?"},
		{ann, "FROBNICATE it", "no command"},
		{ann, "check spot hiden", "Spot Hidden"},
		{ann, "PRIVATE", "before a command"},
		{ann, "BLIND STATUS", "goes before a roll"},
		{ann, "GO BONUS 9", "still awaited"},
		{ann, "GO AS Bob", "choose from Ann"},
		{ann, "SAY\nEND SAY", "story is empty"},
		{ann, "END SAY", "no SAY or WHISPER is open"},
		{ann, "SAY\n[[ROLL 1d6]] [[CHECK Lisen]]\nEND SAY", "[[CHECK Lisen]]"},
		{ann, "SAY\n[[ROLL 1d6]] [[ROLL 1d6\nEND SAY", "no ]] to close it"},
		{ann, "SAY\n[[GO]]\nEND SAY", "cannot stand in a story"},
		{ann, "SAY\n[[NEW Cy: ROLL]]\nEND SAY", "cannot stand in a story"},
		{ann, "SAY\n[[SECRET ROLL 1d6]]\nEND SAY", "SECRET is for the Keeper"},
		{ann, "WHISPER Bbo\nHush.\nEND SAY", "did you mean Bob?"},
		{ann, "WHISPER\nHush.\nEND SAY", "say to whom"},
		{ann, "PRIVATE SAY\nHush.\nROLL 1d6\nEND SAY", "goes before a roll"},
		{ann, "NEW Bob: " + stats, "Bob"},
		{ann, "NEW Keeper: " + stats, "is taken"},
		{ann, "NEW Cy: STR 60", "CON"},
		{ann, "PUSH harder", "no failed check"},
		{ann, "LOG 9", "there is no roll 9"},
		{ann, "LEAVE now", "alone on its line"},
		{ann, "SET TIMEZONE Leng", "Leng"},
		{keeper, "SAY\nDark.\nWHISPER Ann\nIt is Bob.\nEND SAY", "END SAY is missing above line 4"},
		{keeper, "SAY\nDark.\nwhisper Ann\nIt is Bob.\nEND SAY", "END SAY is missing above line 4"},
		{keeper, "SAY\nDark.\nNPC Rat: HP 1", "END SAY is missing above line 4"},
		{keeper, "SAY\nDark.\nnpc Rat: HP 1", "END SAY is missing above line 4"},
		{keeper, "ASK Ann CHECK Listen", "ASK names: command"},
		{keeper, "ASK Ann, Ghoul: CHECK Listen", "no player's character"},
		{keeper, "ASK ALL: CHECK Lisen", "Listen"},
		{keeper, "ASK ALL: SECRET CHECK Listen", "asked of nobody"},
		{keeper, "ASK ALL: CHECK Listen DUE 3/4", "3/4"},
		{keeper, "ASK ALL: CHECK Listen DUE 2020-01-01", "has passed"},
		{keeper, "GO", "whose roll"},
		{keeper, "APPROVE Cy", "no sheet that awaits"},
		{keeper, "ALLOW it breaks", "asked to push"},
		{keeper, "SHOW 1", "not hidden"},
		{keeper, "UNDO last", "a roll's number"},
		{keeper, "INVITE cy@example.org, nobody", "not a mail address"},
		{keeper, "KICK " + keeper, "cannot be removed"},
		{keeper, "KEEPER Bob", "not a mail address"},
		{keeper, "ASSIGN Ann: " + watcher, "must JOIN first"},
		{keeper, "SET CRITICAL 9", "CRITICAL"},
	} {
		out := r.try(c.from, c.text)
		r.wantReaders(out, c.from)
		r.want(out.to(c.from), "Nothing was done", c.cause)
		if r.state() != before {
			t.Fatalf("%q changed the campaign", c.text)
		}
	}
}

func TestALaterFormatIsRefused(t *testing.T) {
	if _, err := Kind().Load(&hosted.Call{}, []byte(`{"version": 2}`)); err == nil || err.Error() != "the campaign is in format 2, and this release reads 1 to 1" {
		t.Errorf("got %v", err)
	}
}

func TestWhispersFollowAChangeOfAddress(t *testing.T) {
	r := atPlay(t)
	const moved = "ann@example.net"
	r.do(keeper, "WHISPER Ann\nIt is Bob.\nEND SAY")
	r.do(ann, "SET ADDRESS "+moved)
	r.want(r.do(moved, "LOG\nCHECK Listen").to(moved), "It is Bob.", "[1] Ann")
}

func TestTheKeeperHearsOfABounceOnce(t *testing.T) {
	c := &hosted.Call{Random: rand.Reader, Records: hosted.MemoryRecords{}}
	k, err := Kind().Create(c, "crypt", "123", keeper)
	must(t, err)
	must(t, k.Seats().Enter(c, hosted.Entry{Verb: hosted.Join, Address: ann}))
	for _, address := range []string{ann, ann, keeper} {
		must(t, k.Seats().Bounced(c, address, "no such user"))
	}
	if len(c.Letters) != 1 || c.Letters[0].To != keeper || !strings.Contains(c.Letters[0].Text, ann+" has bounced: no such user") {
		t.Errorf("got %+v", c.Letters)
	}
}
