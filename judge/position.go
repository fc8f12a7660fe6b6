// Package judge holds the rules of Cthulhoid and standard Diplomacy: a position
// and its orders give the next position and what happened. It touches no clock,
// network, disk or global random source.
//
// A Position tells nobody anything but through [Position.ViewFor]. Orders are
// checked against that view, on a [view.Sheet], and then played.
package judge

import (
	"errors"
	"fmt"
	"sync"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/codec"
	"cthulhoid/judge/internal/engine/edit"
	"cthulhoid/judge/internal/engine/phase"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/engine/visibility"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Position is a game between phases. It never changes, and is safe for concurrent use.
type Position struct {
	state *state.State

	once   sync.Once
	public []view.Unit // the units, in a variant that hides none
}

// Start returns a game's first position. The seed decides whatever the rules
// leave to chance. It is an error if the map cannot hold the variant.
func Start(rules board.Rules, m *mapdata.Map, seed uint64) (*Position, error) {
	if err := checkRules(rules, m); err != nil {
		return nil, err
	}
	s, err := phase.Start(rules, m, seed)
	if err != nil {
		return nil, err
	}
	return &Position{state: s}, nil
}

func checkRules(rules board.Rules, m *mapdata.Map) error {
	if rules.Variant == board.Cthulhoid && m.Powers() != nil {
		return errors.New("the map names its own powers, so it is for the standard variant, and this game is Cthulhoid")
	}
	return rules.Check()
}

// Phase is the phase to be ordered, and is zero once the game is over.
func (p *Position) Phase() board.Phase { return p.state.Phase }

// Winner is Nobody until a power has won.
func (p *Position) Winner() board.Power { return p.state.Winner }

// Rules are the settings that the next phase is played under.
func (p *Position) Rules() board.Rules { return p.state.Rules }

// Map is the game's board.
func (p *Position) Map() *mapdata.Map { return p.state.Map }

// Roster lists and names the game's powers.
func (p *Position) Roster() board.Roster { return p.state.Roster() }

// Seed is the one that the game started with. Players must not learn it before the end.
func (p *Position) Seed() uint64 { return p.state.Seed }

// ViewFor returns what a power, [board.Observer] or [board.GM] knows. Once the game is over, all see all.
func (p *Position) ViewFor(viewer board.Power) *view.View {
	if p.state.Ruleset().Secrets {
		return visibility.View(p.state, viewer)
	}
	p.once.Do(func() { p.public = visibility.Units(p.state, board.Observer) })
	return visibility.ViewOf(p.state, viewer, p.public)
}

// Amendment is a change that a GM has made.
type Amendment struct {
	Line   string // in its plainest spelling, which makes the same change again
	Public string // a sentence that gives nothing away
}

// Amend returns the position as one line of a GM's changes it:
//
//	EDIT ADD Yig A Paz
//	EDIT REMOVE A Paz
//	EDIT MOVE A Paz - Ama
//	EDIT CENTRE Paz Yig      (or NONE)
//	EDIT SPELL Yig ADD sds   (or REMOVE)
//	PICK Yig 2
//	SET RULEBOOK 1971
//	SET FLIGHT 1
//	END Yig                  (or END alone, for no winner)
//
// Its error is worded for the GM, and may name what players cannot see.
func (p *Position) Amend(line string) (*Position, Amendment, error) {
	c := p.state.Change()
	done, err := edit.Apply(c, line)
	if err != nil {
		return nil, Amendment{}, err
	}
	return &Position{state: &c.State}, Amendment(done), nil
}

// Encode gives the position as versioned JSON, secrets included and its map not.
func (p *Position) Encode() ([]byte, error) { return codec.EncodePosition(p.state) }

// DecodePosition reads what [Position.Encode] gave, in this or an earlier release, for the same map.
func DecodePosition(m *mapdata.Map, data []byte) (*Position, error) {
	s, err := codec.DecodePosition(m, data)
	if err != nil {
		return nil, fmt.Errorf("stored position: %w", err)
	}
	return &Position{state: s}, nil
}
