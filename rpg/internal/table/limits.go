package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/lookup"
	"cthulhoid/rpg/internal/syntax"
)

// The limits on what a table holds.
const (
	MaxSheets = 200
	MaxItems  = 200 // lists at a table; values, weapons or notes on a sheet
	maxRows   = 1000
	MaxRange  = 1_000_000
	maxName   = 60
	maxText   = MaxFileSize / 4 // in all notes and lists
)

// CheckSize refuses a table that holds more than its file could.
func (t *Table) CheckSize() error {
	text := 0
	for _, rows := range t.Lists {
		text += len(strings.Join(rows, "    "))
	}
	for _, s := range t.Sheets {
		if max(len(s.Values), len(s.Weapons), len(s.Notes)) > MaxItems {
			return fmt.Errorf("%s: a sheet holds at most %d each of values, weapons and notes", s.Name, MaxItems)
		}
		text += len(strings.Join(s.Notes, "    "))
	}
	switch {
	case len(t.Sheets) > MaxSheets, t.Fight != nil && len(t.Fight.Fighters) > MaxSheets:
		return fmt.Errorf("a table holds at most %d sheets, and a fight as many fighters; REMOVE or DROP some", MaxSheets)
	case len(t.Lists) > MaxItems, t.Chase != nil && len(t.Chase.Obstacles) > MaxItems:
		return fmt.Errorf("a table holds at most %d lists, and a chase as many obstacles", MaxItems)
	case text > maxText:
		return fmt.Errorf("a table's notes and lists hold at most %d KB in all", maxText>>10)
	}
	return nil
}

// CheckName refuses a name that commands could not refer to.
func CheckName(name string) error {
	p := syntax.Scan(name)
	switch {
	case len(p) == 0:
		return errors.New("the name is missing; put it before the colon, as in NEW Ann: STR 50")
	case len(name) > maxName:
		return fmt.Errorf("a name holds at most %d characters", maxName)
	case !p[0].IsWord() || strings.ContainsAny(name, ",:;#+[]"):
		return fmt.Errorf("%q cannot be a name; start with a letter, and leave out , : ; # + and square brackets", name)
	}
	for _, token := range p {
		if slices.Contains([]string{"AS", "AT", "VS", "BY", "WITH", "ALL"}, token.Keyword()) {
			return fmt.Errorf("a name cannot hold the word %s, which commands use; choose another", token.Keyword())
		}
	}
	return nil
}

// CheckSkill refuses a name for an added skill that commands or the file would misread.
func CheckSkill(name string) error {
	label, rest := syntax.Scan(name).Label()
	taken := func(f field) bool { return syntax.Fold(f.key) == syntax.Fold(name) }
	if len(label) == 0 || len(rest) > 0 || len(name) > maxName || slices.ContainsFunc(append(new(Sheet).fields(), field{key: "weapons"}), taken) {
		return fmt.Errorf("%.60q cannot be the name of a skill; use up to %d letters, as in Language (Latin)", name, maxName)
	}
	return nil
}

// Printed returns the table that a list of this name rewords, if any.
func (t *Table) Printed(name string) (lookup.Table, bool) {
	switch {
	case name == "bout" && cmp.Or(t.System, CoC) == CoC:
		return lookup.Bouts, true
	case name == "bout":
		return lookup.Coping, true
	}
	return lookup.Summaries, name == "summary"
}

// CheckList refuses a list that could not be drawn from.
func (t *Table) CheckList(name string, rows []string) error {
	if len(rows) == 0 || len(rows) > maxRows {
		return fmt.Errorf("a list has 1 to %d rows, as in TABLE weather: fog; rain; sun", maxRows)
	}
	if printed, ok := t.Printed(name); ok && len(rows) != len(printed.Rows) {
		return fmt.Errorf("a list named %s rewords that table, so it needs %d rows, not %d", name, len(printed.Rows), len(rows))
	}
	return CheckName(name)
}

// ParseLoss reads the cost of a Sanity roll, such as 1/1d6.
func ParseLoss(p syntax.Phrase) (success, failure *dice.Expr, err error) {
	depth := 0
	at := slices.IndexFunc(p, func(t syntax.Token) bool {
		depth += strings.Count(t.Text, "(") - strings.Count(t.Text, ")")
		return t.Text == "/" && depth == 0
	})
	if at < 0 {
		return nil, nil, errors.New("write the Sanity lost on a success and on a failure, as in 1/1d6, or a word from LOOKUP sanity")
	}
	if success, err = dice.Parse(p[:at].String()); err != nil {
		return nil, nil, err
	}
	failure, err = dice.Parse(p[at+1:].String())
	if err == nil && min(success.Max(), failure.Max()) < 0 {
		err = errors.New("a Sanity loss cannot be negative; give Sanity back with EDIT")
	}
	return success, failure, err
}
