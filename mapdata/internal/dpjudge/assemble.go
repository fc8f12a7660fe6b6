package dpjudge

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"cthulhoid/mapdata/internal/fold"
)

// check finds what was mentioned and never described.
func (r *reader) check() {
	r.mentioned = slices.DeleteFunc(r.mentioned, func(p *place) bool { return p.dropped })
	for _, p := range r.mentioned {
		switch {
		case p.terrain == "" && p.name == "":
			r.fail(p.mentionedAt, "there is no place %.20s", p.code)
		case p.terrain == "" && p.coast() == "":
			r.fail(p.namedAt, "%.20s has no LAND, COAST, WATER or SHUT line", p.code)
		case p.name == "" && p.coast() == "":
			r.fail(p.borderedAt, "%.20s has no name; add a line like Long Name = %[1].20s", p.code)
		case r.province(p) == nil:
			r.fail(p.mentionedAt, "%.20s is a coast of no province", p.code)
		case p.centre && p.coast() != "":
			r.fail(p.mentionedAt, "%.20s is a coast; make its province the centre", p.code)
		}
	}
	for _, c := range r.claims {
		if !c.power.dropped && !c.centre.dropped && !c.centre.centre {
			r.fail(c.origin, "%.20s is not a centre", c.centre.code)
		}
	}
	// A mistyped directive or power reads as a new power, so one with no centre is refused.
	for _, p := range r.powers {
		hasHome := slices.ContainsFunc(r.mentioned, func(at *place) bool { return at.home == p })
		if !hasHome && !p.listsCentres {
			r.fail(p.namedAt, "%s is no directive, and as a power it has no centre", p.name)
		}
	}
	if len(r.powers) == 0 {
		r.fail(r.at, "the map has no powers; give each a line like FRANCE (FRENCH) BRE MAR PAR")
	}
}

func (r *reader) assemble(file string) *Map {
	m := &Map{
		file: file, name: spelled(strings.Split(path.Base(file), ".")[0]),
		year: 1901, season: "spring", builds: "home", beginAt: cmp.Or(r.beginAt, file), victoryAt: cmp.Or(r.victoryAt, file),
	}
	if r.beginAt != "" {
		m.year, m.season = r.year, r.season
	}
	if r.anywhere {
		m.builds = "anywhere"
	} else if r.remote {
		m.builds = "remote"
	}
	provinces := map[*place]*Province{}
	centres := 0
	for _, p := range r.mentioned {
		if p.coast() == "" {
			provinces[p] = r.describe(p)
			m.Provinces = append(m.Provinces, provinces[p])
		}
		if p.centre {
			centres++
		}
	}
	m.victory = centres/2 + 1
	if r.victoryAt != "" {
		m.victory = r.victory
	}
	r.addBorders(provinces)
	r.addForces(provinces)
	dropSharedAliases(m.Provinces)
	m.powers = r.describePowers()
	return m
}

// label spells a code as our maps do: seas in capitals, and coasts in lower case.
func label(p *place) string {
	code, _, _ := strings.Cut(p.code, "/")
	if p.terrain != water {
		code = spelled(code)
	}
	if p.coast() != "" {
		code += "/" + p.coast()
	}
	return code
}

func (r *reader) describe(p *place) *Province {
	kinds := map[string]string{land: "land", coast: "land", water: "sea", shut: "impassable"}
	province := &Province{
		Code: label(p), name: p.name, aliases: p.aliases, kind: kinds[p.terrain], centre: p.centre,
		namedAt: p.namedAt, borderedAt: p.borderedAt,
	}
	if p.home != nil && !p.home.dropped {
		province.home = p.home.name
		if p.home.listsCentres {
			province.owner = "none"
		}
	}
	return province
}

// fleetPlaces finds where a fleet can stand: in a province with several coasts, only on those.
func (r *reader) fleetPlaces() map[*place]bool {
	holds := map[*place]bool{}
	for _, p := range r.mentioned {
		holds[p] = p.coast() == "" && (p.terrain == water || p.terrain == coast && !p.noFleet)
	}
	for _, p := range r.mentioned {
		if p.coast() != "" && p.terrain == coast && r.province(p).terrain == coast {
			holds[p], holds[r.province(p)] = true, false
		}
	}
	return holds
}

func (r *reader) addBorders(provinces map[*place]*Province) {
	holdsFleet := r.fleetPlaces()
	dry := func(p *place) bool { return p.terrain == land || p.terrain == coast }
	for _, p := range r.mentioned {
		from := r.province(p)
		province := provinces[from]
		var fleet []string
		for _, b := range p.borders {
			if b.to.dropped || r.province(b.to) == from { // some maps let an island list itself
				continue
			}
			to := r.province(b.to)
			if from.terrain == shut || to.terrain == shut {
				province.air, provinces[to].air = added(province.air, label(to)), added(provinces[to].air, label(from))
			}
			if b.army && p == from && dry(from) && dry(to) {
				province.army = added(province.army, label(to))
			}
			if b.fleet && holdsFleet[p] && holdsFleet[b.to] {
				fleet = append(fleet, label(b.to))
			}
		}
		if p == from {
			province.fleet = fleet
		} else if holdsFleet[p] {
			province.coasts = append(province.coasts, shore{p.coast(), fleet, p.borderedAt})
		}
	}
}

func added(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// addForces gives out the first centres and units. A later line replaces an earlier one.
func (r *reader) addForces(provinces map[*place]*Province) {
	for _, c := range r.claims {
		if !c.power.dropped && !c.centre.dropped {
			provinces[c.centre].owner = c.power.name
		}
	}
	for _, u := range r.units {
		if u.at.dropped {
			continue
		}
		province := provinces[r.province(u.at)]
		province.start, province.startAt = u.kind, u.origin
		if u.kind == "F" && u.at.coast() != "" {
			province.start += "/" + u.at.coast()
		}
		if u.power.dropped {
			province.start = ""
		} else if u.power.name != cmp.Or(province.owner, province.home) {
			province.start = u.power.name + " " + province.start
		}
	}
}

// dropSharedAliases leaves out each alias that could mean two provinces, or that says nothing new.
func dropSharedAliases(provinces []*Province) {
	claims := map[string]int{"": 1}
	for _, p := range provinces {
		claims[fold.Name(p.Code)]++
		claims[fold.Name(p.name)]++
		own := map[string]bool{}
		p.aliases = slices.DeleteFunc(p.aliases, func(alias string) bool {
			key := fold.Name(alias)
			again := own[key]
			own[key] = true
			return again
		})
		for key := range own {
			claims[key]++
		}
	}
	for _, p := range provinces {
		p.aliases = slices.DeleteFunc(p.aliases, func(alias string) bool { return claims[fold.Name(alias)] > 1 })
	}
}

// describePowers keeps an adjective, and the letter that it implies, only if it could mean no other power.
func (r *reader) describePowers() (powers []power) {
	initial := func(p *power) string {
		return cmp.Or(p.letter, strings.ToUpper(string([]rune(fold.Name(p.adjective + p.name))[0])))
	}
	claims := map[string]int{"M": 1} // the GM's
	for _, p := range r.powers {
		claims[initial(p)]++
		claims[fold.Name(p.name)]++
		claims[fold.Name(p.adjective)]++
	}
	for _, p := range r.powers {
		described := *p
		if letter := initial(p); claims[letter] == 1 && 'A' <= letter[0] && letter[0] <= 'Z' {
			described.letter = letter
		}
		if claims[fold.Name(p.adjective)] > 1 {
			described.adjective = ""
		}
		powers = append(powers, described)
	}
	return powers
}
