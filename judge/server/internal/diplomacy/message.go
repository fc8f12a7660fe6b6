package diplomacy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/hosted"
)

// A session is the handling of one message under one sign-on.
type session struct {
	*game
	message hosted.Message
	reply   *hosted.Reply
	// arrival is the serial of the phase that the message found.
	arrival int

	who   command.Who
	power board.Power // the seat that it speaks for, if any
	// puppet is the power that a GM has become, and puppetry what they have changed for it.
	puppet   board.Power
	puppetry []string

	statements []command.Statement
	pad        pad
	spent      map[string]int // of each ration
	done       []string       // for the log
	acted      bool
	erred      bool // in something that a player may do
	edited     bool
}

type handler func(*session, command.Statement) error

// handlers carries out each row of the table of commands, but for the look-ups and the service's own.
var handlers = map[string]handler{
	"HELP":  func(s *session, st command.Statement) error { return help(s.reply, st.Args) },
	"RULES": func(s *session, st command.Statement) error { return rules(s.reply, st.Args, s.variant()) },

	"ORDERS": (*session).showOrders, "CLEAR": (*session).clearOrders, "PREVIEW": (*session).preview,
	"PHASE": (*session).setPhase, "IF": (*session).openIf, "ELSE": (*session).openElse, "ENDIF": (*session).closeIf,
	"SET WAIT": (*session).setWait, "SET DRAW": (*session).voteDraw, "SET CONCEDE": (*session).voteConcede,

	"PRESS": (*session).press, "BROADCAST": (*session).press, "ENDPRESS": (*session).strayEndPress,

	"SET ABSENCE": (*session).setAbsence, "SET PREFERENCE": (*session).setPreference,
	"SET TIMEZONE": (*session).setZone, "SET FORMAT": (*session).setFormat, "RESIGN": (*session).resign,

	"INVITE": (*session).invite, "APPROVE": (*session).approve, "START": (*session).startNow,
	"EJECT": (*session).eject, "REPLACE": (*session).replace, "PROMOTE": (*session).promote,

	"PROCESS": (*session).process, "PAUSE": (*session).pause, "RESUME": (*session).resume,
	"SET DEADLINE": (*session).setDeadline, "SET GRACE": (*session).setGrace, "SET MAXABSENCE": (*session).setMaxAbsence,
	"SET MOVES": (*session).setTimetable, "SET RETREATS": (*session).setTimetable, "SET BUILDS": (*session).setTimetable,

	"SET NMR": (*session).flip, "SET MANUAL": (*session).flip, "SET GUNBOAT": (*session).flip,
	"SET NOLIST": (*session).flip, "SET PRIVATE": (*session).flip, "SET PASSWORDS": (*session).flip,
	"SET PRESS": (*session).setPress, "SET COMMENT": (*session).setComment, "SET MAP": (*session).setMap,
	"SET RULEBOOK": (*session).setRule, "SET FLIGHT": (*session).setRule,

	"PREDICT": (*session).predict, "ROLLBACK": (*session).rollBack, "BECOME": (*session).become,
	"PICK": (*session).pick, "EDIT": (*session).edit, "TERMINATE": (*session).terminate,
	"EXPORT": (*session).export, "LOG": (*session).showLog,
}

// Rations bound the work and the mail that one message can cause.
const (
	usualRation = 30
	mostErrors  = 200
	mostLines   = 2000 // understood, however many share a line
)

var rations = map[string]int{
	"IF": 300, "ELSE": 300, "ENDIF": 300, "HELP": 80, "RULES": 2, "LIST": 10, "HISTORY": 10, "SUMMARY": 3, "MAP": 5, "ORDERS": 20, "PREVIEW": 7, "PREDICT": 5,
	"EXPORT": 2, "LOG": 3, "BROADCAST": 10, "PROCESS": 100, "ROLLBACK": 10, "EDIT": 300,
	"REPLACE": 14, "PROMOTE": 5, "SET MAP": 3, "TERMINATE": 2,
}

func (g *game) newSession(m hosted.Message) *session {
	s := &session{game: g, message: m, reply: &g.call.Reply, arrival: g.Serial, spent: map[string]int{}}
	s.identify()
	return s
}

func (g *game) Handle(c *hosted.Call, m hosted.Message) error {
	if err := g.open(c); err != nil {
		return err
	}
	g.Unattended = 0
	s := g.newSession(m)
	if m.PressBack {
		s.pressBack()
	} else if err := s.run(); err != nil {
		return err
	}
	return s.finish()
}

// identify works out what the sender may do. Their own commands can change it.
func (s *session) identify() {
	from, roles := s.message.From, s.message.Roles
	s.who, s.power = 0, board.Nobody
	master := roles.Has(hosted.Master) && s.isMaster(from)
	if master {
		s.who = choose(s.isReferee(from), command.Referee, command.Organiser)
	}
	switch {
	case s.puppet != board.Nobody:
		s.who, s.power = s.who|command.Player, s.puppet
	case roles.Has(hosted.Player) && s.plays(from) && (!master || s.message.Initial != 'M'):
		s.who, s.power = s.who|command.Player, s.powerOf(from)
	case !master && (slices.Contains(s.Observers, from) || s.applied(from) >= 0):
		s.who = command.Observer
	case !master:
		s.who = command.Stranger
	}
}

// viewer is whose view the sender has proved a right to.
func (s *session) viewer() board.Power {
	if s.power != board.Nobody {
		return s.power
	}
	return choose(s.who&command.Referee != 0, board.GM, board.Observer)
}

func (s *session) seat() *seat { return s.Seats[s.power] }

func (s *session) zone() *time.Location { return s.zoneOf(s.message.From) }

func (s *session) run() error {
	var echo *hosted.Line
	s.statements, echo = cutEcho(command.Read(s.message.Lines))
	for _, st := range s.statements {
		if len(s.reply.Faults) >= mostErrors || len(s.reply.Understood) >= mostLines {
			s.giveUp(st.Line)
			return nil
		}
		if st.Spec == nil {
			if err := s.takeOrders(st); err != nil {
				return err
			}
			continue
		}
		switch err := s.obey(st); {
		case isFault(err):
			return err
		case err == nil:
			s.acted = true
		case !st.Doubtful && !st.Aside && !errors.Is(err, errProse):
			s.erred = s.erred || st.Spec.Who&command.Player != 0
			s.reply.Fail(st.Line, err.Error())
			s.barAfter(st.Spec.Name)
		}
		s.identify()
	}
	if s.message.Thread.Kind == hosted.KindPress && len(s.statements) > 0 && len(s.reply.Understood)+len(s.reply.Faults) == 0 {
		s.reply.Fail(hosted.Line{}, "no press was sent, since a reply that starts with SIGNON is read for orders, and I found none. "+
			"To answer its sender, reply to the press again, with SIGNON as your last line")
	}
	switch {
	case echo == nil:
	case s.acted:
		s.reply.Warn(fmt.Sprintf("From line %d on, your message is a copy of a report, and was not read.", echo.Number))
	default:
		s.reply.Fail(*echo, "from here on, your message is a copy of a report, and was not read; write your orders above it")
	}
	return nil
}

// giveUp stops reading an endless message. It says so first, since a reply shows only its first errors.
func (s *session) giveUp(line hosted.Line) {
	s.erred = true
	s.reply.Faults = slices.Insert(s.reply.Faults, 0, hosted.Fault{Cause: fmt.Sprintf(
		"nothing from line %d on was read; the limit for one message is %d orders and commands, or %d errors", line.Number, mostLines, mostErrors)})
}

// cutEcho drops a pasted report, whose lines would read as orders, and gives its first line.
func cutEcho(all []command.Statement) ([]command.Statement, *hosted.Line) {
	texts := make([]string, len(all))
	for i, st := range all {
		texts[i] = st.Line.Text
	}
	if start := report.Echo(texts); start >= 0 {
		return all[:start], &all[start].Line
	}
	return all, nil
}

func (s *session) obey(st command.Statement) error {
	name := st.Spec.Name
	if st.Err != nil {
		return st.Err
	}
	if err := s.permit(st.Spec); err != nil {
		return err
	}
	ration := cmp.Or(rations[name], usualRation)
	if s.spent[name]++; s.spent[name] > ration {
		return fmt.Errorf("one message may have %s at most %d times", name, ration)
	}
	if look := lookUps[name]; look != nil {
		return s.lookUp(look, st)
	}
	if len(s.pad.branches) > 0 && !slices.Contains([]string{"IF", "ELSE", "ENDIF", "PHASE"}, name) {
		s.reply.Warn("IF governs only orders, not " + name + ".")
	}
	return handlers[name](s, st)
}

// permit holds a command against the sender's roles and the game's stage.
func (s *session) permit(spec *command.Spec) error {
	switch {
	case spec.Who&s.who != 0:
	case s.who&command.Organiser != 0 && spec.Who&command.Referee != 0 && spec.Who&command.Player == 0:
		return fmt.Errorf("%s is for %s; an organiser may see no secret", spec.Name, spec.Who)
	case s.who&command.Referee != 0 && spec.Who == command.Player:
		return fmt.Errorf("%s is for players; to act for a power, put BECOME and its name above", spec.Name)
	default:
		return fmt.Errorf("%s is for %s%s", spec.Name, spec.Who, s.otherPassword(choose(spec.Who&command.Player != 0, hosted.Player, hosted.Master)))
	}
	switch {
	case spec.Allows(map[stage]command.When{recruiting: command.Recruiting, playing: command.Playing, over: command.Over}[s.Stage]):
		return nil
	case s.Stage == playing:
		return fmt.Errorf("%s works only before the game starts", spec.Name)
	}
	return s.notInPlay()
}

// otherPassword is a hint for one who has a role, but has signed on in another.
func (s *session) otherPassword(role hosted.Roles) string {
	if from := s.message.From; role == hosted.Master && s.isMaster(from) || role == hosted.Player && s.plays(from) {
		return "; sign on with the password that you " + choose(role == hosted.Master, "run the game", "joined") + " with"
	}
	return ""
}

func (g *game) notInPlay() error {
	return errors.New(choose(g.Stage == over, "the game is over", "the game has not started"))
}

// accept confirms a line, and logs it.
func (s *session) accept(format string, args ...any) {
	understood := fmt.Sprintf(format, args...)
	s.reply.Accept(understood)
	s.done = append(s.done, understood)
}

// change is accept for a line that changes a seat, whose player is told if the GM did it.
func (s *session) change(format string, args ...any) {
	s.accept(format, args...)
	if s.puppet != board.Nobody {
		s.puppetry = append(s.puppetry, s.done[len(s.done)-1])
	}
}

// flushLog logs the message so far, so that it stands above what it has caused.
func (s *session) flushLog() {
	if len(s.done) == 0 {
		return
	}
	who := s.message.From
	if power := s.powerOf(who); power != board.Nobody {
		who += " (" + power.String() + ")"
	}
	if wait := s.call.Now.Sub(s.message.Received); wait >= time.Minute && !s.message.Received.IsZero() {
		who += ", received " + report.When(s.message.Received, time.UTC)
	}
	s.log(who, strings.Join(s.done, "; "))
	s.done = nil
}

// finish does what the message as a whole has brought about, and words the verdict.
func (s *session) finish() error {
	ordered := s.pad.touched
	s.leaveSeat()
	if faults := len(s.reply.Faults); faults > 0 {
		s.done = append(s.done, wording.Count(faults, "line")+" refused")
	}
	s.flushLog()
	if s.edited && s.Stage == playing {
		if err := s.showEdits(); err != nil {
			return err
		}
	}
	if s.Stage == recruiting && s.full() && !s.Settings.Manual {
		if err := s.start(); err != nil {
			return err
		}
	}
	s.settle()
	s.sendNews(s.message.From)
	s.identify()
	s.conclude(ordered)
	s.forgetLeavers()
	return nil
}
