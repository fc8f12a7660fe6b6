package command

import (
	"fmt"
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/orders/typed"
)

// Power reads one of a variant's powers by name, adjective, initial or the start of its name.
func Power(variant board.Variant, word string) (board.Power, error) {
	word = strings.Trim(word, " .,:")
	if power, ok := board.ParsePower(word); ok && variant.Has(power) {
		return power, nil
	}
	var known []string
	for _, power := range variant.Powers() {
		name := power.String()
		if word != "" && len(word) <= len(name) && strings.EqualFold(name[:len(word)], word) {
			return power, nil // no two powers share an initial
		}
		known = append(known, name)
	}
	if word == "" {
		return 0, fmt.Errorf("name a power: %s", strings.Join(known, ", "))
	}
	if near := typed.Nearest(word, known); len(near) > 0 {
		return 0, fmt.Errorf("no power %s; did you mean %s?", word, strings.Join(near, " or "))
	}
	return 0, fmt.Errorf("no power %s; this game has %s", word, strings.Join(known, ", "))
}

// List splits "Yig, Hastur and Glaaki" into its items.
func List(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t,;&", r) })
	return slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"and", "the", "great"}, strings.ToLower(word))
	})
}

// Powers reads a list of powers, in which njudge's run of initials ("EFG") may stand. Repeats are dropped.
func Powers(variant board.Variant, text string) ([]board.Power, error) {
	var all []board.Power
	for _, word := range List(text) {
		found, err := powersIn(variant, word)
		if err != nil {
			return nil, err
		}
		for _, power := range found {
			if !slices.Contains(all, power) {
				all = append(all, power)
			}
		}
	}
	return all, nil
}

func powersIn(variant board.Variant, word string) ([]board.Power, error) {
	power, err := Power(variant, word)
	run, isRun := initials(variant, word)
	switch {
	case err == nil && isRun && len(word) == 2:
		return run, nil // FR is France and Russia, as in njudge
	case err == nil && isRun && len(word) == 3 && shouted(word) && !strings.EqualFold(word, power.String()):
		return nil, fmt.Errorf("%s could be %s or three initials; write the names in full", word, power)
	case err == nil:
		return []board.Power{power}, nil
	case isRun && (shouted(word) || !strings.Contains(err.Error(), "did you mean")):
		return run, nil
	}
	return nil, err
}

func initials(variant board.Variant, word string) ([]board.Power, bool) {
	var run []board.Power
	for _, letter := range strings.Trim(word, "[]*") {
		power, err := Power(variant, string(letter))
		if err != nil || slices.Contains(run, power) {
			return nil, false
		}
		run = append(run, power)
	}
	return run, true
}

// IsGM reports whether a word names the GM.
func IsGM(word string) bool {
	return slices.Contains([]string{"gm", "m", "master", "moderator", "gamemaster", "organiser", "organizer"}, bare(word))
}

// Mail programs turn a typed address into "a@example.org <mailto:a@example.org>".
var mailtoLink = regexp.MustCompile(`(?i) ?<mailto:[^>]*>`)

// Address reads a mail address, and returns it bare and in lower case.
func Address(text string) (string, error) {
	text = strings.TrimSpace(mailtoLink.ReplaceAllString(text, ""))
	parsed, err := mail.ParseAddress(text)
	const longest = 254
	if err != nil || len(parsed.Address) > longest || strings.ContainsAny(parsed.Address, ` "<>,`) {
		return "", fmt.Errorf("%q is not a mail address; write it as name@example.org", text)
	}
	return strings.ToLower(parsed.Address), nil
}

// Addresses reads a list of at least one mail address.
func Addresses(text string) ([]string, error) {
	words := List(mailtoLink.ReplaceAllString(text, ""))
	if len(words) == 0 {
		words = []string{""}
	}
	var all []string
	for _, word := range words {
		address, err := Address(word)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(all, address) {
			all = append(all, address)
		}
	}
	return all, nil
}
