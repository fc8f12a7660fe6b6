package game

import (
	"fmt"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/desk"
	"cthulhoid/judge/internal/game/command"
)

// conclude opens the reply with where the sender now stands.
func (s *session) conclude(ordered bool) {
	r := s.reply
	r.Phase, r.Note, r.TextOnly = s.phaseInHand(), s.phaseNote(), s.People[s.message.From].TextOnly
	switch {
	case s.message.PressBack:
		r.Verdict = choose(r.Result() == desk.OK, "Your reply was sent as press. It was not read for orders.", "")
	case s.applied(s.message.From) >= 0:
		r.Verdict = "Your request is with the GM. You will be told the answer."
	case s.Stage == recruiting:
		r.Verdict = fmt.Sprintf("%s is %s.", s.Name, s.progress(s.zone()))
	case s.Stage == over:
		r.Verdict = fmt.Sprintf("%s is over. %s", s.Name, s.Ending)
	case s.power != board.Nobody:
		r.Verdict = s.standing(s.power) + "\n\n" + s.deadlineSentence(s.zone())
		if ordered {
			r.Subject = s.subject(fmt.Sprintf("%s, %s", s.Phase, choose(s.seat().ready(), "all orders in", "orders still needed")))
		}
	case s.who&command.Referee != 0:
		waiting := s.powersWhere(func(s *seat) bool { return !s.ready() })
		r.Verdict = choose(waiting == nil, "All are ready. ", "Not ready: "+named(waiting)+". ") + s.deadlineSentence(s.zone())
	case s.who != command.Stranger:
		r.Verdict = s.deadlineSentence(s.zone())
	}
	if !s.acted && !s.message.Entered && len(s.statements) > 0 && len(r.Faults) == 0 {
		r.Verdict += "\n\nI found no orders in this message."
	}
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
		return fmt.Sprintf("%s is not ready for %s. Still missing: %s.", power, g.Phase, series(g.sheetOf(power).Missing()))
	case turn.Erred:
		return fmt.Sprintf("%s is not ready for %s: no order is missing, but there was an error. "+
			"Mend it, or send ORDERS to let your orders stand.", power, g.Phase)
	}
	return fmt.Sprintf("All orders are in: %s is ready for %s.%s", power, g.Phase, choose(turn.Wait, " You have asked to wait for the deadline.", ""))
}
