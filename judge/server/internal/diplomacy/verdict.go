package diplomacy

import (
	"fmt"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/hosted"
)

// conclude opens the reply with where the sender now stands.
func (s *session) conclude(ordered bool) {
	r := s.reply
	r.Phase, r.Note, r.TextOnly = s.phaseInHand(), s.phaseNote(), s.People[s.message.From].TextOnly
	switch {
	case s.message.PressBack:
		r.Verdict = choose(r.Result() == hosted.OK, "Your reply was sent as press. It was not read for orders.", "")
	case s.applied(s.message.From) >= 0:
		r.Verdict = "Your request is with the GM. You will be told the answer."
	case s.Stage == recruiting:
		r.Verdict = fmt.Sprintf("%s is %s.%s", s.Name, s.progress(s.zone()), choose(s.message.Entered, s.whatNext(), ""))
	case s.Stage == over:
		r.Verdict = fmt.Sprintf("%s is over. %s", s.Name, s.Ending)
	case s.power != board.Nobody:
		r.Verdict = s.standing(s.power) + "\n\n" + s.deadlineSentence(s.zone()) + s.earlyPlay()
		if !s.acted && len(s.statements) > 0 && len(r.Faults) == 0 {
			r.Verdict += "\n\nYour orders are unchanged." + s.sample()
		}
		if ordered {
			r.Subject = s.subject(fmt.Sprintf("%s, %s", s.Phase, choose(s.seat().ready(), "all orders in", "orders still needed")))
		}
	case s.who&command.Referee != 0:
		waiting := s.unready()
		r.Verdict = choose(waiting == nil, "All are ready. ", "Not ready: "+named(waiting)+". ") + s.deadlineSentence(s.zone())
	case s.who != command.Stranger:
		r.Verdict = s.deadlineSentence(s.zone())
	}
}

// whatNext guides someone who has just entered a game that is recruiting.
func (s *session) whatNext() string {
	if s.who&command.GM == 0 {
		return " You will be mailed when it starts."
	}
	return fmt.Sprintf(" Each player sends this to %s, with a password of their own:\n\n    JOIN %s password\n\n"+
		"%sSTART begins the game at once, with bots in the empty seats. HELP GM lists your commands.",
		s.call.Judge, s.Name, choose(s.who&command.Player == 0, "You may join too, and then you see no secrets. ", ""))
}

// earlyPlay warns a ready player that the deadline is not all the time that they have. It tells nothing of the others.
func (s *session) earlyPlay() string {
	seat := s.seat()
	if !seat.Turn.Due || !seat.ready() || seat.Turn.Wait || s.Settings.Manual || s.Clock.Rewound || s.Clock.paused() || !s.Clock.Deadline.After(s.call.Now) {
		return ""
	}
	return fmt.Sprintf(" The phase may be played sooner, %s after all are ready. SET WAIT prevents that.", wording.Count(int(s.rule().Delay.Minutes()), "minute"))
}

// sample shows a player who has written only prose what to write.
func (s *session) sample() string {
	switch {
	case !s.seat().Turn.Missing:
		return ""
	case s.Phase.Step == board.Placement:
		return indented(" Here are some to copy and change:\n", s.sheet().View().Example())
	}
	return " Your last report ends with some to copy and change, and HELP ORDERS shows how they are written."
}

// standing tells a power's player whether it is ready.
func (g *game) standing(power board.Power) string {
	turn := g.Seats[power].Turn
	switch {
	case g.Seats[power].Out:
		return fmt.Sprintf("%s is out of the game.", power)
	case !turn.Due:
		return fmt.Sprintf("Nothing is due from %s in %s.", power, g.Phase)
	case turn.Missing:
		return fmt.Sprintf("%s is not ready for %s. Still missing:\n    %s.", power, g.Phase, packed(g.sheetOf(power).Missing()))
	case turn.Erred:
		return fmt.Sprintf("%s is not ready for %s: no order is missing, but there was an error. "+
			"Mend it, or send ORDERS to let your orders stand.", power, g.Phase)
	}
	return fmt.Sprintf("All orders are in: %s is ready for %s.%s", power, g.Phase, choose(turn.Wait, " You have asked to wait for the deadline.", ""))
}
