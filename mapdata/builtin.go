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

	standard = builtin{source: standardSource, outlines: standardOutlines}
	world    = builtin{source: worldSource, outlines: worldOutlines}
)

type builtin struct {
	source   string
	outlines []byte
	once     sync.Once
	m        *Map
}

// Builtin returns the map called "standard" or "world" (also "cthulhoid"), in any case.
// Each is loaded once, when first asked for.
func Builtin(name string) (*Map, bool) {
	switch folded(name) {
	case "standard":
		return standard.get(), true
	case "world", "cthulhoid":
		return world.get(), true
	}
	return nil, false
}

func (b *builtin) get() *Map {
	b.once.Do(func() {
		var err error
		if b.m, err = load(b.source, b.outlines); err != nil {
			panic("mapdata: a built-in map is faulty: " + err.Error())
		}
	})
	return b.m
}
