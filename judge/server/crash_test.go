//go:build unix

package server

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"cthulhoid/judge/server/internal/adminsocket"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/hosted/hostedtest"
	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
)

var soak = flag.Bool("soak", false, "kill the judge 100 times in 1,000 messages, not 10 times in 100")

const planVariable = "CTHULHOID_TEST_JUDGE"

// A plan tells a copy of the test binary to be a judge, and where to die.
type plan struct {
	Dir, IMAP, SMTP string
	Now             time.Time
	// At is where the judge kills itself, if anywhere.
	At service.Point
}

func TestMain(m *testing.M) {
	if text := os.Getenv(planVariable); text == "" {
		m.Run()
	} else if err := beJudge(text); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func die() error {
	_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
	select {}
}

// beJudge serves until its standard input ends. Each line there fills or empties the disk.
func beJudge(text string) error {
	var p plan
	if err := json.Unmarshal([]byte(text), &p); err != nil {
		return err
	}
	trip := func(at service.Point) error {
		if at == p.At {
			return die()
		}
		return nil
	}
	o := Options{NoConfirm: true, Now: func() time.Time { return p.Now }, Log: slog.New(slog.NewTextHandler(os.Stderr, nil))}
	judge, err := open(p.Dir, o, service.Options{Cost: cheap, Kinds: withLedger(die), Trip: trip})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer cancel()
		var limit, other syscall.Rlimit
		_ = syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit)
		other.Max = limit.Max
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			limit, other = other, limit
			fmt.Fprintln(os.Stderr, lines.Text(), syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
		}
	}()
	account := mail.Account{
		Address: LocalAddress, Password: "any",
		IMAP: mail.Server{Addr: p.IMAP, Security: mail.Clear}, SMTP: mail.Server{Addr: p.SMTP, Security: mail.Clear},
	}
	return errors.Join(judge.Serve(ctx, account), judge.Close())
}

// A process is a judge that can be killed.
type process struct {
	*exec.Cmd
	input io.WriteCloser
}

func (r *rig) spawn(at service.Point) process {
	r.t.Helper()
	text, err := json.Marshal(plan{Dir: r.dir, IMAP: r.office.IMAPAddr(), SMTP: r.office.SMTPAddr(), Now: r.now(), At: at})
	must(r.t, err)
	cmd := exec.Command(os.Args[0])
	cmd.Env, cmd.Stderr = append(os.Environ(), planVariable+"="+string(text)), &r.log
	input, err := cmd.StdinPipe()
	must(r.t, err)
	must(r.t, cmd.Start())
	timer := time.AfterFunc(patience, func() { input.Close() })
	r.t.Cleanup(func() {
		timer.Stop()
		input.Close()
		_ = cmd.Wait() // most have been waited for already
	})
	return process{cmd, input}
}

func (p process) wantKilled(t *testing.T) {
	t.Helper()
	if err := p.Wait(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Fatalf("the judge was not killed, but ended with %v", err)
	}
}

var pointsOfAMessage = []service.Point{
	service.Fetched, service.Prepared, service.Handled, service.Committed, service.Marked, service.Composed, service.Sent, service.Settled,
}

func TestAKillAtAnyStepLosesNoMessageAndAppliesNoneTwice(t *testing.T) {
	for _, at := range pointsOfAMessage {
		t.Run(string(at), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.startLedger()
			r.stop()
			r.send(yig, signOn+"NOTE first")
			r.send(yig, signOn+"NOTE second")
			r.spawn(at).wantKilled(t)
			r.start()
			r.catchUp()
			wantAnsweredOnce(t, r.read(yig), r.serial-1, r.serial)
			r.wantLedger(yig+": first", yig+": second")
		})
	}
}

func TestAKillRepeatsOnlyTheMailThatWasBeingSent(t *testing.T) {
	t.Parallel()
	const messages = 10
	r := newRig(t)
	r.startLedger()
	r.stop()
	for n := range messages {
		r.send(yig, fmt.Sprint(signOn, "NOTE ", n))
	}
	r.spawn(service.Sent).wantKilled(t)
	r.start()
	r.catchUp()
	replies := r.read(yig)
	wantAnsweredOnce(t, replies, r.serial-messages+1, r.serial)
	if len(replies) != messages+1 {
		t.Errorf("%d messages had %d replies", messages, len(replies))
	}
}

func TestAKillAtAnyStepPlaysADeadlineOnce(t *testing.T) {
	for _, at := range []service.Point{service.Ticked, service.Composed, service.Sent, service.Settled} {
		t.Run(string(at), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.startLedger()
			r.pass(hostedtest.Period - time.Minute)
			r.catchUp()
			r.stop()
			r.pass(time.Minute)
			r.spawn(at).wantKilled(t)
			r.start()
			r.catchUp()
			for _, address := range []string{gm, yig} {
				reports := map[string]bool{}
				for _, l := range r.read(address) {
					reports[l.Get("Message-ID")] = true
				}
				if len(reports) != 1 {
					t.Errorf("%s has the reports %v", address, reports)
				}
			}
			r.wantLedger("deadline")
		})
	}
}

func TestAMessageThatKeepsKillingTheJudgeIsSetAside(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLedger()
	r.stop()
	r.send(yig, signOn+"NOTE before")
	r.send(gm, signOn+"NOTE undone\nBREAK")
	r.send(yig, signOn+"NOTE after")
	for range 4 {
		r.spawn("").wantKilled(t)
	}
	r.spawn(service.Settled).wantKilled(t)
	r.start()
	if reply := r.wantReply(gm, hosted.Refused); !strings.Contains(reply.text, "fault in the judge") {
		t.Errorf("its sender is told: %s", reply.text)
	}
	r.awaitStatus("the judge has stopped each time")
	r.wantLedger(yig+": before", yig+": after")
}

func TestAGameThatKeepsKillingTheJudgeIsSetAside(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLedger()
	r.say(gm, "CREATE doomed "+password+" ledger\nSTART\nBREAK LATER")
	r.pass(hostedtest.Period - time.Minute)
	r.catchUp()
	r.stop()
	r.pass(time.Minute)
	for range 4 {
		r.spawn("").wantKilled(t)
	}
	r.spawn(service.Composed).wantKilled(t)
	r.start()
	r.wantOne(gm, "notice")
	r.awaitStatus("SET ASIDE until its GM signs on")
	r.wantLedger("deadline")
}

func TestAFullDiskLeavesMailInTheMailbox(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLedger()
	r.stop()
	judge := r.spawn("")
	r.awaitStatus(": running")
	fmt.Fprintln(judge.input, "the disk is full")
	eventually(t, "a full disk", func() bool { return strings.Contains(r.log.String(), "the disk is full <nil>") })
	r.send(yig, signOn+"NOTE kept")
	r.awaitStatus("file too large")
	if early := r.read(yig); len(early) > 0 {
		t.Fatalf("a message that was not stored was answered:\n%s", early[0].text)
	}
	r.wantLedger()
	fmt.Fprintln(judge.input, "the disk has room")
	var replies []letter
	eventually(t, "the reply", func() bool { replies = r.read(yig); return len(replies) > 0 })
	judge.input.Close()
	must(t, judge.Wait())
	r.start()
	r.catchUp()
	wantAnsweredOnce(t, append(replies, r.read(yig)...), r.serial, r.serial)
	r.wantLedger(yig + ": kept")
}

// Half of the kills fall at a named point, and half at whatever instruction the judge has reached.
func TestRandomKillsLeaveEveryMessageAnsweredOnce(t *testing.T) {
	t.Parallel()
	kills := 10
	if *soak {
		kills = 100
	}
	r, random := newRig(t), rand.New(rand.NewPCG(1, 1))
	r.startLedger()
	r.stop()
	first := r.serial + 1
	var entries []string
	for kill := range kills {
		for range 10 {
			entries = append(entries, fmt.Sprint(yig, ": ", len(entries)))
			r.send(yig, fmt.Sprint(signOn, "NOTE ", len(entries)-1))
		}
		if kill%2 == 0 {
			r.spawn(pointsOfAMessage[random.IntN(len(pointsOfAMessage))]).wantKilled(t)
			continue
		}
		judge := r.spawn("")
		eventually(t, "the judge to start", func() bool { return adminsocket.Listening(r.dir) })
		time.Sleep(time.Duration(random.Int64N(int64(30 * time.Millisecond))))
		must(t, judge.Process.Kill())
		judge.wantKilled(t)
	}
	r.start()
	r.catchUp()
	replies := r.read(yig)
	wantAnsweredOnce(t, replies, first, r.serial)
	r.wantLedger(entries...)
	if repeats := len(replies) - len(entries); repeats > kills {
		t.Errorf("%d kills repeated %d replies", kills, repeats)
	}
}
