// Package lookup holds the printed tables of both games, in our own words.
package lookup

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cthulhoid/rpg/internal/syntax"
)

// A Row is one line of a Table.
type Row struct {
	// Key is the number or name that picks the row outright, if it has one.
	Key  string `json:"key,omitempty"`
	Text string `json:"text"`
	// Value is a number, or text in lower case.
	Value any `json:"value"`
	// also holds other words that people may look for the row by.
	also string
}

// Title is the row's key and text.
func (r Row) Title() string {
	if r.Key == "" {
		return r.Text
	}
	return r.Key + ": " + r.Text
}

// A Table is a titled list of rows.
type Table struct {
	Name, Title string
	Rows        []Row
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Find returns the row with the given key, or else the one that alone holds all the words.
func (t Table) Find(query string) (Row, error) {
	for _, row := range t.Rows {
		if row.Key != "" && syntax.Fold(row.Key) == syntax.Fold(query) {
			return row, nil
		}
	}
	found := t.holding(query, func(word, want string) bool { return word == want })
	if len(found) == 0 {
		found = t.holding(query, strings.HasPrefix)
	}
	if len(found) == 1 {
		return found[0], nil
	}
	var names []string
	for _, row := range found {
		names = append(names, fmt.Sprintf("%q", row.Title()))
	}
	if len(found) > 1 {
		return Row{}, fmt.Errorf("%q fits %d rows of the %s table: %s; add a word", query, len(found), t.Name, syntax.List(names, "or"))
	}
	for _, row := range t.Rows {
		names = append(names, words(row.Title())...)
	}
	return Row{}, fmt.Errorf("no row of the %s table holds %q; %s", t.Name, query, syntax.Suggest(query, names, "LOOKUP "+t.Name+" lists them"))
}

// Named lists the row with the given key, or else those that hold all the words in full.
func (t Table) Named(query string) []Row {
	if at := slices.IndexFunc(t.Rows, func(row Row) bool { return syntax.Fold(row.Key) == syntax.Fold(query) }); at >= 0 {
		return t.Rows[at : at+1]
	}
	// A calibre may be followed by a word cut short, as in ".45 auto" or "12-g shotgun".
	if strings.ContainsAny(query, "0123456789") {
		return t.holding(query, strings.HasPrefix)
	}
	return t.holding(query, func(word, want string) bool { return word == want })
}

func (t Table) holding(query string, fits func(word, want string) bool) (found []Row) {
	wanted := words(query)
	for _, row := range t.Rows {
		held := words(row.Title() + " " + row.also)
		lacks := func(want string) bool {
			return !slices.ContainsFunc(held, func(word string) bool { return fits(word, want) })
		}
		if len(wanted) > 0 && !slices.ContainsFunc(wanted, lacks) {
			found = append(found, row)
		}
	}
	return found
}

// Reworded returns the table with the Keeper's own words for its rows, if there are enough.
func (t Table) Reworded(texts []string) Table {
	if len(texts) != len(t.Rows) {
		return t
	}
	t.Rows = slices.Clone(t.Rows)
	for i, text := range texts {
		t.Rows[i].Text, t.Rows[i].also = text, ""
	}
	return t
}

// Numbered makes a table whose rows count from 1.
func Numbered(name, title string, texts ...string) Table {
	t := Table{Name: name, Title: title}
	for i, text := range texts {
		t.Rows = append(t.Rows, Row{Key: fmt.Sprint(i + 1), Text: text, Value: i + 1})
	}
	return t
}
