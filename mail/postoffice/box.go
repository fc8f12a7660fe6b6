package postoffice

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
)

const inbox = "INBOX"

// A change is one thing done to a user's mail. Making the same changes in the
// same order gives the same mailboxes, down to their UIDs.
type change struct {
	User   string      `json:"user"`
	Do     string      `json:"do"`
	Folder string      `json:"folder"`
	Target string      `json:"target,omitempty"`
	UIDs   []imap.UID  `json:"uids,omitempty"`
	Flags  []imap.Flag `json:"flags,omitempty"`
	Time   time.Time   `json:"time,omitzero"`
	// A new message is in Data, or else in File.
	Data []byte `json:"data,omitempty"`
	File string `json:"file,omitempty"`
	Size int64  `json:"size,omitempty"`

	// line is where the change was read from, if it was.
	line span
}

// The kinds of change, as the journal has them.
const (
	doCreate      = "create"
	doDelete      = "delete"
	doRename      = "rename"
	doSubscribe   = "subscribe"
	doUnsubscribe = "unsubscribe"
	doAppend      = "append"
	doCopy        = "copy"
	doExpunge     = "expunge"
	doSetFlags    = "set"
	doAddFlags    = "flag"
	doRemoveFlags = "unflag"
)

var (
	errNoFolder = &imap.Error{Type: imap.StatusResponseTypeNo, Code: imap.ResponseCodeNonExistent, Text: "No such folder"}
	errNoTarget = &imap.Error{Type: imap.StatusResponseTypeNo, Code: imap.ResponseCodeTryCreate, Text: "No such folder"}
	errExists   = &imap.Error{Type: imap.StatusResponseTypeNo, Code: imap.ResponseCodeAlreadyExists, Text: "The folder is there already"}
)

// A box is one user's folders.
type box struct {
	address string
	journal *journal

	// mu guards the folders, and keeps changes in the journal's order.
	mu      sync.Mutex
	folders map[string]*folder
	created uint32
	// changed is closed and replaced at each change.
	changed chan struct{}
}

func (o *Office) box(address string) *box {
	o.mu.Lock()
	defer o.mu.Unlock()
	b := o.boxes[address]
	if b == nil {
		b = &box{address: address, journal: o.journal, folders: map[string]*folder{}, changed: make(chan struct{})}
		_ = b.create(inbox) // a new user has no folder to clash with
		o.boxes[address] = b
	}
	return b
}

// commit writes a change down, and then makes it.
func (b *box) commit(c change) error {
	c.User = b.address
	err := b.journal.keep(&c)
	b.mu.Lock()
	defer b.mu.Unlock()
	if err == nil {
		// A change that adds or removes a file must outlast a power cut.
		err = b.journal.write(c, c.Do == doAppend || c.Do == doExpunge || c.Do == doDelete)
	}
	if err == nil {
		err = b.apply(c)
	}
	if err != nil {
		b.journal.discard(c.File)
		return err
	}
	close(b.changed)
	b.changed = make(chan struct{})
	return nil
}

func (b *box) nextChange() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.changed
}

func (b *box) apply(c change) error {
	f := b.folders[c.Folder]
	switch {
	case c.Do == doCreate:
		return b.create(c.Folder)
	case f == nil && c.Do == doAppend:
		return errNoTarget
	case f == nil:
		return errNoFolder
	}
	switch c.Do {
	case doDelete:
		for _, m := range f.messages {
			b.release(m.body)
		}
		delete(b.folders, c.Folder)
	case doRename:
		return b.rename(f, strings.TrimRight(c.Target, "/"))
	case doSubscribe, doUnsubscribe:
		f.subscribed = c.Do == doSubscribe
	case doAppend:
		f.add(message{received: c.Time, flags: c.Flags, body: c.body()})
	case doCopy:
		return b.copy(f, c.UIDs, b.folders[c.Target])
	case doExpunge:
		b.expunge(f, c.UIDs)
	case doSetFlags, doAddFlags, doRemoveFlags:
		for _, i := range f.places(c.UIDs) {
			f.changeFlags(i, c.Do, c.Flags)
		}
	default:
		return fmt.Errorf("unknown change %q", c.Do)
	}
	return nil
}

func (b *box) create(name string) error {
	name = strings.TrimRight(name, "/")
	if b.folders[name] != nil {
		return errExists
	}
	b.created++
	b.folders[name] = &folder{name: name, validity: b.journal.epoch + b.created, tracker: imapserver.NewMailboxTracker(0)}
	return nil
}

func (b *box) rename(f *folder, name string) error {
	if b.folders[name] != nil {
		return errExists
	}
	delete(b.folders, f.name)
	b.folders[name], f.name = f, name
	return nil
}

func (b *box) copy(from *folder, uids []imap.UID, to *folder) error {
	switch to {
	case nil:
		return errNoTarget
	case from:
		return refuse("The mail is in that folder already")
	}
	for _, i := range from.places(uids) {
		to.add(from.messages[i])
	}
	return nil
}

func (b *box) expunge(f *folder, uids []imap.UID) {
	for _, i := range slices.Backward(f.places(uids)) {
		if m := f.messages[i]; hasFlag(m.flags, imap.FlagDeleted) {
			f.messages = slices.Delete(f.messages, i, i+1)
			f.tracker.QueueExpunge(uint32(i + 1))
			b.release(m.body)
		}
	}
}

// release removes a message's file with its last copy.
func (b *box) release(body *body) {
	body.copies--
	if body.copies == 0 {
		b.journal.discard(body.file)
	}
}
