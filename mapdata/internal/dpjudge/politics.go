package dpjudge

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"cthulhoid/mapdata/internal/fold"
)

// Above what any map file holds, these bound the cost of a hopeless one.
const (
	maxPowers = 100
	maxListed = 5000 // starting units, and centres under OWNS
)

type power struct {
	key                     string // its name, folded
	name, adjective, letter string
	listsCentres            bool // it starts with its claims, and not with its homes
	listsHomes              bool // an INHABITS line has replaced its first homes
	dropped                 bool
	namedAt                 string
}

type unit struct {
	power  *power
	kind   string
	at     *place
	origin string
}

// A claim is a centre that an OWNS line gives to a power.
type claim struct {
	power  *power
	centre *place
	origin string
}

type politics struct {
	powers  []*power
	current *power
	units   []unit
	claims  []claim

	victory, year      int
	season             string
	victoryAt, beginAt string
	anywhere, remote   bool
}

var powerLine = regexp.MustCompile(`^\s*(?:(\S+?)\s*->\s*)?([^\s(]+)\s*(?:\(([^:)]*)(?::([^)]*))?\))?(.*)$`)

// spelled turns NEW+YORK into New York. A leading underscore only sorts the power last.
func spelled(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '+' || r == '_' || r == ' ' })
	if strings.Contains(name, ".") {
		return strings.ToUpper(strings.Join(words, " "))
	}
	return cases.Title(language.Und).String(strings.Join(words, " "))
}

func (p *politics) find(name string) *power {
	key := fold.Name(name)
	if i := slices.IndexFunc(p.powers, func(p *power) bool { return p.key == key }); i >= 0 {
		return p.powers[i]
	}
	return nil
}

// power reads "[OLD ->] NAME [(ADJECTIVE:letter)] homes...", and makes that power the current one.
func (r *reader) power(line string) error {
	const longest = 100
	parts := powerLine.FindStringSubmatch(strings.Join(strings.Fields(line), " "))
	if parts == nil || fold.Name(parts[2]) == "" || len(parts[2]) > longest {
		return fmt.Errorf("cannot read %.40s", strings.TrimSpace(line))
	}
	old, name, adjective, letter, homes := parts[1], parts[2], parts[3], parts[4], parts[5]
	p := r.find(cmp.Or(old, name))
	switch {
	case p == nil && old != "":
		return fmt.Errorf("there is no power %.40s to rename", old)
	case p == nil && len(r.powers) == maxPowers:
		return errors.New("too many powers")
	case p == nil:
		p = &power{name: spelled(name), namedAt: r.at}
		r.powers = append(r.powers, p)
	case old != "":
		p.name, p.adjective, p.letter, p.namedAt = spelled(name), "", "", r.at
	}
	if adjective+letter != "" {
		p.adjective, p.letter, p.namedAt = spelled(adjective), strings.ToUpper(strings.TrimSpace(letter)), r.at
	}
	p.key, r.current = fold.Name(name), p
	return r.addHomes(strings.Fields(homes))
}

var specialHomes = map[byte]string{
	'&': "a home that is claimed in play", '+': "a place to build that is no centre", '*': "a place for partisans to build",
	'@': "an alternative home", '~': "a home whose builds are hidden",
}

func (r *reader) addHomes(codes []string) error {
	for _, word := range codes {
		if what := specialHomes[word[0]]; what != "" {
			return fmt.Errorf("the judge does not play %.20s: %c marks %s", word, word[0], what)
		}
		code, removes := strings.CutPrefix(word, "-")
		if !removes {
			p := r.place(code)
			p.centre, p.home = true, r.current
		} else if p := r.places[strings.ToUpper(code)]; p != nil && p.home == r.current {
			p.home = nil
		}
	}
	return nil
}

func (r *reader) unowned(codes []string) error {
	r.current = nil
	for _, word := range codes {
		code, removes := strings.CutPrefix(word, "-")
		if !removes {
			r.place(code).centre = true
		} else if p := r.places[strings.ToUpper(code)]; p != nil {
			p.centre, p.home = false, nil
		}
	}
	return nil
}

func needsPower(keyword string) error {
	return fmt.Errorf("%s must follow a line that names its power", keyword)
}

// owns reads OWNS, and CENTERS, which first forgets earlier ones.
func (r *reader) owns(keyword string, codes []string) error {
	switch {
	case r.current == nil && keyword == "OWNS":
		return needsPower(keyword)
	case r.current == nil:
		return r.unowned(codes)
	case len(r.claims)+len(codes) > maxListed:
		return errors.New("too many centres")
	case keyword != "OWNS":
		r.claims = slices.DeleteFunc(r.claims, func(c claim) bool { return c.power == r.current })
	}
	r.current.listsCentres = true
	for _, code := range codes {
		if strings.ContainsAny(code, "!?") {
			return fmt.Errorf("the judge does not play %.20s, a build in a centre that is not owned", code)
		}
		r.claims = append(r.claims, claim{r.current, r.place(code), r.at})
	}
	return nil
}

// inhabits reads the lines that replace a power's homes. Several INHABITS lines add up.
func (r *reader) inhabits(keyword string, codes []string) error {
	if r.current == nil {
		return needsPower(keyword)
	}
	if keyword != "INHABITS" || !r.current.listsHomes {
		for _, p := range r.places {
			if p.home == r.current {
				p.home = nil
			}
		}
	}
	r.current.listsHomes = true
	return r.addHomes(codes)
}

// dismiss reads "UNPLAYED [ALL [EXCEPT]] [powers...]".
func (r *reader) dismiss(names []string) error {
	all := len(names) > 0 && strings.EqualFold(names[0], "ALL")
	if all {
		names = slices.DeleteFunc(names[1:], func(word string) bool { return strings.EqualFold(word, "EXCEPT") })
	}
	named := map[*power]bool{}
	for _, name := range names {
		p := r.find(name)
		if p == nil {
			return fmt.Errorf("there is no power %.40s", name)
		}
		named[p] = true
	}
	if !all && len(names) == 0 {
		if r.current == nil {
			return needsPower("UNPLAYED")
		}
		named[r.current] = true
	}
	for _, p := range r.powers {
		p.dropped = named[p] != all
	}
	r.powers, r.current = slices.DeleteFunc(r.powers, func(p *power) bool { return p.dropped }), nil
	return nil
}

func (r *reader) clearUnits(rest []string) error {
	if r.current == nil || len(rest) > 0 {
		return errors.New("UNITS stands alone, after a line that names its power")
	}
	r.units = slices.DeleteFunc(r.units, func(u unit) bool { return u.power == r.current })
	return nil
}

func (r *reader) unit(kind string, rest []string) error {
	switch {
	case len(rest) != 1:
		return errors.New("a unit is written like A BUD or F STP/SC")
	case r.current == nil:
		return needsPower("a unit")
	case len(r.units) == maxListed:
		return errors.New("too many units")
	}
	r.units = append(r.units, unit{r.current, kind, r.place(rest[0]), r.at})
	return nil
}

var (
	beginning = regexp.MustCompile(`^(?:(SPRING|FALL|AUTUMN) (\d{1,4}) MOVEMENT|(WINTER) (\d{1,4}) ADJUSTMENTS?)$`)
	seasons   = map[string]string{"SPRING": "spring", "FALL": "autumn", "AUTUMN": "autumn", "WINTER": "winter"}
)

func (r *reader) begin(words []string) error {
	phase := strings.ToUpper(strings.Join(words, " "))
	parts := beginning.FindStringSubmatch(phase)
	if parts == nil {
		return fmt.Errorf("the judge cannot BEGIN in %.40s; write a phase like SPRING 1901 MOVEMENT or WINTER 1900 ADJUSTMENTS", phase)
	}
	r.year, _ = strconv.Atoi(parts[2] + parts[4]) // one of them is digits, and the other empty
	r.season, r.beginAt = seasons[parts[1]+parts[3]], r.at
	return nil
}

func (r *reader) setVictory(counts []string) error {
	if counts = slices.Compact(counts); len(counts) > 1 {
		return errors.New("the judge does not play a VICTORY that changes from year to year")
	}
	n, err := strconv.Atoi(strings.Join(counts, ""))
	if err != nil {
		return errors.New("VICTORY takes a number of centres, as in VICTORY 18")
	}
	r.victory, r.victoryAt = n, r.at
	return nil
}

func (r *reader) rule(names []string) error {
	for _, word := range names {
		switch name, off := strings.CutPrefix(strings.ToUpper(word), "!"); {
		case name == "BUILD_ANY":
			r.anywhere = !off
		case name == "REMOTE_BUILDS":
			r.remote = !off
		case !off:
			r.fail(r.at, "the judge does not play the rule %.40s", name)
		}
	}
	return nil
}
