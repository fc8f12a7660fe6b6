package mapdata

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cthulhoid/mapdata/internal/fold"
	"cthulhoid/orders/typed"
)

const (
	shortestPrefix = 3
	longestSlip    = 28 // the cost of a suggestion grows with the square of the name's length
)

// index finds provinces by the folded form of their codes, names and aliases.
type index struct {
	ids   map[string]ID
	keys  []string // folded, in file order
	names []string // as written, parallel to keys
}

func folded(name string) string { return fold.Name(name) }

// exact returns the province with that whole code, name or alias, or zero.
func (x *index) exact(name string) ID { return x.ids[folded(name)] }

// Names returns every code, name and alias.
func (m *Map) Names() []string { return slices.Clip(m.index.names) }

// Find returns the province with the given code, name or alias, or the only one
// that begins with the three or more letters given. It ignores case, accents,
// spaces and punctuation. It never guesses: its error offers the candidates.
func (m *Map) Find(name string) (ID, error) {
	if id := m.index.exact(name); id != 0 {
		return id, nil
	}
	key := folded(name)
	if key == "" {
		return 0, errors.New("no province is named")
	}
	switch matches := m.beginningWith(key); len(matches) {
	case 0:
		return 0, fmt.Errorf("no province %s%s", shown(name), m.suggest(name))
	case 1:
		return matches[0], nil
	default:
		return 0, fmt.Errorf("%s could be %s", shown(name), m.choices(matches))
	}
}

func (m *Map) beginningWith(prefix string) (matches []ID) {
	if utf8.RuneCountInString(prefix) < shortestPrefix {
		return nil
	}
	for _, key := range m.index.keys {
		if strings.HasPrefix(key, prefix) && !slices.Contains(matches, m.index.ids[key]) {
			matches = append(matches, m.index.ids[key])
		}
	}
	return matches
}

func (m *Map) choices(ids []ID) string {
	const most = 6
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = m.provinces[id].Name
	}
	slices.Sort(names)
	if len(names) > most {
		names = append(names[:most-1], fmt.Sprintf("%d others", len(ids)-most+1))
	}
	return either(names)
}

// suggest offers each province that name may be a slip for, under one of its names.
func (m *Map) suggest(name string) string {
	if len(name) > longestSlip || len(m.index.names) > maxNames {
		return ""
	}
	var offered []ID
	return didYouMean(slices.DeleteFunc(typed.Nearest(strings.TrimSpace(name), m.index.names), func(near string) bool {
		id := m.index.exact(near)
		again := slices.Contains(offered, id)
		offered = append(offered, id)
		return again
	}))
}

var coastNames = []string{"nc", "sc", "ec", "wc"}

// coastName returns "nc" for "NC", "n", "north" or "(north coast)", and "" for what is no coast.
func coastName(text string) string {
	word := strings.TrimSuffix(folded(text), "coast")
	for i, direction := range []string{"north", "south", "east", "west"} {
		if word == coastNames[i] || word == direction || word == direction[:1] {
			return coastNames[i]
		}
	}
	return ""
}

// FindCoast returns the coast of id with the given name: "nc", "north" or "north coast", in any case.
func (m *Map) FindCoast(id ID, name string) (Coast, bool) {
	i := slices.Index(m.provinces[id].Coasts, coastName(name))
	return Coast(i + 1), i >= 0
}
