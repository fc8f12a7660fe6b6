package typed

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// These are all the words by which an English remark is told from a command or an order.
var (
	// smallTalk is the words of sentences, which commands and orders do without.
	smallTalk = wordSet(`i im ill id ive me my we us our you youre your yours he she him his her they them their it its this that
		these those the an is are was were be been am has have had do does did will would shall should can could must
		of for by any some what when which who how why so as about without here there out up
		hi hello hey dear greetings good thanks thank cheers regards sincerely sorry bye confidential disclaimer notice`)

	// conditions make an order depend on something.
	conditions = wordSet(`if unless provided providing assuming supposing depending otherwise else`)
	// doubts take it back, or make it somebody else's.
	doubts = wordSet(`or not dont never when maybe perhaps might would could should why kidding ignore disregard scratch cancel clear withdraw
		said says told asked suggest suggests suggested proposes proposed`)
	// elsewhere, in what introduces orders, puts them in another time or another mouth.
	elsewhere = wordSet(`was were last old previous previously earlier original originally next later spring fall autumn winter
		draft drafts tentative example examples backup fallback contingency alternative alternatives alternatively alternate
		considered considering thinking rejected wrote wants wanted expect predict prediction guess`)

	pointers     = regexp.MustCompile(`(?i)\b(these|those|following|what follows|below)\b|\bthis( one)?\W*$`)
	replacements = wordSet(`replace replaces replacing supersede supersedes override overrides corrected correction revised updated`)
	courtesies   = regexp.MustCompile(`(?i)\b(let me know|tell me|sorry|apolog|thank|hope|would like)`)
	// idioms hold one of the words above, and mean nothing by it.
	idioms = regexp.MustCompile(`(?i)\b((could|would) you|should (be|work)|at last|last.minute|not (much|a lot)|if only|as (i|we) (said|told you)( (i|we) would)?)\b`)
	inCase = regexp.MustCompile(`(?i)\b(in case|in the event|as long as|on condition|plan b)\b|^\W*should\b`)
	// bareHeading is a few words with no stop, as in "Old orders".
	bareHeading = regexp.MustCompile(`^(\S+\s+){0,4}\S*[^.!?,]$`)
	refusal     = regexp.MustCompile(`(?i)\b(do not|don.?t|not to) (use|send|file|play|submit|order)( these\b| the following|( (it|them|yet))*\W*$)|` +
		`^\W*(please )?(ignore|disregard)( these\b|\W*$)`)
	gameYear    = regexp.MustCompile(`\b\pL?19\d\d\pL?\b`)
	addresses   = regexp.MustCompile(`\S*(@|://|www\.)\S*`)
	aside       = regexp.MustCompile(`\s*\(.*`)
	sentenceEnd = regexp.MustCompile(`[.!?]+\s+`)
	clauseEnd   = regexp.MustCompile(`(?i)[,;]|\s(-+|and|so|but)\s`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var apostrophes = strings.NewReplacer("'", "", "’", "")

func wordsOf(text string) []string {
	return strings.FieldsFunc(apostrophes.Replace(strings.ToLower(addresses.ReplaceAllString(text, ""))), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func hasAny(text string, sets ...map[string]bool) bool {
	return slices.ContainsFunc(wordsOf(text), func(word string) bool {
		return slices.ContainsFunc(sets, func(set map[string]bool) bool { return set[word] })
	})
}

// SmallTalk counts the words, such as "I" and "the", that show a text to be an English sentence.
func SmallTalk(text string) (n int) {
	for word := range strings.FieldsSeq(apostrophes.Replace(strings.ToLower(text))) {
		if smallTalk[strings.Trim(word, `.,;:!?"()`)] {
			n++
		}
	}
	return n
}

// Hedges reports whether a remark in the same sentence as an order casts doubt
// on it, as "unless France objects" does.
func Hedges(remark string) bool {
	return hasAny(remark, conditions, doubts) || inCase.MatchString(remark)
}

// Disowns reports whether a text sets a condition on the orders that follow it, or
// says that they are not meant: "If Russia has not written:", "Do not use these".
func Disowns(text string) bool {
	sentences := sentenceEnd.Split(strings.TrimSpace(idioms.ReplaceAllString(text, "well")), -1)
	for i, sentence := range slices.Backward(sentences) {
		last := i == len(sentences)-1
		points := pointers.MatchString(sentence) || last && strings.HasSuffix(sentence, ":")
		clauses := clauseEnd.Split(sentence, -1)
		nearest := clauses[len(clauses)-1]
		heading := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(aside.ReplaceAllString(nearest, ""))), "my ")
		first, _, _ := strings.Cut(sentence, " ")
		switch {
		case slices.ContainsFunc(clauses, refusal.MatchString):
			return true
		case courtesies.MatchString(sentence) && (!strings.HasSuffix(sentence, ":") || !hasAny(first, conditions)):
		case opensCondition(sentence) && last, points && (hasAny(sentence, conditions) || inCase.MatchString(sentence)):
			return true
		case points:
			return (hasAny(nearest, doubts, elsewhere) || gameYear.MatchString(nearest)) && !hasAny(nearest, replacements)
		case last && bareHeading.MatchString(heading):
			return hasAny(heading, elsewhere) && SmallTalk(heading) == 0
		}
	}
	return false
}

// opensCondition allows for one word in front, as in "Only if".
func opensCondition(sentence string) bool {
	words := wordsOf(sentence)
	return hasAny(strings.Join(words[:min(2, len(words))], " "), conditions) || inCase.MatchString(sentence)
}
