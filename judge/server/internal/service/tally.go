package service

import (
	"slices"
	"time"

	"cthulhoid/judge/server/internal/store"
)

// tally gives the last hour's unproved traffic in an address's name.
func (c *change) tally(key string) store.Tally {
	tally, _ := store.Tallies.Get(c.tx, key)
	old := func(at int64) bool { return at <= c.now.Add(-time.Hour).Unix() }
	return store.Tally{Replies: slices.DeleteFunc(tally.Replies, old), Guesses: slices.DeleteFunc(tally.Guesses, old)}
}

func (c *change) outOfReplies(address string) bool {
	return len(c.tally(address).Replies) >= repliesAnHour
}

// spendReply counts one mail to an address that may not have asked for it, and
// gives how many more this hour allows. Below zero, this one may not go.
func (c *change) spendReply(address string) (left int) {
	tally := c.tally(address)
	if len(tally.Replies) >= repliesAnHour {
		return -1
	}
	tally.Replies = append(tally.Replies, c.now.Unix())
	store.Tallies.Put(c.tx, address, tally)
	return repliesAnHour - len(tally.Replies)
}

// guessKey names the tally that a wrong password counts against. A forger can
// use up only the first: the owner alone can sign their mail, or answer the judge's.
func guessKey(in *incoming, context store.Thread) string {
	switch {
	case context.To == in.from:
		return join(in.from, context.Key)
	case in.vouched:
		return join(in.from, "signed")
	}
	return in.from
}
