package orders

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/orders/typed"
)

// lesson is what to say of an order with a given verb.
type lesson struct {
	unfinished string
	pattern    string // UNIT stands for the player's own words, if they name a unit
}

var lessons = map[class]lesson{
	0:         {"the unit has no order", "UNIT H to hold, UNIT - PROVINCE to move, or Build UNIT"},
	tHold:     {"the order names no unit", "UNIT H"},
	tMove:     {"the move has no destination", "UNIT - PROVINCE"},
	tConvoyed: {"the move has no destination", "UNIT - PROVINCE via convoy"},
	tSupport:  {"the support is unfinished", "UNIT S A PROVINCE, or UNIT S A FROM - TO"},
	tConvoy:   {"a convoy names the army and where it goes", "UNIT C A FROM - TO"},
	tChange:   {"the change is unfinished", "F PROVINCE - A PROVINCE, or the reverse"},
	tCast:     {"the cast is unfinished", "UNIT casts SPELL, then the target if the spell has one"},
	tPermit:   {"a permit names a power and a canal", "Permit POWER CANAL"},
	tBuild:    {"the build names no province", "Build A PROVINCE, or Build F PROVINCE"},
	tDisband:  {"the order names no province", "Disband A PROVINCE"},
	tWaive:    {"the order is unfinished", "Waive, once for each build that you give up"},
	tSetup:    {"the set-up is unfinished", "Setup 1: 2A/F PROVINCE, A PROVINCE, F PROVINCE"},
	tSpells:   {"the list names no spell", "Spells: sds, gate, woo"},
}

// fault puts what is wrong with a clause into a player's words. One that fits
// the grammar may still hide a slip in a name, as "Flet Lon - Nth" does.
func (r *Reader) fault(c clause, err error) error {
	body := c.body()
	switch {
	case has(body, tBlanket):
		return errors.New("no order covers several units; give each its own, as in A PROVINCE H, or write Waive for each build")
	case has(body, tProxy):
		return errors.New("there are no proxies; give the unit an order yourself")
	case len(body) > 0 && body[0].class == tProvince && !body[0].known:
		if stray := r.strayOpening(c, body, err == nil); stray != nil {
			return stray
		}
	case len(body) > 1 && (body[0].class == tBuild || body[0].class == tDisband):
		if stray := r.unknownKind(body[1]); stray != nil {
			return stray
		}
	}
	if at, ok := errors.AsType[stuck](err); ok {
		return c.explain(int(at))
	}
	return err
}

// strayOpening explains a first word that is no part of any province's name.
func (r *Reader) strayOpening(c clause, body []token, fits bool) error {
	name := body[0].value
	words, shape := strings.Fields(name), r.shape(c)
	first, slip := words[0], slices.IndexFunc(words, func(w string) bool { return !r.provinces.has(fold(w)) && nearestVerb(w) != "" })
	switch {
	case strings.Count(shape, string(isSpell)) > 1 || shape == string(isSpell):
		return errors.New("a list of spells goes on one line of its own; write " + lessons[tSpells].pattern)
	case strings.HasPrefix(shape, string(isSpell)):
		return errors.New("name the unit that casts; write A PROVINCE casts " + name)
	case slip < 0 && strings.Contains(shape, string(isCanal)) && strings.Contains(shape, string(isPower)):
		return errors.New("to open a canal to a power, write " + lessons[tPermit].pattern)
	case r.unknownKind(body[0]) != nil:
		return r.unknownKind(body[0])
	case fits && r.resemblesProvince(name):
		return nil
	case slip >= 0:
		return misspeltVerb(words[slip])
	case r.resemblesProvince(name), fits && len(words) == 1 && !everyday.has(fold(first)):
		return nil
	}
	return fmt.Errorf("%s is no part of an order; put the order on a line of its own", quote(first))
}

// unknownKind explains a name such as "2F Bre".
func (r *Reader) unknownKind(t token) error {
	const longest = 2
	kind, rest, _ := strings.Cut(t.value, " ")
	if t.known || len(kind) > longest || typed.Hedges(kind) || !r.provinces.has(fold(rest)) || r.provinceWords[fold(rest)] {
		return nil
	}
	return fmt.Errorf("there is no kind of unit %s; the kinds are A, F, B, 2A, 2B, 2A/F and 3A/F", quote(kind))
}

// explain describes the token at which the grammar could go no further.
func (c clause) explain(at int) error {
	body := c.body()
	verb := class(0)
	if i := slices.IndexFunc(body, func(t token) bool { return t.class.isVerb() }); i >= 0 {
		verb = body[i].class
	}
	fix := "write " + strings.ReplaceAll(lessons[verb].pattern, "UNIT", c.unitText())
	// A word after a unit is first taken for the next unit of a set-up.
	for i := 1; i < at; i++ {
		if t := c.tokens[i]; t.class == tProvince && !t.known && endsOrder(c.tokens[i-1].class) {
			at = i
		}
	}
	if at == len(c.tokens) {
		if verb == tMove && classAt(body, 0) == tMove && has(body, tProvince) && !has(body[1:], tMove) {
			return fmt.Errorf("a move names where the unit is and where it goes; %s", fix)
		}
		return fmt.Errorf("%s; %s", lessons[verb].unfinished, fix)
	}
	return c.misplaced(at, verb, fix)
}

func (c clause) misplaced(at int, verb class, fix string) error {
	wrong, before := c.tokens[at], c.tokens[:at]
	text := quote(cmp.Or(c.line[wrong.start:wrong.end], wrong.value))
	_, unfinished := parseTokens(before)
	complete := unfinished == nil && verb != 0
	switch last := classAt(before, len(before)-1); {
	case wrong.class == tProvince && !wrong.known && nearestVerb(wrong.value) != "":
		return misspeltVerb(wrong.value)
	case wrong.class.isVerb() && !has(before, tProvince):
		return fmt.Errorf("the unit's province must come before %s; %s", text, fix)
	case verb != 0 && endsOrder(last) && (wrong.class == tKind || complete && wrong.class == tProvince && wrong.known && classAt(c.tokens, at+1).isVerb()):
		return fmt.Errorf("a second order seems to start at %s; put each order on a line of its own", quote(c.line[wrong.start:max(wrong.end, c.tokens[len(c.tokens)-1].end)]))
	case wrong.class == tProvince && wrong.known && verb == 0:
		return fmt.Errorf("a dash or a word is missing before %s; to move, write %s - %s", text, c.unitText(), wrong.value)
	case wrong.class == tProvince && wrong.known && last == tProvince && !has(before, tMove) && (verb == tSupport || verb == tConvoy):
		return fmt.Errorf("a dash is missing before %s; %s", text, fix)
	case complete && !wrong.known:
		return fmt.Errorf("%s does not belong here; leave it out, or put # before a remark", text)
	}
	return fmt.Errorf("%s does not belong here; %s", text, fix)
}

// unitText is the clause's unit, for use in a suggestion.
func (c clause) unitText() string {
	unit := subject(c.body())
	at := index(unit, tProvince)
	if at < 0 || !unit[at].known {
		return "A PROVINCE"
	}
	if unit[0].class == tKind {
		return unit[0].value + " " + unit[at].value
	}
	return unit[at].value
}

func misspeltVerb(name string) error {
	first, _, _ := strings.Cut(name, " ")
	return fmt.Errorf("%s is no word of an order; did you mean %s?", quote(first), nearestVerb(first))
}

func quote(text string) string {
	const longest = 40
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return `"` + text + `"`
}
