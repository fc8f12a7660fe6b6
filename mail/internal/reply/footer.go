package reply

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const signatureMark = "-- "

// withoutSignatures drops each signature, and leaves an empty line for each quote.
func (b *Body) withoutSignatures(lines []line) []line {
	var kept []line
	signature, parted := false, false
	for i, l := range lines {
		signature = !l.quoted && (signature || !l.free && b.marksSignature(lines[i:]))
		switch {
		case l.quoted && !parted:
			kept, parted = append(kept, line{}), true
		case l.quoted, signature, parted && l.blank():
		default:
			l.text = strings.TrimRight(l.text, " ")
			kept, parted = append(kept, l), false
		}
	}
	return kept
}

// marksSignature allows for programs that trim the mark's space; but two dashes above a command are only a rule.
func (b *Body) marksSignature(lines []line) bool {
	return lines[0].text == signatureMark || strings.TrimSpace(lines[0].text) == "--" && !b.startsWithCommand(lines[1:])
}

func (b *Body) startsWithCommand(lines []line) bool {
	lines = skipBlank(lines)
	return len(lines) > 0 && b.IsCommand(lines[0].text)
}

// withoutArmour leaves the text of an inline PGP signature.
func withoutArmour(lines []line) ([]line, error) {
	var kept []line
	signed, skipTo := false, "none"
	for _, l := range lines {
		switch text := strings.TrimSpace(l.text); {
		case skipTo != "none":
			if text == skipTo {
				skipTo = "none"
			}
		case text == "-----BEGIN PGP MESSAGE-----" && !l.free:
			return nil, ErrEncrypted
		case text == "-----BEGIN PGP SIGNED MESSAGE-----":
			signed, skipTo = true, ""
		case text == "-----BEGIN PGP SIGNATURE-----":
			signed, skipTo = false, "-----END PGP SIGNATURE-----"
		default:
			if signed {
				l.text = strings.TrimPrefix(l.text, "- ")
			}
			kept = append(kept, l)
		}
	}
	return kept, nil
}

var telephone = regexp.MustCompile(`^(\pL{1,10}[.:]{0,2}\s*)?[+(]{0,2}\d([ ().-]{0,2}\d){8,14}($|\s*\|)`)

// footerStart finds the first farewell, contact line or legal notice below the last command.
func (b *Body) footerStart(lines []line) int {
	start, first := len(lines), len(lines)-len(skipBlank(lines))
	for i := len(lines) - 1; i > first && !lines[i].free && !b.IsCommand(lines[i].text); i-- {
		text := strings.TrimSpace(lines[i].text)
		if isFarewell(text) || isTagline(text) || isNotice(text) || len(text) < longestMarker && telephone.MatchString(text) {
			start = i
		}
	}
	return start
}

// isFarewell takes "Regards", and "Regards, Name" too.
func isFarewell(text string) bool {
	if len(text) > 80 {
		return false
	}
	phrase, name, _ := strings.Cut(strings.ToLower(text), ",")
	phrase = strings.TrimFunc(phrase, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	return farewells[phrase] && len(strings.Fields(name)) <= 2
}

// isTagline finds a mail program's advertisement, such as "Sent from my iPhone".
func isTagline(text string) bool {
	if len(text) > 160 {
		return false
	}
	lower := strings.ToLower(strings.TrimSpace(text))
	words, _, _ := strings.Cut(lower, "http")
	return len(strings.Fields(words)) <= 10 && countIn(words, products) > 0 &&
		slices.ContainsFunc(sendingWords, func(word string) bool {
			return strings.HasPrefix(words, word) || strings.HasSuffix(strings.TrimRight(words, ".。 "), word)
		})
}

func isNotice(text string) bool {
	lower := strings.ToLower(text)
	return noticeTitles[strings.Trim(lower, " :*-_.")] || len(text) > 60 && countIn(lower, legalWords) >= 2
}

func countIn(text string, words []string) int {
	n := 0
	for _, word := range words {
		if strings.Contains(text, word) {
			n++
		}
	}
	return n
}
