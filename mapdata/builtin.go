package mapdata

import (
	_ "embed" // for the built-in maps
	"sync"
)

//go:generate go run ./internal/generate

var (
	//go:embed builtin/standard.toml
	standardSource string
	//go:embed builtin/standard.json
	standardOutlines []byte
	//go:embed builtin/world.toml
	worldSource string
	//go:embed builtin/world.json
	worldOutlines []byte

	standard = builtin{name: "standard", source: standardSource, outlines: standardOutlines}
	world    = builtin{name: "world", source: worldSource, outlines: worldOutlines}
)

type builtin struct {
	name     string
	source   string
	outlines []byte
	once     sync.Once
	m        *Map
}

var builtins = sync.OnceValue(func() []*builtin {
	all := []*builtin{&world, &standard}
	for _, f := range forFewer {
		all = append(all, &builtin{name: f.name, source: f.source()})
	}
	return all
})

// BuiltinNames lists the built-in maps: "world", "standard", and then the standard board for fewer players.
func BuiltinNames() (names []string) {
	for _, b := range builtins() {
		names = append(names, b.name)
	}
	return names
}

// Builtin returns one of the maps in [BuiltinNames], in any case; "cthulhoid" is the world.
// Each is loaded once, when first asked for.
func Builtin(name string) (*Map, bool) {
	key := folded(name)
	if key == "cthulhoid" {
		return world.get(), true
	}
	for _, b := range builtins() {
		if folded(b.name) == key {
			return b.get(), true
		}
	}
	return nil, false
}

func (b *builtin) get() *Map {
	b.once.Do(func() {
		var err error
		if b.m, err = load(b.source, b.outlines, nil); err != nil {
			panic("mapdata: a built-in map is faulty: " + err.Error())
		}
	})
	return b.m
}
