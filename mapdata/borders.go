package mapdata

import (
	"slices"
	"strings"
)

func (l *loader) readBorders() {
	l.borders = make([]borders, len(l.provinces))
	for id := range l.borders {
		l.borders[id].fleet = make([][]Place, 1+len(l.provinces[id].Coasts))
	}
	// Doubt about one province's list must not hide faults in the lists read after it.
	var unread []ID
	for _, id := range l.ids {
		before := l.total()
		l.readLists(id)
		if l.total() > before {
			unread = append(unread, id)
		}
	}
	for _, id := range unread {
		l.entries[id].unsure = true
	}
}

func (l *loader) readLists(id ID) {
	b, table := &l.borders[id], l.entries[id].table
	if l.entries[id].unsure {
		return
	}
	for _, place := range l.places(id, table.get("army"), "army") {
		b.army = append(b.army, place.Province)
	}
	for _, place := range l.places(id, table.get("air"), "air") {
		b.air = append(b.air, place.Province)
	}
	b.fleet[0] = l.places(id, table.get("fleet"), "fleet")
	for i := range l.provinces[id].Coasts {
		b.fleet[i+1] = l.places(id, table.get("coasts").items[i], "fleet")
		for _, place := range b.fleet[i+1] {
			if !slices.Contains(b.fleet[0], place) {
				b.fleet[0] = append(b.fleet[0], place)
			}
		}
	}
}

// crosses reports whether a border of the given kind may lead into terrain.
func crosses(kind string, terrain Terrain) bool {
	return kind == "air" || terrain == Land || kind == "fleet" && terrain.Water()
}

// places reads one of from's lists of army, fleet or air borders.
func (l *loader) places(from ID, list *value, kind string) []Place {
	e := l.entries[from]
	items := e.list(list)
	if terrain := l.provinces[from].Terrain; len(items) > 0 && !crosses(kind, terrain) {
		e.fail(list, "its kind is %s, so it can have no %s borders", terrain, kind)
		return nil
	}
	places := make([]Place, 0, len(items))
	for _, v := range items {
		code, coast, _ := strings.Cut(e.text(v), "/")
		id := l.lookUp(e.fields, v, code)
		if id == 0 || l.entries[id].unsure {
			continue
		}
		to := &l.provinces[id]
		place := Place{Province: id}
		if coast != "" {
			place.Coast, _ = l.FindCoast(id, coast)
		}
		switch {
		case id == from:
			e.fail(v, "it lists itself under %s", shown(list.key))
		case !crosses(kind, to.Terrain):
			e.fail(v, "no %s can enter %s, whose kind is %s", kind, to.Code, to.Terrain)
		case coast != "" && (kind != "fleet" || len(to.Coasts) == 0):
			e.fail(v, "write %s here, without a coast", to.Code)
		case kind == "fleet" && len(to.Coasts) > 0 && place.Coast == 0:
			e.fail(v, "%s must name one of its coasts: %s", to.Code, to.Code+"/"+strings.Join(to.Coasts, " or "+to.Code+"/"))
		case slices.Contains(places, place):
			e.fail(v, "%s is listed twice under %s", l.Label(place), shown(list.key))
		default:
			places = append(places, place)
		}
	}
	return places
}

// lookUp returns the province that v names in full, or zero.
func (l *loader) lookUp(f fields, v *value, name string) ID {
	id := l.index.exact(name)
	switch {
	case id != 0:
	case l.full():
		l.more++
	case name != "" || strings.HasPrefix(strings.TrimSpace(v.text), "/"):
		f.fail(v, "no province %s under %s%s", shown(v.text), shown(v.key), l.suggest(name))
	}
	return id
}

// checkBorders sees that each border is listed from both ends.
func (l *loader) checkBorders() {
	for _, id := range l.ids {
		b, e := &l.borders[id], l.entries[id]
		for _, to := range b.army {
			if !slices.Contains(l.borders[to].army, id) {
				l.oneWay(Place{Province: id}, Place{Province: to}, e.table.get("army"), "army")
			}
		}
		for _, to := range b.air {
			if slices.Contains(b.army, to) || slices.ContainsFunc(b.fleet[0], func(p Place) bool { return p.Province == to }) {
				e.fail(e.table.get("air"), "%s is under air, which is for borders that no army or fleet crosses", l.provinces[to].Code)
			} else if !slices.Contains(l.borders[to].air, id) {
				l.oneWay(Place{Province: id}, Place{Province: to}, e.table.get("air"), "air")
			}
		}
		if len(b.fleet) == 1 && len(b.fleet[0]) > 0 {
			l.checkCoast(Place{Province: id}, e.table.get("fleet"))
		}
		for i := range l.provinces[id].Coasts {
			l.checkCoast(Place{id, Coast(i + 1)}, e.table.get("coasts").items[i])
		}
	}
}

func (l *loader) checkCoast(from Place, list *value) {
	for _, to := range l.Fleet(from) {
		if !slices.Contains(l.Fleet(to), from) {
			l.oneWay(from, to, list, "fleet")
		}
	}
	if e := l.entries[from.Province]; len(l.Fleet(from)) == 0 && len(l.list) == 0 {
		e.fail(list, "%s lists no neighbour, so no fleet can stand there", shown(list.key))
	}
}

func (l *loader) oneWay(from, to Place, list *value, kind string) {
	if other := l.entries[to.Province]; !other.unsure {
		l.add(list.line, "%s lists %s under %s, but %[2]s (%[4]s) does not list %[1]s; a border is listed from both ends",
			l.Label(from), l.Label(to), kind, l.where(other.table.line))
	}
}
