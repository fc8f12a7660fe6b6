package campaign

import (
	"testing"
	"time"

	"cthulhoid/judge/server/internal/hosted"
)

func TestTheJudgeRollsAtTheDeadline(t *testing.T) {
	r := atPlay(t)
	r.do(bob, "SET TIMEZONE Asia/Tokyo")
	out := r.do(keeper, "ASK ALL: Spot Hidden # the desk DUE +1d")
	r.want(out.to(ann), "Awaited by", "19:00", "Ann's CHECK Spot Hidden # the desk")
	r.want(out.to(bob), "04:00")
	r.want(r.do(ann, "GO BONUS").to(keeper), "[1] Ann: CHECK Spot Hidden BONUS")
	r.want(r.try(ann, "GO").to(ann), "no roll is awaited")
	r.want(r.do(watcher, "STATUS").to(watcher), "Awaited: Bob's CHECK")
	r.wantReaders(r.pass(12*time.Hour), bob)
	r.wantReaders(r.pass(11 * time.Hour))
	r.want(r.pass(time.Hour).to(ann), "[2] Bob, at the deadline")
	r.wantReaders(r.pass(1000 * time.Hour))
}

func TestEveryWayToEndACall(t *testing.T) {
	r := atPlay(t)
	for _, c := range []struct{ from, text, want string }{
		{ann, "check listen", "[1] Ann: CHECK Listen"},
		{ann, "GO ALL", "[2] Ann"},
		{ann, "GO PENALTY AS Ann", "[3] Ann: CHECK Listen PENALTY"},
		{keeper, "GO AS Ann", "[4] Ann, at the Keeper's word"},
		{keeper, "CANCEL Ann", "no longer awaits"},
		{keeper, "CLOSE", "closed"},
	} {
		r.do(keeper, "ASK Ann: CHECK Listen")
		r.want(r.do(c.from, c.text).to(bob), c.want)
		r.wantReaders(r.pass(usualWait))
	}
}

func TestACallThatCannotBePlayedLapses(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "NEW Cy: ROLL\nASSIGN Cy: "+bob+"\nASK Cy: CHECK Listen\nUNDO 1")
	r.want(r.pass(usualWait).to(keeper), "has lapsed")
}

func TestAFightWaitsOnlyForTheStanceAsk(t *testing.T) {
	r := atPlay(t)
	const attack = "ATTACK Brawl DAMAGE 1 DB 0 AS Ghoul AT "
	r.do(ann, "STANCE DODGE")
	r.do(bob, "STANCE ASK")
	out := r.do(keeper, "COMBAT Ann, Bob, Ghoul\n"+attack+"Ann\n"+attack+"Bob\nNEXT")
	r.want(out.to(bob), "[1] The Keeper", "Bob's defence against Ghoul")
	r.wantNot(out.to(bob), "[2]")
	r.want(r.try(bob, "GO DANCE").to(bob), "is no defence", "Awaited by")
	r.want(r.do(bob, "GO FIGHT").to(ann), "[2] The Keeper, met by Bob's FIGHT")
	r.do(keeper, attack+"Bob")
	r.want(r.pass(usualWait).to(bob), "[3] The Keeper, at the deadline")
	r.wantReaders(r.do(keeper, "SECRET "+attack+"Bob"), keeper)
}

func TestAPushNeedsTheKeeperAndComesOnce(t *testing.T) {
	r := atPlay(t)
	r.do(ann, "CHECK Occult 1")
	out := r.do(ann, "PUSH I read it aloud")
	r.want(out.to(keeper), "asks to push roll 1", "ALLOW Ann: stakes")
	r.want(r.do(keeper, "DENY Ann: too dark").to(ann), "does not allow", "too dark")
	r.do(ann, "PUSH I light a match")
	r.want(r.try(keeper, "ALLOW Ann").to(keeper), "what a second failure costs")
	r.want(r.try(keeper, "ALLOW Bob: fire").to(keeper), "asked to push")
	r.want(r.do(keeper, "ALLOW the book burns").to(bob), "| the book burns", "[2] Ann, pushing roll 1")
	r.want(r.try(ann, "PUSH once more").to(ann), "only once")
}

func TestOnlyTheLatestCheckCanBePushed(t *testing.T) {
	r := atPlay(t)
	r.want(r.try(ann, "CHECK Occult 1\nCHECK Listen 999\nPUSH again").to(ann), "no failed check")
	r.do(ann, "CHECK Occult 1")
	r.do(keeper, "SECRET CHECK Listen 999 AS Ann")
	r.want(r.do(ann, "PUSH again").to(ann), "asks to push roll 3")
}

func TestLuckIsSpentOnceAndComesBackWithUndo(t *testing.T) {
	r := atPlay(t)
	r.do(keeper, "EDIT Ann: Luck 99")
	r.do(ann, "CHECK Occult 1")
	r.want(r.try(ann, "SPEND").to(ann), "LUCK")
	r.do(keeper, "SET LUCK on")
	r.want(r.do(ann, "SPEND").to(bob), "Ann spends Luck on roll 1")
	r.wantNot(r.do(ann, "SHEET").to(ann), "Luck 99")
	r.want(r.try(ann, "SPEND\nPUSH again").to(ann), "no failed check to spend", "no failed check to push")
	r.do(keeper, "UNDO 1")
	r.want(r.do(ann, "SHEET").to(ann), "Luck 99")
}

func TestAnOutageIsGivenBack(t *testing.T) {
	start := time.Date(2031, 1, 1, 0, 0, 0, 0, time.UTC)
	hour := func(n time.Duration) time.Time { return start.Add(n * time.Hour) }
	k := &campaign{Calls: []calledRoll{{Asked: hour(0), Due: hour(5)}, {Asked: hour(0), Due: hour(15)}, {Asked: hour(18), Due: hour(30)}, {Asked: hour(25), Due: hour(30)}}}
	must(t, k.GiveBack(&hosted.Call{}, hour(10), hour(20)))
	for i, want := range []time.Time{hour(5), hour(25), hour(32), hour(30)} {
		if got := k.Calls[i].Due; !got.Equal(want) {
			t.Errorf("call %d is due at %s, want %s", i, got, want)
		}
	}
}
