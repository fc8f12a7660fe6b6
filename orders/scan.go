package orders

import "strings"

// scanner turns words into tokens. Spells and canals are names only where one
// is due, so that the "es" of Dar es Salaam is no Elder Sign.
type scanner struct {
	*Reader
	text   string
	words  []word // those still to read
	tokens []token
	within class    // tSpells or tPermit, inside such an order
	last   *phrases // the latest name, if it was a province's
}

func (r *Reader) scan(l line) []token {
	s := scanner{Reader: r, text: l.text, words: l.words, tokens: make([]token, 0, len(l.words)+1)}
	if s.onlySpells() {
		s.tokens, s.within = append(s.tokens, token{class: tSpells, known: true}), tSpells
	}
	for len(s.words) > 0 {
		switch {
		case s.within == tSpells && s.listedSpell():
		case s.within == tPermit && s.permitWord():
		case s.after(tCast) && s.castSpell():
		default:
			s.within = 0
			s.ordinary()
		}
	}
	return s.tokens
}

func (s *scanner) after(c class) bool {
	return len(s.tokens) > 0 && s.tokens[len(s.tokens)-1].class == c
}

// take makes a token of the next n words.
func (s *scanner) take(n int, c class, value string, known bool) {
	t := token{class: c, value: value, start: s.words[0].start, end: s.words[n-1].end, known: known}
	if value == "" {
		t.value = s.text[t.start:t.end]
	}
	s.tokens, s.words = append(s.tokens, t), s.words[n:]
}

func (s *scanner) takeMatch(m match) { s.take(m.length, m.class, m.value, !m.misspelt) }

func (s *scanner) ordinary() {
	province, keyword, power := s.provinces.longest(s.words, true), keywords.longest(s.words, false), s.powers.longest(s.words, false)
	if s.words[0].notProvince && province.length == 1 {
		province = match{}
	}
	if keyword.length > 0 && keyword.class == tWaive && (s.after(tKind) || s.after(tMove)) {
		keyword = match{} // "F W Med"
	}
	switch {
	case province.length > 0 && province.length >= max(keyword.length, power.length):
		s.name(province)
	case power.length > keyword.length && !s.after(tKind) && !s.after(tMove):
		s.takeMatch(power)
	case s.castUnsaid(keyword.length), keyword.length > 0 && keyword.class == tVia && s.passage():
	case s.grants():
		s.take(1, tPermit, "", true)
		s.within = tPermit
	case keyword.length > 0:
		s.takeMatch(keyword)
		if keyword.class == tSpells || keyword.class == tPermit {
			s.within = keyword.class
		}
	default:
		s.unlisted()
	}
}

// grants reports whether "Grant Yig" or "Open Suez" comes next. Alone, those words are more often prose.
func (s *scanner) grants() bool {
	verb, rest := s.words[0].key, withoutThe(s.words[1:])
	return verb == "grant" && s.powers.longest(rest, false).length > 0 || verb == "open" && s.canals.longest(rest, false).length > 0
}

// passage skips "via the Suez Canal" or "through the gate", which a move uses without being told.
func (s *scanner) passage() bool {
	rest := withoutThe(s.words[1:])
	n := s.canals.longest(rest, false).length
	if n < len(rest) && (rest[n].key == "canal" || rest[n].key == "gate") {
		n++
	}
	if n <= s.provinces.longest(rest, false).length {
		return false
	}
	s.words = rest[n:]
	return true
}

func withoutThe(words []word) []word {
	if len(words) > 0 && words[0].key == "the" {
		return words[1:]
	}
	return words
}

// unlisted takes a mark, a number or an unknown name.
func (s *scanner) unlisted() {
	key, following := s.words[0].key, ""
	if len(s.words) > 1 && !s.words[1].isMark() {
		following = s.words[1].key
	}
	stem := strings.TrimRight(key, "0123456789")
	switch {
	case key == "-":
		s.take(1, tMove, "-", true)
	case key == ".":
		s.take(1, tStop, "", true)
	case key == "#" && isDigits(following):
		s.take(2, tNumber, following, true)
	case key == "/" && keywords.has(following) && keywords.next[following].class == tKind:
		s.take(1, tBreak, "", true)
	case key == "/" && s.provinces.has(following) && has(s.tokens, tSpell): // "es on Paz/Ama"
		s.take(1, tMove, "-", true)
	case key == "/" && following != "" && !s.provinces.has(following) && s.after(tProvince):
		s.take(2, tCoast, following, false)
	case s.words[0].isMark():
		s.take(1, tJunk, "", false)
	case stem == "":
		s.take(1, tCount, key, true)
	case keywords.has(stem) && (keywords.next[stem].class == tKind || keywords.next[stem].class == tSetup): // "F2", "Setup1"
		w := s.words[0]
		s.takeMatch(match{phrases: keywords.next[stem], length: 1})
		s.tokens = append(s.tokens, token{class: tNumber, value: key[len(stem):], start: w.start, end: w.end, known: true})
	default:
		s.name(match{length: 1})
	}
}

// name takes a province's name. It runs together words that may be one name
// misspelt, as in "Golf of Mexico", so that the caller can suggest the right one.
func (s *scanner) name(m match) {
	first, previous := s.words[0], s.last
	s.last = m.phrases
	s.take(m.length, tProvince, "", m.phrases != nil && !m.misspelt)
	n := len(s.tokens) - 1
	latest, before := s.tokens[n], n-1
	if before > 0 && s.tokens[before].class == tStop && !s.tokens[before-1].known {
		before-- // "St. Petersbrug"
	}
	if before < 0 || s.tokens[before].class != tProvince {
		return
	}
	t := &s.tokens[before]
	if t.known && (latest.known || len(previous.keys) == 0 && !s.provinceWords[first.key]) {
		return
	}
	t.end, t.known = latest.end, false
	t.value = s.text[t.start:t.end]
	s.tokens = s.tokens[:before+1]
}

func (s *scanner) permitWord() bool {
	switch key, power, canal := s.words[0].key, s.powers.longest(s.words, false), s.canals.longest(s.words, false); {
	case canal.length > 0:
		s.takeMatch(canal)
	case power.length > 0:
		s.takeMatch(power)
	case key == "-", permitFillers.has(key):
		s.words = s.words[1:]
	case s.words[0].isMark(), keywords.has(key):
		return false
	case s.after(tPower):
		s.take(1, tCanal, "", false)
	default:
		s.take(1, tPower, "", false)
	}
	return true
}
