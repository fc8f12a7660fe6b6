package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"

	"cthulhoid/mail/internal/wire"
)

// handled marks mail in a way that reading the mailbox by hand does not.
const handled imap.Flag = "CthulhoidHandled"

// An Inbox reads a mailbox over IMAP, and never deletes from it. It connects
// when it needs to, and again after an error. It is not safe for concurrent use.
type Inbox struct {
	account Account
	conn    *wire.Conn
	client  *imapclient.Client
	// news holds a token once the server has told of new mail.
	news chan struct{}

	// mark is the keyword, or \Flagged on a server that keeps no keywords.
	mark     imap.Flag
	validity uint32
	// floor is the lowest UID that may be unmarked, so that a search need not cover old mail.
	floor imap.UID
	// listed holds what the last List learnt.
	listed map[imap.UID]Arrival
	// skipUntil is when the last of the old mail arrived.
	skipUntil time.Time
}

// An Arrival is a message in the mailbox.
type Arrival struct {
	// Raw is cut short just past MaxSize, so that Read refuses it.
	Raw []byte
	// Received is when the server took the message, to the second.
	Received time.Time
	// From is as in Message, and Size is in bytes. They are known before Raw is.
	From string
	Size int64

	validity uint32
	uid      imap.UID
	tries    *tries
}

// Key tells the message from every other in its mailbox.
func (a Arrival) Key() uint64 { return uint64(a.validity)<<32 | uint64(a.uid) }

// NewInbox makes an Inbox without connecting.
func NewInbox(account Account) *Inbox {
	return &Inbox{account: account, news: make(chan struct{}, 1)}
}

// Fetch gives up to most of the oldest messages that are not marked, and gives
// them again until they are. It gives none only if the mailbox has been read to its end.
func (in *Inbox) Fetch(ctx context.Context, most int) ([]Arrival, error) {
	for {
		listed, err := in.List(ctx)
		if err != nil || len(listed) == 0 {
			return nil, err
		}
		if arrivals, err := in.Download(ctx, listed[:min(len(listed), max(most, 1))]); err != nil || len(arrivals) > 0 {
			return arrivals, err
		}
	}
}

// Waiting counts the messages that are not marked.
func (in *Inbox) Waiting(ctx context.Context) (int, error) {
	var uids []imap.UID
	err := in.do(ctx, func() (err error) {
		uids, err = in.unmarked()
		return err
	})
	return len(uids), err
}

// Find gives the newest message, marked or not, whose subject holds a word, or nil.
func (in *Inbox) Find(ctx context.Context, word string) (*Arrival, error) {
	found, err := in.Latest(ctx, "Subject", word, 1)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}

// Latest gives up to most of the newest messages, marked or not, in which a header field holds a word.
func (in *Inbox) Latest(ctx context.Context, field, word string, most int) ([]Arrival, error) {
	var found []Arrival
	err := in.do(ctx, func() error {
		uids, err := in.search(&imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{{Key: field, Value: word}}})
		if err != nil || len(uids) == 0 || most < 1 {
			return err
		}
		found, err = in.download(uids[max(len(uids)-most, 0):])
		return err
	})
	return found, err
}

// Mark notes on the server that messages have been handled. If the server has
// renumbered its mail since they were fetched, they will be fetched again instead.
func (in *Inbox) Mark(ctx context.Context, arrivals ...Arrival) error {
	return in.do(ctx, func() error {
		var uids imap.UIDSet
		for _, a := range arrivals {
			if a.validity == in.validity {
				uids.AddNum(a.uid)
			}
		}
		if len(uids) == 0 {
			return nil
		}
		flags := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{in.mark, imap.FlagSeen}}
		return in.client.Store(uids, flags, nil).Close()
	})
}

// Wait returns when it is worth fetching again: when mail comes or the server
// hangs up, and after the account's Poll at the latest, since IDLE can go deaf.
// It also returns, with nil and the connection intact, when ctx ends.
func (in *Inbox) Wait(ctx context.Context) error {
	if ctx.Err() != nil || in.client == nil {
		return nil
	}
	// Once ctx has ended, a sound server still gets a moment to finish the command.
	grace, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, cancel) })()

	var idle *imapclient.IdleCommand
	err := in.conn.Guard(grace, func() (err error) {
		if in.client.Caps().Has(imap.CapIdle) {
			idle, err = in.client.Idle()
		}
		return err
	})
	if err == nil || refusedByIMAP(err) {
		err = nil
		select {
		case <-in.news:
		case <-in.client.Closed():
		case <-ctx.Done():
		case <-time.After(cmp.Or(in.account.Poll, 30*time.Second)):
		}
	}
	if idle != nil {
		err = in.conn.Guard(grace, func() error { return errors.Join(idle.Close(), idle.Wait()) })
	}
	if err == nil {
		return nil
	}
	in.Close()
	if ctx.Err() != nil {
		return nil
	}
	// Servers end long connections as a matter of course. It is an error only if they take no new one.
	return in.do(grace, func() error { return nil })
}

// Close hangs up. A later Fetch or Mark connects again.
func (in *Inbox) Close() {
	if in.conn != nil {
		in.conn.Close()
	}
	if in.client != nil {
		in.client.Close()
	}
	in.conn, in.client = nil, nil
}

// do runs commands that are safe to repeat, on a new connection if the old one has gone.
func (in *Inbox) do(ctx context.Context, commands func() error) error {
	if in.client != nil {
		if in.conn.Guard(ctx, commands) == nil {
			return nil
		}
		in.Close()
	}
	err := in.connect(ctx)
	if err == nil {
		err = in.conn.Guard(ctx, commands)
	}
	if err != nil {
		in.Close()
		return fmt.Errorf("IMAP server %s: %w", in.account.IMAP.Addr, err)
	}
	return nil
}

// refusedByIMAP tells the server's own NO or BAD from a failure of the connection.
func refusedByIMAP(err error) bool { return errors.As(err, new(*imap.Error)) }

func (in *Inbox) connect(ctx context.Context) error {
	conn, config, err := in.account.dial(ctx, in.account.IMAP)
	if err != nil {
		return err
	}
	in.conn = conn
	options := &imapclient.Options{TLSConfig: config, UnilateralDataHandler: &imapclient.UnilateralDataHandler{Mailbox: in.noteNewMail}}
	return conn.Guard(ctx, func() error {
		switch in.account.IMAP.Security {
		case Clear:
			in.client = imapclient.New(conn, options)
		case StartTLS:
			if in.client, err = imapclient.NewStartTLS(conn, options); err != nil {
				return fmt.Errorf("STARTTLS: %w", err)
			}
		default:
			secure := tls.Client(conn, config)
			if err := secure.Handshake(); err != nil {
				return err
			}
			in.client = imapclient.New(secure, options)
		}
		if err := in.client.WaitGreeting(); err != nil {
			return err
		}
		if err := in.logIn(ctx); err != nil {
			return err
		}
		return in.open()
	})
}

func (in *Inbox) noteNewMail(data *imapclient.UnilateralDataMailbox) {
	if data.NumMessages != nil {
		select {
		case in.news <- struct{}{}:
		default:
		}
	}
}

func (in *Inbox) logIn(ctx context.Context) error {
	if in.client.State() == imap.ConnStateAuthenticated {
		return nil
	}
	caps := in.client.Caps()
	offers := func(mechanism string) bool { return caps.Has(imap.AuthCap(mechanism)) }
	var err error
	if in.account.OAuth == nil && !offers(sasl.Plain) && !caps.Has(imap.CapLoginDisabled) {
		err = in.client.Login(in.account.user(), in.account.Password).Wait()
	} else {
		err = in.account.authenticate(ctx, offers, in.client.Authenticate)
	}
	if answer, ok := errors.AsType[*imap.Error](err); ok && answer.Code != imap.ResponseCodeUnavailable {
		return fmt.Errorf("%w: %s", ErrLogin, answer.Text)
	}
	return err
}

func (in *Inbox) open() error {
	folder := cmp.Or(in.account.Folder, "INBOX")
	selected, err := in.client.Select(folder, nil).Wait()
	if err != nil {
		return fmt.Errorf("open the folder %s: %w", folder, err)
	}
	if selected.UIDValidity != in.validity || in.listed == nil {
		in.validity, in.listed = selected.UIDValidity, map[imap.UID]Arrival{}
	}
	for _, a := range in.listed {
		a.tries.passedOver.Store(false)
	}
	in.mark, in.floor = imap.FlagFlagged, 1
	if slices.ContainsFunc(selected.PermanentFlags, func(flag imap.Flag) bool { return flag == imap.FlagWildcard || flag == handled }) {
		in.mark = handled
	}
	return nil
}
