package mapdata

import (
	_ "embed" // for the built-in maps
	"sync"
)

var (
	//go:embed builtin/standard.toml
	standardSource string
	//go:embed builtin/world.toml
	worldSource string

	standard = sync.OnceValue(func() *Map { return mustLoad(standardSource) })
	world    = sync.OnceValue(func() *Map { return mustLoad(worldSource) })
)

// Builtin returns the map called "standard" or "world" (also "cthulhoid"), in any case.
// Each is loaded once, when first asked for.
func Builtin(name string) (*Map, bool) {
	switch folded(name) {
	case "standard":
		return standard(), true
	case "world", "cthulhoid":
		return world(), true
	}
	return nil, false
}

func mustLoad(source string) *Map {
	m, err := load(source)
	if err != nil {
		panic("mapdata: a built-in map is faulty: " + err.Error())
	}
	return m
}
