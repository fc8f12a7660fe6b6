package diplomacy

import (
	"errors"
	"fmt"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/diplomacy/command"
)

func (g *game) survivors() []board.Power { return g.powersWhere(func(s *seat) bool { return !s.Out }) }

// ballot reads the surviving powers that a vote names.
func (s *session) ballot(st command.Statement) ([]board.Power, error) {
	switch {
	case s.variant() != board.Standard:
		return nil, errors.New("a Cthulhoid game has exactly one winner, so there are no draws or concessions")
	case s.seat().Out:
		return nil, errors.New("only a surviving power has a vote")
	}
	powers, err := command.Powers(s.variant(), st.Args)
	if i := slices.IndexFunc(powers, func(p board.Power) bool { return s.Seats[p].Out }); i >= 0 {
		return nil, fmt.Errorf("%s is out of the game", powers[i])
	}
	slices.Sort(powers)
	return powers, err
}

func (s *session) voteDraw(st command.Statement) error {
	powers, err := s.ballot(st)
	switch {
	case err != nil:
		return err
	case st.Off:
		s.seat().Turn.Draw = nil
		s.change("SET NODRAW")
		return nil
	case len(powers) == 1:
		return errors.New("a draw needs two powers or more; SET CONCEDE gives the game to one")
	case powers == nil:
		powers = s.survivors()
	}
	s.seat().Turn.Draw = powers
	s.change("SET DRAW %s: your vote is secret, and lasts for this phase", named(powers))
	all := slices.Equal(powers, s.survivors())
	return s.carry(board.Nobody, "The game is drawn between "+named(powers)+".", func(_ board.Power, voter *seat) bool {
		return slices.Equal(voter.Turn.Draw, powers) || voter.Bot && all
	})
}

func (s *session) voteConcede(st command.Statement) error {
	powers, err := s.ballot(st)
	if err != nil {
		return err
	}
	if st.Off {
		s.seat().Turn.Concede = board.Nobody
		s.change("SET NOCONCEDE")
		return nil
	}
	if powers == nil {
		tally := s.sheet().View().Tally
		most := slices.Max(tally[:])
		powers = slices.DeleteFunc(s.survivors(), func(p board.Power) bool { return tally[p] < most })
	}
	if len(powers) != 1 {
		return fmt.Errorf("that could be %s; name one power, as in SET CONCEDE %s", named(powers), s.survivors()[0])
	}
	winner := powers[0]
	s.seat().Turn.Concede = winner
	s.change("SET CONCEDE %s: your vote is secret, and lasts for this phase", winner)
	return s.carry(winner, "The game is conceded to "+winner.String()+".", func(power board.Power, voter *seat) bool {
		return power == winner || voter.Turn.Concede == winner
	})
}

// carry ends the game if every survivor agrees.
func (s *session) carry(winner board.Power, ending string, agrees func(board.Power, *seat) bool) error {
	if slices.ContainsFunc(s.survivors(), func(p board.Power) bool { return !agrees(p, s.Seats[p]) }) {
		return nil
	}
	s.leaveSeat()
	s.flushLog()
	return s.end(winner, ending)
}
