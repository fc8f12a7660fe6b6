package mapdata

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"

	"cthulhoid/orders/typed"
)

// MaxSize is the length in bytes of the largest file that [Load] reads.
const MaxSize = 1 << 20

const (
	maxProvinces = 1000
	maxNames     = 5000 // codes, names and aliases
	maxCanals    = 32
	maxList      = 64 // names in one list
	maxText      = 60 // characters in one name
	maxValues    = 200_000
	maxDepth     = 8
)

var (
	mapKeys      = []string{"name", "victory", "first_year", "first_season", "builds", "powers", "provinces", "canals", "picture"}
	provinceKeys = []string{
		"name", "aliases", "kind", "centre", "continent", "desert", "home", "owner", "start",
		"army", "fleet", "coasts", "air", "position", "outline", "anchor", "coast-anchors",
	}
)

// loader fills a Map from a parsed file.
type loader struct {
	faults
	*Map
	entries     []entry           // by ID
	continents  map[string]string // folded name to its first spelling
	powerTables []fields          // parallel to powers
}

// entry is a province's part of the file.
type entry struct {
	fields
	unsure bool // its kind or borders could not be read, so faults that follow from that are left unsaid
}

// Load parses and checks a map file. Its error lists all the faults found, one
// to a line, each with its line number.
func Load(data []byte) (*Map, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the map file is too large: the limit is %d MiB", MaxSize>>20)
	}
	source := typed.Decode(data)
	if len(source) > MaxSize {
		return nil, fmt.Errorf("the map file is too large as UTF-8: the limit is %d MiB", MaxSize>>20)
	}
	for _, b := range builtins() {
		if source == b.source {
			return b.get(), nil // every game stores its map, and most store one of these
		}
	}
	return load(source, nil, nil)
}

// load takes the generated outlines of a built-in map, and nil for any other.
// For a source that was made from other files, origins names the place that each line came from.
func load(source string, generated []byte, origins []string) (*Map, error) {
	if strings.TrimSpace(source) == "" {
		return nil, errors.New("the map file is empty")
	}
	l := loader{faults: faults{origins: origins}, Map: &Map{source: source}, continents: map[string]string{}}
	root := parse(source, &l.faults)
	if root == nil {
		return nil, l.err()
	}
	top := fields{faults: &l.faults, table: root}
	top.allow(mapKeys)
	l.name = top.text(top.need("name", `"My Map"`))
	l.readRules(top)
	l.readPowers(top)
	l.readProvinces(top)
	l.checkPowers()
	l.readBorders()
	l.checkBorders()
	l.readCanals(top)
	l.tabulate()
	l.readVictory(top)
	if m := l.Map; generated != nil {
		m.outlines = sync.OnceValue(func() *Outlines { return m.decodeOutlines(generated) })
	} else {
		l.readPicture(top)
		l.readPositions()
	}
	if err := l.err(); err != nil {
		return nil, err
	}
	l.measure()
	l.diagram = sync.OnceValue(l.drawDiagram)
	return l.Map, nil
}

func (l *loader) readVictory(top fields) {
	v := top.need("victory", "18")
	// After another fault, some centres may have gone uncounted.
	l.victory, _ = top.whole(v, 1, maxProvinces)
	if len(l.list) == 0 && l.victory > len(l.centres) {
		top.fail(v, "victory is %d, but the map has only %d centres", l.victory, len(l.centres))
	}
}

func (l *loader) readProvinces(top fields) {
	var tables []*value
	if all := top.table.get("provinces"); top.is(all, unstable.Table, "tables with headings like [provinces.Par]") {
		tables = all.items
	}
	if len(tables) == 0 {
		l.add(0, "the map has no provinces; give each a heading like [provinces.Par]")
	}
	l.provinces, l.entries = make([]Province, 1, len(tables)+1), make([]entry, 1, len(tables)+1)
	l.index.ids = make(map[string]ID, 3*len(tables))
	for _, table := range tables {
		if !top.is(table, unstable.Table, "a table with a heading like [provinces.Par]") {
			continue
		}
		id, code := ID(len(l.provinces)), shown(table.key)
		l.ids = append(l.ids, id)
		l.provinces = append(l.provinces, Province{Code: code})
		l.entries = append(l.entries, entry{fields: fields{&l.faults, table, code + ": "}})
		if !validCode(table.key) {
			l.entries[id].fail(table, "a code is 2 to 8 letters or digits, and begins with a letter")
		}
		l.register(id, table, code)
	}
	for _, id := range l.ids {
		l.readProvince(id)
	}
	if len(l.index.names) > maxNames {
		l.add(0, "too many aliases: a map has at most %d codes, names and aliases", maxNames)
	}
}

func validCode(code string) bool {
	letters := []rune(code)
	return len(letters) >= 2 && len(letters) <= 8 && unicode.IsLetter(letters[0]) &&
		!slices.ContainsFunc(letters, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// register lets Find know a province by name, unless another has that name.
func (l *loader) register(id ID, v *value, name string) {
	key := folded(name)
	switch other := l.index.ids[key]; {
	case key == "" || other == id:
	case other != 0:
		l.entries[id].fail(v, "the name %s is taken by %s on %s", name, l.provinces[other].Code, l.where(l.entries[other].table.line))
	default:
		l.index.ids[key] = id
		l.index.keys, l.index.names = append(l.index.keys, key), append(l.index.names, name)
	}
}

func (l *loader) readProvince(id ID) {
	p, e := &l.provinces[id], &l.entries[id]
	e.allow(provinceKeys)
	name := e.need("name", `"Paris"`)
	p.Name = e.text(name)
	l.register(id, name, p.Name)
	for _, v := range e.list(e.table.get("aliases")) {
		alias := e.text(v)
		p.Aliases = append(p.Aliases, alias)
		l.register(id, v, alias)
	}
	kind := e.choice(e.need("kind", `"land"`), terrainNames)
	p.Terrain, e.unsure = Terrain(max(kind, 0)), kind < 0
	p.Centre, p.Desert = e.flag("centre"), e.flag("desert")
	if p.Centre && p.Terrain != Land {
		e.fail(e.table.get("centre"), "only land can be a centre, and its kind is %s", p.Terrain)
	}
	if p.Desert && p.Terrain != Land {
		e.fail(e.table.get("desert"), "only land can be desert, and its kind is %s", p.Terrain)
	}
	if continent := e.text(e.table.get("continent")); continent != "" {
		key := folded(continent)
		if l.continents[key] == "" {
			l.continents[key] = continent
		}
		p.Continent = l.continents[key]
	}
	l.readOwners(p, e)
	l.readCoasts(p, e)
	l.readStart(p, e)
}

func (l *loader) readCoasts(p *Province, e *entry) {
	coasts := e.table.get("coasts")
	if coasts == nil {
		return
	}
	before := l.total()
	switch {
	case !e.is(coasts, unstable.Table, `a table, like { nc = ["BAR"], sc = ["BOT"] }`):
	case p.Terrain != Land:
		e.fail(coasts, "only land has coasts, and its kind is %s", p.Terrain)
	case len(coasts.items) < 2:
		e.fail(coasts, "coasts is for two or more; with one coast, write fleet = [...]")
	case e.table.get("fleet") != nil:
		e.fail(coasts, "give either fleet or coasts, not both")
	default:
		for _, coast := range coasts.items {
			name := coastName(coast.key)
			if name == "" {
				e.fail(coast, "unknown coast %s; use %s", shown(coast.key), either(coastNames))
			} else if slices.Contains(p.Coasts, name) {
				e.fail(coast, "coast %s is given twice", name)
			}
			p.Coasts = append(p.Coasts, name)
		}
	}
	if l.total() > before {
		p.Coasts, e.unsure = nil, true
	}
}
