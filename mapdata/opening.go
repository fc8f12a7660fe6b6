package mapdata

import (
	"slices"
	"strings"
)

// Rules are what a map says of how standard Diplomacy is played on it. Cthulhoid has its own.
type Rules struct {
	FirstYear   int
	FirstSeason string // "Spring", "Autumn" or "Winter"
	// Builds says in which of its centres a power builds: "home", "anywhere", or
	// "remote", which is anywhere while it still owns a home centre.
	Builds string
}

// Rules returns the map's rules, with those of the standard board for any that it leaves out.
func (m *Map) Rules() Rules { return m.rules }

var (
	seasons    = []string{"Spring", "Autumn", "Winter"}
	buildRules = []string{"home", "anywhere", "remote"}
)

func (l *loader) readRules(top fields) {
	const latest = 9000 // a phase's year has at most four digits
	l.rules = Rules{
		FirstYear:   1901,
		FirstSeason: seasons[max(top.choice(top.table.get("first_season"), seasons), 0)],
		Builds:      buildRules[max(top.choice(top.table.get("builds"), buildRules), 0)],
	}
	if year, ok := top.whole(top.table.get("first_year"), 1, latest); ok {
		l.rules.FirstYear = year
	}
}

// readOwners reads whose home a centre is, and who owns it at the start.
func (l *loader) readOwners(p *Province, e *entry) {
	home, owner := e.table.get("home"), e.table.get("owner")
	if text := e.text(home); text != "" {
		p.Home = l.power(e.fields, home, text)
	}
	switch text := e.text(owner); {
	case text == "":
		p.Owner = p.Home
	case !slices.Contains([]string{"none", "neutral"}, folded(text)):
		p.Owner = l.power(e.fields, owner, text)
	}
	if p.Home != "" && !p.Centre {
		e.fail(home, "a home must be a centre; add centre = true")
	} else if p.Owner != "" && !p.Centre {
		e.fail(owner, "only a centre has an owner; add centre = true")
	}
}

// readStart reads "F/sc", which is the owner's unit, or "Russia F/sc", or "neutral F/sc".
func (l *loader) readStart(p *Province, e *entry) {
	v := e.table.get("start")
	if v == nil || e.unsure {
		return
	}
	text := e.text(v)
	if text == "" {
		return
	}
	units := startingUnits(p, e)
	words := strings.Fields(text)
	for i := range words {
		unit := slices.IndexFunc(units, func(unit string) bool { return folded(unit) == folded(strings.Join(words[i:], "")) })
		if unit >= 0 {
			p.Start, p.StartPower = units[unit], l.startPower(p, e, strings.Join(words[:i], " "))
			return
		}
	}
	if len(units) == 0 {
		e.fail(v, "no unit can start here")
		return
	}
	e.fail(v, "%s cannot start here; use %s", text, either(units))
}

func startingUnits(p *Province, e *entry) (units []string) {
	if p.Terrain == Land {
		units = append(units, "A")
	}
	if fleet := e.table.get("fleet"); fleet != nil && len(fleet.items) > 0 {
		units = append(units, "F")
	}
	for _, coast := range p.Coasts {
		units = append(units, "F/"+coast)
	}
	return units
}

func (l *loader) startPower(p *Province, e *entry, named string) string {
	v := e.table.get("start")
	switch {
	case folded(named) == "neutral" && l.powers != nil:
		return ""
	case folded(named) == "neutral":
		e.fail(v, "only a map that names its powers has neutral units")
	case named != "":
		return l.power(e.fields, v, named)
	case p.Owner == "" && p.Home == "" && len(l.list) == 0:
		e.fail(v, "start needs home, or a power's name before the unit, to say whose it is")
	case p.Owner == "":
		return p.Home
	}
	return p.Owner
}
