package orders

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var errHedged = errors.New("this is part of a sentence, so it was not taken as an order; put the order on a line of its own, with no condition")

// attempts lists the shapes of orders, right or wrong. Those of row n count
// where the words that are no part of an order weigh at most n.
var attempts = sync.OnceValue(func() []*regexp.Regexp {
	compile := func(shapes ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(shapes, "|")) }
	return []*regexp.Regexp{
		compile(`[Pp].*[vVsKZH]`, `[VsKZH].*[Pp]`, `^[aK]n?p+$`, `^PP$`, `^W[vV]`, `^s.*[KZC]`, `^[HZ]$`, `^Ha$`, `[vVs]Z`, `^H.*H$`),
		compile(`P.*[vVHK]`, `[vVHK].*P`, `^Ps.P$`, `^xC$`, `^pvy`, `^[aK]n?[xyp][sV]`, `^[aK]n?.?.H`, `^H.?[Kp]`, `^Hn`, `WC`),
		compile(`^W?[aK]n?P`, `^[aK]n?[xyp]+v`, `^[aK][vV].*P`, `^H.*[PZC]`, `^H[WK]`, `^P[^n]P$`, `^q[vV]P$`, `^P[vV]q$`, `B`, `VZ`, `^s.*C`, `^P[eq]V.*P$`),
		compile(`P[vV][aK]?P`, `P[vV]$`, `^Pv`, `Z.*Z`, `^H.*[PZ].*[PZ]`, `^[aK]n?[xypq]+v.*P`),
		compile(`Kn?P`, `^HnK`, `aP[vV]`, `VZ.*P`, `PVZ`, `^[Ppy]vP`, `^Pv[py]?$`, `^[aK]n?[pyq]v`, `^Kn?(x{0,2}[Ppqy]+x?|x)[vV]`),
	}
})

// weights say how strongly a word speaks for prose.
var weights = map[rune]int{isCode: 1, isForeign: 1, commonPlace: 2, isEveryday: 2}

// meant reports whether a clause was meant as an order.
func (r *Reader) meant(l line, c clause, fits bool) bool {
	body := c.body()
	if len(body) == 0 {
		return false
	}
	if fits && !slices.ContainsFunc(body, func(t token) bool { return !t.known }) {
		return true
	}
	if verb := body[0].class; verb == tSpells || verb == tSetup || verb == tPermit {
		if strings.HasPrefix(c.line[body[0].end:], ":") {
			return true
		}
	} else if len(body) == 1 && strings.HasPrefix(c.line[body[0].end:], ":") {
		return false // "Builds:" heads a list
	}
	shape, rules, weight := r.shape(c), attempts(), 0
	for _, letter := range shape {
		weight += weights[letter]
	}
	for _, w := range l.words {
		if (w.end <= c.tokens[0].start || w.start >= c.tokens[len(c.tokens)-1].end) && everyday.has(w.key) {
			weight++
		}
	}
	return slices.ContainsFunc(rules[min(weight, len(rules)-1):], func(rule *regexp.Regexp) bool { return rule.MatchString(shape) })
}

// narrates reports whether so many words lead up to a province in a clause
// that it is a sentence, which at most mentions an order. before counts
// the words of the prose that the line has had already.
func (c clause) narrates(before int) bool {
	const longOpening = 7
	chatter := before
	for _, t := range c.tokens {
		if !t.known {
			chatter += len(strings.Fields(t.value))
		} else if t.class == tProvince && chatter >= longOpening && chatter > before+1 { // one strange word may be a slip
			return true
		}
	}
	return false
}

// hedges are words that make the rest of a line something other than a plain order.
var hedges = phrasesOf(strings.Fields(`if unless when or else otherwise not dont never maybe perhaps might would could should why
	said says told asked suggest suggests suggested last`), tFiller)

// hedged reports whether a clause that is no order qualifies those beside it: "If Germany attacks, A Par - Bur".
func (c clause) hedged() bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool {
		return !t.known && t.class == tProvince && slices.ContainsFunc(split(t.value), func(w word) bool { return hedges.has(w.key) })
	})
}

// scrap reports whether a clause after an order may be a part of it, cut off by a stray comma.
func (r *Reader) scrap(c clause) bool {
	return c.tokens[0].value == "-" || c.tokens[0].class == tCoast || strings.ContainsAny(r.shape(c), string([]byte{isPlace, isSpell, isCanal}))
}
