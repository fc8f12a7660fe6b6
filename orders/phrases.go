package orders

import (
	"strings"

	"cthulhoid/orders/typed"
)

// phrases is a tree of names, one word to a level.
type phrases struct {
	next       map[string]*phrases
	keys       []string // of next, in a fixed order
	class      class    // of the name that ends here; zero if none does
	value      string   // what stands for the name, if not the words as typed
	hyphenated bool
}

func phrasesOf(names []string, c class) *phrases {
	root := &phrases{}
	for _, name := range names {
		root.add(name, c, "")
	}
	return root
}

func (p *phrases) add(name string, c class, value string) {
	node := p
	for _, key := range keysOf(name) {
		if node.next[key] == nil {
			if node.next == nil {
				node.next = map[string]*phrases{}
			}
			node.next[key], node.keys = &phrases{}, append(node.keys, key)
		}
		node = node.next[key]
	}
	if node != p {
		node.class, node.value = c, value
		node.hyphenated = node.hyphenated || strings.Contains(name, "-")
	}
}

func (p *phrases) has(key string) bool { return p.next[key] != nil && p.next[key].class != 0 }

func (p *phrases) is(key string, sort func(class) bool) bool {
	return p.has(key) && sort(p.next[key].class)
}

// match is a name found at the start of some words.
type match struct {
	*phrases
	length   int // in words and marks; 0 if there is no match
	misspelt bool
}

// longest finds the longest name that the words start with. If lenient, it
// allows slips after the name's first word.
func (p *phrases) longest(words []word, lenient bool) (best match) {
	node, misspelt, parted := p, false, false
	for i, w := range words {
		if i > 0 && joins(words, i) {
			// Between two whole names a dash is a move, unless the name is spelt with one.
			parted = parted || w.key == "-" && best.length == i && p.has(words[i+1].key)
			continue
		}
		child := node.next[w.key]
		if child == nil && lenient && i > 0 && !p.has(w.key) {
			child, misspelt = node.nearest(w.key), true
		}
		node = child
		if node == nil {
			break
		}
		if node.class != 0 && (!parted || node.hyphenated) {
			best = match{node, i + 1, misspelt}
		}
	}
	return best
}

// joins reports whether words[i] may be the mark in "St. Petersburg" or "Mid-Atlantic".
func joins(words []word, i int) bool {
	w := words[i]
	if i+1 == len(words) || words[i-1].end != w.start {
		return false
	}
	return w.key == "." || w.key == "-" && w.end == w.start+1 && w.end == words[i+1].start
}

func (p *phrases) nearest(key string) *phrases {
	const shortest = 4 // a shorter word is one slip from too many others
	if len(key) < shortest || len(p.keys) == 0 || keywords.has(key) {
		return nil
	}
	if near := typed.Nearest(key, p.keys); len(near) > 0 {
		return p.next[near[0]]
	}
	return nil
}
