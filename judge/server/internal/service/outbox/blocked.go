package outbox

import (
	"strings"
	"time"

	"cthulhoid/judge/server/internal/store"
)

const (
	// keptFor is how long after its sending a mail can be queued again.
	keptFor = 48 * time.Hour
	// dailyLimit is a little longer than a provider's quota lasts.
	dailyLimit = 26 * time.Hour
)

// Keep remembers a mail that a server has taken, and forgets those that are too old to come back.
func (o *Outbox) Keep(m store.Mail) {
	for key := range store.Sent.Keys(o.Tx, "") {
		if sent, _ := store.CutTime(key); o.Now.Sub(sent) < keptFor {
			break
		}
		store.Sent.Delete(o.Tx, key)
	}
	token, _ := tokenOf(m.ID)
	store.Sent.Put(o.Tx, store.TimeKey(o.Now)+token, unloaded(m))
}

// TakeBack gives a mail that has bounced, once for each time that it was sent.
func (o *Outbox) TakeBack(thread store.Thread) (m store.Mail, found bool) {
	for key := range store.Sent.From(o.Tx, store.TimeKey(thread.Sent)) {
		if _, token := store.CutTime(key); token == thread.Key {
			m, _ = store.Sent.Get(o.Tx, key)
			return m, store.Sent.Delete(o.Tx, key)
		}
	}
	return m, false
}

// Block queues again a mail that failed because of the judge's account. Unlike
// one that is put off, a report stops its table's clock.
//
// A player can forge a bounce of their own mail. So once a daily limit would have
// lifted, Block declines unless the table's mail to somebody else fails too.
func (o *Outbox) Block(m store.Mail, reason string) (queued bool) {
	own, others := store.Key(m.Table, m.To), false
	for key, at := range store.Blocks.All(o.Tx, "") {
		if o.Now.Sub(at) > keptFor {
			store.Blocks.Delete(o.Tx, key)
		} else if m.Table != "" && key != own && strings.HasPrefix(key, store.Key(m.Table, "")) {
			others = true
		}
	}
	if !others && o.Now.Sub(m.Date) > dailyLimit && o.IsBlocked(m) {
		return false
	}
	store.Blocks.Put(o.Tx, own, o.Now)
	pause := min(30*time.Minute<<min(m.Tries, 8), longestPause)
	m.Tries, m.Trouble = m.Tries+1, reason
	o.queue(unloaded(m), o.Now.Add(pause), o.await(m))
	return true
}

// IsBlocked reports whether mail like this has lately failed because of the judge's account.
func (o *Outbox) IsBlocked(m store.Mail) bool {
	at, found := store.Blocks.Get(o.Tx, store.Key(m.Table, m.To))
	return found && o.Now.Sub(at) <= keptFor
}
