// Package server is the judge as a whole: it runs the games and campaigns of a
// data folder, against a mailbox or against files.
//
// One process at a time may Open a folder. Status, Check, Export, Backup, Verify and
// Appoint work on a folder whether or not a judge is serving it.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"net"
	"net/url"
	"time"

	"cthulhoid/judge/server/internal/adminsocket"
	"cthulhoid/judge/server/internal/campaign"
	"cthulhoid/judge/server/internal/diplomacy"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/mailloop"
	"cthulhoid/judge/server/internal/service"
	"cthulhoid/judge/server/internal/store"
	"cthulhoid/mail"
	"cthulhoid/mail/postoffice"
)

// LocalAddress is the judge's address until a folder is opened with another.
const LocalAddress = service.LocalAddress

// lockWait is how long to wait for another command to finish with the folder.
const lockWait = 10 * time.Second

// Options say how a judge behaves. The zero value is usable.
type Options struct {
	// Address is where players write. The default is the address that the folder
	// was last opened with, or LocalAddress.
	Address string
	// NoConfirm takes a new address as confirmed, without mailing it a code.
	NoConfirm bool
	// Creators lists the addresses and "@domains" that may CREATE. If it is empty, anyone may.
	Creators []string
	// AnswerOldMail has Serve answer the mail that a mailbox held before this folder's
	// judge first read it. Otherwise mail more than five minutes older than that is left alone.
	AnswerOldMail bool
	// PageListener, if set, is where Serve and ServeLocal serve the page. They close it.
	PageListener net.Listener
	// PageURL is where players find the page, and reports link to. The default is the address of PageListener.
	PageURL string
	// Log takes a record of what the judge does, with no password or order in it.
	Log *slog.Logger

	// Now replaces the clock. Call CatchUp after moving it.
	Now func() time.Time
	// Random replaces crypto/rand as the source of games' and campaigns' seeds.
	Random io.Reader
	// LookupTXT replaces DNS as the source of DKIM keys.
	LookupTXT func(ctx context.Context, name string) ([]string, error)
}

// A Judge holds a data folder. It is safe for concurrent use, but only one of
// Serve, ServeLocal and Deliver may run at a time.
type Judge struct {
	dir     string
	options Options
	pageURL *url.URL
	service *service.Service
	loop    *mailloop.Loop
}

// kinds gives all that a judge can run. Tests add a kind of their own.
var kinds = func() []hosted.Kind { return []hosted.Kind{diplomacy.Kind(service.Commands()), campaign.Kind()} }

// Open opens a data folder, and makes it if it is missing. A database that is
// damaged, or was written by a newer release, is refused and left as it is.
func Open(dir string, o Options) (*Judge, error) {
	return open(dir, o, service.Options{Kinds: kinds()})
}

func open(dir string, o Options, inner service.Options) (*Judge, error) {
	if adminsocket.Listening(dir) {
		return nil, fmt.Errorf("a judge is already serving %s", dir)
	}
	pageURL, err := o.pageURL()
	if err != nil {
		return nil, err
	}
	inner.Address, inner.NoConfirm, inner.Creators = o.Address, o.NoConfirm, o.Creators
	inner.Log, inner.Now, inner.Random = o.Log, o.Now, o.Random
	s, err := service.Open(dir, store.Options{Create: true, Wait: lockWait}, inner)
	if err != nil {
		return nil, err
	}
	if pageURL != nil {
		s.SetSite(service.Site{URL: pageURL.String()})
	}
	return &Judge{dir: dir, options: o, pageURL: pageURL, service: s, loop: mailloop.New(s, o.Now == nil)}, nil
}

// Address is where players write.
func (j *Judge) Address() string { return j.service.Address() }

// Close releases the data folder, once Serve has returned.
func (j *Judge) Close() error { return j.service.Close() }

// Serve runs the judge against a mailbox until ctx ends, and then returns nil.
// It outlasts failures of the servers and of the disk, which it logs. A valid
// DKIM signature stands in for a password.
func (j *Judge) Serve(ctx context.Context, account mail.Account) error {
	return j.serve(ctx, mailloop.Mailbox{Account: account, Vouch: j.signed, AnswerOld: j.options.AnswerOldMail}, nil)
}

// ServeLocal is Serve against an embedded post office, where having logged in
// stands in for a password.
func (j *Judge) ServeLocal(ctx context.Context, office *postoffice.Office) error {
	loggedIn := func(_ context.Context, arrival mail.Arrival, from string) *mail.Signature {
		if postoffice.Login(arrival.Raw) != from {
			return nil
		}
		return &mail.Signature{Addressed: true, CoversID: true, CoversThread: true}
	}
	return j.serve(ctx, mailloop.Mailbox{Account: office.Account(j.Address()), Vouch: loggedIn, AnswerOld: true}, office)
}

func (j *Judge) serve(ctx context.Context, box mailloop.Mailbox, office *postoffice.Office) error {
	listener, err := adminsocket.Listen(j.dir, func(request adminsocket.Request, w io.Writer) error {
		if request.Command == commandAppoint {
			defer j.loop.Wake()
		}
		return obey(ctx, j.service, request, w, true)
	})
	if err != nil {
		return err
	}
	stopPage, err := j.servePage(ctx, office)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	j.loop.Run(ctx, box)
	return errors.Join(stopPage(), listener.Close())
}

// signed gives what DKIM shows of a message. Mail cannot wait for one
// domain's DNS, so after a second try the message needs its password.
func (j *Judge) signed(ctx context.Context, arrival mail.Arrival, from string) *mail.Signature {
	signature, err := mail.Verify(ctx, arrival, j.Address(), j.options.LookupTXT)
	if errors.Is(err, mail.ErrDNS) {
		signature, err = mail.Verify(ctx, arrival, j.Address(), j.options.LookupTXT)
	}
	if err != nil {
		j.service.Log().Debug("not vouched for", "from", from, "cause", err.Error())
	}
	return signature
}

// CatchUp waits until a serving judge has read its mailbox, done all that is
// due, and sent all the mail that may go.
func (j *Judge) CatchUp(ctx context.Context) error { return j.loop.CatchUp(ctx) }

// Deliver is the path of Serve with no network. It does what has fallen due,
// handles each message as arriving now, and writes each outgoing mail to its own
// .eml file in the folder out. A refused message is not an error. DKIM is not checked.
func (j *Judge) Deliver(ctx context.Context, messages iter.Seq2[[]byte, error], out string) error {
	return mailloop.Deliver(ctx, j.service, messages, out)
}
