package board

import (
	"fmt"
	"strings"
)

// Kind is a kind of unit (R2). The zero Kind is none, or one that was not named.
type Kind uint8

// The kinds of unit.
const (
	Army         Kind = iota + 1 // A
	Fleet                        // F
	Byakhee                      // B
	DoubleArmy                   // 2A
	OldOne                       // 2A/F
	FlyingOldOne                 // 2B
	OuterGod                     // 3A/F
)

var kinds = [...]struct {
	code                string
	strength, upkeep    int
	walks, swims, flies bool
}{
	Army:         {code: "A", strength: 1, upkeep: 1, walks: true},
	Fleet:        {code: "F", strength: 1, upkeep: 1, swims: true},
	Byakhee:      {code: "B", strength: 1, upkeep: 1, flies: true},
	DoubleArmy:   {code: "2A", strength: 2, upkeep: 2, walks: true},
	OldOne:       {code: "2A/F", strength: 2, upkeep: 1, walks: true, swims: true},
	FlyingOldOne: {code: "2B", strength: 2, upkeep: 1, flies: true},
	OuterGod:     {code: "3A/F", strength: 3, walks: true, swims: true},
}

func (k Kind) String() string { return kinds[k].code }

// Strength is what the unit moves, holds and supports with.
func (k Kind) Strength() int { return kinds[k].strength }

// Upkeep is the number of centres that the unit needs.
func (k Kind) Upkeep() int { return kinds[k].upkeep }

// Walks reports whether the unit crosses an army's borders, and so can be convoyed.
func (k Kind) Walks() bool { return kinds[k].walks }

// Swims reports whether the unit crosses a fleet's borders.
func (k Kind) Swims() bool { return kinds[k].swims }

// Flies reports whether the unit flies by nature.
func (k Kind) Flies() bool { return kinds[k].flies }

// Great reports whether the unit is a Great Old One.
func (k Kind) Great() bool { return k == OldOne || k == FlyingOldOne }

// ParseKind reads a kind's code, such as "2A/F", in any case.
func ParseKind(code string) (Kind, bool) {
	for k := Army; k <= OuterGod; k++ {
		if strings.EqualFold(code, kinds[k].code) {
			return k, true
		}
	}
	return 0, false
}

// MarshalText writes the kind's code.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (k *Kind) UnmarshalText(text []byte) error {
	parsed, ok := ParseKind(string(text))
	if !ok && len(text) > 0 {
		return fmt.Errorf("no kind of unit %q", text)
	}
	*k = parsed
	return nil
}
