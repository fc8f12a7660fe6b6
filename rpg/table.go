// Package rpg plays 1-2-3 Cthulhu and Call of Cthulhu (7th edition) in one
// command language: checks, fights, Sanity, chases, character sheets and the
// exact odds of any roll.
//
// A [Table] holds the state of play, and [Table.Run] plays one command on it
// with the given [Dice]. Dice drawn from a [Seed] can be logged as [Entry]
// values, which anyone can recheck with [Verify] once the seed is revealed.
// The command HELP lists the language.
package rpg

import (
	"encoding/json"
	"fmt"
	"maps"

	"cthulhoid/rpg/internal/table"
)

// MaxTableSize is the most bytes that ParseTable accepts.
const MaxTableSize = table.MaxFileSize

// A Table holds sheets, settings, the Keeper's lists, a fight, a chase and the
// count of rolls. It is not safe for concurrent use.
type Table struct {
	state *table.Table
	file  table.File
}

// NewTable returns an empty table for the system "coc" or "123". With "", the
// first sheet decides the system, and until then it is Call of Cthulhu.
func NewTable(system string) (*Table, error) {
	s, err := table.ParseSystem(system)
	if err != nil {
		return nil, err
	}
	return &Table{state: table.New(s)}, nil
}

// ParseTable reads a table file, which is TOML. An error names the line.
func ParseTable(data []byte) (*Table, error) {
	state, file, err := table.Decode(data)
	if err != nil {
		return nil, err
	}
	return &Table{state: state, file: file}, nil
}

// Encode writes the table file, with any keys that ParseTable did not know.
func (t *Table) Encode() ([]byte, error) { return t.file.Encode(t.state) }

// Clone returns a copy that can be played on without changing t.
func (t *Table) Clone() *Table { return &Table{state: t.state.Clone(), file: t.file} }

// Public returns a copy that holds only what every player may see: the characters'
// sheets unless they are secret, the settings and the count of rolls.
func (t *Table) Public() *Table { return t.SeenBy(nil) }

// SeenBy is Public for the player of some characters.
func (t *Table) SeenBy(characters []string) *Table {
	state := t.state.Clone()
	state.Lists, state.Unshared, state.Fight, state.Chase = nil, nil, nil, nil
	maps.DeleteFunc(state.Sheets, func(_ string, s *table.Sheet) bool { return !state.Shows(s, characters) })
	return &Table{state: state}
}

// SecretSheets reports whether each character's sheet is kept from the other players.
func (t *Table) SecretSheets() bool { return t.state.Settings.SecretSheets }

// Strict reports whether a player's attack that is Result.Irregular should wait for the Keeper.
func (t *Table) Strict() bool { return t.state.Settings.Strict }

// System is "coc", "123", or "" if nothing has decided it yet.
func (t *Table) System() string { return string(t.state.System) }

// Rolls is the number of the last command that rolled dice.
func (t *Table) Rolls() int { return t.state.Rolls }

// Turn names whoever is to act in the chase or the fight, or is "".
func (t *Table) Turn() string { return t.state.Up() }

// Characters names the sheets made with NEW, in order.
func (t *Table) Characters() (names []string) {
	for _, s := range t.state.All() {
		if s.Open() {
			names = append(names, s.Name)
		}
	}
	return names
}

// A Change is what one command did to sheets, the fight and the chase. It is
// JSON, to be stored and given back to Apply or Undo.
type Change = json.RawMessage

// Apply makes a change that was held back, on top of all that has happened since.
func (t *Table) Apply(c Change) error { return t.apply(c, false) }

// Undo reverses a change, and leaves alone all that has happened since.
func (t *Table) Undo(c Change) error { return t.apply(c, true) }

func (t *Table) apply(c Change, reverse bool) error {
	if len(c) == 0 {
		return nil
	}
	var change table.Change
	if err := json.Unmarshal(c, &change); err != nil {
		return fmt.Errorf("read a stored change: %w", err)
	}
	if reverse {
		change = change.Reversed()
	}
	t.state.Apply(change)
	return nil
}
