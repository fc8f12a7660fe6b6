package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dice"
)

type shape uint8

const (
	flagShape shape = iota
	numberShape
	countShape
	pairShape
	seriesShape
	diceShape
	damageShape
	wordsShape
)

// An Option is a keyword, and what follows it.
type Option struct {
	Name        string
	shape       shape
	least, most int
	trait       string // the long form of a typed trait, which may be cut short
	filler      string
	repeats     bool
}

// Flags are options that stand alone.
func Flags(names ...string) (options []Option) {
	for _, name := range names {
		options = append(options, Option{Name: name})
	}
	return options
}

// Number is an option followed by a number.
func Number(name string, least, most int) Option {
	return Option{Name: name, shape: numberShape, least: least, most: most}
}

// Count is an option that may be followed by a number.
func Count(name string, least, most int) Option {
	return Option{Name: name, shape: countShape, least: least, most: most}
}

// Pair is an option followed by a number, or by two with a slash between.
func Pair(name string, least, most int) Option {
	return Option{Name: name, shape: pairShape, least: least, most: most}
}

// Series is an option followed by numbers with slashes between.
func Series(name string, least, most int) Option {
	return Option{Name: name, shape: seriesShape, least: least, most: most}
}

// DamageOption is DAMAGE, followed by a weapon's Damage.
var DamageOption = Option{Name: "DAMAGE", shape: damageShape}

// Dice is an option followed by an expression.
func Dice(name string) Option { return Option{Name: name, shape: diceShape} }

// Words is an option followed by whatever comes before the next option.
func Words(name string) Option { return Option{Name: name, shape: wordsShape} }

// Trait lets the option be typed as any beginning of a trait's full name.
func (o Option) Trait(fullName string) Option {
	o.trait = fullName
	return o
}

// Filler lets a word that adds nothing follow the option, as Auto follows Drive.
func (o Option) Filler(word string) Option {
	o.filler = word
	return o
}

// Repeated lets the option be given more than once.
func (o Option) Repeated() Option {
	o.repeats = true
	return o
}

// An Argument is what followed one option.
type Argument struct {
	Numbers []int
	Dice    *dice.Expr
	Damage  Damage
	Words   Phrase
}

// Args is one side of a command, sorted.
type Args struct {
	// Head is what belongs to no option: the skill, the pool or the dice.
	Head    Phrase
	given   map[string][]Argument
	options []Option
}

// Parse sorts a phrase. nameLength says how many tokens make the name of a
// sheet, if one leads the phrase that it is given.
func Parse(p Phrase, options []Option, nameLength func(Phrase) int) (Args, error) {
	a := Args{given: map[string][]Argument{}, options: options}
	headEnded := false
	for i := 0; i < len(p); {
		option, ok := a.optionAt(p, i)
		if !ok {
			if headEnded && p[i].Text != "," {
				return a, a.Stray(p[i:])
			}
			if !headEnded {
				a.Head = append(a.Head, p[i])
			}
			i++
			continue
		}
		if a.Has(option.Name) && !option.repeats {
			return a, fmt.Errorf("%s is given twice; keep one", option.Name)
		}
		if option.filler != "" && p[i+1:].First() == option.filler {
			i++
		}
		length := a.argumentLength(option, p[i+1:], nameLength)
		argument, err := option.read(p[i+1 : i+1+length])
		if err != nil {
			return a, err
		}
		a.given[option.Name] = append(a.given[option.Name], argument)
		i, headEnded = i+1+length, len(a.Head) > 0
	}
	for len(a.Head) > 0 && a.Head[len(a.Head)-1].Text == "," {
		a.Head = a.Head[:len(a.Head)-1]
	}
	return a, nil
}

func (a Args) optionAt(p Phrase, i int) (Option, bool) {
	if i > 0 && p[i-1].Text == "+" {
		return Option{}, false // a term of a pool
	}
	word := p[i].Keyword()
	var begun []Option
	for _, o := range a.options {
		if strings.EqualFold(o.Name, word) {
			return o, true
		}
		if o.trait != "" && p[i].IsWord() && p[i+1:].numberLength() > 0 && strings.HasPrefix(strings.ToUpper(o.trait), word) {
			begun = append(begun, o)
		}
	}
	if len(begun) == 1 {
		return begun[0], true
	}
	return Option{}, false
}

func (a Args) argumentLength(o Option, p Phrase, nameLength func(Phrase) int) int {
	switch o.shape {
	case flagShape:
		return 0
	case diceShape:
		return p.diceLength()
	case damageShape:
		return p.DamageLength()
	case wordsShape:
		n := 0
		if o.Name == "AS" || o.Name == "AT" {
			n = nameLength(p)
			if n > 0 && p[n:].First() != "," {
				return n
			}
		}
		for ; n < len(p); n++ {
			if _, next := a.optionAt(p, n); next {
				break
			}
		}
		return n
	}
	n := p.numberLength()
	if o.shape == pairShape && p[n:].First() == "/" {
		n += 1 + p[n+1:].numberLength()
	}
	for o.shape == seriesShape && p[n:].First() == "/" {
		n += 1 + p[n+1:].numberLength()
	}
	return n
}

func (o Option) read(p Phrase) (argument Argument, err error) {
	switch {
	case o.shape == flagShape, o.shape == countShape && len(p) == 0:
		return argument, nil
	case o.shape == diceShape:
		if argument.Dice, err = dice.Parse(p.String()); err != nil {
			return argument, fmt.Errorf("%s: %w", o.Name, err)
		}
		return argument, nil
	case o.shape == damageShape:
		if argument.Damage, err = ParseDamage(p); err != nil {
			return argument, fmt.Errorf("%s: %w", o.Name, err)
		}
		return argument, nil
	case o.shape == wordsShape && len(p) == 0:
		return argument, fmt.Errorf("%s needs a name or a value after it", o.Name)
	case o.shape == wordsShape:
		return Argument{Words: p}, nil
	}
	argument.Numbers, err = p.Numbers(o.Name, o.least, o.most)
	return argument, err
}

// Has reports whether the option was given.
func (a Args) Has(name string) bool { return len(a.given[name]) > 0 }

// All returns each use of an option.
func (a Args) All(name string) []Argument { return a.given[name] }

// Get returns the first use of an option, or the zero Argument.
func (a Args) Get(name string) Argument {
	if !a.Has(name) {
		return Argument{}
	}
	return a.given[name][0]
}

// Number returns the option's number, or the fallback if it has none.
func (a Args) Number(name string, fallback int) int {
	if numbers := a.Get(name).Numbers; len(numbers) > 0 {
		return numbers[0]
	}
	return fallback
}

// Count is how many of the options were given.
func (a Args) Count(names ...string) int { return len(a.among(names)) }

func (a Args) among(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !a.Has(name) })
}

// OneOf refuses more than one of the options.
func (a Args) OneOf(names ...string) error {
	if given := a.among(names); len(given) > 1 {
		return fmt.Errorf("%s do not go together; keep one", List(given, "and"))
	}
	return nil
}

// Without refuses any of the options, for the given reason.
func (a Args) Without(reason string, names ...string) error {
	if given := a.among(names); len(given) > 0 {
		return fmt.Errorf("%s; leave out %s", reason, List(given, "and"))
	}
	return nil
}

// Needs refuses an option that is given without the one that it refines.
func (a Args) Needs(option, refined string) error {
	if a.Has(option) && !a.Has(refined) {
		return fmt.Errorf("%s goes with %s; add that, or leave it out", option, refined)
	}
	return nil
}

// Stray is the error for words that have no place in the command, or nil if there are none.
func (a Args) Stray(p Phrase) error {
	if len(p) == 0 {
		return nil
	}
	var names []string
	for _, o := range a.options {
		names = append(names, o.Name)
	}
	known := cmp.Or(List(names, "and"), "none")
	return fmt.Errorf("%q has no place here; %s", p[0].Text, Suggest(p[0].Text, names, "the options are "+known))
}

// DiceHead reads the head as an expression.
func (a Args) DiceHead() (*dice.Expr, error) {
	n := a.Head.diceLength()
	if n > 0 && n < len(a.Head) {
		return nil, a.Stray(a.Head[n:])
	}
	return dice.Parse(a.Head.String())
}
