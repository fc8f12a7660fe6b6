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

type key struct {
	sum      [sha256.Size]byte
	imported bool // the sum is of DPjudge's files
}

// An entry does each piece of work once, however many ask for it at a time.
type entry struct{ load, accept func() (*mapdata.Map, error) }

var entries, _ = lru.New[key, entry](mostKept) // only a size below 1 fails

func entryFor(source []byte) entry {
	return cached(key{sum: sha256.Sum256(source)}, func() (*mapdata.Map, error) { return mapdata.Load(source) })
}

func cached(k key, read func() (*mapdata.Map, error)) entry {
	if e, found := entries.Get(k); found {
		return e
	}
	load := sync.OnceValues(read)
	e := entry{load, sync.OnceValues(func() (*mapdata.Map, error) {
		m, err := load()
		if err != nil {
			return nil, err
		}
		return m, draw.Check(m)
	})}
	entries.Add(k, e)
	return e
}

// Load is mapdata.Load, but gives the same Map for a file that was loaded lately.
func Load(source []byte) (*mapdata.Map, error) { return entryFor(source).load() }
