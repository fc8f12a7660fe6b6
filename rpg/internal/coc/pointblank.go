package coc

import (
	"cmp"
	"errors"
	"fmt"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

func (s *shooting) mayFightBack() error {
	if !s.x.A.Has("POINTBLANK") || len(s.marks) > 1 {
		return errors.New("only the one target of a POINTBLANK shot can fight back; any other can DIVE")
	}
	return nil
}

// readTypedCounter reads what follows VS.
func (s *shooting) readTypedCounter(words syntax.Phrase) error {
	words, fights := words.Take("FIGHT")
	if fights == "" {
		return errors.New("a shot is not opposed: leave out VS and write DIVE 40, or at POINTBLANK, VS FIGHT 50 DAMAGE 1d3")
	}
	if err := s.readCounter(words, s.marks[0].sheet); err != nil {
		return err
	}
	if target := s.x.B.Sheet; target != nil && s.x.Player {
		return fmt.Errorf("%s chooses their own defence; write just AT %[1]s", target.Name)
	}
	return s.x.A.Without("a target who fights back does not dive", "DIVE")
}

// readCounter arms a target who fights back.
func (s *shooting) readCounter(words syntax.Phrase, target *table.Sheet) (err error) {
	x := s.x
	if x.B, err = x.Side(words, meleeSides); err != nil {
		return err
	}
	if x.B.Sheet != nil && x.B.Sheet != target {
		return errors.New("name the target with AT, and leave the name out after VS")
	}
	x.B.Sheet, s.counter = target, new(combatant)
	return cmp.Or(s.mayFightBack(), s.counter.arm(x, x.B, x.A))
}

// rollCounter gives a fumble if nobody fights back.
func (s *shooting) rollCounter() rolled {
	if s.counter == nil {
		return rolled{}
	}
	x := s.x
	x.Tell("%s fights back.", play.Called(x.B.Sheet, "The target"))
	if f := x.Table.Fighter(play.Called(x.B.Sheet, "")); f != nil && x.Live() {
		f.Defences++
	}
	s.counter.tickless = true
	return s.counter.roll(x)
}

// settleCounter deals the blow of a target who has spoiled the shot.
func (s *shooting) settleCounter(r rolled, won bool, keys play.Keys) {
	if s.counter == nil || !s.x.Live() {
		return
	}
	counter := r.keys()
	counter["won"], counter["damage"] = won, 0
	if won {
		r.tick(s.x)
		s.counter.strike(s.x, counter, play.Called(r.Sheet, "The target"), s.x.A.Sheet, false)
	}
	keys["counter"] = counter
}
