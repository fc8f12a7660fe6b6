package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/draw/raster"
	"cthulhoid/mapdata"
)

// An identity is how a power is told from the rest.
type identity struct {
	scheme
	// initials are two letters in standard Diplomacy, where A and F would read as kinds of unit.
	initials string
	name     string
}

// orGrey gives a sample in the legend, which is no power's, its colour.
func (id identity) orGrey() identity {
	id.scheme = cmp.Or(id.scheme, grey)
	return id
}

// A colouring is the identities of a map's powers, and a palette that holds their colours.
type colouring struct {
	identities map[board.Power]identity
	palette    *raster.Palette
}

func (c *colouring) identity(p board.Power) identity { return c.identities[p].orGrey() }

var usualSchemes = map[board.Power]scheme{
	board.Austria: flame, board.England: indigo, board.France: ice, board.Germany: umber, board.Italy: green, board.Russia: rose, board.Turkey: yellow,
	board.Cthulhu: green, board.Hastur: yellow, board.Ithaqua: ice, board.Tsathoggua: umber, board.Nyogtha: rose, board.Glaaki: indigo, board.Yig: flame,
}

// usualColouring serves every map that names no powers.
var usualColouring = sync.OnceValue(func() *colouring {
	c := &colouring{map[board.Power]identity{}, newPalette(schemes, true)}
	for p, scheme := range usualSchemes {
		initials := p.String()[:1]
		if board.Standard.Has(p) {
			initials = p.String()[:2]
		}
		c.identities[p] = identity{scheme, initials, p.String()}
	}
	return c
})

var colourings = newCache[string, *colouring](32)

func colouringOf(m *mapdata.Map) *colouring {
	if m.Powers() == nil {
		return usualColouring()
	}
	return colourings.get(fmt.Sprintf("%q", m.Powers()), func() *colouring {
		roster, own, initials := board.Standard.Roster(m), schemesFor(m.Powers()), initialsFor(m.Powers())
		c := &colouring{map[board.Power]identity{board.Humans: {name: roster.Name(board.Humans)}}, newPalette(slices.Concat(schemes, own), false)}
		for i, p := range roster.Powers() {
			c.identities[p] = identity{own[i], initials[i], roster.Name(p)}
		}
		return c
	})
}

// schemesFor gives each power the colour that its map asks for, or that its name has in standard
// Diplomacy, or else a free one. Past twelve powers the colours come round again, with other patterns.
func schemesFor(powers []mapdata.Power) []scheme {
	all := slices.Concat(schemes, moreSchemes)
	var free []scheme
	for round := 0; len(free) < len(powers); round++ {
		for i, s := range all {
			s.pattern = all[(i+5*round)%len(all)].pattern
			free = append(free, s)
		}
	}
	chosen := make([]scheme, len(powers))
	for i, p := range powers {
		first, _, _ := strings.Cut(p.Name, "-")
		namesake, _ := board.ParsePower(first)
		if at := slices.Index(free, usualSchemes[namesake]); at >= 0 {
			chosen[i] = free[at]
			free = slices.Delete(free, at, at+1)
		}
	}
	for i, p := range powers {
		if chosen[i] == (scheme{}) {
			chosen[i], free = free[0], free[1:]
		}
		if rgb, err := strconv.ParseUint(strings.TrimPrefix(p.Colour, "#"), 16, 24); err == nil {
			chosen[i] = schemeIn(raster.Colour(rgb), chosen[i].pattern)
		}
	}
	return chosen
}

func schemeIn(body raster.Colour, pattern pattern) scheme {
	brightness := 0.3*float64(body>>16) + 0.59*float64(body>>8&255) + 0.11*float64(body&255)
	if brightness > 140 {
		return scheme{body: body, letter: ink, tint: body.Mix(white, 0.35), pattern: pattern}
	}
	return scheme{body: body, letter: white, tint: body.Mix(white, 0.62), pattern: pattern}
}

// initialsFor gives each power two letters of its own: those of its two words, or its first and the earliest that is free.
func initialsFor(powers []mapdata.Power) (all []string) {
	for i, p := range powers {
		words := strings.FieldsFunc(p.Name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		letters := []rune(strings.Join(words, ""))
		var choices []string
		if len(words) > 1 {
			choices = append(choices, string(letters[0])+string([]rune(words[1])[0]))
		}
		for _, next := range letters[1:] {
			choices = append(choices, string(letters[0])+string(next))
		}
		choices = slices.DeleteFunc(choices, func(choice string) bool {
			return slices.ContainsFunc(all, func(taken string) bool { return strings.EqualFold(taken, choice) })
		})
		all = append(all, append(choices, strconv.Itoa(i+1))[0])
	}
	return all
}

// Badge is how a power is marked in pictures, for a page to match. Colours are in CSS's #rrggbb.
type Badge struct {
	Initials string
	Colour   string // of its units
	Text     string // of the initials on Colour
}

// BadgeOf gives a power's badge on a map. Anyone who does not play has a grey one with no initials.
func BadgeOf(m *mapdata.Map, p board.Power) Badge {
	css := func(c raster.Colour) string { return fmt.Sprintf("#%06x", uint32(c)) }
	id := colouringOf(m).identity(p)
	return Badge{Initials: id.initials, Colour: css(id.body), Text: css(id.letter)}
}
