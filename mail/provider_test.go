package mail_test

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"cthulhoid/mail"
)

const password = "app-password"

var arrived = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

// A provider is a mailbox on loopback, with the habits that a test gives it before start.
type provider struct {
	security   mail.Security
	mechanisms []string
	// hides is a capability that the IMAP server does not admit to.
	hides      string
	noKeywords bool
	// unreadable is a message that the server cannot produce.
	unreadable imap.UID
	// answer gives the SMTP server's verdict at "RCPT" or "DATA".
	answer func(step, to string) error

	// mute makes both servers stop reading.
	mute    atomic.Bool
	folders *imapmemserver.User

	mu                   sync.Mutex
	conns                []net.Conn
	heard                bytes.Buffer
	secret               string
	logins, sent, hellos []string
}

// certificate is the standard library's own for tests, which is good for 127.0.0.1.
var certificate = sync.OnceValues(func() (*tls.Config, *x509.CertPool) {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	return &tls.Config{Certificates: server.TLS.Certificates}, roots
})

func (p *provider) start(t *testing.T) mail.Account {
	t.Helper()
	config, roots := certificate()
	p.secret, p.folders = password, imapmemserver.NewUser(judge, "")
	if p.mechanisms == nil {
		p.mechanisms = []string{sasl.Plain}
	}
	if err := p.folders.Create("INBOX", nil); err != nil {
		t.Fatal(err)
	}
	quiet := log.New(io.Discard, "", 0)
	options := &imapserver.Options{InsecureAuth: p.security == mail.Clear, Logger: quiet,
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return &imapSession{imapmemserver.NewUserSession(p.folders), p}, nil, nil
		}}
	sending := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) {
		p.note(&p.hellos, c.Hostname())
		return &smtpSession{p: p}, nil
	}))
	sending.AllowInsecureAuth, sending.ErrorLog, sending.MaxMessageBytes = options.InsecureAuth, quiet, 64<<20
	if p.security == mail.StartTLS {
		options.TLSConfig, sending.TLSConfig = config, config
	}
	return mail.Account{Address: judge, Password: password, RootCAs: roots,
		IMAP: p.listen(t, imapserver.New(options).Serve), SMTP: p.listen(t, sending.Serve)}
}

func (p *provider) listen(t *testing.T, serve func(net.Listener) error) mail.Server {
	t.Helper()
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	if socket = (tappedListener{socket, p}); p.security == mail.TLS {
		config, _ := certificate()
		socket = tls.NewListener(socket, config)
	}
	go func() { _ = serve(socket) }()
	t.Cleanup(func() {
		socket.Close()
		p.hangUp()
		p.mute.Store(false)
	})
	return mail.Server{Addr: socket.Addr().String(), Security: p.security}
}

func (p *provider) hangUp() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, conn := range p.conns {
		conn.Close()
	}
}

func (p *provider) note(list *[]string, entry string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	*list = append(*list, entry)
}

func (p *provider) noted(list *[]string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(*list, " ")
}

// wire gives what clients have sent, as someone on the network would see it.
func (p *provider) wire() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.heard.String()
}

func (p *provider) accept(secret string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.secret = secret
}

func (p *provider) deliver(t *testing.T, bodies ...string) {
	t.Helper()
	for _, body := range bodies {
		if _, err := p.folders.Append("INBOX", bytes.NewReader(crlf(heading+"Subject: "+body[:min(len(body), 9)]+"\n\n"+body)), &imap.AppendOptions{Time: arrived}); err != nil {
			t.Error(err)
		}
	}
}

type tappedListener struct {
	net.Listener
	p *provider
}

func (l tappedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	l.p.mu.Lock()
	defer l.p.mu.Unlock()
	l.p.conns = append(l.p.conns, conn)
	return tappedConn{conn, l.p}, nil
}

type tappedConn struct {
	net.Conn
	p *provider
}

func (c tappedConn) Read(data []byte) (int, error) {
	n, err := c.Conn.Read(data)
	for c.p.mute.Load() {
		time.Sleep(5 * time.Millisecond)
	}
	c.p.mu.Lock()
	defer c.p.mu.Unlock()
	c.p.heard.Write(data[:n])
	return n, err
}

func (c tappedConn) Write(data []byte) (int, error) {
	if c.p.hides == "" {
		return c.Conn.Write(data)
	}
	_, err := c.Conn.Write(bytes.ReplaceAll(data, []byte(" "+c.p.hides), nil))
	return len(data), err
}

func (p *provider) check(mechanism, user, secret string) error {
	p.note(&p.logins, mechanism)
	p.mu.Lock()
	defer p.mu.Unlock()
	if user != judge || secret != p.secret {
		return errors.New("wrong")
	}
	return nil
}

// A saslServer takes each mechanism as the providers do, and fails with refusal.
type saslServer struct {
	p         *provider
	mechanism string
	refusal   error
	first     []byte
}

func (s *saslServer) Next(response []byte) (challenge []byte, done bool, err error) {
	verdict := func(user, secret string) error {
		if s.p.check(s.mechanism, user, secret) != nil {
			return s.refusal
		}
		return nil
	}
	switch {
	case response == nil && s.first == nil:
		return nil, false, nil
	case s.mechanism == sasl.Plain:
		fields := strings.Split(string(response), "\x00")
		return nil, true, verdict(fields[1], fields[2])
	case s.mechanism == sasl.Login && s.first == nil:
		s.first = response
		return []byte("Password:"), false, nil
	case s.mechanism == sasl.Login:
		return nil, true, verdict(string(s.first), string(response))
	case s.first != nil:
		return nil, true, s.refusal
	}
	s.first = response
	who, token, _ := strings.Cut(string(response), "\x01auth=Bearer ")
	user := map[string]string{"XOAUTH2 user=" + judge: judge, "OAUTHBEARER n,a=" + judge + ",": judge}[s.mechanism+" "+who]
	if token, whole := strings.CutSuffix(token, "\x01\x01"); whole && verdict(user, token) == nil {
		return nil, true, nil
	}
	return []byte(`{"status":"401"}`), false, nil
}

type imapSession struct {
	*imapmemserver.UserSession
	p *provider
}

func (s *imapSession) Login(user, secret string) error {
	if s.p.check("LOGIN", user, secret) != nil {
		return imapserver.ErrAuthFailed
	}
	return nil
}

func (s *imapSession) AuthenticateMechanisms() []string { return s.p.mechanisms }

func (s *imapSession) Authenticate(mechanism string) (sasl.Server, error) {
	return &saslServer{p: s.p, mechanism: mechanism, refusal: imapserver.ErrAuthFailed}, nil
}

func (s *imapSession) Select(folder string, options *imap.SelectOptions) (*imap.SelectData, error) {
	data, err := s.UserSession.Select(folder, options)
	if err == nil && s.p.noKeywords {
		data.PermanentFlags = []imap.Flag{imap.FlagSeen, imap.FlagFlagged}
	}
	return data, err
}

func (s *imapSession) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	if uids, _ := set.(imap.UIDSet); uids.Contains(s.p.unreadable) || options.BodyStructure != nil {
		return &imap.Error{Type: imap.StatusResponseTypeNo, Text: "The message is damaged"}
	}
	return s.UserSession.Fetch(w, set, options)
}

// Idle polls, since the library's misses mail that comes just as it starts.
func (s *imapSession) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	for {
		if err := s.Poll(w, true); err != nil {
			return err
		}
		select {
		case <-stop:
			return nil
		case <-time.After(5 * time.Millisecond):
		}
	}
}

type smtpSession struct {
	p        *provider
	open     bool
	to       string
	loggedIn bool
}

func (s *smtpSession) AuthMechanisms() []string { return slices.Clone(s.p.mechanisms) }

func (s *smtpSession) Auth(mechanism string) (sasl.Server, error) {
	s.loggedIn = true
	return &saslServer{p: s.p, mechanism: mechanism, refusal: smtp.ErrAuthFailed}, nil
}

func (s *smtpSession) Mail(string, *smtp.MailOptions) error {
	switch {
	case s.open:
		return &smtp.SMTPError{Code: 503, Message: "Nested MAIL"}
	case !s.loggedIn:
		return smtp.ErrAuthRequired
	}
	s.open = true
	return nil
}

func (s *smtpSession) verdict(step string) error {
	if s.p.answer == nil {
		return nil
	}
	return s.p.answer(step, s.to)
}

func (s *smtpSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = to
	return s.verdict("RCPT")
}

func (s *smtpSession) Data(r io.Reader) error {
	if err := s.verdict("DATA"); err != nil {
		return err
	}
	_, err := io.Copy(io.Discard, r)
	if err == nil {
		s.p.note(&s.p.sent, s.to)
	}
	return err
}

func (s *smtpSession) Reset() { s.open = false }

func (s *smtpSession) Logout() error { return nil }
