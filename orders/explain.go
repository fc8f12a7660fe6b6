package orders

import (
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

// explain puts the grammar's failure into a player's words.
func (r *Reader) explain(c clause, err error) error {
	at, ok := errors.AsType[stuck](err)
	if !ok {
		return err
	}
	body := c.body()
	verb := class(0)
	if i := slices.IndexFunc(body, func(t token) bool { return t.class.isVerb() }); i >= 0 {
		verb = body[i].class
	}
	fix := "write " + strings.ReplaceAll(lessons[verb].pattern, "UNIT", c.unitText())
	if int(at) == len(c.tokens) {
		return fmt.Errorf("%s; %s", lessons[verb].unfinished, fix)
	}
	wrong, before := c.tokens[at], c.tokens[:at]
	text := quote(c.line[wrong.start:wrong.end])
	switch first := classAt(body, 0); {
	case wrong.class == tProvince && !wrong.known && nearestVerb(wrong.value) != "":
		return misspeltVerb(wrong)
	case first == tProvince && !body[0].known && nearestVerb(body[0].value) != "":
		return misspeltVerb(body[0])
	case first == tProvince && !body[0].known && has(body, tKind) && !r.resemblesProvince(body[0].value):
		return fmt.Errorf("%s is no part of an order; put the order on a line of its own", quote(body[0].value))
	case wrong.class.isVerb() && !has(before, tProvince):
		return fmt.Errorf("the unit's province must come before %s; %s", text, fix)
	case wrong.class == tKind && verb != 0 && endsOrder(classAt(before, len(before)-1)):
		return fmt.Errorf("a second order seems to start at %s; put each order on a line of its own", quote(c.line[wrong.start:c.tokens[len(c.tokens)-1].end]))
	case wrong.class == tProvince && verb == 0 && wrong.known:
		return fmt.Errorf("a dash or a word is missing before %s; to move, write %s - %s", text, c.unitText(), wrong.value)
	}
	return fmt.Errorf("%s does not belong here; %s", text, fix)
}

// unitText is the clause's unit, for use in a suggestion.
func (c clause) unitText() string {
	unit := subject(c.body())
	at := slices.IndexFunc(unit, isProvince)
	if at < 0 || !unit[at].known {
		return "A PROVINCE"
	}
	if unit[0].class == tKind {
		return unit[0].value + " " + unit[at].value
	}
	return unit[at].value
}

func misspeltVerb(t token) error {
	first, _, _ := strings.Cut(t.value, " ")
	return fmt.Errorf("%s is no word of an order; did you mean %s?", quote(first), nearestVerb(first))
}

var suggestedWords = strings.Fields("hold holds move moves support supports convoy convoys retreat retreats " +
	"cast casts changes permit build disband remove waive setup spells army fleet")

// nearestVerb gives the word of an order that the name's first word is a slip for, if any.
func nearestVerb(name string) string {
	first, _, _ := strings.Cut(name, " ")
	if near := typed.Nearest(first, suggestedWords); len(near) > 0 {
		return near[0]
	}
	return ""
}

func quote(text string) string {
	const longest = 40
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return `"` + text + `"`
}
