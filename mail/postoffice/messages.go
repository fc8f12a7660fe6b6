package postoffice

import (
	"bufio"
	"bytes"
	"errors"
	"slices"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-message/textproto"
)

// This file has the IMAP commands on the messages of the open folder.

var (
	errReadOnly = refuse("The folder is open only for reading")
	flagChanges = map[imap.StoreFlagsOp]string{imap.StoreFlagsSet: doSetFlags, imap.StoreFlagsAdd: doAddFlags, imap.StoreFlagsDel: doRemoveFlags}
)

// commitTo makes a change to those messages that are in a set and fit the criteria.
func (s *session) commitTo(set imap.NumSet, criteria imap.SearchCriteria, c change) error {
	found, err := s.find(within(set, criteria))
	if err != nil || len(found) == 0 {
		return err
	}
	for _, m := range found {
		c.UIDs = append(c.UIDs, m.uid)
	}
	s.box.mu.Lock()
	c.Folder = s.selected.name
	deleted := s.box.folders[c.Folder] != s.selected
	s.box.mu.Unlock()
	if deleted {
		return errNoFolder
	}
	return s.box.commit(c)
}

func (s *session) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	if !s.readOnly && slices.ContainsFunc(options.BodySection, func(section *imap.FetchItemBodySection) bool { return !section.Peek }) {
		seen := []imap.Flag{imap.FlagSeen}
		if err := s.commitTo(set, imap.SearchCriteria{NotFlag: seen}, change{Do: doAddFlags, Flags: seen}); err != nil {
			return err
		}
	}
	found, err := s.find(within(set, imap.SearchCriteria{}))
	if err != nil {
		return err
	}
	for _, m := range found {
		if m.number == 0 {
			continue
		}
		var raw []byte
		if options.Envelope || options.BodyStructure != nil || len(options.BodySection) > 0 {
			if raw, err = s.box.journal.read(m.body); err != nil {
				return err
			}
		}
		if err := writeMessage(w.CreateMessage(m.number), m.message, raw, options); err != nil {
			return err
		}
	}
	return nil
}

func writeMessage(w *imapserver.FetchResponseWriter, m message, raw []byte, options *imap.FetchOptions) error {
	w.WriteUID(m.uid)
	if options.Flags {
		w.WriteFlags(m.flags)
	}
	if options.InternalDate {
		w.WriteInternalDate(m.received)
	}
	if options.RFC822Size {
		w.WriteRFC822Size(m.body.size)
	}
	if options.Envelope {
		header, _ := textproto.ReadHeader(bufio.NewReader(bytes.NewReader(raw))) // a flawed header gives what it can
		w.WriteEnvelope(imapserver.ExtractEnvelope(header))
	}
	if options.BodyStructure != nil {
		w.WriteBodyStructure(imapserver.ExtractBodyStructure(bytes.NewReader(raw)))
	}
	for _, section := range options.BodySection {
		data := imapserver.ExtractBodySection(bytes.NewReader(raw), section)
		literal := w.WriteBodySection(section, int64(len(data)))
		_, err := literal.Write(data)
		if err := errors.Join(err, literal.Close()); err != nil {
			return errors.Join(err, w.Close())
		}
	}
	return w.Close()
}

// Store needs to write nothing: the change comes back as news of the folder.
func (s *session) Store(_ *imapserver.FetchWriter, set imap.NumSet, flags *imap.StoreFlags, _ *imap.StoreOptions) error {
	if s.readOnly {
		return errReadOnly
	}
	return s.commitTo(set, imap.SearchCriteria{}, change{Do: flagChanges[flags.Op], Flags: flags.Flags})
}

func (s *session) Copy(set imap.NumSet, target string) (*imap.CopyData, error) {
	return nil, s.commitTo(set, imap.SearchCriteria{}, change{Do: doCopy, Target: target})
}

func (s *session) Move(_ *imapserver.MoveWriter, set imap.NumSet, target string) error {
	if s.readOnly {
		return errReadOnly
	}
	for _, c := range []change{{Do: doCopy, Target: target}, {Do: doAddFlags, Flags: []imap.Flag{imap.FlagDeleted}}, {Do: doExpunge}} {
		if err := s.commitTo(set, imap.SearchCriteria{}, c); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) Expunge(_ *imapserver.ExpungeWriter, uids *imap.UIDSet) error {
	if s.readOnly {
		return nil
	}
	var set imap.NumSet
	if uids != nil {
		set = *uids
	}
	return s.commitTo(set, imap.SearchCriteria{Flag: []imap.Flag{imap.FlagDeleted}}, change{Do: doExpunge})
}
