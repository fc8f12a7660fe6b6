// Package postoffice is a mail server for one machine: SMTP and IMAP on loopback,
// where any address logs in with any password and no mail goes anywhere else.
// It is for trying things out, and keeps no secret from the machine's users.
package postoffice

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-smtp"

	"cthulhoid/mail"
	"cthulhoid/mail/internal/wire"
)

// JudgeAlias is a second address for judge@localhost, since some mail programs will not send to localhost.
const JudgeAlias = "judge@cthulhoid.test"

const judge = "judge@localhost"

// Options say where an Office keeps its mail and listens.
type Options struct {
	// Dir holds the mail between runs. With none, mail is kept only in memory.
	Dir string
	// SMTP and IMAP are host:port on loopback. Empty means a free port.
	SMTP, IMAP string
	// Now dates each message's arrival. Nil means the real clock.
	Now func() time.Time
}

// An Office is a running post office.
type Office struct {
	now        func() time.Time
	journal    *journal
	smtp       *smtp.Server
	imap       *imapserver.Server
	smtpSocket net.Listener
	imapSocket net.Listener
	serving    sync.WaitGroup

	mu    sync.Mutex
	boxes map[string]*box
}

// Open loads the stored mail and starts to listen.
func Open(options Options) (*Office, error) {
	o := &Office{now: options.Now, boxes: map[string]*box{}, journal: &journal{dir: options.Dir, epoch: uint32(time.Now().Unix())}}
	if o.now == nil {
		o.now = time.Now
	}
	var err error
	if o.smtpSocket, err = listen("SMTP", options.SMTP); err != nil {
		return nil, err
	}
	if o.imapSocket, err = listen("IMAP", options.IMAP); err != nil {
		return nil, errors.Join(err, o.smtpSocket.Close())
	}
	// A change that failed when it was made fails again now, to the same effect.
	if err = o.journal.open(func(c change) { _ = o.box(c.User).apply(c) }); err != nil {
		return nil, errors.Join(err, o.smtpSocket.Close(), o.imapSocket.Close())
	}

	quiet := log.New(io.Discard, "", 0) // the libraries log each client that hangs up
	o.smtp = smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &submission{office: o}, nil }))
	o.smtp.Domain, o.smtp.ErrorLog = "localhost", quiet
	o.smtp.AllowInsecureAuth, o.smtp.EnableSMTPUTF8 = true, true
	o.smtp.MaxMessageBytes, o.smtp.MaxLineLength, o.smtp.MaxRecipients = largest, largest, 100
	o.imap = imapserver.New(&imapserver.Options{
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return &session{office: o}, nil, nil
		},
		Caps:         imap.CapSet{imap.CapIMAP4rev1: {}, imap.CapNamespace: {}, imap.CapMove: {}, imap.CapSpecialUse: {}},
		InsecureAuth: true,
		Logger:       quiet,
	})
	// Each returns only when its socket is closed.
	o.serving.Go(func() { _ = o.smtp.Serve(o.smtpSocket) })
	o.serving.Go(func() { _ = o.imap.Serve(o.imapSocket) })
	return o, nil
}

func listen(protocol, addr string) (net.Listener, error) {
	addr = cmp.Or(addr, "127.0.0.1:0")
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("the post office's %s address %q should look like 127.0.0.1:2525", protocol, addr)
	}
	if !wire.IsLoopback(host) {
		return nil, fmt.Errorf("the post office takes any password, so it listens only on loopback, such as 127.0.0.1:%s, and not on %s", port, addr)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	socket, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("the post office cannot take %s: %w", protocol, err)
	}
	return socket, nil
}

// SMTPAddr is the host:port that takes mail.
func (o *Office) SMTPAddr() string { return o.smtpSocket.Addr().String() }

// IMAPAddr is the host:port where mail is read.
func (o *Office) IMAPAddr() string { return o.imapSocket.Addr().String() }

// Account gives the way to send and read as an address.
func (o *Office) Account(address string) mail.Account {
	return mail.Account{
		Address:  address,
		Password: "any",
		IMAP:     mail.Server{Addr: o.IMAPAddr(), Security: mail.Clear},
		SMTP:     mail.Server{Addr: o.SMTPAddr(), Security: mail.Clear},
	}
}

// Close hangs up on every client and stops listening.
func (o *Office) Close() error {
	// A server knows of its socket only once it has begun to serve, so close both.
	o.smtpSocket.Close()
	o.imapSocket.Close()
	o.serving.Wait()
	o.smtp.Close()
	o.imap.Close()
	return o.journal.close()
}

// loginField is the first line of every message in the office, whatever the message itself says.
const loginField = "X-Post-Office-Login: "

// Login gives the address that logged in to send a message, or "" if none did.
// It means something only for a message that was read from an Office.
func Login(raw []byte) string {
	line, _, _ := bytes.Cut(raw, []byte("\r\n"))
	if login, ok := bytes.CutPrefix(line, []byte(loginField+"<")); ok {
		return string(bytes.TrimSuffix(login, []byte(">")))
	}
	return ""
}

func stamp(login string) []byte { return []byte(loginField + "<" + login + ">\r\n") }

// addressOf makes a login or a recipient the name of a mailbox. A bare name is at localhost.
func addressOf(name string) (string, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if name == "" || len(name) > 254 || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r == '<' || r == '>' }) {
		return "", errors.New("that is not a mail address")
	}
	if !strings.Contains(name, "@") {
		name += "@localhost"
	}
	return name, nil
}
