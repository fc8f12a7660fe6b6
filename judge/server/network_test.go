package server

import (
	"bytes"
	"context"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-smtp"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/hosted/hostedtest"
	"cthulhoid/mail"
)

func listen(t testing.TB) net.Listener {
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { socket.Close() })
	return socket
}

// A fault breaks a line once its client has said some words, and until it is mended.
type fault struct {
	after string
	// mute leaves connections open and says nothing; otherwise they are dropped.
	mute bool
	// heard lets the server have the words, so that only its answer is lost.
	heard  bool
	struck atomic.Bool
}

// A line stands between the judge and one of the post office's servers.
type line struct{ fault atomic.Pointer[fault] }

func newLine(t testing.TB, server *mail.Server) *line {
	l, socket, target := &line{}, listen(t), server.Addr
	server.Addr = socket.Addr().String()
	go func() {
		for {
			client, err := socket.Accept()
			if err != nil {
				return
			}
			if far, err := net.Dial("tcp", target); err == nil {
				go l.carry(far, client, true)
				go l.carry(client, far, false)
			}
		}
	}()
	return l
}

func (l *line) carry(to, from net.Conn, fromClient bool) {
	defer to.Close()
	defer from.Close()
	for buffer := make([]byte, 64<<10); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		f := l.fault.Load()
		strikes := f != nil && fromClient && bytes.Contains(buffer[:n], []byte(f.after)) && f.struck.CompareAndSwap(false, true)
		switch {
		case f == nil || !f.struck.Load() || strikes && f.heard:
			_, _ = to.Write(buffer[:n]) // a failure ends the other direction's Read
		case f.mute:
			_, _ = io.Copy(io.Discard, from)
			return
		default:
			return
		}
	}
}

func TestAMuteOrDroppedServerLosesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		imap  bool
		after string
		heard bool
	}{
		"IMAP before the search":       {true, "SEARCH", false},
		"IMAP during the fetch":        {true, "BODY.PEEK", true},
		"IMAP before the flag":         {true, "STORE", false},
		"IMAP after the flag":          {true, "STORE", true},
		"SMTP before the envelope":     {false, "MAIL FROM", false},
		"SMTP during the mail":         {false, "\r\n.\r\n", false},
		"SMTP after it took the reply": {false, "\r\n.\r\n", true},
	} {
		for how, mute := range map[string]bool{"mute ": true, "dropped ": false} {
			t.Run(how+name, func(t *testing.T) {
				t.Parallel()
				r := newRig(t)
				r.startLedger()
				r.stop()
				server, task := &r.account.SMTP, "send mail"
				if c.imap {
					server, task = &r.account.IMAP, "read mail"
				}
				line, f := newLine(t, server), &fault{after: c.after, mute: mute, heard: c.heard}
				line.fault.Store(f)
				r.account.Timeout = 400 * time.Millisecond
				r.send(yig, signOn+"NOTE once")
				r.start()
				eventually(t, "the fault", f.struck.Load)
				r.awaitStatus("FAILING to " + task)
				line.fault.Store(nil)
				r.catchUp()
				wantAnsweredOnce(t, r.read(yig), r.serial, r.serial)
				r.wantLedger(yig + ": once")
			})
		}
	}
}

func TestRenumberedMailActsOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	client, err := imapclient.DialInsecure(r.office.IMAPAddr(), nil)
	must(t, err)
	defer client.Close()
	must(t, client.Login(LocalAddress, "any").Wait())
	r.account.Folder = "Orders"
	// A new folder has a new UIDVALIDITY, and its mail has no flags.
	rebuild := func(messages ...[]byte) uint32 {
		must(t, client.Create(r.account.Folder, nil).Wait())
		for _, raw := range messages {
			command := client.Append(r.account.Folder, int64(len(raw)), &imap.AppendOptions{Time: r.now()})
			_, err := command.Write(raw)
			must(t, err)
			must(t, command.Close())
			_, err = command.Wait()
			must(t, err)
		}
		status, err := client.Status(r.account.Folder, &imap.StatusOptions{UIDValidity: true}).Wait()
		must(t, err)
		return status.UIDValidity
	}
	line := newLine(t, &r.account.IMAP)
	create, old := r.write(gm, "CREATE demo "+password+" ledger"), r.write(gm, signOn+"NOTE old")
	before := rebuild(create, old)
	r.start()
	r.catchUp()
	line.fault.Store(&fault{})
	r.judge.loop.Wake()
	r.awaitStatus("FAILING to read mail")
	must(t, client.Delete(r.account.Folder).Wait())
	// The new message takes a UID that the judge has already handled.
	if after := rebuild(r.write(gm, signOn+"NOTE new"), create, old); after == before {
		t.Fatal("UIDVALIDITY did not change")
	}
	line.fault.Store(nil)
	r.catchUp()
	if replies := r.read(gm); len(replies) != 3 {
		t.Errorf("three messages had %d replies", len(replies))
	}
	r.wantLedger("GM "+gm+": old", "GM "+gm+": new")
}

// A provider is an SMTP server that passes mail to the post office unless it is told to refuse.
type provider struct {
	onward *mail.Sender
	// refusals holds an *smtp.SMTPError for an address, or for "" to refuse every mail's data.
	refusals sync.Map
	to       string
}

func newProvider(r *rig) *provider {
	p, socket := &provider{onward: mail.NewSender(r.account)}, listen(r.t)
	r.account.SMTP.Addr = socket.Addr().String()
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return p, nil }))
	go func() { _ = server.Serve(socket) }()
	return p
}

func (p *provider) refusal(key string) error {
	found, _ := p.refusals.Load(key)
	err, _ := found.(error)
	return err
}

func (p *provider) Mail(string, *smtp.MailOptions) error { return nil }
func (p *provider) Reset()                               {}
func (p *provider) Logout() error                        { return nil }

func (p *provider) Rcpt(to string, _ *smtp.RcptOptions) error {
	p.to = to
	return p.refusal(to)
}

func (p *provider) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	if err := p.refusal(""); err != nil {
		return err
	}
	return p.onward.Send(context.Background(), p.to, raw)
}

func TestARefusedRecipientHoldsNobodyElseUp(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	p := newProvider(r)
	r.startLedger()
	p.refusals.Store(gm, &smtp.SMTPError{Code: 452, EnhancedCode: smtp.EnhancedCode{4, 2, 2}, Message: "Mailbox full"})
	r.pass(hostedtest.Period)
	r.wantOne(yig, "report")
	r.awaitStatus("Mailbox full")

	p.refusals.Clear()
	p.refusals.Store(yig, &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "No such user"})
	r.send(yig, signOn+"NOTE counts")
	r.pass(time.Minute)
	r.wantOne(gm, "report")
	r.awaitStatus("0 mails to send")
	r.wantLedger("deadline", yig+": counts", "bounced "+yig)
}

func TestASpentQuotaIsRetriedAndTheWaitIsGivenBack(t *testing.T) {
	for name, answer := range map[string]*smtp.SMTPError{
		"Gmail":         {Code: 550, EnhancedCode: smtp.EnhancedCode{5, 4, 5}, Message: "Daily user sending limit exceeded."},
		"Microsoft 365": {Code: 554, EnhancedCode: smtp.EnhancedCode{5, 2, 0}, Message: "SubmissionQuotaExceededException"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			p := newProvider(r)
			r.startLedger()
			p.refusals.Store("", answer)
			r.pass(hostedtest.Period)
			r.judge.loop.Wake()
			r.awaitStatus(answer.Message)
			r.pass(30 * time.Hour)
			p.refusals.Clear()
			r.wantOne(gm, "report")
			r.wantOne(yig, "report")
			r.wantLedger("deadline", "given back 30h0m0s")
		})
	}
}

func TestMailKeepsToTheRateLimitWhileMessagesAreStillTaken(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startLedger()
	r.stop()
	r.account.PerMinute = 1
	r.start()
	r.say(yig, signOn+"NOTE first")
	r.send(yig, signOn+"NOTE second")
	r.awaitStatus("1 mail to send")
	r.wantLedger(yig+": first", yig+": second")
	r.stop()
	if early := r.read(yig); len(early) > 0 {
		t.Fatalf("a second mail went within the minute:\n%s", early[0].text)
	}
	r.start()
	r.wantReply(yig, hosted.OK)
}

func TestAnUnreachableMailboxAcrossADeadlineIsGivenBack(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	line := newLine(t, &r.account.IMAP)
	r.startLedger()
	line.fault.Store(&fault{})
	r.judge.loop.Wake()
	r.awaitStatus("FAILING to read mail")
	r.pass(time.Hour)
	r.send(yig, signOn+"NOTE in time")
	r.pass(47 * time.Hour)
	line.fault.Store(nil)
	r.wantReply(yig, hosted.OK)
	r.wantLedger("given back 48h0m0s", yig+": in time")
	r.pass(hostedtest.Period)
	r.wantOne(yig, "report")
}
