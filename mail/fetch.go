package mail

import (
	"cmp"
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

func (in *Inbox) fetch(most int) ([]Arrival, error) {
	for {
		uids, err := in.unmarked()
		if err != nil || len(uids) == 0 {
			return nil, err
		}
		in.floor = uids[0]
		if uids, err = in.affordable(uids[:min(len(uids), most)]); err != nil {
			return nil, err
		}
		arrivals, err := in.download(uids)
		if err != nil && !refusedByIMAP(err) {
			return nil, err
		}
		// Mail is handed over in order, so a gap ends the batch.
		whole := 0
		for whole < min(len(arrivals), len(uids)) && arrivals[whole].uid == uids[whole] {
			whole++
		}
		switch {
		case whole > 0:
			if wanted := slices.DeleteFunc(arrivals[:whole], in.isSkipped); len(wanted) > 0 {
				return wanted, nil
			}
			in.floor = uids[whole-1] + 1
		case len(uids) > 1:
			most = 1
		case in.failures[uids[0]] < mostFailures:
			in.failures[uids[0]]++
			return nil, fmt.Errorf("fetch the message with UID %d: %w", uids[0], cmp.Or(err, errors.New("the server sent nothing")))
		default:
			in.floor++
		}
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
func (in *Inbox) affordable(uids []imap.UID) ([]imap.UID, error) {
	if len(uids) == 1 {
		return uids, nil
	}
	messages, err := in.client.Fetch(imap.UIDSetNum(uids...), &imap.FetchOptions{UID: true, RFC822Size: true}).Collect()
	if refusedByIMAP(err) {
		return uids[:1], nil
	}
	sizes := map[imap.UID]int64{}
	for _, m := range messages {
		sizes[m.UID] += m.RFC822Size
	}
	var total int64
	for i, uid := range uids {
		total += sizes[uid]
		if total > MaxSize {
			return uids[:max(i, 1)], err
		}
	}
	return uids, err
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
			a.validity = in.validity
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
