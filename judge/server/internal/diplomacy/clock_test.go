package diplomacy

import (
	"testing"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
)

const (
	spring = "Spring 1901 Movement"
	autumn = "Autumn 1901 Movement"
)

// playedAfter checks that Spring 1901 is played exactly so long from now.
func (r *rig) playedAfter(d time.Duration) {
	r.t.Helper()
	r.pass(d - time.Second)
	r.wantPhase(spring)
	r.pass(time.Second)
	r.wantPhase(autumn)
}

func TestWhenAPhaseIsPlayed(t *testing.T) {
	for name, c := range map[string]struct {
		settings, france string
		before, after    time.Duration
	}{
		"all ready":               {"", franceMoves, hour, 30 * time.Minute},
		"someone waits":           {"", franceMoves + "\nSET WAIT", hour, 71 * hour},
		"the wait is withdrawn":   {"", franceMoves + "\nSET WAIT\nSET NOWAIT", hour, 30 * time.Minute},
		"ready near the deadline": {"", franceMoves, 72*hour - time.Minute, time.Minute},
		"orders missing":          {"", "A Par H", hour, 95 * hour},
		"an error":                {"", franceMoves + "\nA Ber H", hour, 95 * hour},
		"a least length":          {"SET MOVES MIN 12", franceMoves, hour, 11 * hour},
		"no grace":                {"SET MOVES NEXT 24 GRACE 0", "A Par H", hour, 23 * hour},
	} {
		t.Run(name, func(t *testing.T) {
			r := duel(t, c.settings)
			r.ok("england", englandMoves)
			r.pass(c.before)
			r.say("france", c.france)
			r.playedAfter(c.after)
		})
	}
}

func TestTheLateAreRemindedAndChasedAndThenWaitedFor(t *testing.T) {
	r := duel(t)
	r.ok("england", englandMoves)
	r.pass(48 * hour)
	r.wantReaders("france")
	r.has(r.last("france"), "reminder", "F Bre")
	r.pass(24 * hour)
	r.has(r.last("france"), "are late")
	r.has(r.last("england"), "Late: France")
	r.pass(30 * day)
	r.wantPhase(spring)
	r.has(r.last("england"), "TAKEOVER demo password France")
	r.has(r.game().Listing(), "open for takeover: France")
	r.ok("france", franceMoves)
	r.has(r.last("england"), "France's player has returned")
	r.pass(0)
	r.wantPhase(autumn)
	r.wantDeadline(r.now.Add(72 * hour))
}

func TestTwoMissedPhasesOpenASeat(t *testing.T) {
	r := duel(t)
	r.ok("gm", "PROCESS")
	r.holdAll("austria england germany italy russia turkey")
	r.pass(4 * day)
	r.wantPhase("Spring 1902 Movement")
	r.lacks(r.game().Listing(), "takeover")
	r.holdAll("austria england germany italy russia turkey")
	r.pass(4 * day)
	r.wantPhase("Autumn 1902 Movement")
	r.has(r.last("england"), "France has sent no orders")
}

func TestNoNMRWaitsUntilTheSeatIsFilled(t *testing.T) {
	r := duel(t, "SET NONMR")
	r.ok("gm", "PROCESS")
	r.holdAll("austria england germany italy russia turkey")
	r.pass(30 * day)
	r.wantPhase(autumn)
	r.ok("gm", "REPLACE France BOT")
	r.pass(0)
	if r.game().state.Turns != 2 {
		t.Error("the phase was not played once a bot had the seat")
	}
}

func TestAManualGameOnlyPromptsItsGM(t *testing.T) {
	r := newRig(t, board.Standard, "SET MANUAL")
	for _, who := range []string{"a", "b", "c", "d", "e", "f", "g"} {
		must(t, r.enter(who, hosted.Join))
	}
	r.has(r.last("gm"), "START")
	r.wantPhase("")
	r.ok("gm", "START")
	r.holdAll("a b c d e f g")
	r.pass(30 * day)
	r.wantReaders("gm")
	r.ok("gm", "PROCESS "+spring, replyingTo(r.last("gm")))
	r.wantPhase(autumn)
}

func TestAPauseIsGivenBack(t *testing.T) {
	r := duel(t)
	r.pass(day)
	r.ok("gm", "PAUSE")
	r.ok("england", englandMoves)
	r.ok("france", franceMoves)
	r.pass(10 * day)
	r.wantReaders("")
	r.ok("gm", "RESUME")
	r.wantDeadline(epoch.Add(13 * day))
	r.playedAfter(30 * time.Minute)

	r.ok("gm", "PAUSE\nSET DEADLINE +5d")
	named := r.now.Add(5 * day)
	r.pass(day)
	r.ok("gm", "RESUME")
	r.wantDeadline(named)
}

func TestAnOutageIsGivenBackOnlyWhereItCostTime(t *testing.T) {
	r := duel(t)
	outage := func(from, until time.Time) {
		r.now = until
		r.do(func(table hosted.Table, c *hosted.Call) error { return table.Clock().GiveBack(c, from, until) })
	}
	outage(epoch.Add(-day), epoch.Add(hour))
	r.wantDeadline(epoch.Add(73 * hour))
	outage(epoch.Add(2*day), epoch.Add(4*day))
	r.wantDeadline(epoch.Add(121 * hour))
	r.has(r.last("england"), "given the time back", "Sun 6 Jan 2030, 10:00")
	r.ok("gm", "PAUSE")
	outage(r.now, r.now.Add(day))
	r.ok("gm", "RESUME")
	r.wantDeadline(epoch.Add(145 * hour))
}

func TestALateTickNeverPlaysTwoPhases(t *testing.T) {
	r := started(t, board.Standard, "", "SET MOVES DELAY 0")
	r.now = r.now.Add(100 * day)
	r.do(tick)
	r.wantPhase(autumn)
	if due := r.game().deadlines.Due(); !due.After(r.now) {
		t.Errorf("the next phase is due at %s", due)
	}
}

func TestAGameThatEveryoneHasLeftPausesItself(t *testing.T) {
	r := duel(t, "SET FORMAT TEXT")
	r.ok("gm", "PROCESS\nEJECT A\nEJECT E\nEJECT F\nEJECT G\nEJECT I\nEJECT R\nEJECT T")
	r.pass(1000 * day)
	r.has(r.last("gm"), "Nobody has written for 150 phases")
	r.ok("gm", "RESUME")
	r.pass(day)
	if turns := r.game().state.Turns; turns != 1+mostUnattended+1 {
		t.Errorf("%d turns were played", turns)
	}
}

func TestDeadlinesKeepTheirClockAcrossDaylightSaving(t *testing.T) {
	r := duel(t, "SET TIMEZONE Europe/London", "SET MOVES NEXT 72 CLOCK 20:00 DAYS Mon-Fri")
	r.ok("england", "SET TIMEZONE America/New_York")
	r.now = time.Date(2030, 3, 27, 20, 0, 0, 0, time.UTC) // the Wednesday before the change
	r.ok("gm", "PROCESS")
	r.wantDeadline(time.Date(2030, 4, 1, 19, 0, 0, 0, time.UTC))
	r.has(r.last("france"), "Mon 1 Apr 2030, 20:00 BST")
	r.has(r.last("england"), "Mon 1 Apr 2030, 15:00 EDT")
}

func TestAnAbsenceMovesDeadlinesUpToItsLimit(t *testing.T) {
	r := duel(t)
	r.ok("england", "SET ABSENCE 3 Jan TO 10 Jan")
	r.wantDeadline(time.Date(2030, 1, 10, 23, 59, 0, 0, time.UTC))
	r.lacks(r.last("france"), "England")
	r.fails("england", "SET ABSENCE 11 Jan TO 20 Jan", "the limit is 15 days")
	r.ok("gm", "BECOME England\nSET ABSENCE 11 Jan TO 20 Jan")
	r.ok("gm", "PROCESS")
	r.wantDeadline(time.Date(2030, 1, 20, 23, 59, 0, 0, time.UTC))
	r.ok("gm", "SET MAXABSENCE 30 days")
	r.ok("france", "SET ABSENCE 1 Feb TO 25 Feb")
}
