package server

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/script"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/mail"
)

var powers = []string{"Cthulhu", "Hastur", "Ithaqua", "Tsathoggua", "Nyogtha", "Glaaki", "Yig"}

func addressOf(power string) string { return strings.ToLower(power) + "@example.org" }

func seeded() *rand.ChaCha8 { return rand.NewChaCha8([32]byte{1}) }

// position replays the export of demo, pending orders and all.
func (r *rig) position() *judge.Position {
	r.t.Helper()
	position, err := script.Replay([]byte(r.export()))
	must(r.t, err)
	return position
}

// ordersFor gives what a bot would write in a power's place.
func ordersFor(position *judge.Position, name string) string {
	power, _ := board.ParsePower(name)
	return strings.Join(bot.Orders(position.ViewFor(power), 1).Lines(), "\n")
}

// A party is seven players, each with the last report that they had.
type party struct {
	*rig
	reports map[string]letter
}

// wantReports wants one report for each power, and gives the position that is then due.
func (p *party) wantReports(next string) *judge.Position {
	p.t.Helper()
	for _, power := range powers {
		report := p.wantOne(addressOf(power), "report")
		if !strings.Contains(report.text, next) || report.Get("X-Cthulhoid-Game") != "demo" || report.pictures == 0 {
			p.t.Fatalf("%s's report, with %d pictures, should lead to %s:\n%s", power, report.pictures, next, report.text)
		}
		p.reports[power] = report
	}
	position := p.position()
	if !strings.HasPrefix(position.Phase().String(), next) {
		p.t.Fatalf("the export replays to %s, not %s", position.Phase(), next)
	}
	return position
}

// reply answers a power's last report from its own login, with no password, quoting as a mail client does.
func (p *party) reply(power, text string) {
	p.t.Helper()
	report, sender := p.reports[power], mail.NewSender(p.office.Account(addressOf(power)))
	defer sender.Close()
	quote := "\n\nOn Tuesday, the judge wrote:\n> " + strings.ReplaceAll(report.text, "\n", "\n> ")
	must(p.t, sender.Send(p.t.Context(), LocalAddress, p.write(addressOf(power), text+quote, report.answered())))
}

func (p *party) order(position *judge.Position, powers ...string) {
	p.t.Helper()
	for _, power := range powers {
		if orders := ordersFor(position, power); orders != "" {
			p.reply(power, orders)
			p.wantReply(addressOf(power), hosted.OK)
		}
	}
}

// wait lets time pass while the judge goes on reading its mailbox.
func (p *party) wait(d time.Duration) {
	p.pass(d)
	p.catchUp()
}

func (p *party) restart() {
	p.stop()
	p.startWith(func(ctx context.Context, j *Judge) error { return j.ServeLocal(ctx, p.office) })
}

func TestSevenPlayersPlayAYearByMail(t *testing.T) {
	t.Parallel()
	const delay, untilGraceEnds = 30 * time.Minute, (72 + 24) * time.Hour
	p := &party{newRig(t), map[string]letter{}}
	p.options.Random = seeded()
	p.restart()
	p.say(gm, "CREATE demo "+password)
	for _, power := range powers {
		p.send(addressOf(power), "JOIN demo "+password+" "+power)
	}
	position := p.wantReports("Pre-1930")

	p.order(position, powers...)
	p.wait(delay)
	position = p.wantReports("Spring 1930")

	p.order(position, powers[:3]...)
	p.restart()
	p.order(position, powers[3:]...)
	want := p.position()
	p.wait(delay)
	position = p.wantReports("Autumn 1930")
	wantSame(t, position, want)

	// Yig sends nothing, so the deadline and its grace must play the phase.
	p.order(position, powers[:6]...)
	stale := p.reports["Yig"]
	p.wait(untilGraceEnds - time.Minute)
	if slices.ContainsFunc(p.read(yig), func(l letter) bool { return l.kind() == "report" }) {
		t.Fatal("the phase was played before its grace ended")
	}
	p.wait(time.Minute)
	late := ordersFor(position, "Yig")
	position = p.wantReports("Winter 1930")
	p.send(yig, signOn+late, stale.answered())
	p.wantReply(yig, hosted.Refused)

	p.order(position, powers...)
	want = p.position()
	p.wait(delay)
	wantSame(t, p.wantReports("Spring 1931"), want)
	if export := p.export(); !strings.Contains(export, ": Build ") {
		t.Errorf("nobody built:\n%s", export)
	}
	p.verify()
}

func wantSame(t testing.TB, got, want *judge.Position) {
	t.Helper()
	a, err := got.Encode()
	must(t, err)
	b, err := want.Encode()
	must(t, err)
	if !slices.Equal(a, b) {
		t.Fatalf("the position is\n%s\nwant\n%s", a, b)
	}
}

func TestATwoDayOutageAcrossADeadlineCostsNobodyTime(t *testing.T) {
	t.Parallel()
	p := &party{newRig(t), map[string]letter{}}
	p.options.Random = seeded()
	p.restart()
	p.say(gm, "CREATE demo "+password+" standard")
	p.say(yig, "JOIN demo "+password+" England")
	p.say(gm, signOn+"START\nPROCESS")
	p.wait(60 * time.Hour)
	p.read(yig)
	p.stop()

	p.pass(time.Hour)
	p.send(yig, signOn+"F Lon - Nth")
	p.pass(47 * time.Hour)
	p.restart()
	p.wantReply(yig, hosted.OK)
	// Of the 72 hours and 24 of grace, 36 were left.
	p.wait(36*time.Hour - time.Minute)
	if slices.ContainsFunc(p.read(yig), func(l letter) bool { return l.kind() == "report" }) {
		t.Fatal("the lost time was not given back")
	}
	p.wait(time.Minute)
	p.wantOne(yig, "report")
	if _, autumn, _ := strings.Cut(p.export(), "TURN Autumn 1901 Movement"); !strings.Contains(autumn, "England: F Lon - Nth") {
		t.Errorf("the order that came in time is not in:\n%s", autumn)
	}
}

func TestAGameStartedInOneMessageIsNotSaidToBeRecruiting(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	reply := r.say(gm, "CREATE demo "+password+" standard\nSET PRIVATE\nJOIN demo "+password+" England\nSTART")
	if !strings.HasPrefix(reply.text, "England is not ready") {
		t.Errorf("the reply is:\n%s", reply.text)
	}
}

func TestAnEmptyMessageHeadedHelpGetsHelp(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	r.send(yig, "", "Subject: Help!")
	if reply := r.wantReply(yig, hosted.OK); !strings.Contains(reply.text, "SIGNON game password") {
		t.Errorf("the reply is:\n%s", reply.text)
	}
}

// playTo has bots' orders mailed in and processed, until a phase is due.
func (r *rig) playTo(phase string) {
	r.t.Helper()
	for position := r.position(); !strings.HasPrefix(position.Phase().String(), phase); position = r.position() {
		r.pass(time.Hour)
		for _, power := range powers {
			r.send(addressOf(power), signOn+ordersFor(position, power))
		}
		r.say(gm, signOn+"PROCESS")
	}
}

// startGame serves a Cthulhoid game called demo, with seven players.
func (r *rig) startGame() {
	r.t.Helper()
	r.options.Random = seeded()
	r.start()
	r.send(gm, "CREATE demo "+password)
	for _, power := range powers {
		r.send(addressOf(power), "JOIN demo "+password+" "+power)
	}
	r.wantOne(gm, "reply")
}
