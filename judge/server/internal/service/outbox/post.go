package outbox

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

// Subject heads a mail about a table.
func Subject(table, words string) string { return "[" + table + "] " + words }

// Notice is a letter in the service's own words.
func Notice(table, to, subject, text string) hosted.Letter {
	return hosted.Letter{To: to, Kind: hosted.KindNotice, Subject: Subject(table, subject), Body: hosted.Body{Text: wording.Wrap(text)}}
}

// Post queues a table's letter, or holds it until its reader has confirmed.
func (o *Outbox) Post(table string, letter hosted.Letter) {
	o.PostDuring(table, o.period(table), letter)
}

func (o *Outbox) period(table string) string {
	record, _ := store.Tables.Get(o.Tx, table)
	return record.Period
}

// PostDuring is Post for a caller that knows the table's period.
func (o *Outbox) PostDuring(table, period string, letter hosted.Letter) {
	m := store.Mail{To: letter.To, Kind: letter.Kind, Table: table, Phase: letter.Phase, Subject: letter.Subject, Body: letter.Body}
	o.stamp(&m, store.Thread{Table: table, Phase: letter.Phase, Note: letter.Note, Period: period, Invitation: letter.Invitation})
	if letter.Invitation || o.Confirmed(m.To) {
		o.enqueue(m)
	} else {
		store.Parked.Put(o.Tx, store.Key(m.To, store.Parked.NextKey(o.Tx)), m)
	}
}

// Invite posts a short notice, which goes even to an address that has not confirmed.
func (o *Outbox) Invite(table, to, subject, text string) {
	letter := Notice(table, to, subject, text)
	letter.Invitation = true
	o.Post(table, letter)
}

// Reply queues the answer to a message. An answer to that is taken to be about context.
func (o *Outbox) Reply(m store.Mail, context store.Thread) {
	context.Period = o.period(context.Table)
	o.stamp(&m, context)
	o.enqueue(m)
}

// Confirmed reports whether an address may be sent a table's mail.
func (o *Outbox) Confirmed(address string) bool {
	if o.NoConfirm {
		o.Confirm(address)
	}
	return store.Known.Has(o.Tx, address)
}

// Confirm notes that an address wants the judge's mail, and queues what was held for it.
func (o *Outbox) Confirm(address string) {
	if store.Known.Has(o.Tx, address) {
		return
	}
	store.Known.Put(o.Tx, address, nil)
	for key, held := range store.Parked.All(o.Tx, store.Key(address, "")) {
		store.Parked.Delete(o.Tx, key)
		o.enqueue(held)
	}
}

// DropHeld forgets the mail from a table that waits for an address to confirm.
func (o *Outbox) DropHeld(address, table string) {
	for key, held := range store.Parked.All(o.Tx, store.Key(address, "")) {
		if held.Table == table {
			store.Parked.Delete(o.Tx, key)
		}
	}
}

// stamp dates a mail, names it, threads it, and remembers its context.
//
// A Message-ID is made only from what its reader can see, so it counts nobody
// else's mail. A reader's first mail from a table roots the thread of the rest.
func (o *Outbox) stamp(m *store.Mail, context store.Thread) {
	m.Date = o.Now
	_, domain, _ := strings.Cut(o.Judge, "@")
	var token string
	if m.Table != "" {
		token = o.root(m.Table, m.To)
		if store.Threads.Has(o.Tx, token) {
			m.References = []string{token + "@" + domain}
		}
	}
	m.ID = token + "@" + domain
	if token == "" || m.References != nil {
		token = o.freeToken(m)
		// Providers drop a second mail with one ID, and a phase that is played again may have other results.
		m.ID = fmt.Sprintf("%s-%.8s@%s", token, o.Digest.Of("text", token, m.Body.Text, o.Now.Format(time.RFC3339)), domain)
	}
	answered := m.InReplyTo
	if answered == "" && len(m.References) > 0 {
		m.InReplyTo = m.References[0]
	}
	m.References = append(m.References, markerPrefix+m.ID)
	if answered != "" {
		m.References = append(m.References, answered)
	}
	if context.Table != "" {
		m.Subject = wording.Clip(m.Subject, longestSubject) + " " + tagOf(token)
	}
	context.To, context.Kind, context.Sent = m.To, m.Kind, o.Now
	store.Threads.Put(o.Tx, token, context)

	m.Body.Pictures = slices.Clone(m.Body.Pictures)
	for i, picture := range m.Body.Pictures {
		if picture.MapSource != nil {
			key := o.Digest.Of("map", string(picture.MapSource))
			store.Maps.Put(o.Tx, key, picture.MapSource)
			m.Body.Pictures[i] = hosted.Picture{ID: picture.ID, Scene: picture.Scene, Map: key}
		}
	}
	if m.Body.HTML != "" {
		m.Body.HTML = doc.Page(m.Subject, m.Body.HTML)
	}
}

// freeToken names a mail without the time, or any words that may hold a deadline.
// So a replay after a restore gives it the same name, and answers to it are still understood.
func (o *Outbox) freeToken(m *store.Mail) string {
	words := m.Subject
	switch {
	case m.Kind == hosted.KindPress, m.Phase == "" && m.InReplyTo == "":
		words += m.Body.Text
	case m.Kind != hosted.KindNotice:
		words = ""
	}
	for n := 0; ; n++ {
		token := o.Digest.Of("mail", m.To, m.Table, string(m.Kind), m.Phase, m.InReplyTo, words, strconv.Itoa(n))
		if !store.Threads.Has(o.Tx, token) {
			return token
		}
	}
}
