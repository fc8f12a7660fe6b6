// Package board is the vocabulary of the game: powers, kinds of unit, phases,
// spells, orders and verdicts. It holds no position and no secret.
package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Power is one of a game's sides, the Humans, or a viewer who has no seat. A game's [Roster] names it.
type Power uint8

// The powers of both variants, then the others who may own a unit or see a board.
const (
	Nobody Power = iota
	Austria
	England
	France
	Germany
	Italy
	Russia
	Turkey
	Cthulhu
	Hastur
	Ithaqua
	Tsathoggua
	Nyogtha
	Glaaki
	Yig
	Humans
	Observer
	GM
)

// PerPower holds a value for every Power but a map's own, indexed by it.
type PerPower[T any] [GM + 1]T

var powerNames = PerPower[[]string]{
	Nobody:     {""},
	Austria:    {"Austria", "Austrian", "Austria-Hungary"},
	England:    {"England", "English", "Britain", "British"},
	France:     {"France", "French"},
	Germany:    {"Germany", "German"},
	Italy:      {"Italy", "Italian"},
	Russia:     {"Russia", "Russian"},
	Turkey:     {"Turkey", "Turkish"},
	Cthulhu:    {"Cthulhu", "Great Cthulhu"},
	Hastur:     {"Hastur"},
	Ithaqua:    {"Ithaqua"},
	Tsathoggua: {"Tsathoggua"},
	Nyogtha:    {"Nyogtha"},
	Glaaki:     {"Glaaki"},
	Yig:        {"Yig"},
	Humans:     {"Humans", "Human"},
	Observer:   {"Observer"},
	GM:         {"GM"},
}

// ownPrefix and a number from 1 stand for a map's own power where there is no Roster to name it, as in stored data.
const ownPrefix = "power"

func (p Power) String() string {
	if p > GM {
		return ownPrefix + strconv.Itoa(int(p-GM))
	}
	return powerNames[p][0]
}

// Names lists every way to write the power, its plain name first.
func (p Power) Names() []string {
	if p > GM {
		return []string{p.String()}
	}
	return slices.Clone(powerNames[p])
}

// Plays reports whether p is one of the seven of either variant, or one of a map's own.
func (p Power) Plays() bool { return p >= Austria && p <= Yig || p >= firstOwn && p <= lastOwn }

// ParsePower reads a power's name or adjective, "Humans", "Observer" or "GM", in any case.
func ParsePower(name string) (Power, bool) {
	name = strings.TrimSuffix(strings.TrimSpace(name), "'s")
	for p := Austria; p <= GM; p++ {
		for _, known := range powerNames[p] {
			if strings.EqualFold(name, known) {
				return p, true
			}
		}
	}
	return Nobody, false
}

// MarshalText writes the power's name.
func (p Power) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (p *Power) UnmarshalText(text []byte) error {
	if number, ok := strings.CutPrefix(string(text), ownPrefix); ok {
		if n, err := strconv.Atoi(number); err == nil && n >= 1 && n <= int(lastOwn-GM) {
			*p = GM + Power(n)
			return nil
		}
	}
	parsed, ok := ParsePower(string(text))
	if !ok && len(text) > 0 {
		return fmt.Errorf("no power %q", text)
	}
	*p = parsed
	return nil
}
