// Package mapcache keeps the GMs' own maps loaded, since checking a map's file
// costs far more than handling a message.
package mapcache

import (
	"crypto/sha256"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/mapdata"
)

const mostKept = 8

// An entry does each piece of work once, however many ask for it at a time.
type entry struct{ load, accept func() (*mapdata.Map, error) }

var entries, _ = lru.New[[sha256.Size]byte, entry](mostKept) // only a size below 1 fails

func entryFor(source []byte) entry {
	key := sha256.Sum256(source)
	if e, found := entries.Get(key); found {
		return e
	}
	load := sync.OnceValues(func() (*mapdata.Map, error) { return mapdata.Load(source) })
	e := entry{load, sync.OnceValues(func() (*mapdata.Map, error) {
		m, err := load()
		if err != nil {
			return nil, err
		}
		return m, draw.Check(m)
	})}
	entries.Add(key, e)
	return e
}

// Load is mapdata.Load, but gives the same Map for a file that was loaded lately.
func Load(source []byte) (*mapdata.Map, error) { return entryFor(source).load() }

// Accept is Load for a new map, and also refuses one that is too costly to draw.
func Accept(source []byte) (*mapdata.Map, error) { return entryFor(source).accept() }
