package wire

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/textproto"
	"strings"
)

// StartSMTPTLS takes a new SMTP connection through STARTTLS, and returns it as
// if the server were just greeting. go-smtp would say "EHLO localhost" first,
// at which some relays hang up.
func StartSMTPTLS(conn net.Conn, name string, config *tls.Config) (net.Conn, error) {
	text := textproto.NewConn(conn)
	ask := func(command string, want int) (string, error) {
		if err := text.PrintfLine("%s", command); err != nil {
			return "", err
		}
		_, answer, err := text.ReadResponse(want)
		return answer, err
	}
	if _, _, err := text.ReadResponse(220); err != nil {
		return nil, err
	}
	offers, err := ask("EHLO "+name, 250)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(strings.ToUpper(offers), "\nSTARTTLS") {
		return nil, errors.New("the server does not offer STARTTLS")
	}
	if _, err := ask("STARTTLS", 220); err != nil {
		return nil, err
	}
	secure := tls.Client(conn, config)
	if err := secure.Handshake(); err != nil {
		return nil, err
	}
	return greeted{secure, io.MultiReader(strings.NewReader("220 ready\r\n"), secure)}, nil
}

type greeted struct {
	net.Conn
	reader io.Reader
}

func (g greeted) Read(p []byte) (int, error) { return g.reader.Read(p) }
