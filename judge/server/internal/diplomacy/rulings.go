package diplomacy

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/diplomacy/command"
)

// consult notes a command that shows the GM secrets and changes nothing. The next report tells the players.
func (s *session) consult(name string) {
	if s.Stage == playing {
		s.Consulted = with(s.Consulted, name)
	}
}

func (s *session) predict(command.Statement) error {
	c := s.pastContext(s.message.From)
	c.Notes = []string{"This is a forecast from the orders in hand. Nothing has been played."}
	s.accept("PREDICT %s", s.Phase)
	s.consult("PREDICT")
	return s.show(report.Past(c, s.position.Play(s.sheets()...).ReportFor(board.GM)))
}

func (s *session) become(st command.Statement) error {
	s.leaveSeat()
	s.puppet = board.Nobody
	if command.IsGM(st.Args) {
		s.accept("BECOME GM")
		return nil
	}
	if s.Stage != playing {
		return s.notInPlay()
	}
	power, err := command.Power(s.variant(), st.Args)
	if err != nil {
		return err
	}
	s.puppet = power
	s.accept("BECOME %s", power)
	s.consult("BECOME")
	return nil
}

// reportPuppetry tells a player what the GM has changed in their name, and the others only that it happened.
func (s *session) reportPuppetry() {
	if s.puppetry == nil {
		return
	}
	s.notify(s.Seats[s.puppet].Address, "the GM has acted for you",
		indented(fmt.Sprintf("The GM has done this for %s:", s.puppet), s.puppetry)+"\n"+s.standing(s.puppet))
	// Naming the power could show that it has orders due, or that it sent some grey press.
	s.announce("the GM has acted for a power", "The GM has acted for a power, and has told its player.")
	s.puppetry = nil
}

func (s *session) edit(st command.Statement) error { return s.amendBoard("EDIT " + st.Args) }

func (s *session) pick(st command.Statement) error {
	line, public, err := s.amend("PICK " + st.Args)
	if err != nil {
		return err
	}
	s.accept("%s", line)
	s.announce("a set-up is picked", "%s", public)
	return nil
}

// amendBoard changes the position or its rules, which may leave some orders illegal.
func (s *session) amendBoard(text string) error {
	line, public, err := s.amend(text)
	if err != nil {
		return err
	}
	s.accept("%s", line)
	s.announce("the GM has changed the game", "%s", public)
	s.edited, s.pad.sheet = true, nil
	return nil
}

// recheck drops the orders that the GM's changes have made illegal, and gives each power's notes.
func (g *game) recheck() (notes board.PerPower[[]string]) {
	for power := range g.seats() {
		for _, dropped := range g.review(power) {
			notes[power] = append(notes[power], "This order of yours no longer stands: "+dropped+".")
		}
	}
	return notes
}

// showEdits mails everyone the board as they now see it. It waits for the end of
// the message, so that an order survives an edit that is made in two steps.
func (s *session) showEdits() error {
	s.Clock.Ready = time.Time{}
	return s.sendPositions("the GM has changed the game", s.recheck())
}

func (s *session) terminate(command.Statement) error {
	const ending = "The GM has ended the game, with no winner."
	s.leaveSeat()
	s.accept("TERMINATE")
	s.flushLog()
	if s.Stage == playing {
		return s.end(board.Nobody, ending)
	}
	s.Stage, s.Ending = over, "The GM called it off before it began."
	s.turnAwayAll("The GM has called the game off.")
	s.announce("the game is off", "The GM has called the game off.")
	return nil
}

func (s *session) export(command.Statement) error {
	if s.position == nil {
		return errors.New("the game never started")
	}
	text, err := s.script()
	if err != nil {
		return err
	}
	s.accept("EXPORT")
	s.consult("EXPORT")
	name := s.Name + ".game"
	body := plain(fmt.Sprintf("The game is attached as %s, with every secret. \"cthulhoid adjudicate %[1]s\" replays it.", name))
	body.Files = append(body.Files, textFile(name, strings.TrimSpace(text)+"\n"))
	s.reply.Show(body)
	return nil
}
