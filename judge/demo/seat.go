package demo

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"cthulhoid/judge/board"
)

// patience is how long a seat waits for a mail, so that a fault ends the demo instead of hanging it.
const patience = 2 * time.Minute

// A seat is a bot or the GM at their mail program. It files every message that passes.
type seat struct {
	*client
	who    board.Power
	folder *folder

	turn   int // the turn that its mail is filed under
	filed  int
	unread map[string][]*letter
	report *letter // the latest
}

// ask writes to the judge, as a reply to the latest report, and waits for the
// answer. It is an error if the judge finds any fault.
func (s *seat) ask(ctx context.Context, lines ...string) error {
	raw, err := s.send(ctx, lines, s.report)
	if err != nil {
		return fmt.Errorf("%s cannot send mail: %w", s.who, err)
	}
	if _, err := s.file("sent", raw); err != nil {
		return err
	}
	answer, err := s.await(ctx, kindReply)
	if err == nil && answer.result != resultOK {
		err = fmt.Errorf("the judge found fault with %s's message:\n%s", s.who, answer.text)
	}
	return err
}

// await returns the next letter of a kind. Those of other kinds wait their turn.
func (s *seat) await(ctx context.Context, kind string) (*letter, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("none came in "+patience.String()))
	defer cancel()
	for len(s.unread[kind]) == 0 {
		if err := s.fetch(ctx); err != nil {
			return nil, fmt.Errorf("%s is waiting for a %s: %w", s.who, kind, err)
		}
	}
	next := s.unread[kind][0]
	s.unread[kind] = s.unread[kind][1:]
	return next, nil
}

func (s *seat) fetch(ctx context.Context) error {
	raw, err := s.receive(ctx)
	if err != nil {
		return err
	}
	l, err := readLetter(raw)
	if err != nil {
		return err
	}
	s.unread[l.kind] = append(s.unread[l.kind], l)
	l.file, err = s.file(l.kind, raw)
	return err
}

func (s *seat) file(what string, raw []byte) (name string, err error) {
	s.filed++
	name = fmt.Sprintf("%s/%s-%03d-turn-%02d-%s.eml", mailDir, strings.ToLower(s.who.String()), s.filed, s.turn, what)
	return name, s.folder.write(name, raw)
}
