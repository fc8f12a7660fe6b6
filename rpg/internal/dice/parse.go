package dice

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The limits on an expression.
const (
	maxResult   = 1_000_000_000_000
	maxLength   = 200
	maxDice     = 1000
	maxTermDice = 100
	maxSides    = 1000
	maxConstant = 1_000_000
)

type sumSyntax struct {
	First productSyntax `parser:"@@"`
	Rest  []struct {
		Op      string        `parser:"@('+' | '-')"`
		Operand productSyntax `parser:"@@"`
	} `parser:"@@*"`
}

type productSyntax struct {
	First factorSyntax `parser:"@@"`
	Rest  []struct {
		Op      string       `parser:"@('*' | '/')"`
		Operand factorSyntax `parser:"@@"`
	} `parser:"@@*"`
}

type factorSyntax struct {
	Sign     string      `parser:"@('+' | '-')?"`
	Dice     *termSyntax `parser:"( @@"`
	Constant string      `parser:"| @Number"`
	Group    *sumSyntax  `parser:"| '(' @@ ')' )"`
}

type termSyntax struct {
	Dice  string `parser:"@Dice"`
	Which string `parser:"( @Keep"`
	Keep  string `parser:"  @Number )?"`
	Least string `parser:"( '>=' @Number )?"`
}

var parser = sync.OnceValue(func() *participle.Parser[sumSyntax] {
	return participle.MustBuild[sumSyntax](participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Dice", Pattern: `\d*d(\d+|%)`},
		{Name: "Number", Pattern: `\d+`},
		{Name: "Keep", Pattern: `k[hl]`},
		{Name: "Operator", Pattern: `>=|[-+*/()]`},
		{Name: "space", Pattern: `\s+`},
	})))
})

// Parse reads an expression, and refuses one that could break a limit.
func Parse(text string) (*Expr, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if length := utf8.RuneCountInString(text); length > maxLength {
		return nil, fmt.Errorf("a dice expression holds at most %d characters, and this has %d", maxLength, length)
	}
	tree, err := parser().ParseString("", text)
	if err != nil {
		return nil, misread(text, err)
	}
	var b builder
	root := b.sum(tree)
	if root.dice > maxDice {
		b.fail("an expression rolls at most 1,000 dice, and this has %d", root.dice)
	}
	if b.err != nil {
		return nil, b.err
	}
	return &Expr{text: strings.Join(strings.Fields(text), ""), root: root}, nil
}

// MustParse is Parse for the expressions that the rules themselves write.
func MustParse(text string) *Expr {
	e, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return e
}

func misread(text string, err error) error {
	const hint = "write dice such as 2d6+3, (2d6+6)*5 or 4d6kh3"
	var at participle.Error
	switch {
	case text == "":
		return errors.New("the dice are missing; " + hint)
	case errors.As(err, &at) && at.Position().Offset < len(text):
		return fmt.Errorf("cannot read the dice %q at %q; %s", text, text[at.Position().Offset:], hint)
	}
	return fmt.Errorf("the dice %q stop short; %s", text, hint)
}

// A builder turns syntax into nodes, and keeps the first limit that is broken.
type builder struct{ err error }

func (b *builder) fail(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf(format, args...)
	}
}

func (b *builder) number(digits, what string, least, most int) int {
	n, err := strconv.Atoi(digits)
	if err != nil || n < least || n > most {
		b.fail("%s must be from %d to %d, not %s", what, least, most, digits)
		return least
	}
	return n
}

func (b *builder) sum(s *sumSyntax) *node {
	n := b.product(s.First)
	for _, next := range s.Rest {
		n = b.join(n, next.Op[0], b.product(next.Operand))
	}
	return n
}

func (b *builder) product(p productSyntax) *node {
	n := b.factor(p.First)
	for _, next := range p.Rest {
		n = b.join(n, next.Op[0], b.factor(next.Operand))
	}
	return n
}

func (b *builder) factor(f factorSyntax) (n *node) {
	switch {
	case f.Dice != nil:
		n = b.term(f.Dice)
	case f.Group != nil:
		n = b.sum(f.Group)
		n.bracketed = true
	default:
		value := b.number(f.Constant, "a constant", 0, maxConstant)
		n = &node{ends: [2]int{value, value}}
	}
	if f.Sign == "-" {
		n = b.join(&node{}, '-', n)
		n.negation = true
	}
	return n
}

func (b *builder) term(s *termSyntax) *node {
	count, sides, _ := strings.Cut(s.Dice, "d")
	t := term{count: 1, sides: 100, percentile: sides == "%", lowest: s.Which == "kl", counts: s.Least != ""}
	if count != "" {
		t.count = b.number(count, "the number of dice in a term", 1, maxTermDice)
	}
	if !t.percentile {
		t.sides = b.number(sides, "a die's sides", 2, maxSides)
	}
	t.keep = t.count
	if s.Keep != "" {
		t.keep = b.number(s.Keep, "the number of dice kept", 1, t.count)
	}
	if t.counts {
		t.least = b.number(s.Least, "the face counted", 0, maxConstant)
	}
	all := func(face int) int { return t.total(slices.Repeat(Faces{face}, t.count)) }
	return &node{term: &t, dice: t.count, ends: [2]int{all(1), all(t.sides)}}
}

func (b *builder) join(left *node, op byte, right *node) *node {
	if op == '/' && (right.dice > 0 || right.ends[0] <= 0) {
		b.fail("divide only by a positive constant, as in 3d6/2")
		return left
	}
	low, high := bounds(left.ends, op, right.ends)
	if low < -maxResult || high > maxResult {
		b.fail("the result could pass the limit of 10^12 either way; use smaller numbers")
		return left
	}
	return &node{op: op, left: left, right: right, dice: left.dice + right.dice, ends: [2]int{int(low), int(high)}}
}
