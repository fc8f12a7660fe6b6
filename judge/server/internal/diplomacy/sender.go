package diplomacy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
)

// A sender is the writer of a message: what they may do, and what they are told.
type sender struct {
	message hosted.Message
	reply   *hosted.Reply
	arrival int // the serial of the phase that the message found

	who   command.Who
	power board.Power // the seat that it speaks for, if any
	// actingFor is the power that a GM has become, and changes what they have done in its name.
	actingFor board.Power
	changes   []string
	done      []string // for the log

	call    *hosted.Call
	state   *state
	members *members
	logbook *logbook
	clock   *clock
	mailer  *mailer
	book    *orderBook
}

func (s *sender) show(r report.Body) error {
	body, err := s.mailer.body(r)
	s.reply.Show(body)
	return err
}

// thread reports whether the message answers a mail of this phase, or one of another.
func (s *sender) thread() (current, outdated bool) {
	t := s.message.Thread
	if serial, noted := strings.CutPrefix(t.Note, phaseNotePrefix); noted {
		current = serial == strconv.Itoa(s.arrival)
		return current, !current
	}
	return false, t.Kind == hosted.KindReport && t.Sent.Before(s.clock.Opened)
}

// identify works out what the sender may do. Their own commands can change it.
func (s *sender) identify() {
	from, roles := s.message.From, s.message.Roles
	s.who, s.power = 0, board.Nobody
	master := roles.Has(hosted.Master) && s.members.isMaster(from)
	if master {
		s.who = command.Organiser
		if s.members.isReferee(from) {
			s.who = command.Referee
		}
	}
	switch {
	case s.actingFor != board.Nobody:
		s.who, s.power = s.who|command.Player, s.actingFor
	case roles.Has(hosted.Player) && s.members.plays(from) && (!master || s.message.Initial != 'M'):
		s.who, s.power = s.who|command.Player, s.members.powerOf(from)
	case !master && (slices.Contains(s.members.Observers, from) || s.members.applied(from) >= 0):
		s.who = command.Observer
	case !master:
		s.who = command.Stranger
	}
}

// viewer is whose view the sender has proved a right to.
func (s *sender) viewer() board.Power {
	switch {
	case s.power != board.Nobody:
		return s.power
	case s.who.Has(command.Referee):
		return board.GM
	}
	return board.Observer
}

func (s *sender) seat() *seat { return s.members.Seats[s.power] }

func (s *sender) zone() *time.Location { return s.members.zoneOf(s.message.From) }

// permit holds a command against the sender's roles and the game's stage.
func (s *sender) permit(spec *command.Spec) error {
	switch {
	case spec.Who&s.who != 0:
	case s.who.Has(command.Organiser) && spec.Who&command.Referee != 0 && spec.Who&command.Player == 0:
		return hosted.Refuse("%s is for %s; an organiser may see no secret", spec.Name, spec.Who)
	case s.who.Has(command.Referee) && spec.Who == command.Player:
		return hosted.Refuse("%s is for players; to act for a power, put BECOME and its name above", spec.Name)
	default:
		return hosted.Refuse("%s is for %s%s", spec.Name, spec.Who, s.otherPassword(spec.Who))
	}
	switch {
	case s.message.RoutineOnly && spec.Guarded:
		return hosted.NeedsPassword(spec.Name, s.state.Name)
	case spec.Allows(s.state.Stage.when()):
		return nil
	case s.state.Stage == playing:
		return hosted.Refuse("%s works only before the game starts", spec.Name)
	}
	return s.state.notInPlay()
}

// otherPassword is a hint for one who has a part that they need, but has signed on in another.
func (s *sender) otherPassword(needed command.Who) string {
	switch from := s.message.From; {
	case needed.Has(command.Player) && s.members.plays(from):
		return "; sign on with the password that you joined with"
	case !needed.Has(command.Player) && s.members.isMaster(from):
		return "; sign on with the password that you run the game with"
	}
	return ""
}

// accept confirms a line, and logs it.
func (s *sender) accept(format string, args ...any) {
	understood := fmt.Sprintf(format, args...)
	s.reply.Accept(understood)
	s.done = append(s.done, understood)
}

// change is accept for a line that changes a seat, whose player is told if the GM did it.
func (s *sender) change(format string, args ...any) {
	s.accept(format, args...)
	if s.actingFor != board.Nobody {
		s.changes = append(s.changes, s.done[len(s.done)-1])
	}
}

// flushLog logs the message so far, so that it stands above what it has caused.
func (s *sender) flushLog() {
	if len(s.done) == 0 {
		return
	}
	who := s.message.From
	if power := s.members.powerOf(who); power != board.Nobody {
		who += " (" + s.state.name(power) + ")"
	}
	if wait := s.call.Now.Sub(s.message.Received); wait >= time.Minute && !s.message.Received.IsZero() {
		who += ", received " + wording.When(s.message.Received, time.UTC)
	}
	s.logbook.log(who, strings.Join(s.done, "; "))
	s.done = nil
}

// tellPlayer tells a player what the GM has changed in their name, and the others only that it happened.
func (s *sender) tellPlayer() {
	if s.changes == nil {
		return
	}
	s.mailer.notify(s.members.Seats[s.actingFor].Address, "the GM has acted for you",
		indented(fmt.Sprintf("The GM has done this for %s:", s.state.name(s.actingFor)), s.changes)+"\n"+s.book.standing(s.actingFor))
	// Naming the power could show that it has orders due, or that it sent some grey press.
	s.mailer.announce("the GM has acted for a power", "The GM has acted for a power, and has told its player.")
	s.changes = nil
}
