package draw

import "sync"

// A cache keeps what was used lately. When its newer half passes the limit, in
// whatever its values are weighed in, the older half is dropped.
type cache[K comparable, V any] struct {
	limit int

	mu           sync.Mutex
	newer, older map[K]*cached[V]
	weight       int
}

type cached[V any] struct {
	once   sync.Once
	value  V
	weight int
}

// get builds a missing value once, however many ask for it at a time.
func (c *cache[K, V]) get(key K, build func() (value V, weight int)) V {
	entry, added := c.entry(key)
	entry.once.Do(func() { entry.value, entry.weight = build() })
	if added {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.weight += entry.weight; c.weight > c.limit {
			c.newer, c.older, c.weight = nil, c.newer, 0
		}
	}
	return entry.value
}

func (c *cache[K, V]) entry(key K) (entry *cached[V], added bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if entry = c.newer[key]; entry != nil {
		return entry, false
	}
	if entry = c.older[key]; entry == nil {
		entry = new(cached[V])
	}
	if c.newer == nil {
		c.newer = map[K]*cached[V]{}
	}
	c.newer[key] = entry
	return entry, true
}
