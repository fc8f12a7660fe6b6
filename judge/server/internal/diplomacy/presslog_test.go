package diplomacy

import (
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
)

func (r *rig) lastPress(who string) hosted.Letter {
	r.t.Helper()
	letters := r.mailbox[address(who)]
	if len(letters) == 0 || letters[len(letters)-1].Kind != hosted.KindPress {
		r.t.Fatalf("%s's last mail is no press", who)
	}
	return letters[len(letters)-1]
}

func TestAThreadReachesAllAndNamesNoGreySender(t *testing.T) {
	r := started(t, board.Standard, "england france turkey italy")
	r.ok("france", "PRESS TO England, Turkey\nShall we three agree?\nENDPRESS")
	r.ok("turkey", "PRESS TO THREAD\nAgreed.\nENDPRESS", replyingTo(r.lastPress("turkey")))
	for _, who := range []string{"england", "france"} {
		r.has(r.lastPress(who).Text, "Press from Turkey to France and England", "Agreed.")
	}
	r.fails("turkey", "PRESS TO THREAD\nAgreed.\nENDPRESS", "only in a reply")

	// Italy names itself as a decoy.
	r.ok("italy", "PRESS GREY TO England, Italy, Turkey\nBeware.\nENDPRESS")
	r.ok("england", "PRESS TO THREAD\nWho is this?", replyingTo(r.lastPress("england")))
	r.has(r.lastPress("turkey").Subject, "from England to Italy, Turkey and the sender of grey press")
	r.ok("italy", "PRESS TO THREAD\nA friend.", replyingTo(r.lastPress("italy")))
	r.has(r.lastPress("england").Subject, "Grey press to England, Italy and Turkey")
	r.lacks(r.lastPress("france").Text, "A friend")
}

func TestThePressLogKeepsGreyApart(t *testing.T) {
	r := started(t, board.Standard, "england france italy")
	r.ok("france", "PRESS TO England\nBelgium is yours.\nENDPRESS\nPRESS TO Italy\nEngland is next.\nENDPRESS")
	r.ok("gm", "PROCESS")
	r.ok("france", "PRESS GREY TO England\nItaly lies.\nENDPRESS")
	r.ok("england", "Prove it.", replyingTo(r.lastPress("england")))
	r.ok("italy", "BROADCAST\nPeace to all.\nENDPRESS")

	all := r.ok("england", "PRESS LOG").String()
	r.has(all, "Spring 1901 Movement", "Belgium is yours.", "Italy lies.", "Prove it.", "Peace to all.")
	r.lacks(all, "England is next.")
	for who, other := range map[string]string{"england": "France", "france": "England"} {
		open := r.ok(who, "PRESS LOG "+other).String()
		r.has(open, "Belgium is yours.")
		r.lacks(open, "Italy lies.", "Prove it.", "Peace to all.")
		r.has(r.ok(who, "press log grey").String(), "Italy lies.", "Prove it.")
	}
	r.lacks(r.ok("gm", "PRESS LOG").String(), "Belgium")
	r.fails("gm", "BECOME England\nPRESS LOG", "SET PRESS COPY")
}
