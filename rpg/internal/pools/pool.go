// Package pools holds the rules of 1-2-3 Cthulhu, whose every roll is a pool of dice.
package pools

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// Rules are the system's own commands.
var Rules = play.Rules{
	"CHECK":   checkRule,
	"IMPROVE": improveRule,
	"SAN":     sanityRule,
	"BOUT":    boutRule,
	"ATTACK":  {Plan: planAttack, Attack: true},
	"DEFEND":  defendRule,
	"DAMAGE":  damageRule,
	"HEAL":    healRule,
	"TREAT":   treatRule,
	"DAY":     dayRule,
}

const maxDots = 3

var faithOption = syntax.Count("FAITH", 0, maxDots)

// options are those of a command that rolls a pool, and can have the given traits typed.
func options(flags, traits string, others ...syntax.Option) []syntax.Option {
	for name := range strings.FieldsSeq(traits) {
		others = append(others, syntax.Number(name, 0, table.MaxPool).Trait(name))
	}
	return play.Options(flags+" D3", others...)
}

// A pool is dice that are yet to be rolled.
type pool struct {
	sheet *table.Sheet
	terms []play.Value
	d3    bool
}

func newPool(side *play.Side) pool { return pool{sheet: side.Sheet, d3: side.Has("D3")} }

func (p *pool) add(name string, n int) {
	p.terms = append(slices.Clip(p.terms), play.Value{N: n, Trait: name})
}

func (p pool) size() (n int) {
	for _, term := range p.terms {
		n += term.N
	}
	return n
}

func (p pool) withinLimit() error {
	if p.size() > table.MaxPool {
		return fmt.Errorf("a pool holds at most %d dice; use fewer", table.MaxPool)
	}
	return nil
}

// traitPool adds up traits that are typed as options or are on the sheet. A skill not given is 0.
func traitPool(side *play.Side, traits ...string) (pool, error) {
	var terms []play.Value
	for _, trait := range traits {
		n, _ := side.Known(trait)
		if table.OneTwoThree.Trait(trait).Class != table.Skill {
			var err error
			if n, err = side.Need(trait); err != nil {
				return pool{}, err
			}
		}
		terms = append(terms, play.Value{N: n, Trait: trait})
	}
	p := newPool(side)
	p.terms = terms
	return p, p.withinLimit()
}

// sum reads terms with plus signs between.
func sum(side *play.Side, p syntax.Phrase) (terms []play.Value, err error) {
	p = dotsInPlace(p)
	for more := true; more; {
		var term syntax.Phrase
		term, p, more = p.Cut("+")
		if len(term) == 0 {
			return nil, errors.New("the pool is missing or stops short; write one such as 3, 2+1 or Dexterity+Athletics")
		}
		v, err := readTerm(side, term)
		if err != nil {
			return nil, err
		}
		terms = append(terms, v)
	}
	return terms, nil
}

// dotsInPlace turns "Dexterity+Athletics Dexterity 2" into "Dexterity 2+Athletics", so
// that a pool's traits can be typed after it as a weapon's are.
func dotsInPlace(p syntax.Phrase) syntax.Phrase {
	last := len(p) - 1
	if last < 0 || !p[last].IsNumber() {
		return p
	}
	traitOf := func(words syntax.Phrase) string {
		if _, rest := words.Label(); len(rest) > 0 {
			return ""
		}
		name, _ := table.OneTwoThree.FindTrait(words.String(), nil)
		return name
	}
	const longestName = 2 // words
	for start := last - 1; start >= max(1, last-longestName) && p[start].IsWord(); start-- {
		typed := traitOf(p[start:last])
		if typed == "" || p[start-1].Text == "+" {
			continue
		}
		pool := dotsInPlace(p[:start])
		end := 0
		for _, term := range pool.Split("+") {
			end += len(term)
			if traitOf(term) == typed {
				return slices.Concat(pool[:end], p[last:], pool[end:])
			}
			end++
		}
	}
	return p
}

func readTerm(side *play.Side, term syntax.Phrase) (play.Value, error) {
	if label, rest := term.Label(); len(rest) == 0 && side.SheetOrStandby() == nil {
		name, err := table.OneTwoThree.FindTrait(label.String(), nil)
		if class := table.OneTwoThree.Trait(name).Class; err == nil && (class == table.Skill || class == table.Advantage) {
			return play.Value{Trait: name}, nil
		}
	}
	return side.Value(term, "")
}

// readPool reads a side's own pool, with any teamwork and Faith. With no words it has the usual traits.
func readPool(x *play.Scene, side *play.Side, head syntax.Phrase, usual []play.Value) (pool, error) {
	if len(head) == 0 && side.Sheet != nil {
		head = traitsOf(usual)
	}
	own, err := sum(side, head)
	if err != nil {
		return pool{}, err
	}
	p := newPool(side)
	p.terms = own
	for _, words := range side.Get("WITH").Words.Split(",") {
		helper := x.Other(words)
		if len(helper.Head) == 0 {
			helper.Head = traitsOf(own)
		} else if _, rest := helper.Head.Label(); helper.Sheet == nil && len(rest) == 0 {
			return p, fmt.Errorf("WITH takes a helper's sheet or their dice, as in WITH 2; there is no sheet for %q", words)
		}
		if x.Closed(helper.Sheet) {
			return p, fmt.Errorf("only the Keeper can have %s help", helper.Sheet.Name)
		}
		terms, err := sum(helper, helper.Head)
		if err != nil {
			return p, fmt.Errorf("WITH %s: %w", words, err)
		}
		p.add(play.Called(helper.Sheet, "helper"), pool{terms: terms}.size())
	}
	return p, p.addFaith(side)
}

// traitsOf names the traits of some terms, for someone else to roll.
func traitsOf(terms []play.Value) syntax.Phrase {
	var names []string
	for _, term := range terms {
		if term.Trait != "" && term.Sheet != nil {
			names = append(names, term.Trait)
		}
	}
	return syntax.Scan(strings.Join(names, "+"))
}

// addFaith adds Faith, if it is called on (T9).
func (p *pool) addFaith(side *play.Side) error {
	named := slices.ContainsFunc(p.terms, func(v play.Value) bool { return table.OneTwoThree.Trait(v.Trait).Class == table.Attribute })
	fits := slices.ContainsFunc(p.terms, func(v play.Value) bool { return v.Trait == "Willpower" || v.Trait == "Luck" })
	summed := fits && slices.ContainsFunc(p.terms, func(v play.Value) bool { return v.Trait == "Faith" })
	typed := len(side.Get("FAITH").Numbers) > 0
	switch s := side.Sheet; {
	case summed && (s != nil || side.Has("FAITH")):
		return errors.New("on a Willpower or Luck roll Faith counts once a chapter; take it out of the sum, and write FAITH after the pool")
	case !side.Has("FAITH"):
		return p.withinLimit()
	case named && !fits:
		return errors.New("FAITH helps only a Willpower or a Luck roll; leave it out")
	case !typed && s == nil:
		return errors.New("FAITH needs its dots, as in FAITH 2, or a sheet")
	case !typed && s.Get("Faith") == 0:
		return fmt.Errorf("%s has no Faith; leave it out", s.Name)
	case s.Is("Prayed"):
		return fmt.Errorf("%s has called on Faith already, and must wait for the next CHAPTER", s.Name)
	case s != nil:
		s.Flag("Prayed", true)
	}
	p.add("Faith", side.Number("FAITH", side.Sheet.Get("Faith")))
	return p.withinLimit()
}

// roll counts the successes, and shows its working after the given words.
func (p pool) roll(x *play.Scene, lead string) int {
	sides, least := 6, 5
	if p.d3 {
		sides, least = 3, 3
	}
	successes, faces := x.Dice.Pool(p.size(), sides, least)
	if !x.Live() {
		return successes
	}
	var terms []string
	for _, term := range p.terms {
		terms = append(terms, strings.TrimSpace(fmt.Sprint(term.Trait, " ", term.N)))
	}
	working := play.Plural(p.size(), "die", "dice")
	if len(p.terms) > 1 {
		working = strings.Join(terms, " + ") + " = " + working
	} else if p.terms[0].Trait != "" {
		working = terms[0]
	}
	line := fmt.Sprintf("%s%s%s: %s, %s.", lead, play.Whose(p.sheet), working, faces, successesOf(successes))
	if slices.ContainsFunc(p.terms, func(v play.Value) bool { s := x.Table.Sheets[v.Trait]; return s != nil && !x.Table.Shows(s, nil) }) {
		x.Say("%s", line) // the dice of a helper whose sheet is not for all to read
	} else {
		x.About(p.sheet, "%s", line)
	}
	return successes
}

func successesOf(n int) string {
	if n == 0 {
		return "no successes"
	}
	return play.Plural(n, "success", "successes")
}
