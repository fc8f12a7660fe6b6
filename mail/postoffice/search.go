package postoffice

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
)

// A numbered message has the sequence number by which one client knows it, or 0 if it has yet to hear of it.
type numbered struct {
	message
	number uint32
}

func within(set imap.NumSet, criteria imap.SearchCriteria) *imap.SearchCriteria {
	switch set := set.(type) {
	case imap.SeqSet:
		criteria.SeqNum = []imap.SeqSet{set}
	case imap.UIDSet:
		criteria.UID = []imap.UIDSet{set}
	}
	return &criteria
}

func (s *session) Search(kind imapserver.NumKind, criteria *imap.SearchCriteria, _ *imap.SearchOptions) (*imap.SearchData, error) {
	found, err := s.find(criteria)
	data := &imap.SearchData{}
	var numbers imap.SeqSet
	var uids imap.UIDSet
	for _, m := range found {
		switch {
		case kind == imapserver.NumKindUID:
			uids.AddNum(m.uid)
			data.Max = uint32(m.uid)
		case m.number != 0:
			numbers.AddNum(m.number)
			data.Max = m.number
		default:
			continue
		}
		data.Min = cmp.Or(data.Min, data.Max)
		data.Count++
	}
	data.All = numbers
	if kind == imapserver.NumKindUID {
		data.All = uids
	}
	return data, err
}

func (s *session) find(criteria *imap.SearchCriteria) ([]numbered, error) {
	s.box.mu.Lock()
	defer s.box.mu.Unlock()
	search := search{journal: s.box.journal}
	all := make([]numbered, len(s.selected.messages))
	for i, m := range s.selected.messages {
		all[i] = numbered{m, s.updates.EncodeSeqNum(uint32(i + 1))}
		search.last = numbered{m, max(search.last.number, all[i].number)}
	}
	found := slices.DeleteFunc(all, func(m numbered) bool { return !search.fits(m, criteria) })
	return found, search.err
}

type search struct {
	journal *journal
	// last has the number and the UID that "*" stands for.
	last numbered
	err  error
}

func between[N ~uint32](n, start, stop, last N) bool {
	start, stop = cmp.Or(start, last), cmp.Or(stop, last)
	return min(start, stop) <= n && n <= max(start, stop)
}

func (s *search) fits(m numbered, c *imap.SearchCriteria) bool {
	lacksNumber := func(set imap.SeqSet) bool {
		return !slices.ContainsFunc(set, func(r imap.SeqRange) bool { return between(m.number, r.Start, r.Stop, s.last.number) })
	}
	lacksUID := func(set imap.UIDSet) bool {
		return !slices.ContainsFunc(set, func(r imap.UIDRange) bool { return between(m.uid, r.Start, r.Stop, s.last.uid) })
	}
	switch {
	case slices.ContainsFunc(c.SeqNum, lacksNumber), slices.ContainsFunc(c.UID, lacksUID),
		slices.ContainsFunc(c.Flag, func(flag imap.Flag) bool { return !hasFlag(m.flags, flag) }),
		slices.ContainsFunc(c.NotFlag, func(flag imap.Flag) bool { return hasFlag(m.flags, flag) }),
		c.Larger != 0 && m.body.size <= c.Larger, c.Smaller != 0 && m.body.size >= c.Smaller,
		slices.ContainsFunc(c.Not, func(not imap.SearchCriteria) bool { return s.fits(m, &not) }),
		slices.ContainsFunc(c.Or, func(or [2]imap.SearchCriteria) bool { return !s.fits(m, &or[0]) && !s.fits(m, &or[1]) }):
		return false
	}
	return s.fitsDatesAndText(m.message, c)
}

// fitsDatesAndText asks go-imap, which has these tests only inside its server in memory.
func (s *search) fitsDatesAndText(m message, c *imap.SearchCriteria) bool {
	var raw []byte
	if len(c.Header)+len(c.Body)+len(c.Text) > 0 || !c.SentSince.IsZero() || !c.SentBefore.IsZero() {
		var err error
		raw, err = s.journal.read(m.body)
		s.err = cmp.Or(s.err, err)
	} else if c.Since.IsZero() && c.Before.IsZero() {
		return true
	}
	// None of these can fail on a new user.
	alone := imapmemserver.NewUserSession(imapmemserver.NewUser("", ""))
	_ = alone.Create(inbox, nil)
	_, _ = alone.Append(inbox, bytes.NewReader(raw), &imap.AppendOptions{Time: m.received})
	_, _ = alone.Select(inbox, nil)
	found, _ := alone.Search(imapserver.NumKindUID, &imap.SearchCriteria{
		Since: c.Since, Before: c.Before, SentSince: c.SentSince, SentBefore: c.SentBefore, Header: c.Header, Body: c.Body, Text: c.Text,
	}, &imap.SearchOptions{})
	return found.Count > 0
}
