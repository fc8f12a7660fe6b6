// Package mapcache keeps the GMs' own maps loaded, since checking a map's file
// costs far more than handling a message.
package mapcache

import (
	"crypto/sha256"

	lru "github.com/hashicorp/golang-lru/v2"

	"cthulhoid/mapdata"
)

const mostKept = 8

var loaded, _ = lru.New[[sha256.Size]byte, *mapdata.Map](mostKept) // only a size below 1 fails

// Load is mapdata.Load, but gives the same Map for a file that was loaded lately.
func Load(source []byte) (*mapdata.Map, error) {
	key := sha256.Sum256(source)
	if m, found := loaded.Get(key); found {
		return m, nil
	}
	m, err := mapdata.Load(source)
	if err == nil {
		loaded.Add(key, m)
	}
	return m, err
}
