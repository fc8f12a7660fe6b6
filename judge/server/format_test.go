package server

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
)

var writeFormat = flag.Bool("write-format", false, "write the present format's sample database, if it is missing")

const (
	keeper   = "keeper@example.org"
	newcomer = "newcomer@example.org"
	// sampleAge is how long after newYear each sample was written.
	sampleAge = 24 * time.Hour
)

func samplePath(format int) string { return fmt.Sprintf("../../testdata/format%d.db.gz", format) }

// writeSample stores a little of everything that a judge may be stopped with.
func writeSample(t *testing.T, path string) {
	r := newRig(t)
	r.startGame()
	r.playTo("Autumn 1930")
	r.pass(newYear.Add(sampleAge).Sub(r.now()))
	r.say(gm, "CREATE classic "+password+" standard\nSTART\nPROCESS")
	r.say(gm, "CREATE forming "+password+"\nSET GUNBOAT\nSET MOVES NEXT 48 CLOCK 20:00")
	r.say(keeper, "CREATE manor "+password+" coc")
	r.read(yig)
	r.say(yig, "JOIN manor "+password+"\nROLL 3d6")
	r.say(yig, signOn+ordersFor(r.position(), "Yig")+"\nSET TIMEZONE Europe/Oslo\nPHASE Winter 1930\nWaive")
	r.stop()

	// These two are stored, and their mail is never sent.
	r.options.NoConfirm = false
	judge, err := Open(r.dir, r.options)
	must(t, err)
	must(t, judge.service.Receive(t.Context(), []mail.Arrival{
		{Raw: r.write(newcomer, "JOIN forming "+password)},
		{Raw: r.write(addressOf("Hastur"), signOn+"MAP\nPRESS TO Yig\nLet us be friends.\nENDPRESS")},
	}, nil))
	var packed bytes.Buffer
	packer, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	must(t, err)
	must(t, errors.Join(judge.service.Backup(packer), packer.Close(), judge.Close()))
	must(t, os.WriteFile(path, packed.Bytes(), 0o644))
}

func TestEachEarlierFormatOpensAndPlaysOn(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat(samplePath(store.Format)); err != nil && *writeFormat {
		writeSample(t, samplePath(store.Format))
	}
	for format := 1; format <= store.Format; format++ {
		t.Run(fmt.Sprint(format), func(t *testing.T) { playOnFromSample(t, samplePath(format)) })
	}
}

func playOnFromSample(t *testing.T, path string) {
	r := newRig(t)
	unpacker, err := gzip.NewReader(bytes.NewReader(contents(t, path)))
	must(t, err)
	database, err := io.ReadAll(unpacker)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(r.dir, store.FileName), database, 0o600))
	r.verify()

	r.serial = 1000 // past the Message-IDs that the sample has seen
	r.pass(sampleAge)
	r.start()
	if reply := r.wantReply(addressOf("Hastur"), hosted.OK); reply.pictures == 0 {
		t.Errorf("the unsent map was not painted:\n%s", reply.text)
	}
	if press := r.wantOne(yig, "press"); !strings.Contains(press.text, "Let us be friends.") {
		t.Errorf("the unsent press is:\n%s", press.text)
	}
	r.say(newcomer, confirmation.FindString(r.wantReply(newcomer, hosted.OK).text))
	r.say(newcomer, "SIGNON forming "+password)
	r.say(yig, "SIGNON manor "+password+"\nROLL 3d6")
	r.say(gm, "SIGNON classic "+password+"\nPROCESS")

	want := r.position()
	if !strings.Contains(r.export(), "TURN Autumn 1930 Movement\nYig: ") {
		t.Fatalf("Yig's pending orders are gone:\n%s", r.export())
	}
	r.say(gm, signOn+"PROCESS")
	if report := r.wantOne(yig, "report"); !strings.Contains(report.text, "CET") {
		t.Errorf("Yig's time zone is gone:\n%s", report.text)
	}
	if _, winter, _ := strings.Cut(r.export(), "TURN "+want.Phase().String()); !strings.Contains(winter, "Yig: Waive") {
		t.Errorf("Yig's order in advance is gone:\n%s", r.export())
	}
	r.verify()
}
