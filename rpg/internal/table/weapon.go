package table

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dice"
	"cthulhoid/rpg/internal/syntax"
)

// A Weapon is a stored attack. In 1-2-3 Cthulhu its Skill is a pool.
type Weapon struct {
	Skill string `json:"skill"`
	// Damage may fall off with range, as in 4d6/2d6/1d6.
	Damage string `json:"damage,omitempty"`
	// DB is dice of its own, or syntax.FullBonus or syntax.HalfBonus of its wielder's.
	DB     string `json:"db,omitempty"`
	Impale bool   `json:"impale,omitempty"`
	Blunt  bool   `json:"blunt,omitempty"`
	Range  int    `json:"range,omitempty"`
	// Ranges gives the reach of each Damage, as in 10/20/50, if there are several. Range is then the first.
	Ranges string `json:"ranges,omitempty"`
	Jam    int    `json:"jam,omitempty"`
	// Ammo is counted only if Loads is set.
	Loads bool `json:"loads,omitempty"`
	Ammo  int  `json:"ammo,omitempty"`
}

// Reaches reads Ranges.
func (w Weapon) Reaches() ([]int, error) {
	if w.Ranges == "" {
		return nil, nil
	}
	return syntax.Scan(w.Ranges).Numbers("RANGE", 1, MaxRange)
}

// Check refuses dice and ranges that an attack could not use.
func (w Weapon) Check() error {
	if w.DB != "" && w.DB != syntax.FullBonus && w.DB != syntax.HalfBonus {
		if _, err := dice.Parse(w.DB); err != nil {
			return fmt.Errorf("DB: %w", err)
		}
	}
	if w.Damage == "" {
		return nil
	}
	damage, err := syntax.ParseDamage(syntax.Scan(w.Damage))
	if err != nil {
		return err
	}
	reaches, err := w.Reaches()
	if err != nil {
		return err
	}
	return CheckReaches(damage, reaches)
}

// CheckReaches refuses ranges that do not go one to each damage, nearest first.
func CheckReaches(damage syntax.Damage, reaches []int) error {
	if len(reaches) > 0 && (len(reaches) != len(damage.ByRange) || !slices.IsSorted(reaches)) {
		return errors.New("give one range for each damage, nearest first, as in DAMAGE 4d6/2d6/1d6 RANGE 10/20/50")
	}
	return nil
}

// CheckWeaponName is CheckName, but lets a calibre or a gauge come first.
func CheckWeaponName(name string) error { return CheckName(strings.TrimLeft(name, ".0123456789- ")) }

// Arm stores a weapon.
func (s *Sheet) Arm(name string, w Weapon) {
	if s.Weapons == nil {
		s.Weapons = map[string]Weapon{}
	}
	s.Weapons[name] = w
}

// WeaponNames lists the stored weapons in order.
func (s *Sheet) WeaponNames() []string {
	if s == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(s.Weapons))
}
