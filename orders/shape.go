package orders

import "strings"

// The grammar cannot tell prose from an order: "Welcome to the game" fits it,
// and "Par hodl" does not. So a clause is reduced to its shape, a letter for each word.
const (
	isPlace     = 'P'
	nearPlace   = 'p' // a slip for a province
	commonPlace = 'q' // the same, but an everyday word too, as autocorrection leaves
	isKind      = 'K'
	isArticle   = 'a' // an army, or English
	isShortVerb = 'v' // a dash or one letter
	isVerb      = 'V'
	isHeading   = 'H' // a verb that opens an order: Build, Permit, Spells
	nearVerb    = 's' // a slip for a word of an order
	isSpell     = 'Z'
	isPower     = 'W'
	isCanal     = 'C'
	isNumber    = 'n'
	isBlanket   = 'B' // "all units hold"
	isCode      = 'y' // up to three letters that are none of these
	isEveryday  = 'e'
	isForeign   = 'x'
)

func (r *Reader) shape(c clause) string {
	// Looking for slips is slow, and an order has few.
	const mostSlips = 4
	unknown := 0
	for _, t := range c.tokens {
		if !t.known {
			unknown += 1 + strings.Count(t.value, " ")
		}
	}
	slips := unknown <= mostSlips || unknown <= 2*mostSlips && c.tokens[0].class == tKind
	var shape []byte
	for _, t := range c.tokens {
		switch {
		case t.class == tCoast, t.class == tJunk && t.value != "@", t.start == t.end:
		case t.class == tCount && len(t.value) > 2: // a date or a telephone number
			shape = append(shape, isForeign, isForeign)
		case t.known:
			shape = append(shape, c.letter(t))
		case slips && strings.IndexByte(t.value, ' ') > 1 && r.slipForProvince(t.value):
			shape = append(shape, nearPlace)
		default:
			shape = r.respell(shape, split(t.value), slips)
		}
	}
	return string(shape)
}

func (c clause) letter(t token) byte {
	text := c.line[t.start:t.end]
	switch {
	case t.class == tKind && (text == "a" || text == "A" && t.start == c.tokens[0].start || strings.HasPrefix(c.line[t.end:], ".")):
		return isArticle
	case t.class.isVerb() && (len(text) == 1 || t.value == "-" && !inWord(rune(text[0]))):
		return isShortVerb
	case t.class.isVerb() && t.class >= tPermit:
		return isHeading
	case t.class.isVerb():
		return isVerb
	}
	if letter, ok := letters[t.class]; ok {
		return letter
	}
	return isForeign
}

var letters = map[class]byte{
	tProvince: isPlace, tKind: isKind, tSpell: isSpell, tPower: isPower, tCanal: isCanal,
	tNumber: isNumber, tCount: isNumber, tBlanket: isBlanket, tProxy: isVerb,
}

// respell adds a letter for each word of a name that is on no list, since the scanner runs such words together.
func (r *Reader) respell(shape []byte, words []word, slips bool) []byte {
	for len(words) > 0 {
		key, letter, length := words[0].key, byte(isForeign), 1
		switch place, spell := r.provinces.longest(words, false), r.spells.longest(words, false); {
		case place.length > 0:
			letter, length = isPlace, place.length
		case spell.length > 0:
			letter, length = isSpell, spell.length
		case r.canals.has(key):
			letter = isCanal
		case everyday.has(key) && slips && len(key) > 2 && r.slipForProvince(key):
			letter = commonPlace
		case everyday.has(key):
			letter = isEveryday
		case !slips:
		case r.parts(key) != "":
			shape, words = append(shape, r.parts(key)...), words[1:]
			continue
		case nearestVerb(key) != "":
			letter = nearVerb
		case r.resemblesProvince(key):
			letter = nearPlace
		case len(key) <= 3:
			letter = isCode
		}
		shape, words = append(shape, letter), words[length:]
	}
	return shape
}

// everyday words are taken as written, however like a province or a verb they are.
var everyday = phrasesOf(strings.Fields(`i ill im id about after all any are as back bad be been before best big bit but bye call can come
	day dear did do does end far few for fun game get going good got greetings had has have he her here him his home how if is it its just
	last late like long lot love luck made may me more most much new next nice no non not now of off old one only or our out over own
	put read said saw say see sent she so some than that their them there these they this time told too top try turn up us use very
	was way we week welcome well were what when which while who why will win yes yet you your`), tFiller)

// parts splits two words run together, as in "APar" and "Parisholds".
func (r *Reader) parts(key string) string {
	const longest = 40
	for i := 1; i < min(len(key), longest); i++ {
		for gap := range 2 { // a space may have been mistyped
			head, tail := key[:i], key[min(i+gap, len(key)):]
			switch {
			case r.powers.has(head) && r.canals.has(tail):
				return string([]byte{isPower, isCanal})
			case keywords.is(head, func(c class) bool { return c == tKind }) && r.provinces.has(tail):
				return string(nearPlace)
			case (len(head) > 2 || head == "to") && keywords.is(head, class.isVerb) && r.provinces.has(tail):
				return string([]byte{nearVerb, nearPlace})
			case (len(tail) > 2 || tail == "to" || tail == "h") && keywords.is(tail, class.isVerb) && r.provinces.has(head):
				return string([]byte{nearPlace, nearVerb})
			}
		}
	}
	return ""
}
