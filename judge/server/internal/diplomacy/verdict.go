package diplomacy

import (
	"fmt"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
)

// conclude opens the reply with where the sender now stands.
func (s *session) conclude(ordered bool) {
	r := s.sender.reply
	r.Phase, r.Note, r.TextOnly = s.game.state.phaseInHand(), s.game.state.phaseNote(), s.game.members.People[s.sender.message.From].TextOnly
	switch {
	case s.sender.message.PressBack:
		if r.Result() == hosted.OK {
			r.Verdict = "Your reply was sent as press. It was not read for orders."
		}
	case s.game.members.applied(s.sender.message.From) >= 0:
		r.Verdict = "Your request is with the GM. You will be told the answer."
	case s.game.state.Stage == recruiting:
		r.Verdict = fmt.Sprintf("%s is %s.%s", s.game.state.Name, s.game.clock.progress(s.sender.zone()), choose(s.sender.message.Entered, s.whatNext(), ""))
	case s.game.state.Stage == over:
		r.Verdict = fmt.Sprintf("%s is over. %s", s.game.state.Name, s.game.state.Ending)
	case s.sender.power != board.Nobody:
		r.Verdict = s.game.book.standing(s.sender.power) + s.entry.overruledText() + "\n\n" + s.game.clock.deadlineSentence(s.sender.zone()) + s.earlyPlay() + s.offerProcess()
		if !s.entry.acted && s.written && len(r.Faults) == 0 {
			r.Verdict = "I found no order or command here, so your orders are unchanged." + s.sample() + "\n\n" + r.Verdict
		}
		if ordered {
			r.Subject = s.game.state.subject(fmt.Sprintf("%s, %s", s.game.state.Phase, choose(s.sender.seat().ready(), "all orders in", "orders still needed")))
		}
	case s.sender.who.Has(command.Referee):
		waiting := s.game.members.unready()
		r.Verdict = choose(waiting == nil, "All are ready. ", "Not ready: "+s.game.state.named(waiting)+". ") + s.game.clock.deadlineSentence(s.sender.zone()) + s.entry.overruledText() + s.offerProcess()
	case s.sender.who != command.Stranger:
		r.Verdict = s.game.clock.deadlineSentence(s.sender.zone())
	}
}

// whatNext guides someone who has just entered a game that is recruiting.
func (s *session) whatNext() string {
	if !s.sender.who.Has(command.GM) {
		return " You will be mailed when it starts."
	}
	return fmt.Sprintf(" Each player sends this to %s, with a password of their own:\n\n    JOIN %s %s\n\n"+
		"%sSTART begins the game at once, with bots in the empty seats. HELP GM lists your commands.",
		s.game.call.Judge, s.game.state.Name, hosted.PasswordHere, choose(!s.sender.who.Has(command.Player), "You may join too, and then you see no secrets. ", ""))
}

// earlyPlay warns a ready player that the deadline is not all the time that they have. It tells nothing of the others.
func (s *session) earlyPlay() string {
	seat := s.sender.seat()
	if !seat.Turn.Due || !seat.ready() || seat.Turn.Wait || s.game.state.Settings.Manual || s.game.clock.Rewound || s.game.clock.paused() || !s.game.clock.Deadline.After(s.game.call.Now) {
		return ""
	}
	return fmt.Sprintf(" The phase may be played sooner, %s. SET WAIT prevents that.", afterAllReady(s.game.state.rule().Delay))
}

// offerProcess tells a GM who has nothing left to do how not to wait. It tells an organiser nothing of the others.
func (s *session) offerProcess() string {
	game := s.game
	waits := game.members.unready() == nil
	if s.sender.power != board.Nobody {
		waits = s.sender.seat().ready()
	}
	switch {
	case !waits || !s.sender.who.Has(command.GM):
		return ""
	case game.state.Settings.Manual || game.clock.Rewound || game.clock.paused():
		return "\n\nTo play the phase now, send PROCESS."
	case game.state.rule().Delay > 0:
		return "\n\nTo play the phase now, send PROCESS. After SET DELAY 0, each is played as soon as all are ready."
	}
	return ""
}

// sample shows a player who has written only prose what to write.
func (s *session) sample() string {
	switch {
	case !s.sender.seat().Turn.Missing:
		return ""
	case s.game.state.Phase.Step == board.Placement:
		return indented(" Here are some to copy and change:\n", s.entry.sheet().View().Example())
	}
	return " Your last report ends with some to copy and change, and HELP ORDERS shows how they are written."
}
