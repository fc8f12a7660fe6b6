package notation

import (
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/orders/typed"
)

// PowerMatch is what a word says of the powers that play a game.
type PowerMatch struct {
	Power board.Power // Nobody unless the word fits exactly one
	Short bool        // it fits as a letter or the start of a name, and not as a whole name
	Near  []string    // unless it is a whole name, the names that it begins or may be a slip for
}

// MatchPower reads a power's name, adjective or letter, or the start of its name, in any case.
func MatchPower(roster board.Roster, word string) PowerMatch {
	if p, _ := roster.Parse(word); roster.Has(p) {
		return PowerMatch{Power: p}
	}
	if word == "" {
		return PowerMatch{}
	}
	match := PowerMatch{Near: typed.Nearest(word, PowerNames(roster, roster.Powers()))}
	var begun []board.Power
	for _, p := range roster.Powers() {
		if strings.EqualFold(word, roster.Letter(p)) {
			begun = []board.Power{p}
			break
		}
		if strings.HasPrefix(strings.ToLower(roster.Name(p)), strings.ToLower(word)) {
			begun = append(begun, p)
		}
	}
	switch {
	case len(begun) == 1:
		match.Power, match.Short = begun[0], true
	case len(begun) > 1:
		match.Near = PowerNames(roster, begun)
	}
	return match
}

// PowerNames gives the plain name of each power.
func PowerNames(roster board.Roster, powers []board.Power) []string {
	names := make([]string, len(powers))
	for i, p := range powers {
		names[i] = roster.Name(p)
	}
	return names
}

// Power looks up one of those who play, by a whole name.
func Power(roster board.Roster, name string) (board.Power, error) {
	match := MatchPower(roster, name)
	if match.Power == board.Nobody || match.Short {
		return board.Nobody, unknown("power", name, match.Near, PowerNames(roster, roster.Powers()))
	}
	return match.Power, nil
}

// FirstPower names a power to use in an example.
func FirstPower(roster board.Roster) string { return roster.Name(roster.Powers()[0]) }

// JoinPowerNames makes one word of each run of words that is a power's name, such as "New York".
func JoinPowerNames(roster board.Roster, words []string) (joined []string) {
	const mostWords = 6
	for len(words) > 0 {
		n := min(mostWords, len(words))
		for n > 1 && !isPowerName(roster, words[:n]) {
			n--
		}
		joined, words = append(joined, strings.Join(words[:n], " ")), words[n:]
	}
	return joined
}

// isPowerName requires the words to part where the name does: "France Turkey" is two powers, even beside a France-Turkey.
func isPowerName(roster board.Roster, words []string) bool {
	text := strings.TrimRight(strings.Join(words, " "), ":.")
	p, _ := roster.Parse(text)
	return roster.Has(p) && slices.ContainsFunc(roster.Names(p), func(name string) bool { return strings.EqualFold(strings.TrimSuffix(name, "."), text) })
}
