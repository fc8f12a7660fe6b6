package visit

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/passwords"
	"cthulhoid/judge/server/internal/service/accounts"
	"cthulhoid/judge/server/internal/service/tables"
	"cthulhoid/judge/server/internal/store"
)

const (
	blot = "****"
	// withheld marks where a password stood in a line for a table, which then sends none of that text.
	withheld = "\u2217\u2217\u2217\u2217"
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

type passwordList []string

func (s *passwordList) add(password string) {
	if password != "" && !isPlaceholder(password) && !slices.Contains(*s, password) {
		*s = append(*s, password)
	}
}

// hide blots out each password that which accepts: as a word, or anywhere if
// it could not be there by chance.
func (s passwordList) hide(text string, which func(password string) bool) string {
	return s.replace(text, blot, which)
}

func (s passwordList) replace(text, with string, which func(password string) bool) string {
	for _, password := range s {
		if !which(password) || !strings.Contains(strings.ToLower(text), strings.ToLower(password)) {
			continue
		}
		if unmistakable(password) {
			text = regexp.MustCompile("(?i)"+regexp.QuoteMeta(strings.ToValidUTF8(password, "?"))).ReplaceAllLiteralString(text, with)
			continue
		}
		text = wordPattern.ReplaceAllStringFunc(text, func(word string) string {
			for _, said := range []string{word, bare(word)} {
				if said == password || notTiny(password) && strings.EqualFold(said, password) { // capitals do not disguise it
					return strings.Replace(word, said, with, 1)
				}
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

// secrets keeps a message's passwords from its tables and out of its reply.
type secrets struct {
	from   string
	dir    tables.Directory
	keeper *passwords.Keeper
	known  passwordList
	probes int
	own    []string // the service's own words, which hold no password
}

// gather takes the passwords that the service's commands give.
func (h *secrets) gather(steps []step) {
	for _, s := range steps {
		if s.verb != "" && !s.isProse(h.dir) && !h.dir.Exists(strings.ToLower(s.password())) {
			h.known.add(s.password())
		}
	}
}

// cleanLine gives a step's line as a table may see it. A password that is also
// a word of an order, such as "Paris", stays in all but free text.
func (h *secrets) cleanLine(s step) hosted.Line {
	if !s.free {
		return hosted.Line{Number: s.line.Number, Text: h.known.replace(s.line.Text, withheld, unmistakable)}
	}
	// Someone who forgets ENDPRESS must not post their next SIGNON to a rival.
	switch stray := readStep(s.line); {
	case stray.verb == verbSetPassword && stray.wellFormed():
		h.known.add(stray.password())
	case stray.verb != "" && stray.password() != "":
		name, _ := h.dir.Resolve(stray.name())
		secret := name != "" && h.mayBePassword(name, stray.password())
		if secret {
			h.known.add(stray.password())
		}
		// A mistyped password is nearly the real one.
		if stray.verb == verbSignOn && stray.wellFormed() && (secret || name != "" && strings.Contains(s.line.Text, verbSignOn)) {
			return hosted.Line{Number: s.line.Number}
		}
	}
	return hosted.Line{Number: s.line.Number, Text: h.known.replace(s.line.Text, withheld, notTiny)}
}

// in reports whether text from cleanLine holds a password, or held one.
func (h *secrets) in(text string) bool {
	return strings.Contains(h.known.replace(text, withheld, notTiny), withheld)
}

// mayBePassword reports whether a word is, or for all we know is, the sender's password.
func (h *secrets) mayBePassword(table, word string) bool {
	h.probes++
	if h.probes > mostProbes {
		return true
	}
	return accounts.ProvenBy(h.dir.Account(table, h.from), word, h.keeper.Check) != 0
}

// learn looks for the sender's password in a message that was signed
// on without one, and so does not say which word it is.
func (h *secrets) learn(account store.Account, steps []step) {
	for _, s := range steps {
		words := strings.Fields(s.line.Text)
		for _, word := range words {
			word = bare(word)
			check := h.keeper.Remembers
			alone := len(words) == 1 && len(word) > 6 && word != strings.ToUpper(word)
			if (unmistakable(word) || alone) && h.probes < mostProbes/2 {
				h.probes++
				check = h.keeper.Check
			}
			if notTiny(word) && accounts.ProvenBy(account, word, check) != 0 {
				h.known.add(word)
			}
		}
	}
}

// cleanMistake gives a table's refusal as a reply may show it.
func (h *secrets) cleanMistake(err error) error {
	if !hosted.IsMistake(err) {
		return err
	}
	return hosted.Mistake(h.known.hide(err.Error(), notTiny))
}

// cleanFault gives a fault as a reply may show it.
func (h *secrets) cleanFault(f hosted.Fault) hosted.Fault {
	hidden := slices.Clone(h.known)
	words := strings.Fields(f.Line.Text)
	// A sign-on mangled past recognition still has the game before the password.
	if len(words) == 3 && len(words[0]) > 3 && h.dir.LookedAt(f.Line.Text) == "" {
		if name, _ := h.dir.Resolve(strings.ToLower(words[1])); name != "" {
			hidden.add(words[2])
		}
	}
	if named := namedPassword.FindStringSubmatch(f.Line.Text); named != nil && !slices.Contains(h.own, f.Line.Text) {
		for word := range strings.FieldsSeq(strings.TrimPrefix(named[0], named[1])) {
			hidden.add(word)
		}
	}
	f.Line.Text = hidden.hide(f.Line.Text, anyPassword)
	if !slices.Contains(h.own, f.Cause) {
		f.Cause = hidden.hide(f.Cause, notTiny)
	}
	return f
}
