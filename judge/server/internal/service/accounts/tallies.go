package accounts

import (
	"slices"
	"time"

	"cthulhoid/judge/server/internal/store"
)

// Limits on traffic in the name of an address that has not proved itself.
const (
	RepliesAnHour = 60
	GuessesAnHour = 200
)

// Tallies count the last hour's unproved traffic, within one transaction.
type Tallies struct {
	Tx  *store.Tx
	Now time.Time
}

func (t Tallies) get(key string) store.Tally {
	tally, _ := store.Tallies.Get(t.Tx, key)
	old := func(at int64) bool { return at <= t.Now.Add(-time.Hour).Unix() }
	return store.Tally{Replies: slices.DeleteFunc(tally.Replies, old), Guesses: slices.DeleteFunc(tally.Guesses, old)}
}

// RepliesLeft is how many more mails may go this hour to an address that may not have asked for them.
func (t Tallies) RepliesLeft(address string) int { return RepliesAnHour - len(t.get(address).Replies) }

// CountReply counts one such mail.
func (t Tallies) CountReply(address string) {
	tally := t.get(address)
	tally.Replies = append(tally.Replies, t.Now.Unix())
	store.Tallies.Put(t.Tx, address, tally)
}

// MayGuess reports whether another password may be checked under a key.
func (t Tallies) MayGuess(key string) bool { return len(t.get(key).Guesses) < GuessesAnHour }

// CountGuess counts a wrong password.
func (t Tallies) CountGuess(key string) {
	tally := t.get(key)
	tally.Guesses = append(tally.Guesses, t.Now.Unix())
	store.Tallies.Put(t.Tx, key, tally)
}

// Sweep clears away the tallies that have run out.
func (t Tallies) Sweep() {
	for key := range store.Tallies.Keys(t.Tx, "") {
		if tally := t.get(key); len(tally.Replies)+len(tally.Guesses) == 0 {
			store.Tallies.Delete(t.Tx, key)
		}
	}
}
