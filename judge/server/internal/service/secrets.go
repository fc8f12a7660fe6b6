package service

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/store"
)

const (
	blot = "****"
	// shortestInText keeps a password such as "a" from blotting half of a letter.
	shortestInText = 4
	// mostProbes bounds the hashing spent on words that only may be passwords.
	mostProbes = 4
)

var (
	wordPattern = regexp.MustCompile(`\S+`)
	// A password may be named in so many words: "my password is hunter2".
	namedPassword = regexp.MustCompile(`(?i)(\bpass ?w(?:or)?d\b(?:\s+is\b)?[\s:=]+)\S.*`)
)

// secrets are the passwords that a message is known to hold.
type secrets []string

func (s *secrets) add(password string) {
	if password != "" && !slices.Contains(*s, password) {
		*s = append(*s, password)
	}
}

// hide blots out each password that which accepts: as a word, or anywhere if
// it could not be there by chance.
func (s secrets) hide(text string, which func(password string) bool) string {
	for _, password := range s {
		if !which(password) || !strings.Contains(strings.ToLower(text), strings.ToLower(password)) {
			continue
		}
		if unmistakable(password) {
			text = regexp.MustCompile("(?i)"+regexp.QuoteMeta(strings.ToValidUTF8(password, "?"))).ReplaceAllLiteralString(text, blot)
			continue
		}
		text = wordPattern.ReplaceAllStringFunc(text, func(word string) string {
			if word == password || bare(word) == password {
				return strings.Replace(word, password, blot, 1)
			}
			return word
		})
	}
	return text
}

func bare(word string) string { return strings.TrimFunc(word, unicode.IsPunct) }

func anyPassword(string) bool { return true }

func notTiny(password string) bool { return len(password) >= shortestInText }

// unmistakable reports whether a password could be no word of an order.
func unmistakable(password string) bool {
	return len(password) >= 7 && strings.ContainsFunc(password, unicode.IsLetter) && strings.ContainsAny(password, "0123456789_!@$%^&*=")
}

// cleanLine gives a step's line as a table may see it. A password that is also
// a word of an order, such as "Paris", stays in all but free text.
func (v *visit) cleanLine(s step) hosted.Line {
	if !s.free {
		return hosted.Line{Number: s.line.Number, Text: v.secrets.hide(s.line.Text, unmistakable)}
	}
	// Someone who forgets ENDPRESS must not post their next SIGNON to a rival.
	switch stray := readStep(s.line); {
	case stray.verb == verbSetPassword && stray.wellFormed():
		v.secrets.add(stray.password())
	case stray.verb != "" && stray.password() != "":
		if name, _ := v.resolve(stray.name()); name != "" && v.mayBePassword(name, stray.password()) {
			v.secrets.add(stray.password())
		}
	}
	return hosted.Line{Number: s.line.Number, Text: v.secrets.hide(s.line.Text, notTiny)}
}

// mayBePassword reports whether a word is, or for all we know is, the sender's password.
func (v *visit) mayBePassword(table, word string) bool {
	if v.probes++; v.probes > mostProbes {
		return true
	}
	record, _ := store.Tables.Get(v.tx, table)
	return provenBy(record.Accounts[v.in.from], word, v.keeper.Check) != 0
}

// learnPasswords looks for the sender's password in a message that was signed
// on without one, and so does not say which word it is.
func (v *visit) learnPasswords(account store.Account, steps []step) {
	for _, s := range steps {
		words := strings.Fields(s.line.Text)
		for _, word := range words {
			word = bare(word)
			check := v.keeper.Remembers
			if (unmistakable(word) || len(words) == 1 && len(word) > 6 && word != strings.ToUpper(word)) && v.probes < mostProbes/2 {
				v.probes++
				check = v.keeper.Check
			}
			if notTiny(word) && provenBy(account, word, check) != 0 {
				v.secrets.add(word)
			}
		}
	}
}

// cleanFault gives a fault as a reply may show it.
func (v *visit) cleanFault(f hosted.Fault) hosted.Fault {
	hidden := slices.Clone(v.secrets)
	words := strings.Fields(f.Line.Text)
	// A sign-on mangled past recognition still has the game before the password.
	if len(words) == 3 && len(words[0]) > 3 && v.lookedAt(f.Line.Text) == "" {
		if name, _ := v.resolve(strings.ToLower(words[1])); name != "" {
			hidden.add(words[2])
		}
	}
	if named := namedPassword.FindStringSubmatch(f.Line.Text); named != nil && !strings.HasSuffix(f.Line.Text, " ...") {
		for word := range strings.FieldsSeq(strings.TrimPrefix(named[0], named[1])) {
			hidden.add(word)
		}
	}
	f.Line.Text = hidden.hide(f.Line.Text, anyPassword)
	if _, ours := v.worded[f.Cause]; !ours {
		f.Cause = hidden.hide(f.Cause, notTiny)
	}
	return f
}
