package dpjudge

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The terrains.
const (
	land  = "LAND"
	coast = "COAST"
	water = "WATER"
	shut  = "SHUT"
)

const maxNeighbours = 200 // above any list that a map file takes

// A place is a province, or one coast of a province that has several.
// Everything refers to it by pointer, so that renaming or dropping it touches nothing else.
type place struct {
	code    string // in capitals: "SPA", "SPA/NC"
	name    string
	aliases []string
	terrain string
	noFleet bool // a COAST in lower case
	borders []border
	dropped bool

	centre bool
	home   *power

	mentionedAt, namedAt, borderedAt string
}

type border struct {
	to          *place
	army, fleet bool // whether its spelling lets them cross
}

type geography struct {
	places    map[string]*place // by code
	mentioned []*place          // in order, dropped ones too
}

// place returns the place with a code, which may be used before the line that names it.
func (r *reader) place(code string) *place {
	code = strings.ToUpper(code)
	if r.places[code] == nil {
		r.places[code] = &place{code: code, mentionedAt: r.at}
		r.mentioned = append(r.mentioned, r.places[code])
	}
	return r.places[code]
}

// province returns the place that a coast is of, or p itself. It is nil for a coast of nothing.
func (g *geography) province(p *place) *place {
	code, _, _ := strings.Cut(p.code, "/")
	return g.places[code]
}

func (p *place) coast() string {
	_, name, _ := strings.Cut(p.code, "/")
	return strings.ToLower(name)
}

// name reads "[OLD ->] Long Name = abc alias two+words".
func (r *reader) name(long string, words []string) error {
	old, renamed, renames := strings.Cut(long, "->")
	if renames {
		long = renamed
	}
	long = strings.Join(strings.Fields(long), " ")
	if long == "" || len(words) == 0 {
		return errors.New("a place is named like this: North Sea = nth norsea")
	}
	if renames {
		if err := r.rename(strings.ToUpper(strings.TrimSpace(old)), strings.ToUpper(words[0])); err != nil {
			return err
		}
	}
	p := r.place(words[0])
	p.name, p.aliases, p.namedAt = long, nil, r.at
	for _, alias := range words[1:] {
		if !strings.HasSuffix(alias, "?") {
			p.aliases = append(p.aliases, strings.ReplaceAll(alias, "+", " "))
		}
	}
	return nil
}

func (r *reader) rename(old, code string) error {
	p, other := r.places[old], r.places[code]
	switch {
	case p == nil:
		return fmt.Errorf("there is no place %.20s to rename", old)
	case other != nil && other != p && (other.name != "" || other.terrain != ""):
		return fmt.Errorf("%s cannot become %s, which is another place's code", old, code)
	case other != nil && other != p:
		r.merge(other, p)
	}
	delete(r.places, old)
	p.code, r.places[code] = code, p
	return nil
}

// merge gives p what was said of its new code before the line that renamed it.
func (r *reader) merge(early, p *place) {
	early.dropped = true
	p.centre = p.centre || early.centre
	if early.home != nil {
		p.home = early.home
	}
	swap := func(ref **place) {
		if *ref == early {
			*ref = p
		}
	}
	for _, other := range r.mentioned {
		for i := range other.borders {
			swap(&other.borders[i].to)
		}
	}
	for i := range r.units {
		swap(&r.units[i].at)
	}
	for i := range r.claims {
		swap(&r.claims[i].centre)
	}
}

// terrain reads "COAST abc ABUTS ..." and its like, and AMEND.
func (r *reader) terrain(keyword string, words []string) error {
	if len(words) == 0 || len(words) > 1 && !strings.EqualFold(words[1], "ABUTS") {
		return fmt.Errorf("write %s, a place's code, ABUTS, and its neighbours", keyword)
	}
	p := r.place(words[0])
	if keyword == "AMEND" && p.terrain == "" {
		return fmt.Errorf("%.20s has no LAND, COAST, WATER or SHUT line to amend", p.code)
	}
	if keyword != "AMEND" {
		p.terrain = keyword
	}
	p.noFleet, p.borderedAt = p.coast() == "" && !startsWithCapital(words[0]), r.at
	if len(words) == 1 {
		return nil
	}
	if keyword != "AMEND" {
		p.borders = nil
	}
	for _, word := range words[2:] {
		if err := r.abut(p, word); err != nil {
			return err
		}
	}
	return nil
}

var specialBorders = regexp.MustCompile(`[~*:(]`)

var specialNames = map[string]string{
	"~": "a weak crossing", "*": "a crossing at half strength", ":": "a border that is one-way or only for some powers",
	"(": "a border that depends on who owns a centre",
}

func (r *reader) abut(p *place, word string) error {
	if sign := specialBorders.FindString(word); sign != "" {
		return fmt.Errorf("the judge does not play %.20s: %s marks %s", word, sign, specialNames[sign])
	}
	code, removes := strings.CutPrefix(word, "-")
	if removes && r.places[strings.ToUpper(code)] == nil {
		return nil
	}
	to := r.place(code)
	p.borders = slices.DeleteFunc(p.borders, func(b border) bool { return b.to == to })
	if len(p.borders) == maxNeighbours {
		return fmt.Errorf("%.20s has more than %d neighbours", p.code, maxNeighbours)
	}
	if !removes {
		// ABC is open to all, abc bars fleets, and Abc armies.
		province, _, _ := strings.Cut(code, "/")
		fleet := startsWithCapital(code)
		p.borders = append(p.borders, border{to, !fleet || province == strings.ToUpper(province), fleet})
	}
	return nil
}

func startsWithCapital(code string) bool {
	return strings.IndexFunc(code, unicode.IsLower) != 0
}

func (r *reader) drop(codes []string) error {
	for _, code := range codes {
		code = strings.ToUpper(code)
		if r.places[code] == nil {
			return fmt.Errorf("there is no place %.20s to drop", code)
		}
		for other, p := range r.places {
			if other == code || strings.HasPrefix(other, code+"/") {
				p.dropped = true
				delete(r.places, other)
			}
		}
	}
	return nil
}
