package campaign

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

// A mark is a line of the dice log that is no roll: a seed's hash, a seed, or a void.
type mark struct {
	After int       `json:"after"` // the roll that it follows
	Entry rpg.Entry `json:"entry"`
	// Withheld marks a seed that was given up, and is published with the next that the Keeper reveals.
	Withheld bool `json:"withheld,omitempty"`
}

func (k *campaign) mark(e rpg.Entry) {
	k.Marks = append(k.Marks, mark{After: k.table.Rolls(), Entry: e})
}

func (s *session) commitSeed() (err error) {
	s.camp.Seed, err = rpg.NewSeed(s.call.Random)
	if err == nil {
		s.camp.mark(rpg.Entry{Commit: s.camp.Seed.Hash()})
	}
	return err
}

// revealSeed spends the seed, and gives the words that publish it.
func (k *campaign) revealSeed() string {
	k.mark(rpg.Entry{Reveal: new(k.Seed)})
	for i := range k.Marks {
		k.Marks[i].Withheld = false
	}
	return fmt.Sprintf("To check the dice so far, send EXPORT and run \"cthulhoid rpg verify\" on the log that it attaches. Their seed was\n%x", k.Seed[:])
}

func (s *session) reveal(item) error {
	words := s.camp.revealSeed()
	if err := s.commitSeed(); err != nil {
		return err
	}
	s.news.announce("The Keeper reveals the seed. %s\nThe next seed's SHA-256 is\n%s", words, s.camp.Seed.Hash())
	return nil
}

// Restored takes a new seed, since the old one's next rolls may have been seen, or the seed itself.
// The old one is not published yet, as that would give away the hidden rolls.
func (k *campaign) Restored(c *hosted.Call, backup time.Time) error {
	if k.Closed {
		return nil
	}
	k.Marks = append(k.Marks, mark{After: k.table.Rolls(), Entry: rpg.Entry{Reveal: new(k.Seed)}, Withheld: true})
	s := k.open(c, nil)
	if err := s.commitSeed(); err != nil {
		return err
	}
	k.Marks[len(k.Marks)-1].Entry.Restored = true
	s.news.announce("%s\nThe dice now come from a new seed, and the next REVEAL puts the old one in the log too. The new seed's SHA-256 is\n%s",
		hosted.RestoredNews(backup), k.Seed.Hash())
	return s.news.send()
}

func (k *campaign) publishedMarks() []mark {
	return slices.DeleteFunc(slices.Clone(k.Marks), func(m mark) bool { return m.Withheld })
}

func (s *session) rollNumber(it item) (int, error) {
	n, err := strconv.Atoi(strings.Trim(it.rest, "[]#"))
	if err != nil {
		return 0, hosted.Refuse("give a roll's number, as in %s 3", it.verb)
	}
	if n < 1 || n > s.camp.table.Rolls() {
		return 0, hosted.Refuse("there is no roll %d; the campaign has had %s", n, wording.Count(s.camp.table.Rolls(), "roll"))
	}
	return n, nil
}

// standing gives the roll that a command names by its number, unless that is void.
func (s *session) standing(it item) (roll, error) {
	n, err := s.rollNumber(it)
	if err != nil {
		return roll{}, err
	}
	r, err := loadRecord[roll](s.call, "roll", n)
	switch {
	case r.Void:
		err = hosted.Refuse("roll %d has been undone", n)
	case r.Replayed > 0:
		err = hosted.Refuse("Luck was spent on roll %d, and roll %d now stands for it", n, r.Replayed)
	}
	return r, err
}

func (s *session) showRoll(it item) error {
	r, err := s.standing(it)
	if err != nil {
		return err
	}
	if r.Secrecy == open {
		return hosted.Refuse("roll %d is not hidden", r.Entry.Roll)
	}
	for i := 0; i < len(r.Changes) && !r.Applied; i++ {
		if err := s.camp.table.Apply(r.Changes[i]); err != nil {
			return err
		}
	}
	if f := r.Failure; f != nil {
		f.audience, f.Secrecy = everyone, open
		// A private failure has had its second chance, unless that still stands.
		known := r.Secrecy == private && !slices.ContainsFunc(s.camp.Failures, func(other failure) bool { return other.Number == f.Number })
		if !known && !slices.ContainsFunc(s.camp.Failures, func(other failure) bool { return other.Character == f.Character && other.Number > f.Number }) {
			s.camp.remember(f)
		}
	}
	r.audience, r.Secrecy, r.Applied = everyone, open, true
	s.camp.followSheets()
	s.news.tell("The Keeper shows a hidden roll.", r.passage())
	return storeRecord(s.call, "roll", r.Entry.Roll, r)
}

func (s *session) undo(it item) error {
	r, err := s.standing(it)
	if err != nil {
		return err
	}
	number := r.Entry.Roll
	if r.Applied {
		for _, change := range slices.Backward(r.Changes) {
			if err := s.camp.table.Undo(change); err != nil {
				return err
			}
		}
	}
	s.camp.Drafts = slices.DeleteFunc(s.camp.Drafts, func(d draft) bool { return d.Roll == number })
	s.camp.forget(number)
	s.camp.followSheets()
	s.camp.mark(rpg.Entry{Void: number})
	var told audience
	for _, m := range s.camp.Roster {
		if r.holds(m) && r.Public+r.Own[m.ID] != "" {
			told = told.and(only(m))
		}
	}
	if r.Public != "" {
		told = r.audience
	}
	s.news.notify(told, "The Keeper undoes roll %d. It stays in the log, marked void.", number)
	r.Void = true
	return storeRecord(s.call, "roll", number, r)
}

// mayAudit reports whether a member may read a roll's entry, which holds every sheet that it used.
func (k *campaign) mayAudit(m *member, r roll) bool {
	if m.Role == keeps {
		return true
	}
	if !r.holds(m) || r.Veiled && !slices.Contains(r.Whole, m.ID) {
		return false
	}
	if !k.table.SecretSheets() {
		return true
	}
	// The roll may be older than the secret.
	var input struct {
		Table struct{ Sheets map[string]json.RawMessage }
	}
	if json.Unmarshal(r.Entry.Input, &input) != nil {
		return false
	}
	return !slices.ContainsFunc(slices.AppendSeq(r.Sheets, maps.Keys(input.Table.Sheets)), func(name string) bool { return !m.owns(name) })
}

// diceLog writes the log that rpg.Verify reads, with each roll sealed that the reader may not see in full.
func (k *campaign) diceLog(c *hosted.Call, reader *member, marks []mark) ([]byte, error) {
	var entries []rpg.Entry
	for n := 0; n <= k.table.Rolls(); n++ {
		if n > 0 {
			r, err := loadRecord[roll](c, "roll", n)
			if err != nil {
				return nil, err
			}
			c.Budget.Worked(stepsPerRecord)
			if !k.mayAudit(reader, r) {
				r.Entry = r.Entry.Sealed()
			}
			entries = append(entries, r.Entry)
		}
		for ; len(marks) > 0 && marks[0].After == n; marks = marks[1:] {
			entries = append(entries, marks[0].Entry)
		}
	}
	var log bytes.Buffer
	for _, e := range entries {
		if err := json.NewEncoder(&log).Encode(e); err != nil {
			return nil, err
		}
	}
	return log.Bytes(), nil
}

func (k *campaign) Verify(c *hosted.Call) error {
	marks := slices.Clone(k.Marks)
	if !k.Closed {
		marks = append(marks, mark{After: k.table.Rolls(), Entry: rpg.Entry{Reveal: &k.Seed}})
	}
	log, err := k.diceLog(c, k.Roster.keeper(), marks)
	if err != nil {
		return err
	}
	if _, err := rpg.Verify(log); err != nil {
		return err
	}
	_, _, err = k.history(c, k.Roster.keeper(), 0, 0)
	return err
}
