package play

import (
	"errors"
	"fmt"
	"slices"

	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// Sheets lists the sheets that the command can use, in order of name.
func (x *Scene) Sheets() []*table.Sheet {
	if x.Foreign {
		return nil
	}
	return x.Table.All()
}

// Characters lists the players' sheets, in order of name.
func (x *Scene) Characters() []*table.Sheet {
	return slices.DeleteFunc(x.Sheets(), func(s *table.Sheet) bool { return !s.Open() })
}

// Touch records that the result depends on a sheet, and veils the scene if that is the Keeper's.
func (x *Scene) Touch(s *table.Sheet) *table.Sheet {
	if s != nil && !slices.Contains(x.Touched, s.Name) {
		x.Touched = append(x.Touched, s.Name)
		x.Veiled = x.Veiled || !s.Open()
	}
	return s
}

// HiddenFrom reports whether the working holds numbers that the player of some characters may not see.
func (x *Scene) HiddenFrom(characters []string) bool {
	return x.Veiled || x.Table.Settings.SecretSheets && len(table.Without(x.Touched, characters...)) > 0
}

// Closed reports whether a sheet's numbers are kept from the speaker.
func (x *Scene) Closed(s *table.Sheet) bool { return s != nil && x.Player && !x.Table.Shows(s, x.Owns) }

// FindTrait gives the trait that text names on a sheet, which may be nil.
func (x *Scene) FindTrait(text string, s *table.Sheet) (string, error) {
	if _, spelled := x.System.Spelled(text, s.Added()); !spelled && !x.Uncorrected {
		text = x.System.UsualName(text)
	}
	name, err := x.System.FindTrait(text, s.Added())
	if err != nil && x.Closed(s) {
		// The error would list the skills that the sheet adds.
		return x.System.FindTrait(text, nil)
	}
	return name, err
}

// Named returns the sheet with exactly this name, in any case, or nil.
func (x *Scene) Named(name string) *table.Sheet {
	if x.Foreign {
		return nil
	}
	return x.Touch(x.Table.Named(name))
}

// NameLength is how many tokens make the longest sheet's name that leads a phrase.
func (x *Scene) NameLength(p syntax.Phrase) int {
	const longest = 8
	for n := min(len(p), longest); n > 0 && !x.Foreign && p[0].IsWord(); n-- {
		if syntax.Fold(p[n-1].Text) != "" && x.Table.Named(p[:n].String()) != nil {
			return n
		}
	}
	return 0
}

// Find returns the sheet that a name spells or alone begins. A player must
// spell the Keeper's sheets in full, so that errors give none away.
func (x *Scene) Find(name string) (*table.Sheet, error) {
	if s := x.Named(name); s != nil {
		return s, nil
	}
	var names []string
	for _, s := range x.Sheets() {
		if s.Open() || !x.Player {
			names = append(names, s.Name)
		}
	}
	switch matches := syntax.Match(name, names); {
	case len(matches) == 1:
		return x.Named(matches[0]), nil
	case len(matches) > 1:
		return nil, fmt.Errorf("%q could be %s; type more of it", name, syntax.List(matches, "or"))
	case x.Foreign:
		return nil, x.WrongSystem()
	case len(names) == 0:
		return nil, fmt.Errorf("no sheet for %q; make one with NEW, or type the values", name)
	}
	return nil, fmt.Errorf("no sheet for %q; %s", name, syntax.Suggest(name, names, "PARTY lists them"))
}

// WrongSystem is the error for a Foreign command that needs a sheet.
func (x *Scene) WrongSystem() error {
	return fmt.Errorf("the sheets here are for %s; leave out the system's name", x.Table.System.Title())
}

// Own is Find for a sheet that the speaker means to act as or to change.
func (x *Scene) Own(name string) (*table.Sheet, error) {
	s, err := x.Find(name)
	if err != nil {
		return nil, err
	}
	return s, x.mayUse(s)
}

func (x *Scene) mayUse(s *table.Sheet) error {
	if x.Player && !slices.Contains(x.Owns, s.Name) {
		return fmt.Errorf("%s is not your character; only its player or the Keeper can do that", s.Name)
	}
	return nil
}

// Probing refuses a player's own numbers against a sheet that is kept from them, wherever
// a refusal that depends on both could be used to search for a secret.
func (x *Scene) Probing(typed bool) error {
	if typed && x.Player && x.HiddenFrom(x.Owns) {
		return errors.New("against a sheet that you cannot read, use the values on your own sheet; leave out the numbers")
	}
	return nil
}

// Heading splits "name: the rest". Without a colon, the name is a sheet's or else everything.
func (x *Scene) Heading() (name string, rest syntax.Phrase) {
	before, after, found := x.Rest.Cut(":")
	if n := x.NameLength(x.Rest); !found && n > 0 {
		before, after = x.Rest[:n], x.Rest[n:]
	}
	return syntax.Squeeze(before.String()), after
}
