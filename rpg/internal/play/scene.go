// Package play is what the rules of both systems work in: one command's
// arguments, sheets, dice and working.
package play

import (
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// A Request is a command and who gives it. The log stores it with each roll.
type Request struct {
	Command string `json:"command"`
	// Actor is who acts unless the command says AS.
	Actor string `json:"actor,omitempty"`
	// Standby acts if nobody else does and the command needs a sheet.
	Standby string `json:"standby,omitempty"`
	// Settled says that Actor and Standby have been worked out, as they have in the log.
	Settled bool `json:"settled,omitempty"`
	// Player limits the command to what a player who Owns those sheets may do.
	Player bool     `json:"player,omitempty"`
	Owns   []string `json:"owns,omitempty"`
	// ByMail says that this is a campaign, where a defender can be asked.
	ByMail bool `json:"by_mail,omitempty"`
	// Defence is the defender's answer, once they have been asked.
	Defence string `json:"defence,omitempty"`
	// Given are the first percentile rolls, when an attack is played again after Luck has been spent on it.
	Given []int `json:"given,omitempty"`
	// Uncorrected is set for a roll that was logged by the first release, and
	// must come out as it did then. The log says so by having no revision.
	Uncorrected bool `json:"-"`

	// Allowed says that the Keeper has called for the command, or let it through.
	Allowed bool `json:"-"`
	// Unseen names the sheets that the player has not met.
	Unseen []string `json:"-"`
	// Charge, if set, is asked before any work is done or text is written.
	Charge func(steps, bytes int) error `json:"-"`
}

// A Waiting error says that an attack needs its target to choose a defence.
type Waiting struct{ Attacker, Defender string }

func (w Waiting) Error() string { return w.Defender + " must first choose a defence" }

// Keys are a result as its JSON shows it.
type Keys = map[string]any

// An Action rolls a command that has been checked in full, and so cannot fail.
type Action func() Keys

// A Rule is how one command is read and played.
type Rule struct {
	// Options are sorted out of each side. With none, the rule reads Scene.Rest itself.
	Options []syntax.Option
	// Sided says that the command may have a second side, after VS.
	Sided bool
	// Keeper says that players may not give the command.
	Keeper bool
	// FreeText says that # starts no label.
	FreeText bool
	// Attack says that the command takes its actor's turn.
	Attack bool
	Plan   func(x *Scene) (Action, error)
}

// Rules are commands by name.
type Rules map[string]Rule

// Options joins lists of options, and adds AS.
func Options(flags string, others ...syntax.Option) []syntax.Option {
	return slices.Concat(syntax.Flags(strings.Fields(flags)...), others, []syntax.Option{syntax.Words("AS")})
}

// At is the option that names a target.
var At = syntax.Words("AT")

// MaxTimes bounds TIMES and TRIES.
const MaxTimes = 20

// A Scene is one command being played.
type Scene struct {
	Request
	// Table is a copy, which is kept only if the command succeeds.
	Table  *table.Table
	System table.System
	// Foreign says that the command is for another system than the table's sheets.
	Foreign bool
	// Counting says that the command follows ODDS.
	Counting bool
	Dice     *dice.Roller
	Verb     string
	// Rest is all that follows the command's name, and Text the same as typed, with any label.
	Rest syntax.Phrase
	Text string
	// Lines are Text before its lines were joined.
	Lines []string
	// A and B are the sides. B is nil without VS.
	A, B *Side

	// Touched names the sheets that the result depends on, and Lists holds the rows that it does.
	Touched []string
	Lists   map[string][]string
	// Veiled says that the working holds numbers that players may not see.
	Veiled bool
	// Failure is set by a character's failed check.
	Failure *Failure
	// Percents are the percentile checks rolled so far.
	Percents []int
	// MostDice is set by a rule that may roll more than a few dozen.
	MostDice int
	// Shown is the sheet that the working lays out, if any.
	Shown *Layout

	lines []line
}

// A Failure is what it takes to push a check, or to mend it with Luck.
type Failure struct {
	Character, Push string
	Roll, Target    int
	NoLuck          string
	// Attack is set if the check was an attack.
	Attack *Miss
}

// A Miss is what it takes to play an attack again with a lower roll.
type Miss struct {
	Request Request `json:"request"`
	// Own is the place of the attacker's roll in Request.Given.
	Own int `json:"own"`
	// Change is what came of the attack the first time.
	Change table.Change `json:"change"`
}

// Live reports whether the dice are real, so that the result may be kept.
func (x *Scene) Live() bool { return x.Dice.Live() }

// Write makes a change to a sheet, if there is one and the dice are real.
func (x *Scene) Write(s *table.Sheet, change func()) {
	if s != nil && x.Live() {
		change()
		x.Table.Settle(s)
	}
}

// Done is the Action of a command that rolls nothing and has been carried out.
func Done(keys Keys) (Action, error) { return func() Keys { return keys }, nil }
