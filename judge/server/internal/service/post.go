package service

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

// post queues a table's letter, or holds it until its reader has confirmed.
func (c *change) post(table string, letter hosted.Letter) {
	m := store.Mail{To: letter.To, Kind: letter.Kind, Table: table, Phase: letter.Phase, Subject: letter.Subject, Body: letter.Body}
	c.stamp(&m, store.Thread{Table: table, Phase: letter.Phase, Note: letter.Note})
	if letter.Invitation || c.confirmed(m.To) {
		c.enqueue(m)
	} else {
		store.Parked.Put(c.tx, join(m.To, store.Parked.NextKey(c.tx)), m)
	}
}

// stamp dates a mail, names it, threads it, and remembers its context.
//
// A Message-ID is made only from what its reader can see, so it counts nobody
// else's mail. A reader's first mail from a table roots the thread of the rest.
func (c *change) stamp(m *store.Mail, context store.Thread) {
	m.Date = c.now
	_, domain, _ := strings.Cut(c.options.Address, "@")
	var token string
	if m.Table != "" {
		token = c.digest("thread", m.Table, m.To)
		if store.Threads.Has(c.tx, token) {
			m.References = []string{token + "@" + domain}
		}
	}
	for n := 0; token == "" || store.Threads.Has(c.tx, token); n++ {
		token = c.digest("mail", m.To, m.Table, m.Subject, m.Body.Text, m.InReplyTo, c.now.Format(time.RFC3339), strconv.Itoa(n))
	}
	m.ID = token + "@" + domain
	if m.InReplyTo != "" {
		m.References = append(m.References, m.InReplyTo)
	} else if len(m.References) > 0 {
		m.InReplyTo = m.References[0]
	}
	context.To, context.Kind, context.Sent = m.To, m.Kind, c.now
	store.Threads.Put(c.tx, token, context)

	m.Body.Pictures = slices.Clone(m.Body.Pictures)
	for i, picture := range m.Body.Pictures {
		if picture.MapSource != nil {
			key := c.digest("map", string(picture.MapSource))
			store.Maps.Put(c.tx, key, picture.MapSource)
			m.Body.Pictures[i] = hosted.Picture{ID: picture.ID, Scene: picture.Scene, Map: key}
		}
	}
}

// thread finds the first of some Message-IDs that is one of the judge's.
func (c *change) thread(ids []string) (store.Thread, bool) {
	for _, id := range ids {
		if token, _, _ := strings.Cut(id, "@"); token != "" {
			if thread, found := store.Threads.Get(c.tx, strings.ToLower(token)); found {
				thread.Key = strings.ToLower(token)
				return thread, true
			}
		}
	}
	return store.Thread{}, false
}
