// Package mapdata loads and checks map files, and holds the built-in maps.
//
// A [Map] never changes once loaded, and is safe for concurrent use. The slices
// and pointers that its methods return are shared: do not modify them.
package mapdata

import "slices"

// ID identifies a province: 1 to [Map.Len], in the order of the map file. Zero is none.
type ID uint16

// Coast is 1 plus an index into [Province.Coasts]. Zero is none.
type Coast uint8

// Place is where a unit stands. Only a fleet in a province with several coasts has a Coast.
type Place struct {
	Province ID
	Coast    Coast
}

// Terrain says which units may stand in a province.
type Terrain uint8

// The kinds of province.
const (
	Land Terrain = iota
	Sea
	HighSea
	Impassable
)

var terrainNames = []string{"land", "sea", "high-sea", "impassable"}

// String returns the terrain as a map file spells it.
func (t Terrain) String() string {
	if int(t) >= len(terrainNames) {
		return "unknown"
	}
	return terrainNames[t]
}

// Water reports whether t is a sea or a High Sea.
func (t Terrain) Water() bool { return t == Sea || t == HighSea }

// Province describes one space on the board.
type Province struct {
	Code, Name     string
	Aliases        []string
	Terrain        Terrain
	Centre, Desert bool
	Continent      string
	Coasts         []string // "nc", "sc", "ec" or "wc", in file order; empty unless there are several

	// The rest is for the standard variant. A power is given by its plain name.
	Home       string // whose home centre this is
	Start      string // the unit that starts here: "A", "F" or "F/sc"
	Owner      string // who owns it at the start
	StartPower string // whose unit starts here; empty for a neutral one
}

// Canal joins two seas, for those whom the powers on its banks let through.
type Canal struct {
	Name        string
	Seas, Banks [2]ID
}

// Map is a checked board.
type Map struct {
	name         string
	victory      int
	rules        Rules
	powers       []Power
	powerIndex   map[string]int // by folded name
	positions    []Point
	source       string
	provinces    []Province // by ID
	borders      []borders  // by ID
	ids, centres []ID
	canals       []Canal
	index        index
	distances    []uint16
	diagram      func() *Outlines
	outlines     func() *Outlines
}

type borders struct {
	army, air, all []ID
	fleet          [][]Place // by Coast; the first entry is the whole province's
}

// unreachable is further than any two provinces that a chain of borders joins.
const unreachable = 10 * maxProvinces

// Name returns the map's title.
func (m *Map) Name() string { return m.name }

// Victory returns the number of centres that wins outright.
func (m *Map) Victory() int { return m.victory }

// Source returns a map file, in UTF-8, from which [Load] makes the same map.
func (m *Map) Source() []byte { return []byte(m.source) }

// Len returns the number of provinces.
func (m *Map) Len() int { return len(m.ids) }

// IDs returns every province, in order.
func (m *Map) IDs() []ID { return m.ids }

// Centres returns the supply centres, in order.
func (m *Map) Centres() []ID { return m.centres }

// Canals returns the canals, in the order of the map file.
func (m *Map) Canals() []Canal { return m.canals }

// Province describes id. ID zero has an empty description and no borders.
func (m *Map) Province(id ID) *Province { return &m.provinces[id] }

// Coastal reports whether id is land that a fleet can stand in.
func (m *Map) Coastal(id ID) bool {
	return m.provinces[id].Terrain == Land && len(m.borders[id].fleet[0]) > 0
}

// Army returns the provinces that share a land border with id.
func (m *Map) Army(id ID) []ID { return m.borders[id].army }

// Fleet returns the places that a fleet can reach from p, canals included.
// Where a province has several coasts, Coast zero gives the neighbours of all.
func (m *Map) Fleet(p Place) []Place {
	if fleet := m.borders[p.Province].fleet; int(p.Coast) < len(fleet) {
		return fleet[p.Coast]
	}
	return nil
}

// Neighbours returns, in order, the provinces across a border of any kind, air and canals included.
func (m *Map) Neighbours(id ID) []ID { return m.borders[id].all }

// Adjacent reports whether a and b are [Map.Neighbours].
func (m *Map) Adjacent(a, b ID) bool { return m.Distance(a, b) == 1 }

// Distance counts the borders of any kind between a and b. If nothing joins
// them, it is far greater than [Map.Len].
func (m *Map) Distance(a, b ID) int { return int(m.distances[int(a)*len(m.provinces)+int(b)]) }

// CanalBetween returns the index in [Map.Canals] of the canal that joins seas a and b.
func (m *Map) CanalBetween(a, b ID) (index int, ok bool) {
	index = slices.IndexFunc(m.canals, func(c Canal) bool { return c.Seas == [2]ID{a, b} || c.Seas == [2]ID{b, a} })
	return max(index, 0), index >= 0
}

// Label spells a place as orders do: "Par", "Stp/nc".
func (m *Map) Label(p Place) string {
	province := &m.provinces[p.Province]
	if p.Coast == 0 || int(p.Coast) > len(province.Coasts) {
		return province.Code
	}
	return province.Code + "/" + province.Coasts[p.Coast-1]
}

// tabulate derives the look-up tables from checked borders. Every shared slice
// is clipped, so that a caller's append copies it.
func (m *Map) tabulate() {
	for _, id := range m.ids {
		b := &m.borders[id]
		b.all = slices.Concat(b.army, b.air)
		for _, place := range b.fleet[0] {
			b.all = append(b.all, place.Province)
		}
		slices.Sort(b.all)
		b.all, b.army = slices.Clip(slices.Compact(b.all)), slices.Clip(b.army)
		for coast := range b.fleet {
			b.fleet[coast] = slices.Clip(b.fleet[coast])
		}
		if m.provinces[id].Centre {
			m.centres = append(m.centres, id)
		}
	}
	m.ids, m.centres, m.canals = slices.Clip(m.ids), slices.Clip(m.centres), slices.Clip(m.canals)
}

// measure searches breadth first from every province.
func (m *Map) measure() {
	size := len(m.provinces)
	m.distances = slices.Repeat([]uint16{unreachable}, size*size)
	queue := make([]ID, 0, size)
	for _, from := range m.ids {
		row := m.distances[int(from)*size:][:size]
		row[from] = 0
		queue = append(queue[:0], from)
		for i := 0; i < len(queue) && len(queue) < len(m.ids); i++ {
			for _, next := range m.borders[queue[i]].all {
				if row[next] == unreachable {
					row[next] = row[queue[i]] + 1
					queue = append(queue, next)
				}
			}
		}
	}
}
