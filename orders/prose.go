package orders

import (
	"slices"
	"strings"
)

// meant reports whether a clause that fits the grammar was meant as an order.
// "Welcome to the game" and "A happy new year to you" fit it too.
func (r *Reader) meant(c clause) bool {
	body := c.body()
	switch body[0].class {
	case tWaive:
		return true
	case tSetup:
		return classAt(body, 1) != tProvince || body[1].known
	case tSpells, tPermit:
		return strings.Contains(c.text, ":") || slices.ContainsFunc(body[1:], func(t token) bool { return t.known })
	}
	at := slices.IndexFunc(body, isProvince)
	if at < 0 || body[at].known || c.surelyKind(body, at-1) || r.resemblesProvince(body[at].value) {
		return true
	}
	if spell := slices.IndexFunc(body, func(t token) bool { return t.class == tSpell }); spell >= 0 {
		return body[spell].known
	}
	// The unit's province is like none on the map, so the rest must be in shorthand.
	shorthand := at+1 == len(body) || len(body[at+1].value) == 1
	if classAt(body, at-1) == tKind {
		return shorthand && isCode(body[at]) || slices.ContainsFunc(body, isKnownProvince) && (shorthand || isCode(body[at]))
	}
	return shorthand && !strings.Contains(body[at].value, " ") && slices.ContainsFunc(body, isKnownProvince)
}

// attempted reports whether a clause that does not fit the grammar was meant as an order.
func (r *Reader) attempted(c clause) bool {
	body := c.body()
	if len(body) == 0 {
		return false
	}
	for i, t := range body {
		if t.class == tCast && classAt(body, i+1) == tSpell && body[i+1].known || r.unitAt(c, body, i) {
			return true
		}
	}
	first, second := body[0], token{}
	if len(body) > 1 {
		second = body[1]
	}
	switch {
	case first.class == tKind: // "A - Bur"
		return second.class.isVerb() && slices.ContainsFunc(body, isKnownProvince)
	case first.class == tProvince:
		return r.startsWithProvince(body)
	case first.class >= tPermit && len(body) == 1:
		return len(first.value) > 1
	case first.class >= tPermit:
		return second.class == tKind && (len(body) == 2 || c.surelyKind(body, 1)) || second.class == tCount ||
			second.known && slices.Contains([]class{tProvince, tPower, tCanal, tSpell}, second.class)
	}
	return first.class.isVerb() && isKnownProvince(second)
}

// unitAt reports whether a unit's kind and a likely province start at body[i].
func (r *Reader) unitAt(c clause, body []token, i int) bool {
	at := i + 1
	if classAt(body, at) == tNumber {
		at++
	}
	switch {
	case body[i].class != tKind || classAt(body, at) != tProvince:
		return false
	case i > 0: // not "what a war"
		return body[at].known && (c.line[body[i].start:body[i].end] != "a" || classAt(body, at+1).isVerb())
	}
	if body[at].known || at > 1 {
		return true
	}
	rest := body[at+1:]
	firstWord, _, _ := strings.Cut(body[at].value, " ")
	return r.provinces.has(fold(firstWord)) && (c.surelyKind(body, 0) || slices.ContainsFunc(rest, isKnownProvince)) ||
		c.surelyKind(body, 0) && r.resemblesProvince(firstWord) ||
		isCode(body[at]) && len(rest) > 0 && rest[0].class.isVerb() && len(rest[0].value) == 1
}

// startsWithProvince is for a unit without its kind: "Par -", "Par Bur", "Par suports Mar".
func (r *Reader) startsWithProvince(body []token) bool {
	if !body[0].known || len(body) == 1 {
		return false
	}
	second := body[1]
	return second.class == tCoast && second.known || len(body) == 2 && isKnownProvince(second) ||
		second.class.isVerb() && (len(body) == 2 || len(second.value) == 1 || slices.ContainsFunc(body[2:], isKnownProvince)) ||
		second.class == tProvince && nearestVerb(second.value) != "" && r.namesProvince(body[1:])
}

func (r *Reader) namesProvince(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool {
		return t.class == tProvince && slices.ContainsFunc(keysOf(t.value), r.provinces.has)
	})
}

// surelyKind reports whether tokens[i] is a unit's kind or number, and no English "a".
func (c clause) surelyKind(tokens []token, i int) bool {
	switch classAt(tokens, i) {
	case tNumber:
		return true
	case tKind:
		return !strings.EqualFold(c.line[tokens[i].start:tokens[i].end], "a") && !strings.HasPrefix(c.line[tokens[i].end:], ".")
	}
	return false
}

// mentionsBoard is for the scraps after an order, which may be a part of it cut off by a stray comma.
func (c clause) mentionsBoard() bool {
	return c.tokens[0].value == "-" || c.tokens[0].class == tCoast || slices.ContainsFunc(c.tokens, isKnownProvince)
}

func isKnownProvince(t token) bool { return t.class == tProvince && t.known }

func isCode(t token) bool { return len(t.value) == 3 }
