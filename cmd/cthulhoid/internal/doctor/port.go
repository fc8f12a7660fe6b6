package doctor

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"cthulhoid/mail"
)

// greetingWait is short, since a server that is slower than this is only left to the full check.
const greetingWait = 2 * time.Second

// greetings tells the protocols by the start of a server's first line.
var greetings = map[string]string{"* O": "imap", "* P": "imap", "220": "smtp", "+OK": "pop3"}

// greeting gives the protocol that a port speaks, or "". It sends no login.
func greeting(ctx context.Context, addr string, overTLS bool) string {
	ctx, cancel := context.WithTimeout(ctx, greetingWait)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return ""
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	var link io.Reader = conn
	if overTLS {
		host, _, _ := net.SplitHostPort(addr)
		// Nothing is sent or believed here. The login that follows checks the certificate.
		link = tls.Client(conn, &tls.Config{ServerName: host, InsecureSkipVerify: true})
	}
	start := make([]byte, 3)
	_, _ = io.ReadFull(link, start) // too few bytes are no greeting
	return greetings[string(start)]
}

// port reports whether a server is worth logging in to. With the wrong protocol
// or security, each side would wait a full timeout for the other. key is "imap" or "smtp".
func (e *exam) port(ctx context.Context, key string, server mail.Server) bool {
	wantsTLS := server.Security == mail.TLS
	overTLS := wantsTLS
	speaks := greeting(ctx, server.Addr, overTLS)
	if speaks == "" {
		overTLS = !overTLS
		speaks = greeting(ctx, server.Addr, overTLS)
	}
	subject := strings.ToUpper(key)
	switch {
	case speaks == "", speaks == key && overTLS == wantsTLS:
		return true
	case speaks == "pop3":
		e.fail(subject, fmt.Errorf("%s speaks POP3, which the judge does not use", server.Addr), "Set "+key+" to the provider's "+subject+" server.")
	case speaks != key:
		e.fail(subject, fmt.Errorf("%s speaks %s", server.Addr, strings.ToUpper(speaks)), "The ports of imap and smtp may be swapped: IMAP is usually on 993, and SMTP on 465 or 587.")
	case overTLS:
		e.fail(subject, errors.New(server.Addr+" starts with TLS"), "Set "+key+`_security = "tls".`)
	default:
		e.fail(subject, errors.New(server.Addr+" does not start with TLS"), "Keep the port, and try "+key+`_security = "starttls".`)
	}
	return false
}
