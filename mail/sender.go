package mail

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"cthulhoid/mail/internal/wire"
)

// A Sender sends mail over SMTP. It connects when it needs to, and keeps the
// connection. It is not safe for concurrent use.
type Sender struct {
	account Account
	conn    *wire.Conn
	client  *smtp.Client
	// next is when the rate limit allows another mail.
	next time.Time
}

// NewSender makes a Sender without connecting.
func NewSender(account Account) *Sender { return &Sender{account: account} }

// Send hands a raw message for one address to the server, after waiting for the
// account's rate limit. A [*Refusal] concerns this mail alone. Any other error,
// a spent quota included, means try again later; it may be a [*SendError].
func (s *Sender) Send(ctx context.Context, to string, raw []byte) error {
	if !isAddress(to) {
		return &Refusal{Reason: fmt.Sprintf("%q is not a mail address", to), Permanent: true}
	}
	if err := s.pace(ctx); err != nil {
		return err
	}
	// Reset ends a refused mail's transaction, and shows whether the server has hung up.
	if s.client != nil && s.conn.Guard(ctx, s.client.Reset) != nil {
		s.drop()
	}
	var err error
	if s.client == nil {
		err = s.connect(ctx)
	}
	if err == nil {
		err = s.conn.Guard(ctx, func() error { return s.begin(to, raw) })
	}
	if err == nil {
		err = s.conn.Guard(ctx, func() error { return s.submit(to, raw) })
		if err != nil && !errors.As(err, new(*Refusal)) && !errors.As(err, new(*SendError)) {
			err = &SendError{Err: err}
		}
	}
	if err == nil || errors.As(err, new(*Refusal)) {
		return err
	}
	s.drop()
	return fmt.Errorf("SMTP server %s: %w", s.account.SMTP.Addr, err)
}

// Close hangs up. A later Send connects again.
func (s *Sender) Close() {
	if s.client != nil {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = s.conn.Guard(ctx, s.client.Quit) // a courtesy: all mail has been accepted already
	}
	s.drop()
}

func (s *Sender) drop() {
	if s.conn != nil {
		s.conn.Close()
	}
	s.conn, s.client = nil, nil
}

// pace spaces mail evenly, so that no minute holds too much however it is counted.
func (s *Sender) pace(ctx context.Context) error {
	if s.account.PerMinute > 0 {
		select {
		case <-time.After(time.Until(s.next)):
			s.next = time.Now().Add(time.Minute / time.Duration(s.account.PerMinute))
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (s *Sender) connect(ctx context.Context) error {
	conn, config, err := s.account.dial(ctx, s.account.SMTP)
	if err != nil {
		return err
	}
	s.conn = conn
	_, name, _ := strings.Cut(s.account.Address, "@")
	return conn.Guard(ctx, func() error {
		var link net.Conn = conn
		switch s.account.SMTP.Security {
		case Clear:
		case StartTLS:
			if link, err = wire.StartSMTPTLS(conn, name, config); err != nil {
				return err
			}
		default:
			link = tls.Client(conn, config)
		}
		s.client = smtp.NewClient(link)
		if err := s.client.Hello(name); err != nil {
			return err
		}
		if asks, _ := s.client.Extension("AUTH"); !asks {
			return nil // a relay that trusts this machine
		}
		return s.account.authenticate(ctx, s.client.SupportsAuth, s.logIn)
	})
}

func (s *Sender) logIn(mechanism sasl.Client) error {
	err := s.client.Auth(mechanism)
	if answer, ok := errors.AsType[*smtp.SMTPError](err); ok && !answer.Temporary() {
		return fmt.Errorf("%w: %s", ErrLogin, describe(answer))
	}
	return err
}

// begin tells the server nothing about this mail in particular.
func (s *Sender) begin(to string, raw []byte) error {
	both := s.account.Address + to
	international := utf8.RuneCountInString(both) < len(both)
	if able, _ := s.client.Extension("SMTPUTF8"); international && !able {
		return &Refusal{Reason: "the server takes only addresses in ASCII", Permanent: true}
	}
	if most, _ := s.client.MaxMessageSize(); most > 0 && len(raw) > most {
		return &Refusal{Reason: fmt.Sprintf("the server takes no mail over %d bytes", most), Permanent: true}
	}
	return s.client.Mail(s.account.Address, &smtp.MailOptions{UTF8: international})
}

func (s *Sender) submit(to string, raw []byte) error {
	if err := s.client.Rcpt(to, nil); err != nil {
		return classify(err, true)
	}
	w, err := s.client.Data()
	if err != nil {
		return classify(err, false)
	}
	if _, err := w.Write(raw); err != nil {
		return err
	}
	return classify(w.Close(), false)
}
