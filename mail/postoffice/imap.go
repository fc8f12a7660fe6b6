package postoffice

import (
	"io"
	"slices"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
)

// A reader is one IMAP connection. go-imap's server in memory answers its
// questions, and all that would change anything goes through the journal.
type reader struct {
	*imapmemserver.UserSession
	office   *Office
	box      *box
	folder   string
	readOnly bool
}

func refuse(text string) error { return &imap.Error{Type: imap.StatusResponseTypeNo, Text: text} }

func (r *reader) Login(name, _ string) error {
	address, err := addressOf(name)
	if err != nil {
		return imapserver.ErrAuthFailed
	}
	r.box = r.office.box(address)
	r.UserSession = imapmemserver.NewUserSession(r.box.folders)
	return nil
}

func (r *reader) Select(folder string, options *imap.SelectOptions) (*imap.SelectData, error) {
	data, err := r.UserSession.Select(folder, options)
	if err == nil {
		r.folder, r.readOnly = folder, options.ReadOnly
		data.UIDValidity += r.office.journal.epoch
	}
	return data, err
}

func (r *reader) Status(folder string, options *imap.StatusOptions) (*imap.StatusData, error) {
	data, err := r.UserSession.Status(folder, options)
	if err == nil {
		data.UIDValidity += r.office.journal.epoch
	}
	return data, err
}

// Idle also tells of what came just before it, which the library's does not.
func (r *reader) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	for {
		changed := r.box.nextChange()
		if err := r.Poll(w, true); err != nil {
			return err
		}
		select {
		case <-changed:
		case <-stop:
			return nil
		}
	}
}

func (r *reader) commit(c change) error { return r.office.commit(r.box, c) }

func (r *reader) Create(folder string, _ *imap.CreateOptions) error {
	return r.commit(change{Do: "create", Folder: folder})
}

func (r *reader) Delete(folder string) error {
	if folder == inbox {
		return refuse("INBOX cannot be deleted")
	}
	return r.commit(change{Do: "delete", Folder: folder})
}

func (r *reader) Rename(folder, target string, _ *imap.RenameOptions) error {
	if folder == inbox {
		return refuse("INBOX cannot be renamed")
	}
	return r.commit(change{Do: "rename", Folder: folder, Target: target})
}

func (r *reader) Subscribe(folder string) error {
	return r.commit(change{Do: "subscribe", Folder: folder})
}

func (r *reader) Unsubscribe(folder string) error {
	return r.commit(change{Do: "unsubscribe", Folder: folder})
}

func (r *reader) AppendLimit() uint32 { return largest }

func (r *reader) Append(folder string, literal imap.LiteralReader, options *imap.AppendOptions) (*imap.AppendData, error) {
	data, err := io.ReadAll(literal)
	if err != nil {
		return nil, err
	}
	c := change{Do: "append", Folder: folder, Flags: options.Flags, Time: options.Time, Data: append(stamp(""), data...)}
	if c.Time.IsZero() {
		c.Time = r.office.now()
	}
	return nil, r.commit(c)
}

// commitTo makes a change to those messages of the open folder that are in a set and fit the criteria.
func (r *reader) commitTo(set imap.NumSet, criteria imap.SearchCriteria, c change) error {
	switch set := set.(type) {
	case imap.SeqSet:
		criteria.SeqNum = []imap.SeqSet{slices.Clone(set)}
	case imap.UIDSet:
		criteria.UID = []imap.UIDSet{slices.Clone(set)}
	}
	found, err := r.Search(imapserver.NumKindUID, &criteria, &imap.SearchOptions{})
	if err != nil {
		return err
	}
	c.Folder, c.UIDs = r.folder, found.AllUIDs()
	if len(c.UIDs) == 0 {
		return nil
	}
	return r.commit(c)
}

func (r *reader) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	reads := false
	for _, section := range options.BodySection {
		reads, section.Peek = reads || !section.Peek, true
	}
	if reads && !r.readOnly {
		seen := []imap.Flag{imap.FlagSeen}
		if err := r.commitTo(set, imap.SearchCriteria{NotFlag: seen}, change{Do: flagChanges[imap.StoreFlagsAdd], Flags: seen}); err != nil {
			return err
		}
	}
	return r.UserSession.Fetch(w, set, options)
}

// Store needs to write nothing: the change comes back as news of the folder.
func (r *reader) Store(_ *imapserver.FetchWriter, set imap.NumSet, flags *imap.StoreFlags, _ *imap.StoreOptions) error {
	if r.readOnly {
		return refuse("The folder is open only for reading")
	}
	return r.commitTo(set, imap.SearchCriteria{}, change{Do: flagChanges[flags.Op], Flags: flags.Flags})
}

func (r *reader) Copy(set imap.NumSet, target string) (*imap.CopyData, error) {
	return nil, r.commitTo(set, imap.SearchCriteria{}, change{Do: "copy", Target: target})
}

func (r *reader) Move(_ *imapserver.MoveWriter, set imap.NumSet, target string) error {
	if r.readOnly {
		return refuse("The folder is open only for reading")
	}
	for _, c := range []change{
		{Do: "copy", Target: target},
		{Do: flagChanges[imap.StoreFlagsAdd], Flags: []imap.Flag{imap.FlagDeleted}},
		{Do: "expunge"},
	} {
		if err := r.commitTo(set, imap.SearchCriteria{}, c); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) Expunge(_ *imapserver.ExpungeWriter, uids *imap.UIDSet) error {
	if r.readOnly {
		return nil
	}
	var set imap.NumSet
	if uids != nil {
		set = *uids
	}
	return r.commitTo(set, imap.SearchCriteria{Flag: []imap.Flag{imap.FlagDeleted}}, change{Do: "expunge"})
}
