package campaign

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

// A mark is a line of the dice log that is no roll: a seed's hash, a seed, or a void.
type mark struct {
	After int       `json:"after"` // the roll that it follows
	Entry rpg.Entry `json:"entry"`
}

func (k *campaign) mark(e rpg.Entry) { k.Marks = append(k.Marks, mark{k.table.Rolls(), e}) }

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
	if err == nil && r.Void {
		err = hosted.Refuse("roll %d has been undone", n)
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
	for _, change := range r.Changes {
		if err := s.camp.table.Apply(change); err != nil {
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
	told := r.audience
	if r.Public == "" {
		told = audience{}
	}
	s.news.notify(told, "The Keeper undoes roll %d. It stays in the log, marked void.", number)
	r.Void = true
	return storeRecord(s.call, "roll", number, r)
}

// diceLog writes the log that rpg.Verify reads, with each roll sealed that the reader may not see in full.
func (k *campaign) diceLog(c *hosted.Call, reader *member, last ...rpg.Entry) ([]byte, error) {
	var entries []rpg.Entry
	marks := k.Marks
	for n := 0; n <= k.table.Rolls(); n++ {
		if n > 0 {
			r, err := loadRecord[roll](c, "roll", n)
			if err != nil {
				return nil, err
			}
			if reader.Role != keeps && (r.Veiled || !r.holds(reader)) {
				r.Entry = r.Entry.Sealed()
			}
			entries = append(entries, r.Entry)
		}
		for ; len(marks) > 0 && marks[0].After == n; marks = marks[1:] {
			entries = append(entries, marks[0].Entry)
		}
	}
	var log bytes.Buffer
	for _, e := range append(entries, last...) {
		if err := json.NewEncoder(&log).Encode(e); err != nil {
			return nil, err
		}
	}
	return log.Bytes(), nil
}

func (k *campaign) Verify(c *hosted.Call) error {
	var secret []rpg.Entry
	if !k.Closed {
		secret = []rpg.Entry{{Reveal: &k.Seed}}
	}
	log, err := k.diceLog(c, k.Roster.keeper(), secret...)
	if err != nil {
		return err
	}
	if _, err := rpg.Verify(log); err != nil {
		return err
	}
	_, _, err = k.history(c, k.Roster.keeper(), 0, 0)
	return err
}
