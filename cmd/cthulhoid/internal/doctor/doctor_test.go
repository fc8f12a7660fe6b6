package doctor

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-msgauth/dkim"

	"cthulhoid/cmd/cthulhoid/internal/config"
	"cthulhoid/mail"
	"cthulhoid/mail/postoffice"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTLSOnAnUnusualPortIsRecognised(t *testing.T) {
	t.Parallel()
	certified := httptest.NewTLSServer(nil)
	defer certified.Close()
	socket, err := tls.Listen("tcp", "127.0.0.1:0", &tls.Config{Certificates: certified.TLS.Certificates})
	must(t, err)
	defer socket.Close()
	go func() {
		for {
			conn, err := socket.Accept()
			if err != nil {
				return
			}
			_, _ = io.WriteString(conn, "* OK ready\r\n")
			conn.Close()
		}
	}()
	var out strings.Builder
	e := &exam{w: &out}
	if e.port(t.Context(), "imap", mail.Server{Addr: socket.Addr().String(), Security: mail.StartTLS}) || !strings.Contains(out.String(), `Set imap_security = "tls"`) {
		t.Errorf("it said: %s", out.String())
	}
	if !e.port(t.Context(), "imap", mail.Server{Addr: socket.Addr().String(), Security: mail.TLS}) {
		t.Errorf("with the right setting it said: %s", out.String())
	}
}

func TestItSaysWhetherSignaturesSurvive(t *testing.T) {
	t.Parallel()
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	keys := func(context.Context, string) ([]string, error) {
		return []string{"v=DKIM1; k=ed25519; p=" + base64.StdEncoding.EncodeToString(key.Public().(ed25519.PublicKey))}, nil
	}
	for want, footers := range map[string][]string{
		"no signature could be checked":                 nil,
		"signatures survive in this mailbox (2 of 2)":   {"", ""},
		"do not survive in this mailbox: of the last 3": {"", "Scanned.\r\n", "Scanned.\r\n"},
	} {
		office, err := postoffice.Open(postoffice.Options{})
		must(t, err)
		defer office.Close()
		account := office.Account("judge@example.org")
		sender := mail.NewSender(account)
		defer sender.Close()
		for i, footer := range footers {
			var signed bytes.Buffer
			text := fmt.Sprintf("From: player@example.net\r\nMessage-ID: <%d@example.net>\r\n\r\nHELP\r\n", i)
			must(t, dkim.Sign(&signed, strings.NewReader(text), &dkim.SignOptions{Domain: "example.net", Selector: "s", Signer: key}))
			must(t, sender.Send(t.Context(), account.Address, append(signed.Bytes(), footer...)))
		}
		var out strings.Builder
		if !Examine(t.Context(), &out, &config.Config{Account: &account}, t.TempDir(), time.Minute, keys) || !strings.Contains(out.String(), want) {
			t.Errorf("want %q in\n%s", want, out.String())
		}
	}
}
