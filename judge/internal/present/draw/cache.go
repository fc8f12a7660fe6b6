package draw

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// A cache keeps the values that were used most lately.
type cache[K comparable, V any] struct{ entries *lru.Cache[K, func() V] }

func newCache[K comparable, V any](size int) cache[K, V] {
	entries, _ := lru.New[K, func() V](size) // only a size below 1 fails
	return cache[K, V]{entries}
}

// get builds a missing value once, however many ask for it at a time.
func (c cache[K, V]) get(key K, build func() V) V {
	if value, found := c.entries.Get(key); found {
		return value()
	}
	value := sync.OnceValue(build)
	if earlier, found, _ := c.entries.PeekOrAdd(key, value); found {
		return earlier()
	}
	return value()
}
