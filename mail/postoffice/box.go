package postoffice

import (
	"bytes"
	"fmt"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
)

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
	Data   []byte      `json:"data,omitempty"`
}

// flagChanges names the ways of storing flags, as the journal has them.
var flagChanges = map[imap.StoreFlagsOp]string{imap.StoreFlagsSet: "set", imap.StoreFlagsAdd: "flag", imap.StoreFlagsDel: "unflag"}

// A box is one user's folders.
type box struct {
	address string
	folders *imapmemserver.User

	// mu keeps changes in the journal's order.
	mu sync.Mutex
	// changed is closed and replaced at each change.
	changed chan struct{}
}

func (o *Office) box(address string) *box {
	o.mu.Lock()
	defer o.mu.Unlock()
	b := o.boxes[address]
	if b == nil {
		b = &box{address: address, folders: imapmemserver.NewUser(address, ""), changed: make(chan struct{})}
		_ = b.folders.Create(inbox, nil) // a new user has no folder to clash with
		o.boxes[address] = b
	}
	return b
}

const inbox = "INBOX"

// commit writes a change down, and then makes it.
func (o *Office) commit(b *box, c change) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	c.User = b.address
	if err := o.journal.write(c, c.Data != nil); err != nil {
		return err
	}
	err := b.apply(c)
	close(b.changed)
	b.changed = make(chan struct{})
	return err
}

func (b *box) nextChange() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.changed
}

func (b *box) apply(c change) error {
	switch c.Do {
	case "append":
		_, err := b.folders.Append(c.Folder, bytes.NewReader(c.Data), &imap.AppendOptions{Flags: c.Flags, Time: c.Time})
		return err
	case "create":
		return b.folders.Create(c.Folder, nil)
	case "delete":
		return b.folders.Delete(c.Folder)
	case "rename":
		return b.folders.Rename(c.Folder, c.Target, nil)
	case "subscribe":
		return b.folders.Subscribe(c.Folder)
	case "unsubscribe":
		return b.folders.Unsubscribe(c.Folder)
	}
	session := imapmemserver.NewUserSession(b.folders)
	if _, err := session.Select(c.Folder, nil); err != nil {
		return err
	}
	defer session.Close()
	uids := imap.UIDSetNum(c.UIDs...)
	switch c.Do {
	case "copy":
		_, err := session.Copy(uids, c.Target)
		return err
	case "expunge":
		return session.Expunge(nil, &uids)
	}
	for op, name := range flagChanges {
		if c.Do == name {
			return session.Store(nil, uids, &imap.StoreFlags{Op: op, Flags: c.Flags, Silent: true}, nil)
		}
	}
	return fmt.Errorf("unknown change %q", c.Do)
}
