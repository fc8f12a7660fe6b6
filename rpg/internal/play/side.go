package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// A Side is one party to a command: its arguments, and its sheet if it has one.
type Side struct {
	syntax.Args
	Sheet   *table.Sheet
	x       *Scene
	standby string
}

// Side sorts a phrase into options, and finds the sheet that it names with AS
// or, for a rule with sides, by starting with it.
func (x *Scene) Side(p syntax.Phrase, rule Rule) (side *Side, err error) {
	side = &Side{x: x}
	if side.Args, err = syntax.Parse(p, rule.Options, x.NameLength); err != nil {
		return nil, err
	}
	if side.Has("AS") {
		side.Sheet, err = x.Find(side.Get("AS").Words.String())
	} else if n := x.NameLength(side.Head); n > 0 && rule.Sided {
		side.Sheet, side.Head = x.Named(side.Head[:n].String()), side.Head[n:]
	}
	return side, err
}

// ReadSides sorts the command into its sides.
func (x *Scene) ReadSides(rule Rule) (err error) {
	first, second, sided := x.Rest.Cut("VS")
	if _, _, again := second.Cut("VS"); again {
		return errors.New("a command has two sides at most; keep one VS")
	}
	if sided && !rule.Sided {
		return errors.New("this command has no second side; leave out VS")
	}
	if x.A, err = x.Side(first, rule); err != nil {
		return err
	}
	x.A.standby = x.Standby
	if x.A.Sheet == nil && x.Actor != "" && !x.Foreign {
		if x.A.Sheet, err = x.Find(x.Actor); err != nil {
			return err
		}
	}
	if x.A.Sheet != nil {
		if err := x.mayUse(x.A.Sheet); err != nil {
			return err
		}
	}
	if sided {
		x.B, err = x.Side(second, rule)
	}
	return err
}

// SheetOrStandby returns the side's sheet, calling on the standby if it has none. It may be nil.
func (s *Side) SheetOrStandby() *table.Sheet {
	if s.Sheet == nil && s.standby != "" {
		s.Sheet = s.x.Named(s.standby)
	}
	return s.Sheet
}

// Actor is SheetOrStandby for a command that cannot do without a sheet.
func (s *Side) Actor() (*table.Sheet, error) {
	if s.SheetOrStandby() == nil {
		return nil, errors.New("this needs a character's sheet; add AS name")
	}
	return s.Sheet, nil
}

// Target returns the sheet named by AT, or nil without one.
func (s *Side) Target() (*table.Sheet, error) {
	if !s.Has("AT") {
		return nil, nil
	}
	return s.x.Find(s.Get("AT").Words.String())
}

// ActOnTarget makes the sheet named by AT the side's own, for a command that befalls someone.
func (s *Side) ActOnTarget() (err error) {
	if s.Has("AT") {
		s.Sheet, err = s.x.Own(s.Get("AT").Words.String())
	}
	return err
}

// Bare refuses words that belong to no option.
func (s *Side) Bare() error { return s.Stray(s.Head) }

// Known returns a trait as typed or from the sheet, and reports whether it is either.
func (s *Side) Known(trait string) (int, bool) {
	if s.Has(trait) {
		return s.Number(trait, 0), true
	}
	return s.Sheet.Lookup(trait)
}

// Need returns a trait that the command cannot do without.
func (s *Side) Need(trait string) (int, error) {
	if !s.Has(trait) {
		s.SheetOrStandby()
	}
	n, ok := s.Known(trait)
	if !ok {
		return 0, s.lacks(trait)
	}
	return n, nil
}

func (s *Side) lacks(trait string) error {
	if s.Sheet != nil {
		return fmt.Errorf("%s's sheet has no %s; type it with its value, or add it with EDIT", s.Sheet.Name, trait)
	}
	example := "50"
	switch {
	case trait == "HP", trait == "Build":
		example = "5/10"
	case s.x.System == table.OneTwoThree:
		example = "2"
	case trait == "MOV":
		example = "8"
	}
	return fmt.Errorf("%s is not known; type it, as in \"%s %s\", or name a sheet with AS", trait, trait, example)
}

// Gauge returns a trait that is typed as now/max, or is on the sheet with its Max.
func (s *Side) Gauge(trait string) (now, full int, err error) {
	if now, err = s.Need(trait); err != nil {
		return 0, 0, err
	}
	full = s.Sheet.Get("Max " + trait)
	if typed := s.Get(trait).Numbers; len(typed) > 0 {
		full = typed[len(typed)-1]
	}
	if full < 1 || now > full {
		return 0, 0, fmt.Errorf("%s is written now/max, with a max of at least 1 and no less than now", trait)
	}
	return now, full, nil
}

// A Value is a number to roll against, and where it came from.
type Value struct {
	N     int
	Trait string
	Sheet *table.Sheet
}

// Value reads a number, a trait or both. With neither, it is the usual trait, if there is one.
func (s *Side) Value(p syntax.Phrase, usual string) (v Value, err error) {
	label, rest := p.Label()
	if len(rest) > 0 {
		end := slices.IndexFunc(rest, syntax.Token.IsNumber) + 1
		if end == 0 {
			end = len(rest)
		}
		if v.N, err = rest[:end].Number("a skill", 0, table.MaxSkill); err != nil {
			return v, err
		}
		v.Sheet, v.Trait = s.Sheet, label.String()
		if known, err := s.x.FindTrait(v.Trait, s.Sheet); err == nil {
			v.Trait = known
		}
		if rest[end:].First() == "%" {
			end++
		}
		return v, s.Stray(rest[end:])
	}
	v.Trait = usual
	if len(label) > 0 {
		if v.Trait, err = s.x.FindTrait(label.String(), s.SheetOrStandby()); err != nil {
			return v, err
		}
	}
	if v.Trait == "" {
		return v, errors.New("the skill is missing; give a number, a trait or both, as in \"Spot Hidden 60\"")
	}
	var known bool
	v.N, known = s.SheetOrStandby().Lookup(v.Trait)
	if !known {
		return v, s.lacks(v.Trait)
	}
	v.Sheet = s.Sheet
	return v, nil
}

// Other returns a side for a helper or an opposing force, which may start with a sheet's name.
func (x *Scene) Other(p syntax.Phrase) *Side {
	other := &Side{x: x}
	other.Head = p
	if n := x.NameLength(p); n > 0 {
		other.Sheet, other.Head = x.Named(p[:n].String()), p[n:]
	}
	return other
}

// Weapon returns the stored weapon that a phrase names, if the side's sheet has one.
func (s *Side) Weapon(p syntax.Phrase) (name string, found bool) {
	label, rest := p.Label()
	calibre := len(label) == 0 && (p.First() == "." || slices.ContainsFunc(p, syntax.Token.IsWord))
	if len(p) == 0 || !calibre && (len(label) == 0 || len(rest) > 0 && s.Sheet == nil) {
		return "", false
	}
	names := s.SheetOrStandby().WeaponNames()
	matches := syntax.Match(p.String(), names)
	if len(matches) == 0 && !s.Has("DAMAGE") && !s.x.Uncorrected {
		// "revolver" is enough for a ".38 revolver".
		matches = slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(name+" ", " "+strings.ToLower(p.String())+" ") })
	}
	if len(matches) != 1 {
		return "", false
	}
	return matches[0], true
}

// MayImprove refuses, if the limit applies, an actor who has improved since the last CHAPTER (T9).
func (x *Scene) MayImprove(limited bool) error {
	if limited && x.A.Sheet.Is("Improved") {
		return fmt.Errorf("%s cannot improve until the Keeper starts a new CHAPTER", x.A.Sheet.Name)
	}
	return nil
}
