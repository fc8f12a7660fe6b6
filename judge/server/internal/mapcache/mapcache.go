// Package mapcache keeps the GMs' own maps loaded, since checking a map's file
// costs far more than handling a message.
package mapcache

import (
	"crypto/sha256"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/server/internal/hosted"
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

// Attached finds the attachment that SET MAP means, among the logos and signatures that mail programs add.
func Attached(files []hosted.File, name string) (hosted.File, error) {
	for _, fits := range []func(hosted.File) bool{
		func(f hosted.File) bool { return name != "" && strings.EqualFold(f.Name, name) },
		func(f hosted.File) bool { return strings.Contains(strings.ToLower(f.Name), ".toml") },
		func(f hosted.File) bool {
			return !strings.HasPrefix(f.Type, "image/") && !strings.Contains(f.Type, "signature")
		},
	} {
		switch found := slices.DeleteFunc(slices.Clone(files), func(f hosted.File) bool { return !fits(f) }); {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return hosted.File{}, hosted.Mistake("several files are attached; write SET MAP and the name of one")
		}
	}
	return hosted.File{}, hosted.Mistake("attach a map file to the message, or name a built-in map: world or standard")
}
