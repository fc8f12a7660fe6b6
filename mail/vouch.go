package mail

import (
	"bytes"
	"cmp"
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
var singleFields = []string{"From", "To", "Cc", "Subject", "Date", "Message-Id", "In-Reply-To", "References",
	"Content-Type", "Content-Transfer-Encoding", "Content-Disposition"}

// A Signature says what a valid DKIM signature shows, beside the sender's domain and the whole body.
type Signature struct {
	// Addressed says that a signed To or Cc names the recipient. If it is false the
	// signer covers neither, and only the signed Subject can show whom the mail was for.
	Addressed bool
	// CoversID and CoversThread say that Message-ID and In-Reply-To cannot have been changed.
	CoversID, CoversThread bool
	// Fingerprint is a hash of From, Date, Subject and the body. Without CoversID those are
	// all signed, and it tells a repeat where [Message.Digest] cannot. Key it before storing it.
	Fingerprint string
}

// Vouch returns nil if a raw message bears a valid DKIM signature from the domain
// of its one From, which covers the whole body, the Message-ID, and a To or Cc
// that names recipient. Otherwise the error says why not.
//
// A copy of the message passes again: use [Message.Digest] to act on it once.
// lookupTXT fetches keys, and nil means the system's resolver.
func Vouch(ctx context.Context, raw []byte, recipient string, lookupTXT func(ctx context.Context, name string) ([]string, error)) error {
	s, err := Verify(ctx, Arrival{Raw: raw}, recipient, lookupTXT)
	switch {
	case err != nil:
		return err
	case !s.Addressed:
		return errNotFor(recipient)
	case !s.CoversID:
		return errNoID
	}
	return nil
}

var errNoID = errors.New("the DKIM signature covers no Message-ID")

func errNotFor(recipient string) error {
	return fmt.Errorf("the DKIM signature covers no To or Cc that names %s", recipient)
}

// Verify is [Vouch] for providers that sign less, and says what the best signature covers.
// It judges expiry by when the mail was received, if that is known.
func Verify(ctx context.Context, arrival Arrival, recipient string, lookupTXT func(ctx context.Context, name string) ([]string, error)) (*Signature, error) {
	raw, arrived := arrival.Raw, cmp.Or(arrival.Received, time.Now())
	if len(raw) > MaxSize {
		return nil, errTooLarge
	}
	header, body, err := parts.Split(raw)
	if err != nil {
		return nil, err
	}
	if !header.Has("Dkim-Signature") {
		return nil, errors.New("the message has no DKIM signature")
	}
	from, err := sender(header)
	if err != nil {
		return nil, err
	}
	for _, field := range singleFields {
		if len(header.Values(field)) > 1 {
			return nil, fmt.Errorf("the message has more than one %s", field)
		}
	}
	_, domain, _ := strings.Cut(from, "@")
	verifications, err := verify(ctx, header, body, domain, lookupTXT)
	expiredSince := func(v *dkim.Verification) bool {
		return !v.Expiration.Before(arrived) && v.Expiration.Before(time.Now())
	}
	if slices.ContainsFunc(verifications, expiredSince) {
		withoutExpiry(func() { verifications, err = verify(ctx, header, body, domain, lookupTXT) })
	}
	if err != nil {
		return nil, fmt.Errorf("the DKIM signature cannot be read: %w", err)
	}
	var best *Signature
	verdict := fmt.Errorf("no DKIM signature is from %s", domain)
	for _, v := range verifications {
		switch {
		case !aligned(v.Domain, domain), errors.Is(verdict, ErrDNS) && v.Err != nil:
		case dkim.IsTempFail(v.Err):
			verdict = ErrDNS
		case v.Err != nil:
			verdict = fmt.Errorf("the DKIM signature is not valid: %w", v.Err)
		case !v.Expiration.IsZero() && arrived.After(v.Expiration):
			verdict = errors.New("the DKIM signature had expired when the mail arrived")
		default:
			s, err := coverage(v.HeaderKeys, header, body, lowerASCII(recipient))
			if err != nil {
				verdict = err
			} else if best == nil || s.Addressed && (s.CoversID || !best.Addressed) {
				best = s
			}
		}
	}
	if best == nil {
		return nil, verdict
	}
	best.Fingerprint = denseHash(fmt.Sprintf("%q %q %q ", from, strings.Fields(header.Get("Date")), strings.Fields(header.Get("Subject"))), body)
	return best, nil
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
func coverage(keys []string, header textproto.Header, body []byte, recipient string) (*Signature, error) {
	// A field that is listed cannot be added, either.
	listed := func(field string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, field) })
	}
	names := func(field string) bool {
		return listed(field) && slices.ContainsFunc(addresses(header.Get(field)), func(a string) bool { return Reaches(a, recipient) })
	}
	s := &Signature{
		Addressed: names("To") || names("Cc"), CoversThread: listed("In-Reply-To"),
		CoversID: listed("Message-Id") && len(messageIDs(header.Get("Message-Id"))) > 0,
	}
	kind := header.Get("Content-Type")
	whole := &parts.Part{Header: header, Type: parts.Token(kind), Params: parts.Parameters(kind), Body: body}
	switch {
	case !s.Addressed && (listed("To") || listed("Cc") || !listed("Subject")):
		return nil, errNotFor(recipient)
	case !s.CoversID && (!listed("Date") || !header.Has("Date") || !listed("Subject")):
		return nil, errNoID
	case !listed("Content-Transfer-Encoding") && !evidentEncoding(whole):
		return nil, errors.New("the DKIM signature does not cover Content-Transfer-Encoding")
	case !listed("Content-Type") && !evidentType(whole):
		return nil, errors.New("the DKIM signature does not cover Content-Type")
	}
	return s, nil
}
