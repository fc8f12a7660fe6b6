package board

import (
	"slices"
	"strings"

	"cthulhoid/mapdata"
)

// Roster lists and names the powers of one game. A map's own powers are numbered
// from just above [GM], so they index no [PerPower], and only their Roster knows their names.
type Roster struct {
	first, last Power
	own         *mapdata.Map // if the map names them
}

const (
	firstOwn = GM + 1
	lastOwn  = GM + 34
	// neutral is what a map with its own powers calls the Humans: units that belong to no player, and only hold.
	neutral = "Neutral"
)

// Roster returns the powers that play the variant on a map. Those of Cthulhoid are the same on every map.
func (v Variant) Roster(m *mapdata.Map) Roster {
	switch {
	case v != Standard:
		return Roster{Cthulhu, Yig, nil}
	case m == nil || m.Powers() == nil:
		return Roster{Austria, Turkey, nil}
	}
	return Roster{firstOwn, GM + Power(len(m.Powers())), m}
}

// Powers lists those who play, in order.
func (r Roster) Powers() []Power {
	powers := make([]Power, r.last-r.first+1)
	for i := range powers {
		powers[i] = r.first + Power(i)
	}
	return powers
}

// Has reports whether p is one of those who play.
func (r Roster) Has(p Power) bool { return r.first <= p && p <= r.last }

// Name is the plain name of a power, the Humans, an observer or the GM.
func (r Roster) Name(p Power) string {
	switch {
	case r.own != nil && r.Has(p):
		return r.own.Powers()[p-firstOwn].Name
	case r.own != nil && p == Humans:
		return neutral
	}
	return p.String()
}

// Names lists every way to write p, its plain name first.
func (r Roster) Names(p Power) []string {
	switch {
	case r.own != nil && r.Has(p):
		return slices.Concat([]string{r.Name(p)}, r.own.Powers()[p-firstOwn].Aliases)
	case r.own != nil && p == Humans:
		return []string{neutral}
	}
	return p.Names()
}

// Letter is the capital or digit that stands for p among those who play, or empty if it has none.
func (r Roster) Letter(p Power) string {
	switch {
	case !r.Has(p):
		return ""
	case r.own != nil:
		return r.own.Powers()[p-firstOwn].Letter
	}
	return p.String()[:1]
}

// Parse reads any of the Names of one who plays, of the Humans, of an observer or of the GM, in any case.
func (r Roster) Parse(name string) (Power, bool) {
	if r.own != nil {
		bare := strings.TrimSuffix(strings.TrimSpace(name), "'s")
		for _, spelling := range []string{name, bare} {
			if i, ok := r.own.FindPower(spelling); ok {
				return firstOwn + Power(i), true
			}
		}
		if strings.EqualFold(bare, neutral) {
			return Humans, true
		}
	}
	if p, ok := ParsePower(name); ok && (r.Has(p) || !p.Plays()) {
		return p, true
	}
	return Nobody, false
}
