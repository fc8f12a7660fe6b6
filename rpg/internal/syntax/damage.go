package syntax

import (
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dice"
)

// How much of its wielder's damage bonus a weapon adds.
const (
	FullBonus = "full"
	HalfBonus = "half"
)

// Damage is a weapon's dice as books write them: 1d4+DB, 1d8+half DB or 4d6/2d6/1d6.
type Damage struct {
	// ByRange has the dice for each range, nearest first.
	ByRange []*dice.Expr
	// Bonus is FullBonus, HalfBonus or "".
	Bonus string
}

// Dice is the damage without its bonus.
func (d Damage) Dice() string {
	var parts []string
	for _, expr := range d.ByRange {
		parts = append(parts, expr.String())
	}
	return strings.Join(parts, "/")
}

var bonusSpellings = []struct{ words, bonus string }{
	{"+ DB / 2", HalfBonus}, {"+ HALF DB", HalfBonus}, {"+ ½ DB", HalfBonus}, {"+ 1 / 2 DB", HalfBonus},
	{"+ HALF DAMAGE BONUS", HalfBonus}, {"+ ½ DAMAGE BONUS", HalfBonus}, {"+ DB", FullBonus}, {"+ DAMAGE BONUS", FullBonus},
}

// cutBonus finds the "+DB" that ends the damage which leads a phrase. It gives how
// many tokens the dice take, and how many the whole.
func (p Phrase) cutBonus() (bonus string, diceEnd, end int) {
	n := p.diceLength()
	for at := range n {
		for _, spelling := range bonusSpellings {
			if words := strings.Fields(spelling.words); p[at:].StartsWith(words...) {
				return spelling.bonus, at, at + len(words)
			}
		}
	}
	return "", n, n
}

// DamageLength is how many tokens could belong to the damage that leads the phrase.
func (p Phrase) DamageLength() int {
	_, _, end := p.cutBonus()
	return end
}

// ParseDamage reads the whole phrase.
func ParseDamage(p Phrase) (d Damage, err error) {
	bonus, diceEnd, end := p.cutBonus()
	d.Bonus = bonus
	if end == len(p) {
		p = p[:diceEnd]
	}
	parts := p.Split("/")
	// A slash before a number divides.
	if len(parts) < 2 || slices.ContainsFunc(parts, func(part Phrase) bool { return !part[0].IsDice() }) {
		parts = []Phrase{p}
	}
	for _, part := range parts {
		expr, err := dice.Parse(part.String())
		if err != nil {
			return d, err
		}
		d.ByRange = append(d.ByRange, expr)
	}
	return d, nil
}
