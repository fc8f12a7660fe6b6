package mapdata

import (
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"
)

var canalKeys = []string{"name", "seas", "banks"}

func (l *loader) readCanals(top fields) {
	const shape = "tables, each under the heading [[canals]]"
	all := top.table.get("canals")
	if !top.is(all, unstable.Array, shape) {
		return
	}
	if len(all.items) > maxCanals {
		top.fail(all, "a map has at most %d canals", maxCanals)
		return
	}
	for _, table := range all.items {
		if top.is(table, unstable.Table, shape) {
			l.readCanal(fields{&l.faults, table, "canal: "})
		}
	}
}

func (l *loader) readCanal(f fields) {
	canal := Canal{Name: f.text(f.need("name", `"Suez"`))}
	if canal.Name != "" {
		f.owner = "canal " + canal.Name + ": "
		if slices.ContainsFunc(l.canals, func(c Canal) bool { return folded(c.Name) == folded(canal.Name) }) {
			f.fail(f.table, "another canal has that name")
		}
	}
	f.allow(canalKeys)
	var seasOK, banksOK bool
	canal.Seas, seasOK = l.pair(f, f.need("seas", `["EMS", "RED"]`), "a sea", Terrain.Water)
	canal.Banks, banksOK = l.pair(f, f.need("banks", `["Cai", "Sin"]`), "land", func(t Terrain) bool { return t == Land })
	if !seasOK || !banksOK {
		return
	}
	a, b := Place{Province: canal.Seas[0]}, Place{Province: canal.Seas[1]}
	if i, ok := l.CanalBetween(a.Province, b.Province); ok {
		f.fail(f.table, "canal %s already joins %s and %s", l.canals[i].Name, l.Label(a), l.Label(b))
	} else if slices.Contains(l.Fleet(a), b) || slices.Contains(l.Fleet(b), a) {
		f.fail(f.table, "%s and %s are joined by the canal, so they must not list each other under fleet", l.Label(a), l.Label(b))
	}
	l.borders[a.Province].fleet[0] = append(l.Fleet(a), b)
	l.borders[b.Province].fleet[0] = append(l.Fleet(b), a)
	l.canals = append(l.canals, canal)
}

// pair reads a list of two different provinces, each of which must be as wanted.
func (l *loader) pair(f fields, list *value, wanted string, suits func(Terrain) bool) (pair [2]ID, ok bool) {
	if list == nil {
		return pair, false
	}
	if list.kind != unstable.Array || len(list.items) != len(pair) {
		f.fail(list, "%s must be a list of two provinces", shown(list.key))
		return pair, false
	}
	ok = true
	for i, v := range list.items {
		id := l.lookUp(f, v, f.text(v))
		switch p := &l.provinces[id]; {
		case id == 0 || l.entries[id].unsure:
		case !suits(p.Terrain):
			f.fail(v, "%s is under %s, but is not %s", p.Code, shown(list.key), wanted)
		case id == pair[0]:
			f.fail(v, "%s is listed twice under %s", p.Code, shown(list.key))
		default:
			pair[i] = id
		}
		ok = ok && pair[i] != 0
	}
	return pair, ok
}
