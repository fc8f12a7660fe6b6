// Package outbox holds the judge's mail from when it is worded until a server
// has taken it, and remembers what each mail was about for when it is answered.
package outbox

import (
	"encoding/binary"
	"slices"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

// An Outbox is the judge's mail within one transaction.
type Outbox struct {
	Tx        *store.Tx
	Now       time.Time
	Digest    store.Digester
	Judge     string // the address that the mail is from
	NoConfirm bool   // new addresses are taken as confirmed
	// Muted drops each mail once it has been named, and so still knows an answer to it.
	Muted bool
	// Pictures counts those in the mail that has been queued.
	Pictures int
}

// ranks is the order in which mail goes out.
var ranks = []hosted.MailKind{hosted.KindReply, hosted.KindReport, hosted.KindNotice, hosted.KindPress}

func rankKey(kind hosted.MailKind) string {
	return string(rune('0' + max(slices.Index(ranks, kind), 0)))
}

// A Ticket is a mail's place in the outbox.
type Ticket string

// Parts gives the time of the mail's next try, its serial number, and the table that awaits it, if one does.
func (t Ticket) Parts() (notBefore time.Time, serial uint64, awaitedBy string) {
	notBefore, rest := store.CutTime(string(t[1:]))
	return notBefore, binary.BigEndian.Uint64([]byte(rest[:8])), rest[8:]
}

func (o *Outbox) enqueue(m store.Mail) {
	if !o.Muted {
		o.Pictures += len(m.Body.Pictures)
		o.queue(m, time.Time{}, o.await(m))
	}
}

// await counts a report, and gives the table whose clock must wait for it. Other mail gives "".
func (o *Outbox) await(m store.Mail) (table string) {
	if m.Kind != hosted.KindReport {
		return ""
	}
	backlog, found := store.Awaited.Get(o.Tx, m.Table)
	if !found {
		backlog.Since = o.Now
	}
	backlog.Reports++
	store.Awaited.Put(o.Tx, m.Table, backlog)
	return m.Table
}

func (o *Outbox) queue(m store.Mail, notBefore time.Time, awaitedBy string) {
	store.Outbox.Put(o.Tx, rankKey(m.Kind)+store.TimeKey(notBefore)+store.Outbox.NextKey(o.Tx)+awaitedBy, m)
}

const longestPause = 4 * time.Hour

// PutOff queues a refused mail again, after a pause that doubles with each try.
func (o *Outbox) PutOff(m store.Mail, reason string) (pause time.Duration) {
	pause = min(time.Minute<<min(m.Tries, 16), longestPause)
	m.Tries, m.Trouble = m.Tries+1, reason
	o.queue(unloaded(m), o.Now.Add(pause), "")
	return pause
}

// SetBack brings forward the mail that was put off while the clock was ahead.
func (o *Outbox) SetBack() {
	for key, m := range store.Outbox.All(o.Tx, "") {
		if notBefore, _, awaitedBy := Ticket(key).Parts(); notBefore.After(o.Now) {
			store.Outbox.Delete(o.Tx, key)
			o.queue(m, time.Time{}, awaitedBy)
		}
	}
	for table, backlog := range store.Awaited.All(o.Tx, "") {
		backlog.Since = o.Now
		store.Awaited.Put(o.Tx, table, backlog)
	}
}

// unloaded undoes Load, so that each file is stored only once.
func unloaded(m store.Mail) store.Mail {
	for i := range m.Body.Pictures {
		m.Body.Pictures[i].MapSource = nil
	}
	for i, file := range m.Body.Files {
		if file.Record != "" {
			m.Body.Files[i].Data = nil
		}
	}
	return m
}

// Ready gives the first so many mails that may be sent now. If there are none,
// next is when one that was put off may be, or else the zero time.
func (o *Outbox) Ready(most int) (tickets []Ticket, next time.Time) {
	for _, kind := range ranks {
		for key := range store.Outbox.Keys(o.Tx, rankKey(kind)) {
			if len(tickets) == most {
				return tickets, next
			}
			if notBefore, _, _ := Ticket(key).Parts(); notBefore.After(o.Now) {
				if next.IsZero() || notBefore.Before(next) {
					next = notBefore
				}
				break
			}
			tickets = append(tickets, Ticket(key))
		}
	}
	return tickets, next
}
