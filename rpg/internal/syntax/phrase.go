// Package syntax cuts a command into words, and sorts them into options. Which
// words are options depends on the command, since "Fast Talk" and "Drive Auto"
// are skills but FAST and AUTO are options of SHOOT.
package syntax

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// MaxLength is the most bytes in one command.
const MaxLength = 8000

type kind uint8

const (
	diceToken kind = iota + 1
	numberToken
	wordToken
	markToken
)

// A Token is a word, a number, a term of dice or a mark.
type Token struct {
	Text string
	kind kind
	gap  int // spaces before it
}

// A Phrase is a run of tokens.
type Phrase []Token

var (
	tokenPattern = regexp.MustCompile(
		`(?i)(\d*d(?:\d+|%)(?:k[hl]\d+)?)|(\d+)|(\pL(?:[\pL\pN\pM'._]|-\pL)*)|(>=|\S)`)
	keepPattern = regexp.MustCompile(`(?i)^k[hl]\d*$`)
	typography  = strings.NewReplacer("−", "-", "–", "-", "×", "*", "≥", ">=", "’", "'", "≤", "<=", "“", `"`, "”", `"`)
	spellings   = map[string]string{
		"ARMOUR": "ARMOR", "MANOEUVRE": "MANEUVER", "DEFENSE": "DEFENCE", "TYRE": "TIRE",
		"VERSUS": "VS", "VS.": "VS", "POINT-BLANK": "POINTBLANK",
	}
)

// Plain makes every kind of space a plain one, and drops control characters.
func Plain(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text))
}

// Squeeze trims text, and leaves one space between its words.
func Squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// FirstWord splits plain text after its first word, which it gives in upper case.
func FirstWord(text string) (word, rest string) {
	end := strings.IndexAny(text, " #:(")
	if end <= 0 {
		end = len(text)
	}
	return strings.ToUpper(text[:end]), strings.TrimSpace(text[end:])
}

// Scan cuts text into tokens.
func Scan(text string) (p Phrase) {
	text = typography.Replace(Plain(text))
	end := 0
	for _, at := range tokenPattern.FindAllStringSubmatchIndex(text, -1) {
		k := diceToken
		for at[2*k] < 0 {
			k++
		}
		p, end = append(p, Token{Text: text[at[0]:at[1]], kind: k, gap: at[0] - end}), at[1]
	}
	return p
}

// Keyword is the token in upper case, in the one spelling that commands use.
func (t Token) Keyword() string {
	word := strings.ToUpper(t.Text)
	if usual, ok := spellings[word]; ok {
		return usual
	}
	return word
}

// IsWord reports whether the token starts with a letter and is not dice.
func (t Token) IsWord() bool { return t.kind == wordToken }

// IsDice reports whether the token is a term of dice, such as 2d6.
func (t Token) IsDice() bool { return t.kind == diceToken }

// IsNumber reports whether the token is all digits.
func (t Token) IsNumber() bool { return t.kind == numberToken }

func (p Phrase) String() string {
	var text strings.Builder
	for i, t := range p {
		if i > 0 {
			text.WriteString(strings.Repeat(" ", t.gap))
		}
		text.WriteString(t.Text)
	}
	return text.String()
}

// First is the keyword that the phrase starts with, or "".
func (p Phrase) First() string {
	if len(p) == 0 {
		return ""
	}
	return p[0].Keyword()
}

// StartsWith reports whether the phrase opens with those keywords or marks.
func (p Phrase) StartsWith(keywords ...string) bool {
	return len(p) >= len(keywords) && slices.EqualFunc(p[:len(keywords)], keywords, func(t Token, word string) bool { return t.Keyword() == word })
}

// Cut splits the phrase around the first token that is the keyword or mark.
func (p Phrase) Cut(keyword string) (before, after Phrase, found bool) {
	at := slices.IndexFunc(p, func(t Token) bool { return t.Keyword() == keyword })
	if at < 0 {
		return p, nil, false
	}
	return p[:at:at], p[at+1:], true
}

// Take removes the first token that is one of the keywords, and returns that keyword or "".
func (p Phrase) Take(keywords ...string) (rest Phrase, keyword string) {
	for i, t := range p {
		if slices.Contains(keywords, t.Keyword()) {
			return slices.Concat(p[:i], p[i+1:]), t.Keyword()
		}
	}
	return p, ""
}

// Split gives the parts between marks, leaving out empty ones.
func (p Phrase) Split(mark string) (parts []Phrase) {
	for len(p) > 0 {
		var part Phrase
		part, p, _ = p.Cut(mark)
		if len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// Label splits off the words and brackets that lead the phrase, as "Spot Hidden"
// leads "Spot Hidden 60" and "HP" leads "HP -3".
func (p Phrase) Label() (label, rest Phrase) {
	n := 0
	for n < len(p) && (p[n].IsWord() || n > 0 && p.joinsWords(n)) {
		n++
	}
	return p[:n:n], p[n:]
}

func (p Phrase) joinsWords(i int) bool {
	if p[i].Text == ")" {
		return true
	}
	return strings.ContainsAny(p[i].Text, "(/&") && i+1 < len(p) && p[i+1].IsWord()
}

// Number reads the whole phrase as a number within bounds.
func (p Phrase) Number(what string, least, most int) (int, error) {
	if len(p) == 0 {
		return 0, fmt.Errorf("%s needs a number from %d to %d", what, least, most)
	}
	n, err := strconv.Atoi(p.String())
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%s needs a whole number from %d to %d, not %q", what, least, most, p)
	}
	if n < least || n > most {
		return 0, fmt.Errorf("%s must be from %d to %d, not %s", what, least, most, p)
	}
	return n, nil
}

// Numbers reads the whole phrase as numbers with slashes between.
func (p Phrase) Numbers(what string, least, most int) (numbers []int, err error) {
	for more := true; more; {
		var part Phrase
		part, p, more = p.Cut("/")
		n, err := part.Number(what, least, most)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

// numberLength is how many tokens make the signed number that leads the phrase.
func (p Phrase) numberLength() int {
	switch {
	case len(p) > 0 && p[0].IsNumber():
		return 1
	case len(p) > 1 && (p[0].Text == "-" || p[0].Text == "+") && p[1].IsNumber():
		return 2
	}
	return 0
}

// diceLength is how many tokens could belong to the expression that leads the phrase.
func (p Phrase) diceLength() (n int) {
	for n < len(p) && p[n].Text != "," && (!p[n].IsWord() || keepPattern.MatchString(p[n].Text)) {
		n++
	}
	return n
}

// IsDice reports whether the phrase is written as dice or numbers rather than words.
func (p Phrase) IsDice() bool { return len(p) > 0 && !p[0].IsWord() }

// Fold is the form in which names are compared: letters and digits in lower case.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// WithOptions adds options to the first side of a command, ahead of any label.
func WithOptions(command, options string) string {
	if options == "" {
		return command
	}
	text, label, labelled := strings.Cut(command, "#")
	a, b, sided := Scan(text).Cut("VS")
	command = a.String() + " " + options
	if sided {
		command += " VS " + b.String()
	}
	if labelled {
		command += " #" + label
	}
	return command
}
