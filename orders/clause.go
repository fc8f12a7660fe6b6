package orders

import (
	"slices"
	"strings"
)

// clause is the tokens of one order.
type clause struct {
	tokens []token
	text   string
	line   string // that the tokens' offsets refer to
}

// clausesOf cuts a line into orders. A piece that cannot stand alone joins the
// one before it ("Setup 1: 2A/F Bog, A Paz") or borrows from it ("A Paz H, casts pig").
func (r *Reader) clausesOf(tokens []token, text string) []clause {
	var clauses []clause
	start := 0
	for _, piece := range pieces(tokens) {
		first, end := piece[0].start, piece[len(piece)-1].end
		piece = r.settle(reorder(piece))
		var previous clause
		if len(clauses) > 0 {
			previous = clauses[len(clauses)-1]
		}
		if previous.continuedBy(piece) {
			clauses, piece = clauses[:len(clauses)-1], slices.Concat(previous.tokens, piece)
		} else {
			start = first
			if loan := previous.loanTo(piece); len(loan) > 0 {
				piece = slices.Concat(loan, piece)
			}
		}
		if strings.Count(text[start:end], "(") > strings.Count(text[start:end], ")") && strings.HasPrefix(text[end:], ")") {
			end++
		}
		clauses = append(clauses, clause{tokens: piece, text: text[start:end], line: text})
	}
	return clauses
}

// pieces cuts at each break, and drops the tokens that say nothing.
func pieces(tokens []token) [][]token {
	var all [][]token
	piece := make([]token, 0, len(tokens))
	cut := func() {
		if len(piece) > 0 {
			all, piece = append(all, slices.Clip(piece)), piece[len(piece):]
		}
	}
	for i, t := range tokens {
		before, after := classAt(piece, len(piece)-1), classAt(tokens, i+1)
		t.origin = i > 0 && tokens[i-1].class == tFiller && tokens[i-1].value == originMark
		switch {
		case t.class == tBreak, t.class == tStop && endsOrder(before) && opensOrder(piece, tokens[i+1:]):
			cut()
		case t.class == tFiller, t.class == tStop:
		case t.value == "-" && len(piece) == 0 && classAt(tokens, i-1) == tFiller: // "Thanks - Sam"
		case t.class == tMove && (before == tMove || before == tChange || before == tConvoyed):
			piece[len(piece)-1].end, piece[len(piece)-1].value = t.end, t.value // "moves to"
		case t.value == "-" && (after == tCoast && classAt(tokens, i+2) != tProvince || after.isVerb() && after != tMove): // "Stp-nc", "A Par - holds"
		case t.class == tCast && (has(piece, tHold) || has(piece, tSupport)),
			t.class == tKind && endsOrder(before) && after == tProvince && (piece[0].class == tBuild || piece[0].class == tDisband): // "Build A Par F Bre"
			cut()
			fallthrough
		default:
			piece = append(piece, t)
		}
	}
	cut()
	return all
}

// opensOrder reports whether a new order starts after a full stop, as it does not in "casts es Ast. Mos".
func opensOrder(piece, rest []token) bool {
	next := classAt(rest, 0)
	finished := slices.ContainsFunc(piece, func(t token) bool { return t.class.isVerb() })
	return next == tKind || next.isVerb() && next >= tPermit || finished && next == tProvince && classAt(rest, len(subject(rest))).isVerb()
}

func endsOrder(c class) bool {
	return c == tProvince || c == tCoast || c == tHold || c == tSpell || c == tCanal || c == tWaive
}

// settle decides by its place what a word with two meanings is: B is a Byakhee
// or a build, R a retreat or a removal, and a name before a supported unit a power.
func (r *Reader) settle(piece []token) []token {
	for i := range piece {
		t, before, after := &piece[i], classAt(piece, i-1), classAt(piece, i+1)
		opens := i == 0 || i == 1 && before == tPower
		closes := after == 0 && (before == tProvince || before == tCoast)
		switch {
		case t.class == tKind && t.value == "B" && t.end-t.start == 1 && (closes || opens && (after == tKind || after == tWaive)):
			t.class = tBuild
		case t.class == tMove && strings.EqualFold(t.value, "r") && (closes || opens && !has(piece[i+1:], tMove)):
			t.class = tDisband
		case t.class == tProvince && after == tKind && (before == tSupport || before == tConvoy):
			t.class = tPower
			t.value, t.known = r.powerBeginning(t.value)
		case t.class == tKind && t.value == "F" && t.end-t.start == 1 && before == tProvince && after == tKind:
			t.class = tConvoy // njudge's "ferry"
		case t.class == tCount && (before == tProvince || before == tCoast) && after.isVerb(): // "F IND (2) - CGH"
			t.class = tNumber
		}
	}
	return piece
}

// body is the clause without the power that may head it.
func (c clause) body() []token {
	tokens := c.tokens
	if classAt(tokens, 0) == tPower {
		tokens = tokens[1:]
		if len(tokens) > 0 && tokens[0].value == "-" {
			return tokens[1:]
		}
	}
	return tokens
}

// subject is the unit that the tokens start with.
func subject(tokens []token) []token {
	n := 0
	for n < len(tokens) && slices.Contains([]class{tKind, tNumber, tProvince, tCoast}, tokens[n].class) {
		n++
	}
	return tokens[:n]
}

func onlyUnits(tokens []token) bool { return len(tokens) > 0 && len(subject(tokens)) == len(tokens) }

func (c clause) continuedBy(piece []token) bool {
	body := c.body()
	switch {
	case len(body) == 0:
		return false
	case piece[0].class == tVia:
		return has(body, tMove)
	case !onlyUnits(piece):
		return false
	case body[0].class == tSetup:
		return true
	case onlyUnits(body):
		return body[0].class == tKind && (piece[0].class == tKind || piece[0].known)
	}
	// "via Eng, Mid" and "casts es between Ast and Mos"
	return len(piece) == 1 && piece[0].known && body[len(body)-1].class == tProvince &&
		(has(body, tVia) || classAt(body, len(body)-2) == tSpell)
}

// loanTo gives the unit or the verb that the next piece leaves unsaid.
func (c clause) loanTo(piece []token) []token {
	body, verb := c.body(), piece[0].class
	switch first := classAt(body, 0); {
	case verb == tCast, has(body, tCast) && (verb == tSupport || verb == tHold && len(piece) == 1):
		return subject(body)
	case first != tBuild && first != tDisband || !onlyUnits(piece):
		return nil
	case verb != tKind && classAt(body, 1) == tKind && strings.HasSuffix(fold(c.line[body[1].start:body[1].end]), "s"): // "Build fleets in Bre and Mar"
		return body[:2]
	}
	return body[:1]
}
