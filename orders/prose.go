package orders

import (
	"regexp"
	"slices"
	"strings"

	"cthulhoid/orders/typed"
)

// An attempt is the shape of an order, right or wrong, in the letters of shape.go.
type attempt struct {
	chatter int // the most that the words which are no part of an order may weigh
	shape   *regexp.Regexp
	example string // that no other row takes
}

const anyChatter = 4

var attempts = []attempt{
	{0, regexp.MustCompile(`[Pp].*[vVsKZH]`), "Paris suports"},
	{0, regexp.MustCompile(`[VsKZH].*[Pp]`), "to Burgandy"},
	{0, regexp.MustCompile(`^[aK]n?p+$`), "A Burgandy"},
	{0, regexp.MustCompile(`^PP$`), "Paris Burgundy"},
	{0, regexp.MustCompile(`^W[vV]`), "Yig moves"},
	{0, regexp.MustCompile(`^s.*[KZC]`), "biuld two fleets"},
	{0, regexp.MustCompile(`^[HZ]$`), "Build"},
	{0, regexp.MustCompile(`^Ha$`), "build a"},
	{0, regexp.MustCompile(`[vVs]Z`), "A cats sds"},
	{0, regexp.MustCompile(`^H.*H$`), "Remove build"},
	{1, regexp.MustCompile(`P.*[vVHK]`), "Paris to Xyz"},
	{1, regexp.MustCompile(`[vVHK].*P`), "Xyz to Paris"},
	{1, regexp.MustCompile(`^Ps.P$`), "Paris suports Xyz Burgundy"},
	{1, regexp.MustCompile(`^xC$`), "Unblock Suez"},
	{1, regexp.MustCompile(`^pvy`), "Burgandy - Xyz"},
	{1, regexp.MustCompile(`^[aK]n?[xyp][sV]`), "A Xyz holds"},
	{1, regexp.MustCompile(`^[aK]n?.?.H`), "A Xyz disband"},
	{1, regexp.MustCompile(`^H.?[Kp]`), "Build Burgandy quickly"},
	{1, regexp.MustCompile(`^Hn`), "Build 2"},
	{1, regexp.MustCompile(`WC`), "Yig Suez"},
	{2, regexp.MustCompile(`^W?[aK]n?P`), "A Paris"},
	{2, regexp.MustCompile(`^[aK]n?[xyp]+v`), "A Upper Volta -"},
	{2, regexp.MustCompile(`^[aK][vV].*P`), "A to Paris now"},
	{2, regexp.MustCompile(`^H.*[PZC]`), "Build Paris now"},
	{2, regexp.MustCompile(`^H[WK]`), "Permit Yig"},
	{2, regexp.MustCompile(`^P[^n]P$`), "Paris towards Burgundy"},
	{2, regexp.MustCompile(`^q[vV]P$`), "home - Paris"},
	{2, regexp.MustCompile(`^P[vV]q$`), "Paris to home"},
	{2, regexp.MustCompile(`B`), "all units hold"},
	{2, regexp.MustCompile(`VZ`), "cast sds now"},
	{2, regexp.MustCompile(`^s.*C`), "Permti Yog Suez"},
	{2, regexp.MustCompile(`^P[eq]V.*P$`), "Paris will move to Burgundy"},
	{3, regexp.MustCompile(`P[vV][aK]?P`), "Paris to Burgundy now"},
	{3, regexp.MustCompile(`P[vV]$`), "now Paris to"},
	{3, regexp.MustCompile(`^Pv`), "Paris - Upper Volta"},
	{3, regexp.MustCompile(`Z.*Z`), "I want sds gate"},
	{3, regexp.MustCompile(`^H.*[PZ].*[PZ]`), "Build Paris now quickly Burgundy"},
	{3, regexp.MustCompile(`^[aK]n?[xypq]+v.*P`), "A Upper Volta Republic - Paris"},
	{anyChatter, regexp.MustCompile(`Kn?P`), "I will use F London"},
	{anyChatter, regexp.MustCompile(`^HnK`), "Setup 2 F home now"},
	{anyChatter, regexp.MustCompile(`aP[vV]`), "I will use a Paris to Burgundy"},
	{anyChatter, regexp.MustCompile(`VZ.*P`), "I will cast sds Paris"},
	{anyChatter, regexp.MustCompile(`PVZ`), "I have Paris cast sds"},
	{anyChatter, regexp.MustCompile(`^[Ppy]vP`), "Paris - Burgundy as we had it"},
	{anyChatter, regexp.MustCompile(`^Pv[py]?$`), "Paris - Burgandy, as we had it"},
	{anyChatter, regexp.MustCompile(`^[aK]n?[pyq]v`), "A Xyz - Upper Volta now"},
	{anyChatter, regexp.MustCompile(`^Kn?(x{0,2}[Ppqy]+x?|x)[vV]`), "F Atlantis holds for now"},
}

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
	shape, weight := r.shape(c), 0
	for _, letter := range shape {
		weight += weights[letter]
	}
	for _, w := range l.words {
		if (w.end <= c.tokens[0].start || w.start >= c.tokens[len(c.tokens)-1].end) && everyday.has(w.key) {
			weight++
		}
	}
	return slices.ContainsFunc(attempts, func(a attempt) bool { return min(weight, anyChatter) <= a.chatter && a.shape.MatchString(shape) })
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

// hedged reports whether a clause that is no order qualifies those beside it: "If Germany attacks, A Par - Bur".
func (c clause) hedged() bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool {
		return !t.known && t.class == tProvince && typed.Hedges(t.value)
	})
}

// scrap reports whether a clause after an order may be a part of it, cut off by a stray comma.
func (r *Reader) scrap(c clause) bool {
	return c.tokens[0].value == "-" || c.tokens[0].class == tCoast || strings.ContainsAny(r.shape(c), string([]byte{isPlace, isSpell, isCanal}))
}
