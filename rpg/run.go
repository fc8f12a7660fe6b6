package rpg

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"cthulhoid/rpg/internal/dhole"
	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/engine"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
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
	// Allowed says that the Keeper has called for the command, or let it through. A player may
	// then DRAW from a list that is not shared, and an attack is not Result.Irregular.
	Allowed bool
	// Unseen names the Keeper's sheets that a player has not met. To the command they
	// do not exist, unless they are in the fight or the chase.
	Unseen []string
	// Charge, if set, is told what the command is about to cost, in steps of about 10 ns and
	// in bytes of text. Its error refuses the command, and never depends on how the dice fall.
	Charge func(steps, bytes int) error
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
	// Irregular says that an attack is out of turn, or that a player typed its damage. Text ends with it.
	Irregular string
	// Sheet is Text in parts, if the command shows one sheet.
	Sheet *Sheet

	outcome *engine.Outcome
}

// A Sheet is a character, a creature or a vehicle, laid out to be read.
type Sheet struct {
	Name  string      `json:"name"`
	About string      `json:"about"`
	Parts []SheetPart `json:"parts"`
}

// A SheetPart is such as the skills. Each item is a name and its value, or "" and a sentence.
type SheetPart struct {
	Title string      `json:"title"`
	Items [][2]string `json:"items"`
}

// SeenBy is Public for the player of some characters, who may read more once sheets are secret.
// whole says that it is all of the working, and that the log's Entry holds nothing more.
func (r *Result) SeenBy(characters []string) (text string, whole bool) {
	if r.outcome == nil {
		return r.Public, !r.Veiled
	}
	return r.outcome.TextFor(characters), !r.outcome.HiddenFrom(characters)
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
	// Attack is what SpendWith needs to play an attack again, or "". It may hold the Keeper's numbers.
	Attack string `json:"attack,omitempty"`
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
func CommandNames() []string { return slices.Clone(engine.Verbs()) }

// Continues reports whether a line is more of the sheet, list or note whose lines so far are above it.
// Run takes the whole with its line breaks. An empty line continues only a pasted sheet.
func Continues(above, line string) bool { return engine.Continues(above, line) }

// WithOptions adds options, such as "BONUS 1", to the first side of a command.
func WithOptions(command, options string) string { return syntax.WithOptions(command, options) }

// Run plays one command. An error is worded for the speaker, and means that
// nothing has changed and no roll number has been used.
func (t *Table) Run(command string, who Speaker, d Dice) (*Result, error) {
	outcome, err := d.play(t.state.Rolls+1, func(source dice.Source) (*engine.Outcome, error) {
		return engine.Run(t.state, who.request(command), source)
	})
	if err != nil {
		return nil, publicError(err)
	}
	return t.keep(outcome, who.Hold)
}

// Check reports the error that Run would, without rolling or changing anything.
func (t *Table) Check(command string, who Speaker) error {
	return publicError(engine.Check(t.state, who.request(command)))
}

// MaxImportSize is the most bytes that Import accepts.
const MaxImportSize = dhole.MaxSize

// Import makes a character from the JSON that The Dhole's House exports, and lists
// what it leaves out. With no name, the file's own is used.
func (t *Table) Import(file []byte, name string, who Speaker) (*Result, error) {
	outcome, err := engine.Import(t.state, who.request(""), name, file)
	if err != nil {
		return nil, err
	}
	return t.keep(outcome, who.Hold)
}

// Spend lowers a failed roll by so many points of Luck, if the setting LUCK is
// on. With 0 it spends just enough. It refuses too few to make a success.
func (t *Table) Spend(f Failure, points int) (*Result, error) {
	return t.SpendWith(f, points, Speaker{}, Faces{})
}

// SpendWith is Spend with dice, which an attack needs for its damage. What came
// of the attack the first time is undone. Only the speaker's Charge is used.
func (t *Table) SpendWith(f Failure, points int, who Speaker, d Dice) (*Result, error) {
	outcome, err := d.play(t.state.Rolls+1, func(source dice.Source) (*engine.Outcome, error) {
		failure := play.Failure{Character: f.Character, Roll: f.Roll, Target: f.Target, NoLuck: f.NoLuck}
		if f.Attack != "" && json.Unmarshal([]byte(f.Attack), &failure.Attack) != nil {
			return nil, errors.New("the stored attack is damaged")
		}
		return engine.Spend(t.state, failure, points, source, who.Charge)
	})
	if err != nil {
		return nil, err
	}
	return t.keep(outcome, false)
}

func (t *Table) keep(o *engine.Outcome, hold bool) (*Result, error) {
	r := &Result{
		Command: o.Verb, Text: o.Text(), Public: o.TextFor(nil), Veiled: o.Veiled,
		Sheets: o.Sheets, Irregular: o.Irregular, outcome: o,
	}
	if o.Layout != nil {
		r.Sheet = &Sheet{Name: o.Layout.Name, About: o.Layout.About}
		for _, part := range o.Layout.Parts {
			r.Sheet.Parts = append(r.Sheet.Parts, SheetPart(part))
		}
	}
	if f := o.Failure; f != nil {
		r.Failure = &Failure{Character: f.Character, Push: f.Push, Roll: f.Roll, Target: f.Target, NoLuck: f.NoLuck}
		if f.Attack != nil {
			attack, err := json.Marshal(f.Attack)
			if err != nil {
				return nil, err
			}
			r.Failure.Attack = string(attack)
		}
	}
	if !o.Change.Empty() {
		var err error
		if r.Change, err = json.Marshal(o.Change); err != nil {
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
		ByMail: who.ByMail, Defence: who.Defence, Allowed: who.Allowed, Unseen: who.Unseen, Charge: who.Charge,
	}
}

func publicError(err error) error {
	if waiting, ok := errors.AsType[play.Waiting](err); ok {
		return new(Waiting(waiting))
	}
	return err
}
