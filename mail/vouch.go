package mail

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message/textproto"
	"github.com/emersion/go-msgauth/dkim"
	"golang.org/x/net/publicsuffix"

	"cthulhoid/mail/internal/parts"
)

const (
	mostSignatures = 5
	dnsTimeout     = 5 * time.Second
)

// ErrDNS says that a signature's key could not be fetched, and may be later.
var ErrDNS = errors.New("the signing key could not be fetched from DNS")

// singleFields decide how a message is read. A signature covers the last of
// each, so one added on top would still verify.
var singleFields = []string{"From", "To", "Cc", "Subject", "Message-Id", "In-Reply-To", "References",
	"Content-Type", "Content-Transfer-Encoding", "Content-Disposition"}

// Vouch returns nil if a raw message bears a valid DKIM signature from the domain
// of its one From, which covers the whole body, the Message-ID, and a To or Cc
// that names recipient. Otherwise the error says why not.
//
// A copy of the message passes again: use [Message.Digest] to act on it once.
// lookupTXT fetches keys, and nil means the system's resolver.
func Vouch(ctx context.Context, raw []byte, recipient string, lookupTXT func(ctx context.Context, name string) ([]string, error)) error {
	if len(raw) > MaxSize {
		return errTooLarge
	}
	header, body, err := parts.Split(raw)
	if err != nil {
		return err
	}
	if !header.Has("Dkim-Signature") {
		return errors.New("the message has no DKIM signature")
	}
	from, err := sender(header)
	if err != nil {
		return err
	}
	for _, field := range singleFields {
		if len(header.Values(field)) > 1 {
			return fmt.Errorf("the message has more than one %s", field)
		}
	}
	_, domain, _ := strings.Cut(from, "@")
	verifications, err := verify(ctx, header, body, domain, lookupTXT)
	if err != nil {
		return fmt.Errorf("the DKIM signature cannot be read: %w", err)
	}
	verdict := fmt.Errorf("no DKIM signature is from %s", domain)
	for _, v := range verifications {
		switch {
		case !aligned(v.Domain, domain), errors.Is(verdict, ErrDNS) && v.Err != nil:
		case dkim.IsTempFail(v.Err):
			verdict = ErrDNS
		case v.Err != nil:
			verdict = fmt.Errorf("the DKIM signature is not valid: %w", v.Err)
		default:
			if verdict = coverage(v.HeaderKeys, header, body, lowerASCII(recipient)); verdict == nil {
				return nil
			}
		}
	}
	return verdict
}

// verify checks the header as Read sees it, so that the two cannot disagree about a malformed line.
func verify(ctx context.Context, header textproto.Header, body []byte, domain string, lookupTXT func(context.Context, string) ([]string, error)) ([]*dkim.Verification, error) {
	if lookupTXT == nil {
		lookupTXT = net.DefaultResolver.LookupTXT
	}
	ctx, cancel := context.WithTimeout(ctx, dnsTimeout)
	defer cancel()
	var message bytes.Buffer
	if err := textproto.WriteHeader(&message, header); err != nil {
		return nil, err
	}
	message.Write(body)
	verifications, err := dkim.VerifyWithOptions(&message, &dkim.VerifyOptions{
		MaxVerifications: mostSignatures,
		LookupTXT: func(name string) ([]string, error) {
			if _, signer, _ := strings.Cut(name, "._domainkey."); !aligned(signer, domain) {
				return nil, errors.New("the signer is not the sender")
			}
			records, err := lookupTXT(ctx, name)
			if dnsErr, ok := errors.AsType[*net.DNSError](err); err != nil && (!ok || !dnsErr.IsNotFound) {
				// The library sees a temporary failure only in an unwrapped net.Error.
				return nil, &net.DNSError{Err: err.Error(), Name: name, IsTemporary: true}
			}
			return records, err
		},
	})
	if errors.Is(err, dkim.ErrTooManySignatures) {
		err = nil
	}
	return verifications, err
}

// aligned lets a domain sign for itself and those below it, but no public suffix sign for any.
func aligned(signer, domain string) bool {
	signer = lowerASCII(signer)
	suffix, _ := publicsuffix.PublicSuffix(domain)
	return signer == domain || strings.HasSuffix(domain, "."+signer) && len(signer) > len(suffix)
}

// coverage checks that a valid signature leaves nothing that matters open to change.
func coverage(keys []string, header textproto.Header, body []byte, recipient string) error {
	signed := func(field string) bool {
		return header.Has(field) && slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, field) })
	}
	names := func(field string) bool {
		return signed(field) && slices.Contains(addresses(header.Get(field)), recipient)
	}
	switch encoding := parts.Token(header.Get("Content-Transfer-Encoding")); {
	case !names("To") && !names("Cc"):
		return fmt.Errorf("the DKIM signature covers no To or Cc that names %s", recipient)
	case !signed("Message-Id") || len(messageIDs(header.Get("Message-Id"))) == 0:
		return errors.New("the DKIM signature covers no Message-ID")
	case !signed("Content-Type") && !evidentType(header.Get("Content-Type"), body):
		return errors.New("the DKIM signature does not cover Content-Type")
	case !signed("Content-Transfer-Encoding") && (encoding == "base64" || encoding == "quoted-printable"):
		return errors.New("the DKIM signature does not cover Content-Transfer-Encoding")
	}
	return nil
}

// evidentType reports whether the signed body bears out an unsigned Content-Type.
// Some providers never sign that field, and another could make quoted text act.
func evidentType(field string, body []byte) bool {
	kind, params, boundary := parts.Token(field), parts.Parameters(field), parts.FirstBoundary(body)
	if boundary != "" {
		return strings.HasPrefix(kind, "multipart/") && params["boundary"] == boundary &&
			bytes.HasPrefix(bytes.TrimSpace(body), []byte("--"+boundary))
	}
	return (kind == "" || kind == "text/plain") && params["format"] == "" && !bytes.Contains(body, []byte("</")) &&
		slices.Contains([]string{"", "utf-8", "us-ascii"}, strings.ToLower(params["charset"]))
}
