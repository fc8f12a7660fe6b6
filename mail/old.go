package mail

import (
	"context"
	"time"

	"github.com/emersion/go-imap/v2"
)

// Old counts the unmarked messages that arrived before a time, and says when the last of them did.
func (in *Inbox) Old(ctx context.Context, before time.Time) (count int, last time.Time, err error) {
	err = in.do(ctx, func() error {
		uids, err := in.unmarked()
		if err != nil || len(uids) == 0 {
			return err
		}
		// One range keeps the command short, however the marked mail is spread.
		all := imap.UIDSet{{Start: uids[0], Stop: uids[len(uids)-1]}}
		messages, err := in.client.Fetch(all, &imap.FetchOptions{UID: true, InternalDate: true}).Collect()
		unmarked := imap.UIDSetNum(uids...)
		count, last = 0, time.Time{}
		for _, m := range messages {
			if unmarked.Contains(m.UID) && m.InternalDate.Before(before) {
				count++
				if m.InternalDate.After(last) {
					last = m.InternalDate.UTC()
				}
			}
		}
		return err
	})
	return count, last, err
}

// Skip makes Fetch leave alone the mail that arrived up to a time, or none if that is zero.
func (in *Inbox) Skip(until time.Time) { in.skipUntil = until }

func (in *Inbox) isSkipped(a Arrival) bool {
	return !in.skipUntil.IsZero() && !a.Received.After(in.skipUntil)
}
