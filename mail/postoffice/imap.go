package postoffice

import (
	"io"
	"maps"
	"slices"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
)

// specialFolders are those that mail programs expect to find.
var specialFolders = map[string]imap.MailboxAttr{"Drafts": imap.MailboxAttrDrafts, "Sent": imap.MailboxAttrSent, "Trash": imap.MailboxAttrTrash}

// A session is one IMAP connection. This file has its commands on folders.
type session struct {
	office *Office
	box    *box

	// selected is the open folder, if any, and updates what the client has yet to hear of it.
	selected *folder
	updates  *imapserver.SessionTracker
	readOnly bool
}

func refuse(text string) error { return &imap.Error{Type: imap.StatusResponseTypeNo, Text: text} }

func (s *session) Login(name, _ string) error {
	address, err := addressOf(name)
	if err != nil {
		return imapserver.ErrAuthFailed
	}
	s.box = s.office.box(address)
	for _, name := range slices.Sorted(maps.Keys(specialFolders)) {
		// Mail can be read without them, so a full disk does not fail the login.
		if _, err := s.Status(name, nil); err != nil && s.Create(name, nil) == nil {
			_ = s.Subscribe(name)
		}
	}
	return nil
}

func (s *session) Close() error { return s.Unselect() }

func (s *session) Namespace() (*imap.NamespaceData, error) {
	return &imap.NamespaceData{Personal: []imap.NamespaceDescriptor{{Delim: '/'}}}, nil
}

func (s *session) List(w *imapserver.ListWriter, reference string, patterns []string, options *imap.ListOptions) error {
	if len(patterns) == 0 {
		return w.WriteList(&imap.ListData{Attrs: []imap.MailboxAttr{imap.MailboxAttrNoSelect}, Delim: '/'})
	}
	for _, data := range s.list(options) {
		named := func(pattern string) bool { return imapserver.MatchList(data.Mailbox, '/', reference, pattern) }
		if !slices.ContainsFunc(patterns, named) {
			continue
		}
		if err := w.WriteList(&data); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) list(options *imap.ListOptions) []imap.ListData {
	s.box.mu.Lock()
	defer s.box.mu.Unlock()
	var list []imap.ListData
	for _, name := range slices.Sorted(maps.Keys(s.box.folders)) {
		f := s.box.folders[name]
		use, special := specialFolders[name]
		subscribed := f.subscribed || name == inbox
		if options.SelectSubscribed && !subscribed || options.SelectSpecialUse && !special {
			continue
		}
		data := imap.ListData{Mailbox: name, Delim: '/', Status: f.status()}
		if special {
			data.Attrs = append(data.Attrs, use)
		}
		if subscribed {
			data.Attrs = append(data.Attrs, imap.MailboxAttrSubscribed)
		}
		list = append(list, data)
	}
	return list
}

func (s *session) Status(name string, _ *imap.StatusOptions) (*imap.StatusData, error) {
	s.box.mu.Lock()
	defer s.box.mu.Unlock()
	if f := s.box.folders[name]; f != nil {
		return f.status(), nil
	}
	return nil, errNoFolder
}

func (s *session) Select(name string, options *imap.SelectOptions) (*imap.SelectData, error) {
	s.box.mu.Lock()
	defer s.box.mu.Unlock()
	f := s.box.folders[name]
	if f == nil {
		return nil, errNoFolder
	}
	s.selected, s.updates, s.readOnly = f, f.tracker.NewSession(), options.ReadOnly
	flags := []imap.Flag{imap.FlagAnswered, imap.FlagDeleted, imap.FlagDraft, imap.FlagFlagged, imap.FlagSeen}
	return &imap.SelectData{
		Flags: flags, PermanentFlags: append(flags, imap.FlagWildcard),
		NumMessages: uint32(len(f.messages)), UIDNext: f.lastUID + 1, UIDValidity: f.validity,
	}, nil
}

func (s *session) Unselect() error {
	if s.updates != nil {
		s.updates.Close()
	}
	s.selected, s.updates = nil, nil
	return nil
}

func (s *session) Poll(w *imapserver.UpdateWriter, allowExpunge bool) error {
	if s.updates == nil {
		return nil
	}
	return s.updates.Poll(w, allowExpunge)
}

// Idle also tells of what came just before it, which the library's does not.
func (s *session) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	for {
		changed := s.box.nextChange()
		if err := s.Poll(w, true); err != nil {
			return err
		}
		select {
		case <-changed:
		case <-stop:
			return nil
		}
	}
}

func (s *session) Create(name string, _ *imap.CreateOptions) error {
	return s.box.commit(change{Do: doCreate, Folder: name})
}

func (s *session) Delete(name string) error {
	if name == inbox {
		return refuse("INBOX cannot be deleted")
	}
	return s.box.commit(change{Do: doDelete, Folder: name})
}

func (s *session) Rename(name, target string, _ *imap.RenameOptions) error {
	if name == inbox {
		return refuse("INBOX cannot be renamed")
	}
	return s.box.commit(change{Do: doRename, Folder: name, Target: target})
}

func (s *session) Subscribe(name string) error {
	return s.box.commit(change{Do: doSubscribe, Folder: name})
}

func (s *session) Unsubscribe(name string) error {
	return s.box.commit(change{Do: doUnsubscribe, Folder: name})
}

func (s *session) AppendLimit() uint32 { return largest }

func (s *session) Append(name string, literal imap.LiteralReader, options *imap.AppendOptions) (*imap.AppendData, error) {
	data, err := io.ReadAll(literal)
	if err != nil {
		return nil, err
	}
	c := change{Do: doAppend, Folder: name, Flags: options.Flags, Time: options.Time, Data: append(stamp(""), data...)}
	if c.Time.IsZero() {
		c.Time = s.office.now()
	}
	return nil, s.box.commit(c)
}
