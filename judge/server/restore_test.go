package server

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

// backUp gives an empty data folder with a backup put in place.
func (r *rig) backUp() (dir string) {
	r.t.Helper()
	dir = r.t.TempDir()
	must(r.t, Backup(r.t.Context(), r.dir, filepath.Join(dir, store.FileName)))
	return dir
}

// wantToldOnce wants, of the mail that is not a reply, only one notice of the restore.
func (r *rig) wantToldOnce(address string) {
	r.t.Helper()
	r.catchUp()
	news := slices.DeleteFunc(r.read(address), func(l letter) bool { return l.kind() == "reply" })
	if len(news) != 1 || !strings.Contains(news[0].text, "restored from a backup") {
		r.t.Fatalf("%s had %+v", address, news)
	}
}

func newParty(t *testing.T) *party {
	p := &party{newRig(t), map[string]letter{}}
	p.restart()
	p.say(gm, "CREATE demo "+password)
	for _, power := range powers {
		p.send(addressOf(power), "JOIN demo "+password+" "+power)
	}
	return p
}

func TestARestoreReplaysPhasesAndPressAndRepeatsNoMail(t *testing.T) {
	t.Parallel()
	p := newParty(t)
	position := p.wantReports("Pre-1930")
	p.order(position, powers[:3]...)
	restored := p.backUp()

	p.wait(time.Hour)
	p.order(position, powers[3:]...)
	p.wait(30 * time.Minute)
	position = p.wantReports("Spring 1930")
	p.wait(time.Hour)
	p.order(position, powers[:4]...)
	p.say(yig, signOn+"PRESS GREY TO Glaaki\nHold Moscow.\nENDPRESS")
	press := p.wantOne(addressOf("Glaaki"), "press")
	want := p.export()
	p.stop()
	for _, address := range append(slices.Clone(powers), "gm") {
		p.read(addressOf(address))
	}

	p.pass(30 * 24 * time.Hour)
	p.dir = restored
	p.restart()
	p.catchUp()
	if got := p.export(); got != want {
		t.Fatalf("the game is now:\n%s\nwant:\n%s", got, want)
	}
	for _, power := range powers {
		if news := p.read(addressOf(power)); len(news) != 1 || !strings.Contains(news[0].text, power+"'s orders for Spring 1930") {
			t.Errorf("%s had %+v", power, news)
		}
	}
	p.wantToldOnce(gm)

	// Mail that was sent after the backup can still be answered.
	p.order(position, "Yig")
	p.reports["Glaaki"] = press
	p.reply("Glaaki", "I will.")
	if answer := p.wantOne(yig, "press"); !strings.Contains(answer.text, "I will.") {
		t.Errorf("the answer is:\n%s", answer.text)
	}
	p.restart()
	p.catchUp()
	if news := p.read(gm); len(news) > 0 {
		t.Errorf("after a restart the GM had %+v", news)
	}
	p.verify()
}

func TestAnAnswerToALostReportShowsThatItsPhaseWasPlayed(t *testing.T) {
	t.Parallel()
	p := newParty(t)
	p.order(p.wantReports("Pre-1930"), powers...)
	restored := p.backUp()
	p.wait(30 * time.Minute)
	position := p.wantReports("Spring 1930")
	p.stop()
	p.pass(time.Hour)
	p.reply("Yig", ordersFor(position, "Yig"))

	p.dir = restored
	p.restart()
	if reply := p.wantReply(yig, hosted.OK); reply.Get("X-Cthulhoid-Phase") != "Spring 1930 Movement" {
		t.Errorf("the orders were taken for %s:\n%s", reply.Get("X-Cthulhoid-Phase"), reply.text)
	}
}

func TestAGameBegunAfterTheBackupComesBackWithItsCodesAndSeed(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.options.NoConfirm = false
	r.start()
	r.catchUp()
	restored := r.backUp()
	for _, entry := range [][2]string{{gm, "CREATE demo " + password + " standard"}, {yig, "JOIN demo " + password}} {
		r.send(entry[0], entry[1])
		r.say(entry[0], confirmation.FindString(r.wantOne(entry[0], "reply").text))
	}
	r.say(gm, signOn+"START\nPROCESS")
	want := r.export()
	r.stop()
	r.read(yig)

	r.dir = restored
	r.start()
	r.wantToldOnce(yig)
	if got := r.export(); got != want {
		t.Errorf("the game is now:\n%s\nwant:\n%s", got, want)
	}
}

func TestNoDeadlineIsPlayedBeforeTheRestoreHasCaughtUp(t *testing.T) {
	for name, backUp := range map[string]func(*rig) string{
		"by backup": (*rig).backUp,
		"unmarked, as the first release made them": func(r *rig) string {
			r.stop()
			defer r.start()
			dir := r.t.TempDir()
			must(r.t, os.WriteFile(filepath.Join(dir, store.FileName), contents(r.t, filepath.Join(r.dir, store.FileName)), 0o600))
			return dir
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.startLedger()
			r.say(yig, signOn+"NOTE before")
			restored := backUp(r)
			r.pass(time.Minute)
			r.say(yig, signOn+"NOTE since")
			r.stop()
			r.pass(48 * time.Hour)
			r.send(yig, signOn+"NOTE while it was down")

			r.dir = restored
			r.start()
			r.wantToldOnce(yig)
			r.wantLedger(yig+": before", yig+": since", "given back 48h0m0s", "restored", yig+": while it was down")
			r.awaitStatus("restored from a backup on 2030-01-03")
		})
	}
}
