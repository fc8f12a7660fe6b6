package syntax

import (
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/server/internal/hosted"
)

// Power reads one of a game's powers by name, adjective, initial or the start of its name.
func Power(roster board.Roster, word string) (board.Power, error) {
	word = strings.Trim(word, " .,:")
	match := notation.MatchPower(roster, word)
	if match.Power != board.Nobody {
		return match.Power, nil
	}
	known := strings.Join(notation.PowerNames(roster, roster.Powers()), ", ")
	switch {
	case word == "":
		return 0, hosted.Refuse("name a power: %s", known)
	case len(match.Near) > 0:
		return 0, hosted.Refuse("no power %s; did you mean %s?", word, strings.Join(match.Near, " or "))
	}
	return 0, hosted.Refuse("no power %s; this game has %s", word, known)
}

// List splits "Yig, Hastur and Glaaki" into its items.
func List(text string) []string { return withoutFillers(listWords(text)) }

// powerList is List, but keeps a power's name of several words as one item.
func powerList(roster board.Roster, text string) []string {
	return withoutFillers(notation.JoinPowerNames(roster, listWords(text)))
}

// CutPower parts the first word of a text, or a power's whole name, from the rest.
func CutPower(roster board.Roster, text string) (name, rest string) {
	words := append(notation.JoinPowerNames(roster, strings.Fields(text)), "")
	return words[0], strings.TrimSpace(strings.Join(words[1:], " "))
}

func listWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t,;&", r) })
}

func withoutFillers(words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"and", "the", "great"}, strings.ToLower(word))
	})
}

// Powers reads a list of powers, in which njudge's run of initials ("EFG") may stand. Repeats are dropped.
func Powers(roster board.Roster, text string) ([]board.Power, error) {
	var all []board.Power
	for _, word := range powerList(roster, text) {
		found, err := powersIn(roster, word)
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

func powersIn(roster board.Roster, word string) ([]board.Power, error) {
	power, err := Power(roster, word)
	run, isRun := initials(roster, word)
	_, isName := roster.Parse(strings.Trim(word, " .,:"))
	switch {
	case err == nil && isName:
		return []board.Power{power}, nil
	case err == nil && isRun && len(word) == 2:
		return run, nil // FR is France and Russia, as in njudge
	case err == nil && isRun && len(word) == 3 && shouted(word):
		return nil, hosted.Refuse("%s could be %s or three initials; write the names in full", word, roster.Name(power))
	case err == nil:
		return []board.Power{power}, nil
	case isRun && (shouted(word) || len(notation.MatchPower(roster, word).Near) == 0):
		return run, nil
	}
	return nil, err
}

func initials(roster board.Roster, word string) ([]board.Power, bool) {
	var run []board.Power
	for _, letter := range strings.Trim(word, "[]*") {
		power, err := Power(roster, string(letter))
		if err != nil || !strings.EqualFold(roster.Letter(power), string(letter)) || slices.Contains(run, power) {
			return nil, false
		}
		run = append(run, power)
	}
	return run, true
}

// linking is the words between preferences: "as Yig, or else Hastur".
var linking = regexp.MustCompile(`\b(as|or|else|then|please)\b`)

// IsGM reports whether a word names the GM.
func IsGM(word string) bool {
	return slices.Contains([]string{"gm", "m", "master", "moderator", "gamemaster", "organiser", "organizer"}, bare(word))
}

// Mail programs turn a typed address into "a@example.org <mailto:a@example.org>".
var mailtoLink = regexp.MustCompile(`(?i) ?<mailto:[^>]*>`)

// Addresses reads a list of at least one mail address.
func Addresses(text string) ([]string, error) {
	words := List(mailtoLink.ReplaceAllString(text, ""))
	if len(words) == 0 {
		words = []string{""}
	}
	var all []string
	for _, word := range words {
		address, err := hosted.Address(word)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(all, address) {
			all = append(all, address)
		}
	}
	return all, nil
}

var bracketed = regexp.MustCompile(`\[[^\]]*\]|[^\[]+|\[`)

// Preferences reads powers, best first. As in njudge's EF[GR], those in
// brackets are liked equally: each but the first of them is also among tied.
func Preferences(roster board.Roster, text string) (powers, tied []board.Power, err error) {
	for _, part := range bracketed.FindAllString(text, -1) {
		if part == "[" {
			return nil, nil, hosted.Mistake("a [ has no ] after it; powers that you like equally go between the two")
		}
		named, err := Powers(roster, linking.ReplaceAllString(strings.Trim(part, "[]"), " "))
		if err != nil {
			return nil, nil, err
		}
		named = slices.DeleteFunc(named, func(p board.Power) bool { return slices.Contains(powers, p) })
		if part[0] == '[' && len(named) > 0 {
			tied = append(tied, named[1:]...)
		}
		powers = append(powers, named...)
	}
	return powers, tied, nil
}
