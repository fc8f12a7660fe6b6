package diplomacy

import (
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
)

func TestFriendsVoteToMendAMistake(t *testing.T) {
	started(t, board.Standard, "france").fails("france", "VOTE PAUSE", "a GM who does not play")

	r := newRig(t, board.Standard)
	must(t, r.enter("gm", hosted.Join, "England"))
	must(t, r.enter("france", hosted.Join, "France"))
	r.ok("gm", "START\nPROCESS")
	r.now = r.now.Add(hour)
	deadline := r.game().clock.Deadline
	r.ok("france", "A Par - Bur\nVOTE EXTEND 24\nVOTE PAUSE\nVOTE ROLLBACK")
	r.ok("gm", "VOTE EXTEND 48")
	if len(r.letters) > 0 || !r.game().clock.Deadline.Equal(deadline) {
		t.Fatalf("votes that differ moved the deadline, or were told: %v", r.letters)
	}
	r.ok("gm", "vote extend 1 day\nVOTE PAUSE")
	if c := r.game().clock; !c.Deadline.Equal(deadline.Add(day)) || !c.paused() {
		t.Fatalf("the clock is %+v", c.timetable)
	}
	answer := r.ok("gm", "VOTE ROLLBACK")
	r.lacks(answer.String(), "had been shown")
	if g := r.game(); g.state.Turns != 0 {
		t.Fatalf("it is %s", g.state.Phase)
	}
	letters := r.mailbox[address("france")]
	r.has(letters[len(letters)-1].Text, "voted to roll the game back", "for Autumn 1901 Movement are withdrawn: A Par - Bur.")
}
