//go:build unix

package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	netmail "net/mail"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"cthulhoid/mail"
)

const dovecotSettings = `base_dir = DIR/run
state_dir = DIR/state
log_path = DIR/log
mail_location = maildir:DIR/mail/%n
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <DIR/cert.pem
ssl_key = <DIR/key.pem
auth_failure_delay = 0
first_valid_uid = 1
passdb {
  driver = static
  args = password=secret
}
userdb {
  driver = static
  args = uid=OWNER gid=GROUP
}
service imap-login {
  inet_listener imap {
    port = PLAIN
  }
  inet_listener imaps {
    port = SECURE
  }
}
`

const dovecotWithoutRoot = `default_internal_user = OWNER
default_internal_group = GROUP
default_login_user = OWNER
service anvil {
  chroot =
}
service imap-login {
  chroot =
}
`

// A dovecot is Debian's IMAP server on loopback, with an SMTP relay that fills its Maildirs.
type dovecot struct {
	dir                  string
	plain, secure, relay string
	uid, gid             int
	roots                *x509.CertPool
}

func failOn(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func startDovecot(t *testing.T) *dovecot {
	t.Helper()
	if os.Getenv("CTHULHOID_TEST_DOVECOT") != "1" {
		t.Skip("set CTHULHOID_TEST_DOVECOT=1, with dovecot-imapd installed")
	}
	program, err := exec.LookPath("dovecot")
	if err != nil {
		program = "/usr/sbin/dovecot"
	}
	dir, err := os.MkdirTemp("", "dovecot") //nolint:usetesting // t.TempDir shuts other users out, and is too long for a socket
	failOn(t, err, os.Chmod(dir, 0o755))
	t.Cleanup(func() { os.RemoveAll(dir) })
	var sockets [3]net.Listener
	for i := range sockets {
		sockets[i], err = net.Listen("tcp", "127.0.0.1:0")
		failOn(t, err)
	}
	d := &dovecot{dir: dir, plain: sockets[0].Addr().String(), secure: sockets[1].Addr().String(), relay: sockets[2].Addr().String()}
	d.writeSettings(t)
	d.writeCertificate(t)
	failOn(t, sockets[0].Close(), sockets[1].Close(), d.makeFolders(filepath.Join(dir, "mail")))
	relay := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &maildirDelivery{dovecot: d}, nil }))
	go func() { _ = relay.Serve(sockets[2]) }()
	t.Cleanup(func() { relay.Close() })

	process := exec.CommandContext(t.Context(), program, "-F", "-c", filepath.Join(dir, "dovecot.conf"))
	process.Cancel, process.WaitDelay = func() error { return process.Process.Signal(syscall.SIGTERM) }, 10*time.Second
	process.Stderr = os.Stderr
	failOn(t, process.Start())
	t.Cleanup(func() {
		_ = process.Wait() // it is ended by a signal
		if log, _ := os.ReadFile(filepath.Join(dir, "log")); t.Failed() {
			t.Logf("Dovecot's log:\n%s", log)
		}
	})
	for began := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", d.secure); err == nil {
			conn.Close()
			return d
		} else if time.Since(began) > 30*time.Second {
			t.Fatal(err)
		}
	}
}

func (d *dovecot) writeSettings(t *testing.T) {
	settings := dovecotSettings + dovecotWithoutRoot
	owner, err := user.Current()
	if os.Geteuid() == 0 {
		settings = dovecotSettings
		owner, err = user.Lookup("nobody")
	}
	failOn(t, err)
	group, err := user.LookupGroupId(owner.Gid)
	failOn(t, err)
	d.uid, _ = strconv.Atoi(owner.Uid)
	d.gid, _ = strconv.Atoi(owner.Gid)
	port := func(addr string) string { return strings.TrimPrefix(addr, "127.0.0.1:") }
	writeSettings(t, filepath.Join(d.dir, "dovecot.conf"), strings.NewReplacer(
		"DIR", d.dir, "OWNER", owner.Username, "GROUP", group.Name, "PLAIN", port(d.plain), "SECURE", port(d.secure)).Replace(settings))
}

// writeCertificate uses the standard library's own for tests, which is good for 127.0.0.1.
func (d *dovecot) writeCertificate(t *testing.T) {
	holder := httptest.NewTLSServer(nil)
	defer holder.Close()
	key, err := x509.MarshalPKCS8PrivateKey(holder.TLS.Certificates[0].PrivateKey)
	failOn(t, err)
	for name, block := range map[string]*pem.Block{"cert.pem": {Type: "CERTIFICATE", Bytes: holder.Certificate().Raw}, "key.pem": {Type: "PRIVATE KEY", Bytes: key}} {
		writeSettings(t, filepath.Join(d.dir, name), string(pem.EncodeToMemory(block)))
	}
	d.roots = x509.NewCertPool()
	d.roots.AddCert(holder.Certificate())
}

func (d *dovecot) makeFolders(folders ...string) (err error) {
	for _, folder := range folders {
		err = errors.Join(err, os.MkdirAll(folder, 0o700), os.Chown(folder, d.uid, d.gid))
	}
	return err
}

type maildirDelivery struct {
	*dovecot
	box string
}

func (*maildirDelivery) Mail(string, *smtp.MailOptions) error { return nil }
func (*maildirDelivery) Reset()                               {}
func (*maildirDelivery) Logout() error                        { return nil }

func (m *maildirDelivery) Rcpt(to string, _ *smtp.RcptOptions) error {
	name, _, _ := strings.Cut(to, "@")
	m.box = filepath.Join(m.dir, "mail", name)
	return m.makeFolders(m.box, m.box+"/tmp", m.box+"/new", m.box+"/cur")
}

func (m *maildirDelivery) Data(r io.Reader) error {
	data, err := io.ReadAll(r)
	now := time.Now()
	name := fmt.Sprintf("/%d.M%06d.%s", now.Unix(), now.Nanosecond()/1000, rand.Text())
	draft := m.box + "/tmp" + name
	return errors.Join(err, os.WriteFile(draft, data, 0o600), os.Chown(draft, m.uid, m.gid), os.Rename(draft, m.box+"/new"+name))
}

// settings are the judge's. It polls so seldom that only IDLE can wake it in time.
func (d *dovecot) settings() string {
	return fmt.Sprintf("address = 'judge@example.org'\npassword = 'secret'\npoll = '20m'\nca_file = %q\n"+
		"imap = %q\nimap_security = 'tls'\nsmtp = %q\nsmtp_security = 'none'\n", filepath.Join(d.dir, "cert.pem"), d.secure, d.relay)
}

func TestDoctorExaminesDovecot(t *testing.T) {
	d := startDovecot(t)
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		changes []string
		sound   bool
		phrase  string
	}{
		{nil, true, "over TLS"},
		{[]string{d.secure, d.plain, "'tls'", "'starttls'"}, true, "over STARTTLS"},
		{[]string{"ca_file", "#"}, false, "with ca_file"},
		{[]string{d.secure, strings.Replace(d.secure, "127.0.0.1", "localhost", 1)}, false, "on the server's certificate"},
		{[]string{"'secret'", "'wrong'"}, false, "the login was refused"},
	} {
		writeSettings(t, defaultConfigFile, strings.NewReplacer(c.changes...).Replace(d.settings()))
		wantPrinted(t, "doctor", c.sound, c.phrase)
	}
}

// A correspondent has a mailbox in Dovecot, and writes to the judge.
type correspondent struct {
	mail.Account
	inbox *mail.Inbox
}

func (d *dovecot) correspondent(t *testing.T, address string) correspondent {
	account := mail.Account{Address: address, Password: "secret", RootCAs: d.roots, Poll: 100 * time.Millisecond,
		IMAP: mail.Server{Addr: d.plain, Security: mail.StartTLS}, SMTP: mail.Server{Addr: d.relay, Security: mail.Clear}}
	c := correspondent{account, mail.NewInbox(account)}
	t.Cleanup(c.inbox.Close)
	return c
}

// await reads on to the next mail of a kind.
func (c correspondent) await(t *testing.T, kind string) (netmail.Header, []byte) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for {
		arrivals, err := c.inbox.Fetch(ctx, 1)
		if failOn(t, err, ctx.Err()); len(arrivals) == 0 {
			failOn(t, c.inbox.Wait(ctx))
			continue
		}
		m, err := netmail.ReadMessage(bytes.NewReader(arrivals[0].Raw))
		if failOn(t, err, c.inbox.Mark(ctx, arrivals...)); m.Header.Get("X-Cthulhoid-Kind") == kind {
			return m.Header, arrivals[0].Raw
		}
	}
}

// ask fails unless the next reply is to this message, so a message answered twice is noticed.
func (c correspondent) ask(t *testing.T, text string) {
	t.Helper()
	draft := mail.Draft{From: c.Address, To: "judge@example.org", ID: rand.Text() + "@example.org", Date: time.Now(), Text: text}
	raw, err := draft.Bytes()
	sender := mail.NewSender(c.Account)
	defer sender.Close()
	failOn(t, err, sender.Send(t.Context(), draft.To, raw))
	if header, reply := c.await(t, "reply"); header.Get("In-Reply-To") != "<"+draft.ID+">" || header.Get("X-Cthulhoid-Result") != "ok" {
		t.Fatalf("%q got the reply\n%.3000s", text, reply)
	}
}

func serveUntilStopped(t *testing.T) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	root, done := newRootCommand(), make(chan error, 1)
	root.SetArgs([]string{"serve", "--no-confirm"})
	root.SetErr(t.Output())
	go func() { done <- root.ExecuteContext(ctx) }()
	return func() {
		cancel()
		failOn(t, <-done)
	}
}

func TestATurnIsPlayedThroughDovecot(t *testing.T) {
	d := startDovecot(t)
	t.Chdir(t.TempDir())
	writeSettings(t, defaultConfigFile, d.settings())
	gm, england := d.correspondent(t, "gm@example.org"), d.correspondent(t, "england@example.org")
	func() {
		defer serveUntilStopped(t)()
		gm.ask(t, "CREATE demo keeper-word standard")
		england.ask(t, "JOIN demo tentacle7 England")
		gm.ask(t, "SIGNON demo keeper-word\nSTART")
		england.ask(t, "SIGNON demo tentacle7\nF Lon - Nth\nF Edi - Nwg\nA Lvp - Yor")
		wantPrinted(t, "doctor", true, "it arrived")
	}()

	// Without these files Dovecot renumbers the judge's mail, and forgets what its marks were.
	lost, _ := filepath.Glob(filepath.Join(d.dir, "mail", "judge", "dovecot*"))
	for _, file := range lost {
		failOn(t, os.Remove(file))
	}
	defer serveUntilStopped(t)()
	gm.ask(t, "SIGNON demo keeper-word\nPROCESS")
	if _, report := england.await(t, "report"); !bytes.Contains(report, []byte("Lvp - Yor")) {
		t.Errorf("England's report lacks its move:\n%.3000s", report)
	}
	england.ask(t, "SIGNON demo tentacle7\nF Nth - Nwy\nF Nwg S F Nth - Nwy\nA Yor H")
	wantPrinted(t, "verify", true)
}
