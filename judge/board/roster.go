package board

import (
	"cthulhoid/mapdata"
)

// Roster lists and names the powers of one game.
type Roster struct{ first, last Power }

// Roster returns the powers that play the variant on a map.
func (v Variant) Roster(_ *mapdata.Map) Roster {
	if v == Standard {
		return Roster{Austria, Turkey}
	}
	return Roster{Cthulhu, Yig}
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
func (r Roster) Name(p Power) string { return p.String() }

// Names lists every way to write p, its plain name first.
func (r Roster) Names(p Power) []string { return p.Names() }

// Letter is the capital that stands for p among those who play, or empty if it has none.
func (r Roster) Letter(p Power) string {
	if !r.Has(p) {
		return ""
	}
	return p.String()[:1]
}

// Parse reads any of the Names of one who plays, or "Humans", "Observer" or "GM", in any case.
func (r Roster) Parse(name string) (Power, bool) {
	if p, ok := ParsePower(name); ok && (r.Has(p) || !p.Plays()) {
		return p, true
	}
	return Nobody, false
}
