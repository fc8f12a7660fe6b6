package mail

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/emersion/go-imap/v2"

	"cthulhoid/mail/internal/parts"
)

// listedAtOnce keeps a command short, however the mail is spread.
const listedAtOnce = 500

// List gives all the messages that are not marked, oldest first and without
// their Raw, so that the caller can choose which to Download.
func (in *Inbox) List(ctx context.Context) (listed []Arrival, err error) {
	err = in.do(ctx, func() error {
		uids, err := in.unmarked()
		if err != nil {
			return err
		}
		if listed, err = in.describe(uids); err != nil {
			return err
		}
		clear(in.listed)
		for _, a := range listed {
			in.listed[a.uid] = a
		}
		if len(uids) > 0 {
			in.floor = uids[0]
		}
		return nil
	})
	return slices.DeleteFunc(listed, func(a Arrival) bool { return !a.Received.IsZero() && in.isSkipped(a) || a.tries.passedOver.Load() }), err
}

// ListHandled is List for the marked messages that arrived since a time.
func (in *Inbox) ListHandled(ctx context.Context, since time.Time) (listed []Arrival, err error) {
	err = in.do(ctx, func() error {
		// A search goes by days, in the server's own zone.
		uids, err := in.search(&imap.SearchCriteria{Flag: []imap.Flag{in.mark}, Since: since.AddDate(0, 0, -1)})
		if err == nil {
			listed, err = in.describe(uids)
		}
		return err
	})
	return slices.DeleteFunc(listed, func(a Arrival) bool { return in.isSkipped(a) || a.Received.Before(since) }), err
}

// tries counts the times that the server could not produce a message, on any Inbox's connection.
type tries struct {
	failures   atomic.Int32
	passedOver atomic.Bool
}

// describe asks about the messages that have not been listed before. One of
// which the server says nothing is listed blank, and left for Download to try.
func (in *Inbox) describe(uids []imap.UID) ([]Arrival, error) {
	from := &imap.FetchItemBodySection{Peek: true, Specifier: imap.PartSpecifierHeader, HeaderFields: []string{"From"}, Partial: &imap.SectionPartial{Size: 4096}}
	options := &imap.FetchOptions{UID: true, InternalDate: true, RFC822Size: true, BodySection: []*imap.FetchItemBodySection{from}}
	listed := make([]Arrival, len(uids))
	var unknown []imap.UID
	for i, uid := range uids {
		a, known := in.listed[uid]
		if !known {
			a = Arrival{validity: in.validity, uid: uid, tries: new(tries)}
		}
		if a.Size == 0 && !a.tries.passedOver.Load() {
			unknown = append(unknown, uid)
		}
		listed[i] = a
	}
	for some := range slices.Chunk(unknown, listedAtOnce) {
		messages, err := in.client.Fetch(imap.UIDSetNum(some...), options).Collect()
		if err != nil && !refusedByIMAP(err) {
			return nil, err
		}
		for _, m := range messages {
			if i, asked := slices.BinarySearch(uids, m.UID); asked && len(m.BodySection) > 0 {
				header, _, _ := parts.Split(m.BodySection[0].Bytes)
				listed[i].From, _ = sender(header)
				listed[i].Size, listed[i].Received = m.RFC822Size, m.InternalDate.UTC()
			}
		}
	}
	return listed, nil
}
