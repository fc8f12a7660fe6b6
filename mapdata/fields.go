package mapdata

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// fields reads typed values from one table. A missing or faulty value reads as its zero.
type fields struct {
	*faults
	table *value
	owner string // begins each fault: "Par: ", or nothing at the top of the file
}

func (f fields) fail(v *value, format string, args ...any) {
	f.add(v.line, "%s"+format, append([]any{f.owner}, args...)...)
}

// is reports whether v is present and of the given kind; shape shows the author that kind.
func (f fields) is(v *value, kind unstable.Kind, shape string) bool {
	if v != nil && v.kind != kind {
		f.fail(v, "%s must be %s", v.title(), shape)
	}
	return v != nil && v.kind == kind
}

// allow refuses every other key.
func (f fields) allow(keys []string) {
	for _, item := range f.table.items {
		if !slices.Contains(keys, strings.ToLower(item.key)) {
			f.fail(item, "unknown key %s%s", shown(item.key), f.oneOf(item.key, keys))
		}
	}
}

// need returns the value of a key that must be there; example shows one.
func (f fields) need(key, example string) *value {
	v := f.table.get(key)
	if v == nil {
		f.fail(f.table, "%s is missing; add a line like %s = %s", key, key, example)
	}
	return v
}

// text returns a name with its spaces tidied. It will be put in mail, HTML and logs.
func (f fields) text(v *value) string {
	if !f.is(v, unstable.String, "text in quotes") {
		return ""
	}
	isSpace := func(r rune) bool { return r == ' ' || r == '\t' || r == '\u00a0' }
	text := strings.Join(strings.FieldsFunc(strings.TrimSpace(v.text), isSpace), " ")
	switch {
	case utf8.RuneCountInString(text) > maxText:
		f.fail(v, "%s is longer than %d characters", v.title(), maxText)
	case !printable(text):
		f.fail(v, "%s has a control or invisible character: %s", v.title(), shown(text))
	case folded(text) == "":
		f.fail(v, "%s needs a letter or a digit", v.title())
	default:
		return text
	}
	return ""
}

func (f fields) flag(key string) bool {
	v := f.table.get(key)
	return f.is(v, unstable.Bool, "true or false, without quotes") && v.text == "true"
}

// whole returns a number from least to most, and whether v is one.
func (f fields) whole(v *value, least, most int) (int, bool) {
	if !f.is(v, unstable.Integer, "a whole number, without quotes") {
		return 0, false
	}
	n, err := strconv.ParseInt(v.text, 0, 32)
	if err != nil || int(n) < least || int(n) > most {
		f.fail(v, "%s must be from %d to %d, not %s", shown(v.key), least, most, shown(v.text))
		return 0, false
	}
	return int(n), true
}

// list returns the items of a list of at most maxList names.
func (f fields) list(v *value) []*value {
	if !f.is(v, unstable.Array, `a list, like ["Par", "Bur"]`) {
		return nil
	}
	if len(v.items) > maxList {
		f.fail(v, "%s lists more than %d names", shown(v.key), maxList)
		return nil
	}
	return v.items
}

// choice returns the index of the word that v spells, or -1.
func (f fields) choice(v *value, words []string) int {
	text := f.text(v)
	if text == "" {
		return -1
	}
	key := folded(text)
	i := slices.IndexFunc(words, func(word string) bool { return folded(word) == key })
	if i < 0 {
		f.fail(v, "unknown %s %s%s", shown(v.key), text, f.oneOf(text, words))
	}
	return i
}
