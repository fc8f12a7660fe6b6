package board

import (
	"fmt"
	"strings"
)

// Variant names a game that the judge runs.
type Variant string

// The variants.
const (
	Cthulhoid Variant = "cthulhoid"
	Standard  Variant = "standard"
)

// ParseVariant reads a variant's name, in any case.
func ParseVariant(name string) (Variant, error) {
	if v := Variant(strings.ToLower(name)); v == Cthulhoid || v == Standard {
		return v, nil
	}
	return "", fmt.Errorf("no variant %q; there are %s and %s", name, Cthulhoid, Standard)
}

// Powers lists the variant's seven powers. A game's own are in its [Roster].
func (v Variant) Powers() []Power { return v.Roster(nil).Powers() }

// Has reports whether p is one of the variant's seven powers.
func (v Variant) Has(p Power) bool { return v.Roster(nil).Has(p) }

// MapName names the built-in map that the variant is played on.
func (v Variant) MapName() string {
	if v == Standard {
		return "standard"
	}
	return "world"
}

// Rules are the public settings that decide how a game is adjudicated.
type Rules struct {
	Variant  Variant
	Rulebook int // 1971 or 2023 (R1)
	Flight   int // provinces that a flying unit covers in a move: 2, or 1 for no overflight (R10.2)
	// LastYear, unless 0, ends a standard game after its Autumn, as 1945 does Cthulhoid (R5.4).
	LastYear int `json:",omitzero"`
}

// Rules returns the variant's default settings.
func (v Variant) Rules() Rules {
	if v == Standard {
		return Rules{Variant: v, Rulebook: 2023, Flight: 2}
	}
	return Rules{Variant: v, Rulebook: 1971, Flight: 2}
}

// Check names the setting that is out of range, if one is.
func (r Rules) Check() error {
	switch {
	case r.Variant != Cthulhoid && r.Variant != Standard:
		return fmt.Errorf("no variant %q; there are %s and %s", r.Variant, Cthulhoid, Standard)
	case r.Rulebook != 1971 && r.Rulebook != 2023:
		return fmt.Errorf("no rulebook %d; there are 1971 and 2023", r.Rulebook)
	case r.Flight != 1 && r.Flight != 2:
		return fmt.Errorf("FLIGHT is 2, or 1 for no overflight, not %d", r.Flight)
	case r.LastYear != 0 && r.Variant != Standard:
		return fmt.Errorf("LASTYEAR is for standard games; Cthulhoid ends after %d", LastYear)
	case r.LastYear < 0 || r.LastYear > 9999:
		return fmt.Errorf("LASTYEAR is a year such as 1910, or 0 for none, not %d", r.LastYear)
	}
	return nil
}
