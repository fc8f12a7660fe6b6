package dpjudge

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Map is a map that has been read. Its caller may say how it is to be drawn before writing it.
type Map struct {
	Provinces []*Province
	Picture   string // the built-in map whose outlines it borrows

	file, name         string
	victory, year      int
	season, builds     string
	victoryAt, beginAt string
	powers             []power
}

// Province is one province of a Map.
type Province struct {
	Code     string
	Position *[2]int

	name, kind         string
	aliases            []string
	centre             bool
	home, owner, start string
	army, fleet, air   []string
	coasts             []shore

	namedAt, borderedAt, startAt string
}

type shore struct {
	name   string
	fleet  []string
	origin string
}

type writer struct {
	strings.Builder
	origins []string
}

// Write returns the map file, and for each of its lines, counted from 1, the line that it came from.
func (m *Map) Write() (text string, origins []string) {
	w := writer{origins: []string{m.file}}
	w.text(m.file, "name", m.name)
	w.line(m.victoryAt, "victory = %d", m.victory)
	w.line(m.beginAt, "first_year = %d", m.year)
	if m.season != "spring" {
		w.text(m.beginAt, "first_season", m.season)
	}
	w.text(m.file, "builds", m.builds)
	w.text(m.file, "picture", m.Picture)
	for _, p := range m.powers {
		w.heading(p.namedAt, "powers", p.name)
		w.text(p.namedAt, "letter", p.letter)
		if p.adjective != "" {
			w.list(p.namedAt, "aliases", []string{p.adjective})
		}
	}
	for _, p := range m.Provinces {
		w.province(p)
	}
	return w.String(), w.origins
}

func (w *writer) province(p *Province) {
	w.heading(p.borderedAt, "provinces", p.Code)
	w.text(p.namedAt, "name", p.name)
	w.list(p.namedAt, "aliases", p.aliases)
	w.text(p.borderedAt, "kind", p.kind)
	if p.centre {
		w.line(p.borderedAt, "centre = true")
	}
	w.text(p.borderedAt, "home", p.home)
	if p.owner != p.home {
		w.text(p.borderedAt, "owner", p.owner)
	}
	w.text(cmp.Or(p.startAt, p.borderedAt), "start", p.start)
	w.list(p.borderedAt, "army", p.army)
	w.list(p.borderedAt, "fleet", p.fleet)
	slices.SortFunc(p.coasts, func(a, b shore) int { return cmp.Compare(a.name, b.name) })
	for _, c := range p.coasts {
		w.line(c.origin, "coasts.%s = %s", key(c.name), listed(c.fleet))
	}
	w.list(p.borderedAt, "air", p.air)
	if p.Position != nil {
		w.line(p.borderedAt, "position = [%d, %d]", p.Position[0], p.Position[1])
	}
}

func (w *writer) line(origin, format string, args ...any) {
	fmt.Fprintf(w, format+"\n", args...)
	w.origins = append(w.origins, origin)
}

func (w *writer) heading(origin, table, name string) {
	w.line(origin, "")
	w.line(origin, "[%s.%s]", table, key(name))
}

func (w *writer) text(origin, name, text string) {
	if text != "" {
		w.line(origin, "%s = %s", name, quoted(text))
	}
}

func (w *writer) list(origin, name string, items []string) {
	if len(items) > 0 {
		w.line(origin, "%s = %s", name, listed(items))
	}
}

func listed(items []string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = quoted(item)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

func key(name string) string {
	if bareKey.MatchString(name) {
		return name
	}
	return quoted(name)
}

// quoted writes a TOML string, whose escapes include all of JSON's.
func quoted(text string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text)                                                     // a string always encodes
	return strings.NewReplacer("\n", "", "\x7f", `\u007f`).Replace(out.String()) // only TOML bars a bare DEL
}
