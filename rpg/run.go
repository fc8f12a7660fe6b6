package rpg

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"cthulhoid/rpg/internal/engine"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// A Speaker is who gives a command. The zero Speaker is the Keeper, at a terminal.
type Speaker struct {
	// Player limits the speaker to a player's commands, acting only as Characters.
	Player     bool
	Characters []string
	// As acts unless the command says AS. A player's only character needs no naming.
	As string
	// ByMail lets an attack stop with a *Waiting error, so that its target can be asked.
	ByMail bool
	// Defence is the target's answer to a *Waiting, such as "DODGE", "FIGHT knife",
	// "DIVE" or "NONE". "GO" takes the usual defence against that attack.
	Defence string
	// Hold keeps Result.Change from the table until Apply. The roll is still counted.
	Hold bool
}

// A Waiting error says that an attack's target has the stance ASK. Nothing has
// been rolled: run the command again with Speaker.Defence.
type Waiting struct{ Attacker, Defender string }

func (w *Waiting) Error() string { return w.Defender + " must first choose a defence" }

// A Result is what came of one command. As JSON it is the command's keys, with
// "dice" and "text": the Keeper's form.
type Result struct {
	// Command is the command's name in upper case, such as "CHECK".
	Command string
	// Roll numbers the commands that roll dice from 1, and is 0 for any other.
	Roll int
	// Text is the working in full, for the Keeper. Public is what players may
	// see of it, which may be nothing. Neither ends in a newline.
	Text, Public string
	// Veiled says that Text and the log's Entry hold numbers that players may not see.
	Veiled bool
	// Sheets names the sheets that the command used or made, the actor's first.
	Sheets []string
	// Change is nil if the command changed no sheet, fight or chase.
	Change Change
	// Failure is set by a character's failed check, which may be pushed or mended with Luck.
	Failure *Failure

	outcome *engine.Outcome
}

// A Failure is a failed percentile check. It can be stored as JSON.
type Failure struct {
	Character string `json:"character"`
	// Push is the command that retries the check, or "" if it has been pushed already.
	Push string `json:"push,omitempty"`
	// Roll is the number rolled and Target the number needed.
	Roll   int `json:"roll"`
	Target int `json:"target"`
	// NoLuck is why Luck cannot mend the check, or "" if it can.
	NoLuck string `json:"no_luck,omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (r *Result) MarshalJSON() ([]byte, error) {
	keys := play.Keys{"text": r.Text, "dice": []int{}}
	if r.outcome != nil {
		maps.Copy(keys, r.outcome.Keys)
		keys["dice"] = r.outcome.Faces
	}
	return json.Marshal(keys)
}

// CommandName is the name in upper case of the command that a line starts with,
// well formed or not. It is "" for any other line.
func CommandName(line string) string { return engine.Verb(line) }

// CommandNames lists every name that CommandName gives.
func CommandNames() []string { return append(slices.Clone(engine.Verbs()), "ODDS") }

// WithOptions adds options, such as "BONUS 1", to the first side of a command.
func WithOptions(command, options string) string { return syntax.WithOptions(command, options) }

// Run plays one command. An error is worded for the speaker, and means that
// nothing has changed and no roll number has been used.
func (t *Table) Run(command string, who Speaker, d Dice) (*Result, error) {
	outcome, err := d.play(t.state, who.request(command))
	if err != nil {
		return nil, publicError(err)
	}
	return t.keep(outcome, who.Hold)
}

// Check reports the error that Run would, without rolling or changing anything.
func (t *Table) Check(command string, who Speaker) error {
	return publicError(engine.Check(t.state, who.request(command)))
}

// Spend lowers a failed roll by so many points of Luck, if the setting LUCK is
// on. With 0 it spends just enough. It refuses too few to make a success.
func (t *Table) Spend(f Failure, points int) (*Result, error) {
	outcome, err := engine.Spend(t.state, play.Failure(f), points)
	if err != nil {
		return nil, err
	}
	return t.keep(outcome, false)
}

func (t *Table) keep(o *engine.Outcome, hold bool) (*Result, error) {
	r := &Result{
		Command: o.Verb, Text: o.Text, Public: o.Public, Veiled: o.Veiled,
		Sheets: o.Sheets, Failure: (*Failure)(o.Failure), outcome: o,
	}
	if change := table.Diff(t.state, o.Table); !change.Empty() {
		var err error
		if r.Change, err = json.Marshal(change); err != nil {
			return nil, err
		}
	}
	if !hold || r.Change == nil {
		t.state = o.Table
	}
	if len(o.Faces) > 0 {
		t.state.Rolls++
		r.Roll = t.state.Rolls
	}
	return r, nil
}

func (who Speaker) request(command string) play.Request {
	return play.Request{
		Command: command, Actor: who.As, Player: who.Player, Owns: who.Characters,
		ByMail: who.ByMail, Defence: who.Defence,
	}
}

func publicError(err error) error {
	if waiting, ok := errors.AsType[play.Waiting](err); ok {
		return new(Waiting(waiting))
	}
	return err
}
