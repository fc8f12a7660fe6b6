package table

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"cthulhoid/rpg/internal/syntax"
)

// A Tree is a table as TOML or JSON holds it.
type Tree = map[string]any

// Reading takes the known keys out of a Tree. What is left of a section is a
// remainder, and of a list of sections, remainders by identity.
type (
	remainder  Tree
	remainders map[string]Tree
)

// identity tells apart the members of a fight or a chase, and obstacles.
func identity(item Tree) string {
	if name, ok := item["name"].(string); ok {
		return name
	}
	return fmt.Sprint(item["location"])
}

type badKey struct {
	path  []string
	cause string
}

func (b badKey) Error() string { return fmt.Sprintf("%.200s: %s", strings.Join(b.path, "."), b.cause) }

// A field ties a key to where its value is kept, for reading and for writing.
type field struct {
	key         string
	at          any // *int, *bool, *string, *[]string or *[]int
	least, most int
	always      bool // written even when zero
}

func number(key string, at *int, least, most int) field {
	return field{key: key, at: at, least: least, most: most}
}

func plain(key string, at any) field { return field{key: key, at: at, least: 1, most: MaxSkill} }

func (f field) written() field {
	f.always = true
	return f
}

func write(fields ...field) Tree {
	tree := Tree{}
	for _, f := range fields {
		var value any
		var zero bool
		switch at := f.at.(type) {
		case *int:
			value, zero = *at, *at == 0
		case *bool:
			value, zero = *at, !*at
		case *string:
			value, zero = *at, *at == ""
		case *[]string:
			value, zero = *at, len(*at) == 0
		case *[]int:
			value, zero = *at, len(*at) == 0
		}
		if !zero || f.always {
			tree[f.key] = value
		}
	}
	return tree
}

// A section is part of a Tree that is being read. Keys match in any case, and the first fault is kept.
type section struct {
	path  []string
	keys  Tree
	fault *error
}

func (s section) fail(key, format string, args ...any) {
	if *s.fault == nil {
		path := slices.Clip(s.path)
		if key != "" {
			path = append(path, key)
		}
		*s.fault = badKey{path, fmt.Sprintf(format, args...)}
	}
}

func (s section) check(key string, err error) {
	if err != nil {
		s.fail(key, "%s", err)
	}
}

func (s section) names() []string { return slices.Sorted(maps.Keys(s.keys)) }

func (s section) take(key string) (value any) {
	for name, held := range s.keys {
		if name == key || syntax.Fold(name) == syntax.Fold(key) {
			if value != nil {
				s.fail(key, "is given twice; keep one")
			}
			value = held
			delete(s.keys, name)
		}
	}
	return value
}

// child returns the section under a key, whose keys are nil if there is none.
func (s section) child(key string) section { return s.open(key, s.take(key)) }

func (s section) open(key string, value any) section {
	keys, ok := value.(Tree)
	if value != nil && !ok {
		s.fail(key, "must be a section, as in [%s]", strings.Join(append(slices.Clip(s.path), key), "."))
	}
	if ok {
		s.keys[key] = remainder(keys)
	}
	return section{append(slices.Clip(s.path), key), keys, s.fault}
}

// each reads a list of sections. read returns the item's identity.
func (s section) each(key string, read func(section) string) {
	value := s.take(key)
	if value == nil {
		return
	}
	left := remainders{}
	for i, item := range s.list(key, value, MaxSheets) {
		keys, ok := item.(Tree)
		if !ok {
			s.fail(key, "must be a list of sections")
			return
		}
		id := read(section{append(slices.Clip(s.path), key, fmt.Sprint(i+1)), keys, s.fault})
		if left[id] != nil {
			s.fail(key, "%s is listed twice", id)
		}
		left[id] = keys
	}
	s.keys[key] = left
}

func (s section) read(fields ...field) {
	for _, f := range fields {
		if value := s.take(f.key); value != nil {
			s.store(f, value)
		}
	}
}

func (s section) store(f field, value any) {
	var err error
	switch at := f.at.(type) {
	case *int:
		*at = s.number(f, value)
	case *bool:
		*at, err = Switch("it", fmt.Sprint(value))
		s.check(f.key, err)
	case *string:
		*at = s.text(f.key, value)
	case *[]string:
		for _, item := range s.list(f.key, value, maxRows) {
			*at = append(*at, s.text(f.key, item))
		}
	case *[]int:
		for _, item := range s.list(f.key, value, MaxItems) {
			*at = append(*at, s.number(f, item))
		}
	}
}

func (s section) list(key string, value any, most int) []any {
	items, ok := value.([]any)
	if !ok || len(items) > most {
		s.fail(key, "must be a list in square brackets, of at most %d items", most)
		return nil
	}
	return items
}

func (s section) text(key string, value any) string {
	text, ok := value.(string)
	if n, isNumber := wholeNumber(value); !ok && isNumber {
		return strconv.Itoa(n)
	}
	if !ok || len(text) > syntax.MaxLength {
		s.fail(key, "must be text in quotes, of at most %d bytes", syntax.MaxLength)
	}
	return syntax.Plain(text)
}

func (s section) number(f field, value any) int {
	n, ok := wholeNumber(value)
	if !ok || n < f.least || n > f.most {
		s.fail(f.key, "must be a whole number from %d to %d, not %.40s", f.least, f.most, fmt.Sprint(value))
		return f.least
	}
	return n
}

func wholeNumber(value any) (int, bool) {
	switch value := value.(type) {
	case int64:
		return int(value), true
	case float64:
		return int(value), value == math.Trunc(value) && math.Abs(value) < 1e15
	case string:
		n, err := strconv.Atoi(syntax.Plain(value))
		return n, err == nil
	}
	return 0, false
}
