package doctor

import (
	"bytes"
	"context"
	"strings"
	"time"

	"github.com/emersion/go-msgauth/dkim"

	"cthulhoid/mail"
)

// A KeySource looks up DKIM keys, as [net.Resolver.LookupTXT] does.
type KeySource func(ctx context.Context, name string) ([]string, error)

const (
	signedSample = 10
	keyWait      = 10 * time.Second
	needPassword = "Players whose signatures fail need the SIGNON line in each message; reports give it to them."
)

// signatures says whether mail reaches this mailbox as it was signed. The test
// mail cannot show that, since it never leaves the provider.
func (e *exam) signatures(ctx context.Context, inbox *mail.Inbox, account mail.Account) {
	signed, err := inbox.Latest(ctx, "DKIM-Signature", "d=", signedSample)
	if err != nil {
		e.say("note", "DKIM", "the mailbox could not be searched for signed mail: %v", err)
		return
	}
	intact, altered := e.tally(ctx, signed, account.Address)
	host := strings.ToLower(account.IMAP.Addr)
	switch {
	case altered > 0:
		verdict := "signatures mostly survive"
		if altered >= intact {
			verdict = "signatures do not survive"
		}
		e.say("note", "DKIM", "%s in this mailbox: of the last %d signed messages, %d had been altered", verdict, intact+altered, altered)
		e.say("", "", needPassword)
	case intact > 0:
		e.say("ok", "DKIM", "signatures survive in this mailbox (%d of %[1]d), so players can just reply", intact)
	case strings.Contains(host, "office365.com:"), strings.Contains(host, "outlook.com:"):
		e.say("note", "DKIM", "no signature could be checked, but in a Microsoft mailbox most do not survive")
		e.say("", "", needPassword)
	default:
		e.say("note", "DKIM", "no signature could be checked; mail this address from another provider, and run doctor again")
	}
}

// tally leaves out the mailbox's own mail, and signatures that have expired or whose keys cannot be had.
func (e *exam) tally(ctx context.Context, signed []mail.Arrival, own string) (intact, altered int) {
	ctx, cancel := context.WithTimeout(ctx, keyWait)
	defer cancel()
	options := &dkim.VerifyOptions{MaxVerifications: 5, LookupTXT: func(name string) ([]string, error) { return e.keys(ctx, name) }}
	for _, a := range signed {
		if m, _ := mail.Read(a.Raw, nil); m.From == own {
			continue
		}
		verifications, _ := dkim.VerifyWithOptions(bytes.NewReader(a.Raw), options) // an unreadable message shows nothing
		var valid, broken bool
		for _, v := range verifications {
			valid = valid || v.Err == nil
			broken = broken || v.Err != nil && !dkim.IsPermFail(v.Err) && !dkim.IsTempFail(v.Err)
		}
		if valid {
			intact++
		} else if broken {
			altered++
		}
	}
	return intact, altered
}
