package postoffice

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
)

// A folder lists its messages in the order of their UIDs. Its box's lock guards it.
type folder struct {
	name       string
	validity   uint32
	lastUID    imap.UID
	subscribed bool
	messages   []message
	tracker    *imapserver.MailboxTracker
}

type message struct {
	uid      imap.UID
	received time.Time
	// flags is replaced and never changed, so that copies may share it.
	flags []imap.Flag
	body  *body
}

func hasFlag(flags []imap.Flag, flag imap.Flag) bool {
	return slices.ContainsFunc(flags, func(f imap.Flag) bool { return strings.EqualFold(string(f), string(flag)) })
}

func (f *folder) add(m message) {
	f.lastUID++
	m.uid = f.lastUID
	m.body.copies++
	f.messages = append(f.messages, m)
	f.tracker.QueueNumMessages(uint32(len(f.messages)))
}

// places gives the index of each UID that is still in the folder.
func (f *folder) places(uids []imap.UID) []int {
	var places []int
	for _, uid := range uids {
		if i, found := slices.BinarySearchFunc(f.messages, uid, func(m message, uid imap.UID) int { return cmp.Compare(m.uid, uid) }); found {
			places = append(places, i)
		}
	}
	return places
}

func (f *folder) changeFlags(i int, how string, flags []imap.Flag) {
	m := &f.messages[i]
	kept := slices.DeleteFunc(slices.Clone(m.flags), func(flag imap.Flag) bool { return how == doSetFlags || hasFlag(flags, flag) })
	if how != doRemoveFlags {
		kept = append(kept, flags...)
	}
	m.flags = kept
	f.tracker.QueueMessageFlags(uint32(i+1), m.uid, m.flags, nil)
}

func (f *folder) status() *imap.StatusData {
	var unseen, deleted, recent uint32
	var size int64
	for _, m := range f.messages {
		size += m.body.size
		if !hasFlag(m.flags, imap.FlagSeen) {
			unseen++
		}
		if hasFlag(m.flags, imap.FlagDeleted) {
			deleted++
		}
	}
	return &imap.StatusData{
		Mailbox: f.name, UIDValidity: f.validity, UIDNext: f.lastUID + 1,
		NumMessages: new(uint32(len(f.messages))), NumUnseen: &unseen, NumDeleted: &deleted, NumRecent: &recent, Size: &size,
	}
}
