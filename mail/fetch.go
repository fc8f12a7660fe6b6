package mail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// mostFailures is how often a message that the server cannot produce holds up
// the rest. After that it is tried once on each new connection.
const mostFailures = 5

// Download gives the first of some listed messages with their Raw, as many as
// fit in MaxSize together. Any Inbox of the same account may have listed them.
// It gives none if the first is to be passed over, or the mail has been renumbered.
func (in *Inbox) Download(ctx context.Context, listed []Arrival) (arrivals []Arrival, err error) {
	if len(listed) == 0 {
		return nil, nil
	}
	err = in.do(ctx, func() error {
		if listed[0].validity != in.validity {
			return nil
		}
		arrivals, err = in.downloadInOrder(affordable(listed))
		return err
	})
	return arrivals, err
}

func (in *Inbox) downloadInOrder(listed []Arrival) ([]Arrival, error) {
	uids := make([]imap.UID, len(listed))
	for i, a := range listed {
		uids[i] = a.uid
	}
	arrivals, err := in.download(uids)
	if err != nil && !refusedByIMAP(err) {
		return nil, err
	}
	// A gap ends the batch.
	whole := 0
	for ; whole < min(len(arrivals), len(uids)) && arrivals[whole].uid == uids[whole]; whole++ {
		a := &arrivals[whole]
		a.From, a.Size, a.tries = listed[whole].From, listed[whole].Size, listed[whole].tries
	}
	switch first := listed[0]; {
	case whole > 0:
		return slices.DeleteFunc(arrivals[:whole], in.isSkipped), nil
	case len(listed) > 1:
		return in.downloadInOrder(listed[:1])
	case first.tries.failures.Add(1) <= mostFailures:
		return nil, fmt.Errorf("fetch the message with UID %d: %w", first.uid, cmp.Or(err, errors.New("the server sent nothing")))
	default:
		first.tries.passedOver.Store(true)
		return nil, nil
	}
}

func (in *Inbox) unmarked() ([]imap.UID, error) {
	criteria := &imap.SearchCriteria{UID: []imap.UIDSet{{{Start: in.floor}}}, NotFlag: []imap.Flag{in.mark}}
	if !in.skipUntil.IsZero() {
		criteria.Since = in.skipUntil.AddDate(0, 0, -1) // a search goes by days, in the server's own zone
	}
	uids, err := in.search(criteria)
	// "n:*" takes in the last message even if its UID is below n.
	return slices.DeleteFunc(uids, func(uid imap.UID) bool { return uid < in.floor }), err
}

func (in *Inbox) search(criteria *imap.SearchCriteria) ([]imap.UID, error) {
	// A server need not search the mail that it has not yet announced.
	if err := in.client.Noop().Wait(); err != nil {
		return nil, err
	}
	select {
	case <-in.news: // the search will cover it
	default:
	}
	found, err := in.client.UIDSearch(criteria, nil).Wait()
	if err != nil {
		return nil, err
	}
	return slices.Sorted(slices.Values(found.AllUIDs())), nil
}

// affordable keeps the first message, and as many more as fit in MaxSize together.
func affordable(listed []Arrival) []Arrival {
	var total int64
	for i, a := range listed {
		total += a.Size
		if total > MaxSize {
			return listed[:max(i, 1)]
		}
	}
	return listed
}

// download asks for raw bytes, since a server's own parse of broken MIME can fail the fetch.
func (in *Inbox) download(uids []imap.UID) ([]Arrival, error) {
	command := in.client.Fetch(imap.UIDSetNum(uids...), &imap.FetchOptions{
		UID: true, InternalDate: true,
		BodySection: []*imap.FetchItemBodySection{{Peek: true, Partial: &imap.SectionPartial{Size: MaxSize + 1}}},
	})
	var arrivals []Arrival
	for m := command.Next(); m != nil; m = command.Next() {
		a, err := collect(m)
		if err != nil {
			in.conn.Close()
			return nil, errors.Join(err, command.Close())
		}
		if a.Raw != nil {
			a.validity, a.tries = in.validity, new(tries)
			arrivals = append(arrivals, a)
		}
	}
	slices.SortFunc(arrivals, func(a, b Arrival) int { return cmp.Compare(a.uid, b.uid) })
	return arrivals, command.Close()
}

func collect(m *imapclient.FetchMessageData) (Arrival, error) {
	var a Arrival
	for item := m.Next(); item != nil; item = m.Next() {
		switch item := item.(type) {
		case imapclient.FetchItemDataUID:
			a.uid = item.UID
		case imapclient.FetchItemDataInternalDate:
			a.Received = item.Time.UTC()
		case imapclient.FetchItemDataBodySection:
			if item.Literal == nil {
				continue
			}
			a.Raw = make([]byte, min(item.Literal.Size(), MaxSize+1))
			if _, err := io.ReadFull(item.Literal, a.Raw); err != nil {
				return a, err
			}
		}
	}
	return a, nil
}
