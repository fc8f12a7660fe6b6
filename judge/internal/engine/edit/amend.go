// Package edit carries out a GM's changes to a position.
package edit

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/engine/state"
	"cthulhoid/judge/internal/rules/notation"
)

// Done is an amendment that has been made.
type Done struct {
	Line   string // in its plainest spelling
	Public string // what anyone may be told of it
}

// Apply makes the change that a GM's line asks for.
func Apply(c *state.Change, line string) (Done, error) {
	if c.Phase.IsZero() {
		return Done{}, errors.New("the game is over")
	}
	switch verb, words := shift(notation.JoinPowerNames(c.Roster(), strings.Fields(line))); verb {
	case "PICK":
		return pick(c, words)
	case "SET":
		return set(c, words)
	case "END":
		return end(c, words)
	case "EDIT":
		return edit(c, words)
	}
	return Done{}, errors.New("a GM's line is EDIT, PICK, SET RULEBOOK, SET FLIGHT or END")
}

// shift takes the first word, in upper case.
func shift(words []string) (first string, rest []string) {
	if len(words) == 0 {
		return "", nil
	}
	return strings.ToUpper(strings.TrimSuffix(words[0], ":")), words[1:]
}

func pick(c *state.Change, words []string) (Done, error) {
	if c.Phase.Step != board.Placement {
		return Done{}, fmt.Errorf("set-ups are picked in Cthulhoid's Pre-1930, and this is %s", c.Phase)
	}
	if len(words) != 2 {
		return Done{}, errors.New("PICK takes a power and the number of its set-up, as in PICK Yig 2")
	}
	p, err := notation.Power(c.Roster(), words[0])
	if err != nil {
		return Done{}, err
	}
	rank, err := strconv.Atoi(words[1])
	if err != nil || rank < 1 || rank > 3 {
		return Done{}, fmt.Errorf("a power's set-ups are 1, 2 and 3, not %s", words[1])
	}
	c.Standings[p].Pick = uint8(rank)
	return Done{fmt.Sprintf("PICK %s %d", p, rank), fmt.Sprintf("The GM has picked %s's set-up.", p)}, nil
}

// Setting changes RULEBOOK, FLIGHT or LASTYEAR, given its name and value.
func Setting(rules *board.Rules, words []string) error {
	name, values := shift(words)
	setting := map[string]*int{"RULEBOOK": &rules.Rulebook, "FLIGHT": &rules.Flight, "LASTYEAR": &rules.LastYear}[name]
	if setting == nil || len(values) != 1 {
		return errors.New("write SET RULEBOOK 1971 or 2023, SET FLIGHT 1 or 2, or SET LASTYEAR and a year")
	}
	value, err := strconv.Atoi(values[0])
	if err != nil {
		return fmt.Errorf("%s takes a number, not %s", name, values[0])
	}
	*setting = value
	return rules.Check()
}

func set(c *state.Change, words []string) (Done, error) {
	if err := Setting(&c.Rules, words); err != nil {
		return Done{}, err
	}
	setting := strings.ToUpper(strings.Join(words, " "))
	return Done{"SET " + setting, "The game is now played with " + setting + "."}, nil
}

func end(c *state.Change, words []string) (done Done, err error) {
	done = Done{"END", "The game has ended with no winner."}
	if len(words) > 0 {
		if c.Winner, err = notation.Power(c.Roster(), strings.Join(words, " ")); err != nil {
			return Done{}, err
		}
		winner := c.Roster().Name(c.Winner)
		done = Done{"END " + winner, fmt.Sprintf("The game has ended, and %s has won.", winner)}
	}
	c.Phase = board.Phase{}
	return done, nil
}
