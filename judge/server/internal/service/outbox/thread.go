package outbox

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"cthulhoid/judge/server/internal/store"
)

// A reply can lead back to the mail that it answers in three ways, which all
// hold that mail's token: its Message-ID; a marker in its References, which
// outlasts a relay that replaces the ID; and the tag that ends its subject.
const (
	markerPrefix = "ref."
	tagLength    = 10 // hex digits
	// longestSubject leaves room for the tag, and for what mail programs put in front.
	longestSubject = 140
)

var (
	endingTag = regexp.MustCompile(fmt.Sprintf(`#([0-9a-f]{%d})$`, tagLength))
	// replySubject has nothing but "Re:", in some language, and a gateway's label before the judge's "[game] ".
	// Finnish "VS:" is left out, since in Norwegian it marks a forward.
	replySubject = regexp.MustCompile(`^(?i:` + label + `((re|aw|sv|antw|odp|res|r|rif|vá|ynt|atb|απ|отв|ответ|השב|رد|回复|回覆|答复|返信|회신)` +
		`(\[\d+\])? ?[:：] ?` + label + `)+)\[[a-z0-9_-]+\] `)
)

const label = `(\[(ext|spam)[^\]]{0,20}\]:? ?)?`

// IsReply reports whether a subject is the judge's own, replied to and never forwarded.
func IsReply(subject string) bool { return replySubject.MatchString(subject) }

func tagOf(token string) string { return "#" + token[:tagLength] }

func (o *Outbox) root(table, to string) string { return o.Digest.Of("thread", table, to) }

func (o *Outbox) thread(token string) (store.Thread, bool) {
	thread, found := store.Threads.Get(o.Tx, token)
	thread.Key = token
	return thread, found
}

// First gives the first mail that a table sent to an address.
func (o *Outbox) First(table, to string) (store.Thread, bool) { return o.thread(o.root(table, to)) }

// Thread finds the mail of the judge's that some Message-IDs lead to, nearest first.
// Every mail refers to its thread's root, so further off that gives only the table.
func (o *Outbox) Thread(ids []string) (store.Thread, bool) {
	if o.Lost(ids) {
		return store.Thread{}, false // it may have been press, which is never read for orders
	}
	var earlier, root store.Thread
	for i, id := range ids {
		token, marked := tokenOf(id)
		switch thread, found := o.thread(token); {
		case !found:
		case i == 0 || marked:
			return thread, true
		case token == o.root(thread.Table, thread.To):
			root = store.Thread{Key: token, To: thread.To, Table: thread.Table, RootOnly: true}
		default:
			earlier = cmp.Or(earlier, thread)
		}
	}
	thread := cmp.Or(earlier, root)
	return thread, thread.Key != ""
}

var ownID = regexp.MustCompile(`^(` + regexp.QuoteMeta(markerPrefix) + `)?([0-9a-f]{28})(-[0-9a-f]{8})?@`)

// tokenOf gives "" for a Message-ID that is not like the judge's.
func tokenOf(id string) (token string, marked bool) {
	if parts := ownID.FindStringSubmatch(strings.ToLower(id)); parts != nil {
		return parts[2], parts[1] != ""
	}
	return "", false
}

// Lost reports whether the nearest of the judge's mails among some Message-IDs is unknown, as after a restore.
func (o *Outbox) Lost(ids []string) bool {
	for _, id := range ids {
		if token, _ := tokenOf(id); token != "" {
			return !store.Threads.Has(o.Tx, token)
		}
	}
	return false
}

// Tagged finds the mail to an address whose tag ends a subject.
func (o *Outbox) Tagged(subject, address string) (store.Thread, bool) {
	if tag := endingTag.FindStringSubmatch(subject); tag != nil {
		for token := range store.Threads.Keys(o.Tx, tag[1]) {
			if thread, _ := o.thread(token); thread.To == address {
				return thread, true
			}
		}
	}
	return store.Thread{}, false
}

// Tag gives a tag that belongs to no mail, and stands for a context.
func (o *Outbox) Tag(context store.Thread) string {
	token := o.Digest.Of("tag", context.Table, context.To, context.Period, context.Note)
	if !store.Threads.Has(o.Tx, token) {
		context.Sent = o.Now
		store.Threads.Put(o.Tx, token, context)
	}
	return tagOf(token)
}
