package service

import (
	"cmp"
	"strings"
	"time"

	"cthulhoid/judge/server/internal/store"
)

func (s *Service) folderKey(folder string) string {
	return store.Key(s.Address(), strings.ToLower(cmp.Or(folder, "INBOX")))
}

// OldMail says up to when a folder's mail is to be left alone, if the judge has read it before.
func (s *Service) OldMail(folder string) (until time.Time, known bool, err error) {
	err = s.view(func(c *change) error {
		until, known = store.OldMail.Get(c.tx, s.folderKey(folder))
		known = known || store.OldMail.Has(c.tx, s.Address())
		return nil
	})
	return until, known, err
}

// NoteOldMail records what OldMail gives.
func (s *Service) NoteOldMail(folder string, until time.Time) error {
	return s.update(func(c *change) error {
		store.OldMail.Put(c.tx, s.folderKey(folder), until)
		return nil
	})
}

// adoptMailbox allows for the first release, which answered all mail and did not note the folder.
func (c *change) adoptMailbox(judge store.Judge) {
	for range store.OldMail.Keys(c.tx, "") {
		return
	}
	if !judge.LastRead.IsZero() {
		store.OldMail.Put(c.tx, judge.Address, time.Time{})
	}
}
