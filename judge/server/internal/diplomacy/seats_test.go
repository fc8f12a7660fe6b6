package diplomacy

import (
	"strings"
	"testing"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/mapdata"
)

func (r *rig) refusesEntry(words, who string, verb hosted.Verb, args ...string) {
	r.t.Helper()
	if err := r.enter(who, verb, args...); err == nil || !strings.Contains(err.Error(), words) {
		r.t.Fatalf("%s by %s gave %v, want %q", verb, who, err, words)
	}
}

func TestPowersGoByPreference(t *testing.T) {
	r := newRig(t, board.Cthulhoid)
	r.refusesEntry("did you mean Hastur", "a", hosted.Join, "Hastor")
	must(t, r.enter("a", hosted.Join, "Yig", "Hastur", "Glaaki"))
	must(t, r.enter("b", hosted.Join, "Yig,", "Hastur,", "Glaaki"))
	must(t, r.enter("c", hosted.Join))
	r.ok("c", "SET PREFERENCE Hastur")
	for _, who := range []string{"d", "e", "f", "g"} {
		must(t, r.enter(who, hosted.Join))
	}
	r.wantReaders("a b c d e f g gm")
	g := r.game()
	rivals := g.members.Seats[board.Yig].Address + g.members.Seats[board.Glaaki].Address
	if g.members.powerOf(address("c")) != board.Hastur || !strings.Contains(rivals, "a@") || !strings.Contains(rivals, "b@") {
		t.Errorf("the seats are %v", g.members.players(board.GM))
	}
	r.refusesEntry("has started", "h", hosted.Join)
}

func TestAPrivateGameAdmitsTheInvitedAndTheApproved(t *testing.T) {
	r := newRig(t, board.Standard, "SET PRIVATE", "INVITE guest@example.org")
	if letter := r.last("guest"); !letter.Invitation {
		t.Error("an invitation would wait for its reader to confirm")
	}
	r.fails("gm", "INVITE guest@example.org", "only one")
	for _, who := range []string{"guest", "good", "bad", "slow"} {
		must(t, r.enter(who, hosted.Join))
	}
	r.fails("good", "BROADCAST\nhello", "only to the GM")
	r.fails("gm", "APPROVE", "several are waiting")
	r.ok("gm", "APPROVE good@example.org\nREJECT bad@example.org\nSTART")
	r.has(r.last("bad"), "declined")
	r.has(r.last("slow"), "started without you")
	if members := r.game().seating.Members(); len(members) != 3 || !members[address("good")].Has(hosted.Player) {
		t.Errorf("the members are %v", members)
	}
}

func TestATakeover(t *testing.T) {
	r := duel(t)
	r.ok("england", englandMoves)
	r.ok("gm", "PROCESS")
	r.refusesEntry("not open", "new", hosted.Takeover, "England")
	r.ok("england", "F Nth - Bel\nPHASE Winter 1901\nWaive\nRESIGN")
	r.pass(2 * day)
	for _, barred := range []string{"england", "france"} {
		r.refusesEntry("past or present", barred, hosted.Takeover, "England")
	}
	r.refusesEntry("secrets", "gm", hosted.Takeover, "England")
	must(t, r.enter("new", hosted.Takeover, "England"))
	must(t, r.enter("rival", hosted.Takeover, "England"))
	r.fails("new", "ORDERS", "is for")
	r.ok("gm", "APPROVE new@example.org")
	r.has(r.last("rival"), "someone else")
	r.wantDeadline(r.now.Add(72 * hour))
	welcome := r.mailbox[address("new")][0]
	r.has(welcome, "You now play England")
	r.has(string(welcome.Files[0].Data), "You are England", "F Lon - Nth")
	a := r.ok("new", "ORDERS")
	r.has(a, "F Nth - Bel")
	r.lacks(a, "Waive")
	if r.game().seating.Members()[address("england")] != 0 {
		t.Error("the old player can still sign on")
	}
	r.ok("gm", "TERMINATE")
	r.has(r.last("france"), "new@example.org, after england@example.org")
}

func TestANewcomersInheritedOrdersWaitForThem(t *testing.T) {
	r := duel(t)
	r.ok("england", englandMoves)
	r.ok("gm", "REPLACE England new@example.org")
	r.has(r.last("england"), "out of England's seat")
	r.ok("france", franceMoves)
	r.pass(2 * day)
	r.wantPhase(spring)
	r.ok("new", "F Lon - Eng")
	r.pass(0)
	r.wantPhase(autumn)
}

func TestAnEjectionCanBeUndone(t *testing.T) {
	r := duel(t)
	r.ok("gm", "EJECT England\nEJECT france@example.org")
	r.fails("gm", "REPLACE France england@example.org", "past or present")
	r.ok("gm", "REPLACE England england@example.org")
	r.ok("england", englandMoves)
}

func TestGunboatHidesPlayersFromAllButARefereeUntilTheEnd(t *testing.T) {
	r := newRig(t, board.Standard, "SET GUNBOAT", "PROMOTE referee@example.org")
	must(t, r.enter("gm", hosted.Join, "England"))
	must(t, r.enter("secret", hosted.Join, "France"))
	must(t, r.enter("watcher", hosted.Observe))
	r.ok("secret", "BROADCAST\nHello")
	r.ok("gm", "START")
	r.ok("secret", "PRESS TO England, GM\nHello")
	r.do(func(table hosted.Table, c *hosted.Call) error {
		return table.Seats().Bounced(c, address("secret"), "no user secret@example.org")
	})
	r.has(r.last("gm"), "France's player has bounced")
	must(t, r.enter("secret2", hosted.Takeover, "Italy"))
	r.fails("gm", "SET NOGUNBOAT", "organiser")
	r.fails("gm", "EJECT secret@example.org", "not an observer")
	r.fails("gm", "APPROVE secret2@example.org", "no request")
	r.lacks(r.ok("gm", "LIST\nAPPROVE Italy\nPROCESS\nLIST\nLOG\nSUMMARY\nHISTORY\nMAP"), "secret@", "secret2@")
	r.lacks(r.look("LIST demo"), "secret@")
	for _, who := range []string{"gm", "watcher"} {
		for _, letter := range r.mailbox[address(who)] {
			r.lacks(letter.Subject+letter.Text+letter.HTML, "secret@", "secret2@")
		}
	}
	r.has(r.ok("referee", "LIST"), "France secret@example.org")
	r.ok("gm", "TERMINATE")
	r.has(r.last("watcher"), "secret@example.org")
}

func TestNoOrganiserBecomesAReferee(t *testing.T) {
	r := newRig(t, board.Cthulhoid)
	must(t, r.enter("gm", hosted.Join, "Yig"))
	r.ok("gm", "START\nPROMOTE alias@example.org\nRESIGN")
	r.do(func(table hosted.Table, c *hosted.Call) error {
		return table.Seats().Readdress(c, address("gm"), address("moved"))
	})
	for _, who := range []string{"moved", "alias"} {
		r.fails(who, "EXPORT", "an organiser may see no secret")
		r.has(r.ok(who, "MAP"), "The public view")
	}
	r.do(func(table hosted.Table, c *hosted.Call) error { return table.Seats().Appoint(c, address("referee")) })
	r.ok("referee", "EXPORT")
	r.fails("referee", "RESIGN", "only GM")
}

func TestAPasswordProvesOnlyItsOwnRole(t *testing.T) {
	r := newRig(t, board.Standard)
	must(t, r.enter("gm", hosted.Join, "England"))
	r.ok("gm", "START")
	r.fails("gm", "PROCESS", "password that you run the game with", func(m *hosted.Message) { m.Roles = hosted.Player })
	r.fails("gm", "F Lon H", "password that you joined with", func(m *hosted.Message) { m.Roles = hosted.Master })
	if g := r.game(); !g.seating.HasInitial(address("gm"), 'E') || !g.seating.HasInitial(address("gm"), 'M') || g.seating.HasInitial(address("gm"), 'F') {
		t.Error("the initials are not E and M")
	}
}

func attaching(name, text string) func(*hosted.Message) {
	return func(m *hosted.Message) {
		m.Files = []hosted.File{{Name: "logo.png", Type: "image/png"}, {Name: name, Type: "application/octet-stream", Data: []byte(text)}}
	}
}

// shortMap is the world with a victory that takes one good year.
func shortMap() string {
	world, _ := mapdata.Builtin("world")
	return strings.Replace(string(world.Source()), "victory = 36", "victory = 6", 1)
}

func TestAGMsOwnMap(t *testing.T) {
	r := newRig(t, board.Cthulhoid)
	r.fails("gm", "SET MAP", "line 1", attaching("bad.toml", "name = "))
	r.fails("gm", "SET MAP standard", "cannot hold a cthulhoid game")
	r.ok("gm", "SET MAP\nSTART\nPROCESS", attaching("short.toml", shortMap()))
	r.has(r.mailbox[address("gm")][0], "own 6 of the 79")
	if picture := r.last("gm").Pictures[0]; picture.Map != "" || picture.MapSource == nil {
		t.Error("the picture does not carry its map")
	}
}
