package orders

import (
	"slices"
	"strings"

	"cthulhoid/orders/typed"
)

// resemblesProvince reports whether a name is the start of a province's or a slip for one.
func (r *Reader) resemblesProvince(name string) bool {
	const shortest = 3
	key := strings.Join(keysOf(name), "")
	return len(key) >= shortest &&
		(slices.ContainsFunc(r.provinceKeys, func(known string) bool { return strings.HasPrefix(known, key) }) || r.slipForProvince(key))
}

// slipForProvince is stricter than a suggestion, since it tells orders from prose:
// a long word must start as the province does, and be about as long.
func (r *Reader) slipForProvince(name string) bool {
	const short = 4
	key := strings.Join(keysOf(name), "")
	candidates := make([]string, 0, 32)
	for _, known := range r.provinceKeys {
		if gap := len(known) - len(key); key != "" && known != "" && max(gap, -gap) <= 1+len(key)/8 && (known[0] == key[0] || gap == 0 && len(key) <= short) {
			candidates = append(candidates, known)
		}
	}
	return len(typed.Nearest(key, candidates)) > 0
}

// powerBeginning completes "Ger" to "Germany". It leaves alone what begins no power's name.
func (r *Reader) powerBeginning(start string) (name string, known bool) {
	const shortest = 3
	for _, name := range r.powerNames {
		if len(start) >= shortest && strings.HasPrefix(fold(name), fold(start)) {
			return name, true
		}
	}
	return start, false
}

var suggestedWords = strings.Fields("hold holds move moves support supports convoy convoys retreat retreats " +
	"cast casts changes permit build disband remove waive setup spells army fleet")

// nearestVerb gives the word of an order that the name's first word is a slip for, if any.
func nearestVerb(name string) string {
	first, _, _ := strings.Cut(name, " ")
	if near := typed.Nearest(first, suggestedWords); len(near) > 0 {
		return near[0]
	}
	return ""
}
