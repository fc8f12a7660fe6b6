package mail_test

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"math/big"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-msgauth/dkim"

	"cthulhoid/mail"
)

const (
	judge  = "judge@example.org"
	letter = "From: Player <player@club.example.org>\nTo: Judge <Judge@example.org>\nSubject: demo\n" +
		"Message-ID: <1@club.example.org>\nContent-Type: text/plain\n\nMOVE one\n"
)

var signingKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// anyDomain is a DNS in which every domain has published the one key.
func anyDomain(context.Context, string) ([]string, error) {
	return []string{"v=DKIM1; k=ed25519; p=" + base64.StdEncoding.EncodeToString(signingKey[ed25519.SeedSize:])}, nil
}

func sign(t *testing.T, text string, options dkim.SignOptions) string {
	t.Helper()
	options.Domain, options.Selector, options.Signer = cmp.Or(options.Domain, "club.example.org"), "s", signingKey
	options.HeaderCanonicalization, options.BodyCanonicalization = dkim.CanonicalizationRelaxed, dkim.CanonicalizationRelaxed
	var signed bytes.Buffer
	if err := dkim.Sign(&signed, bytes.NewReader(crlf(text)), &options); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(signed.String(), "\r\n", "\n")
}

func TestASignatureVouchesForItsOwnMailOnly(t *testing.T) {
	signed := sign(t, letter, dkim.SignOptions{})
	changed := func(old, with string) string {
		return sign(t, strings.Replace(letter, old, with, 1), dkim.SignOptions{})
	}
	by := func(domain string) string { return sign(t, letter, dkim.SignOptions{Domain: domain}) }
	covering := func(text, fields string) string {
		return sign(t, text, dkim.SignOptions{HeaderKeys: strings.Fields(fields)})
	}
	untyped := covering(strings.Replace(letter, "Content-Type: text/plain\n", "", 1), "From To Message-ID")
	for name, c := range map[string]struct{ text, cause string }{
		"signed":                    {signed, ""},
		"signed by a parent domain": {by("example.org"), ""},
		"signed by a relay too":     {sign(t, signed, dkim.SignOptions{Domain: "example.net"}), ""},
		"the judge in Cc":           {changed("To:", "To: ally@example.org\nCc:"), ""},
		"the judge with a tag":      {changed("Judge@", "judge+demo@"), ""},
		"a longer name":             {changed("Judge@", "judges+demo@"), "no To or Cc that names"},
		"a plain type, unsigned":    {"Content-Type: text/plain\n" + untyped, ""},

		"unsigned":                   {letter, "no DKIM signature"},
		"a second From":              {"From: rival@club.example.org\n" + signed, "more than one From"},
		"a second From, spaced":      {"FROM : rival@club.example.org\n" + signed, "more than one From"},
		"an unaligned domain":        {by("example.net"), "no DKIM signature is from club.example.org"},
		"a look-alike domain":        {by("ub.example.org"), "no DKIM signature is from"},
		"a domain below":             {by("sub.club.example.org"), "no DKIM signature is from"},
		"a public suffix":            {by("org"), "no DKIM signature is from"},
		"addressed to someone else":  {changed("Judge@", "rival@"), "no To or Cc that names"},
		"the judge as a name only":   {changed("Judge <Judge@", `"judge@example.org" <rival@`), "no To or Cc that names"},
		"the judge in an added Cc":   {"Cc: " + judge + "\n" + changed("Judge@", "rival@"), "no To or Cc that names"},
		"the judge in an added To":   {"To: " + judge + "\n" + changed("Judge@", "rival@"), "more than one To"},
		"an unsigned Message-ID":     {covering(letter, "From To"), "covers no Message-ID"},
		"a changed body":             {strings.Replace(signed, "one", "two", 1), "not valid"},
		"a longer body":              {signed + "MOVE two\n", "not valid"},
		"a limit on the body":        {strings.Replace(signed, "DKIM-Signature:", "DKIM-Signature: l=10;", 1), "body length"},
		"SHA-1":                      {strings.Replace(signed, "-sha256", "-sha1", 1), "too weak"},
		"expired":                    {sign(t, letter, dkim.SignOptions{Expiration: time.Unix(1, 0)}), "expired"},
		"a second Content-Type":      {"Content-Type: text/html\n" + signed, "more than one Content-Type"},
		"an added Content-Type":      {"Content-Type: text/html\n" + untyped, "does not cover Content-Type"},
		"an added transfer encoding": {"Content-Transfer-Encoding: base64\n" + signed, "does not cover Content-Transfer-Encoding"},
	} {
		t.Run(name, func(t *testing.T) {
			if err := mail.Vouch(t.Context(), crlf(c.text), judge, anyDomain); c.cause != "" {
				wantError(t, err, c.cause)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
}

func TestARepeatedSignedMailKeepsItsDigest(t *testing.T) {
	signed := sign(t, letter, dkim.SignOptions{})
	for _, repeat := range []string{
		signed,
		"Date: Tue, 1 Jan 2030 12:00:00 +0000\nIn-Reply-To: <later@example.org>\n" + signed,
		strings.Replace(signed, "MOVE one", "MOVE \t one ", 1) + "\n\n",
		strings.Replace(signed, "Message-ID: ", "message-id:\n\t", 1),
	} {
		if err := mail.Vouch(t.Context(), crlf(repeat), judge, anyDomain); err != nil {
			t.Errorf("the signature should survive this: %v\n%s", err, repeat)
		}
		if mustRead(t, repeat).Digest != mustRead(t, signed).Digest {
			t.Errorf("this would act again:\n%s", repeat)
		}
	}
}

func TestAShortRSAKeyVouchesForNothing(t *testing.T) {
	key := x509.MarshalPKCS1PublicKey(&rsa.PublicKey{N: new(big.Int).SetBit(big.NewInt(1), 511, 1), E: 65537})
	raw := crlf(strings.Replace(sign(t, letter, dkim.SignOptions{}), "a=ed25519", "a=rsa", 1))
	wantError(t, mail.Vouch(t.Context(), raw, judge, func(context.Context, string) ([]string, error) {
		return []string{"v=DKIM1; k=rsa; p=" + base64.StdEncoding.EncodeToString(key)}, nil
	}), "too short")
}

func TestOnlyAFailureOfDNSIsWorthRetrying(t *testing.T) {
	raw := crlf(sign(t, letter, dkim.SignOptions{}))
	for failure, temporary := range map[error]bool{
		fmt.Errorf("wrapped: %w", &net.DNSError{IsTimeout: true}): true,
		context.DeadlineExceeded:                                  true,
		&net.DNSError{IsNotFound: true}:                           false,
	} {
		err := mail.Vouch(t.Context(), raw, judge, func(context.Context, string) ([]string, error) { return nil, failure })
		if err == nil || errors.Is(err, mail.ErrDNS) != temporary {
			t.Errorf("%v gave %v", failure, err)
		}
	}
}

func TestSignaturesCostFewLookups(t *testing.T) {
	text := letter
	for range 20 {
		text = sign(t, text, dkim.SignOptions{})
	}
	lookups := make(chan string, 30)
	err := mail.Vouch(t.Context(), crlf(sign(t, text, dkim.SignOptions{Domain: "example.net"})), judge, func(ctx context.Context, name string) ([]string, error) {
		lookups <- name
		return anyDomain(ctx, name)
	})
	if err != nil || len(lookups) != 4 {
		t.Errorf("got %v after %d lookups, want 4: five signatures, less the stranger's", err, len(lookups))
	}
}

func TestExpiryIsJudgedByWhenTheMailArrived(t *testing.T) {
	for _, expiry := range []time.Time{time.Now().Add(-48 * time.Hour), time.Now().Add(48 * time.Hour)} {
		signed := sign(t, letter, dkim.SignOptions{Expiration: expiry})
		verify := func(text string, after time.Duration) error {
			_, err := mail.Verify(t.Context(), mail.Arrival{Raw: crlf(text), Received: expiry.Add(after)}, judge, anyDomain)
			return err
		}
		if err := verify(signed, -time.Hour); err != nil {
			t.Errorf("arriving before %s: %v", expiry, err)
		}
		wantError(t, verify(signed, time.Hour), "expired")
		wantError(t, verify(strings.Replace(signed, "one", "two", 1), -time.Hour), "not valid")
	}
}

func TestAnUnsignedFieldCannotChangeHowTheBodyIsRead(t *testing.T) {
	const (
		plain, printable = "Content-Type: text/plain\n", "Content-Transfer-Encoding: quoted-printable\n"
		mixed            = "Content-Type: multipart/mixed; boundary=x\n"
		part             = "--x\nContent-Type: text/plain\n\nMOVE two\n--x--\n"
	)
	wrapped := "MOVE one\n> " + strings.Repeat("word ", 14) + "=\nMOVE two\n"
	for name, c := range map[string]struct{ body, honest, forged string }{
		"a quote's second half": {wrapped, plain + printable, plain},
		"a quoted line break":   {"MOVE one\n> a=0AMOVE two\n", plain, plain + printable},
		"a quoted part":         {"MOVE one\n\nRival wrote:\n" + part, "", mixed},
		"a part read as text":   {"This is a multi-part message in MIME format.\n" + part, mixed, plain},
		"markup read as text":   {"<div>MOVE one</div><blockquote>\nMOVE two\n</blockquote>\n", "Content-Type: text/html\n", plain},
		"text read as markup":   {"MOVE one\n> <br>MOVE two\n", plain, "Content-Type: text/html\n"},
		"a line break in UTF-7": {"MOVE one\n> +AAo-MOVE two\n", "Content-Type: text/plain; charset=ISO-8859-1\n", "Content-Type: text/plain; charset=utf-7\n"},
		"words read as base64":  {"MOVE one\n", plain, plain + "Content-Transfer-Encoding: base64\n"},
	} {
		t.Run(name, func(t *testing.T) {
			signed := sign(t, strings.Replace(letter, plain+"\nMOVE one\n", "\n"+c.body, 1), dkim.SignOptions{HeaderKeys: strings.Fields("From To Message-ID")})
			if err := mail.Vouch(t.Context(), crlf(c.honest+signed), judge, anyDomain); err != nil && c.honest != "" {
				t.Error(err)
			}
			wantError(t, mail.Vouch(t.Context(), crlf(c.forged+signed), judge, anyDomain), "does not cover Content-T")
		})
	}
}
