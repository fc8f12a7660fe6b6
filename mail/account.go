package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/emersion/go-sasl"

	"cthulhoid/mail/internal/wire"
)

// An Account is a mailbox, and the way to reach it.
type Account struct {
	// Address is the mailbox's own, bare.
	Address    string
	IMAP, SMTP Server
	// User is the name to log in with, by default Address.
	User     string
	Password string
	// OAuth, if set, is used in place of Password.
	OAuth *OAuth
	// Folder is where mail arrives, by default INBOX.
	Folder string
	// Poll is the longest wait between looks at the mailbox, by default 30 seconds.
	Poll time.Duration
	// Timeout is how long a server may stay silent, by default a minute.
	Timeout time.Duration
	// PerMinute limits the mail that a Sender sends. Zero is no limit.
	PerMinute int
	// RootCAs check the servers' certificates. Nil means the system's.
	RootCAs *x509.CertPool
}

// A Server is one end of an account.
type Server struct {
	// Addr is host:port.
	Addr     string
	Security Security
}

// Security says how a connection is protected. Certificates are always checked.
type Security int

// The kinds of security.
const (
	TLS      Security = iota // from the first byte, as on ports 993 and 465
	StartTLS                 // before logging in, as on ports 143 and 587
	Clear                    // none, which is allowed only on loopback
)

// ErrLogin says that a server refused the account's password or token.
var ErrLogin = errors.New("the login was refused")

func (a Account) user() string { return cmp.Or(a.User, a.Address) }

func (a Account) timeout() time.Duration { return cmp.Or(a.Timeout, time.Minute) }

func (a Account) dial(ctx context.Context, server Server) (*wire.Conn, *tls.Config, error) {
	host, _, err := net.SplitHostPort(server.Addr)
	if err != nil {
		return nil, nil, err
	}
	if server.Security == Clear && !wire.IsLoopback(host) {
		return nil, nil, errors.New("a login is never sent without TLS, except on loopback")
	}
	conn, err := wire.Dial(ctx, server.Addr, a.timeout())
	if err != nil {
		return nil, nil, err
	}
	if peer, _, _ := net.SplitHostPort(conn.RemoteAddr().String()); server.Security == Clear && !wire.IsLoopback(peer) {
		conn.Close()
		return nil, nil, fmt.Errorf("%s is %s, which is not on loopback", host, peer)
	}
	return conn, &tls.Config{ServerName: host, RootCAs: a.RootCAs}, nil
}

// authenticate logs in by the best of the SASL mechanisms that a server offers.
func (a Account) authenticate(ctx context.Context, offers func(mechanism string) bool, run func(sasl.Client) error) error {
	if a.OAuth == nil {
		switch {
		case offers(sasl.Plain):
			return run(sasl.NewPlainClient("", a.user(), a.Password))
		case offers(sasl.Login):
			return run(sasl.NewLoginClient(a.user(), a.Password))
		}
		return fmt.Errorf("%w: the server takes no passwords; it may need OAuth", ErrLogin)
	}
	token, err := a.OAuth.accessToken(ctx, a)
	if err != nil {
		return err
	}
	switch {
	case offers(sasl.OAuthBearer):
		err = run(wire.OAuthBearer(a.user(), token))
	case offers(wire.XOAuth2Name):
		err = run(wire.XOAuth2(a.user(), token))
	default:
		return fmt.Errorf("%w: the server offers neither OAUTHBEARER nor XOAUTH2", ErrLogin)
	}
	if err != nil {
		a.OAuth.forget()
	}
	return err
}
