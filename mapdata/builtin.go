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

	standard, world builtin
)

type builtin struct {
	once sync.Once
	m    *Map
}

// Builtin returns the map called "standard" or "world" (also "cthulhoid"), in any case.
// Each is loaded once, when first asked for.
func Builtin(name string) (*Map, bool) {
	switch folded(name) {
	case "standard":
		return standard.get(standardSource, standardOutlines), true
	case "world", "cthulhoid":
		return world.get(worldSource, worldOutlines), true
	}
	return nil, false
}

func (b *builtin) get(source string, outlines []byte) *Map {
	b.once.Do(func() {
		var err error
		if b.m, err = load(source, outlines); err != nil {
			panic("mapdata: a built-in map is faulty: " + err.Error())
		}
	})
	return b.m
}
