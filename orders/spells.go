package orders

import "strings"

// onlySpells reports whether the line is a list of spells with no heading.
func (s *scanner) onlySpells() bool {
	const mostSlips = 2
	count, slips := 0, 0
	for words := s.words; len(words) > 0; {
		m := s.spells.longest(words, false)
		switch w := words[0]; {
		case m.length > 0:
			count++
		case w.isMark(), w.key == "and":
		case slips == mostSlips, keywords.has(w.key), s.provinces.has(w.key), s.powers.has(w.key):
			return false
		default:
			slips++
		}
		words = words[max(m.length, 1):]
	}
	return count > 1
}

// listedSpell takes the next part of a spell list, unless another order starts here.
func (s *scanner) listedSpell() bool {
	w := s.words[0]
	if m := s.spells.longest(s.words, true); m.length > 0 {
		s.takeSpell(m)
		return true
	}
	switch keyword := keywords.longest(s.words, false); {
	case w.isMark(), isDigits(w.key), keyword.length > 0 && (keyword.class == tFiller || keyword.class == tBreak):
		s.words = s.words[1:]
	case keyword.length > 0, s.powers.has(w.key):
		s.tokens = append(s.tokens, token{class: tBreak})
		return false
	default:
		s.unknownSpell()
	}
	return true
}

func (s *scanner) castSpell() bool {
	switch m, key := s.spells.longest(s.words, true), s.words[0].key; {
	case m.length > 0:
		s.takeSpell(m)
	case key == "the", key == "a", key == "an", key == "spell", key == ":", key == "(":
		s.words = s.words[1:]
	case s.words[0].isMark(), s.provinces.has(key), keywords.has(key):
		return false
	default:
		s.unknownSpell()
	}
	return true
}

// takeSpell also passes over a second name in brackets: "Elder Sign (es)".
func (s *scanner) takeSpell(m match) {
	s.takeMatch(m)
	if len(s.words) > 1 && s.words[0].key == "(" {
		if gloss := s.spells.longest(s.words[1:], false); gloss.length > 0 {
			s.words = s.words[1+gloss.length:]
		}
	}
}

// unknownSpell takes words as far as the next keyword, mark or province.
func (s *scanner) unknownSpell() {
	n := 1
	for ; n < len(s.words); n++ {
		rest := s.words[n:]
		if joins(s.words, n) {
			continue
		}
		if rest[0].isMark() || keywords.has(rest[0].key) || s.provinces.longest(rest, false).length > 0 {
			break
		}
	}
	s.take(n, tSpell, "", false)
}

// castUnsaid supplies the verb of "A Paz sds Ama" or "A Paz levitates".
func (s *scanner) castUnsaid(rival int) bool {
	n := len(s.tokens)
	if n == 0 || !s.tokens[n-1].known || !endsOrder(s.tokens[n-1].class) || s.after(tSpell) {
		return false
	}
	m, start := s.spells.longest(s.words, false), s.words[0].start
	stem, inflected := strings.CutSuffix(s.words[0].key, "s")
	cast := token{class: tCast, start: start, end: start, known: true}
	switch {
	case m.length > rival:
		s.tokens = append(s.tokens, cast)
		s.takeSpell(m)
	case inflected && s.spells.has(stem):
		s.tokens = append(s.tokens, cast)
		s.take(1, tSpell, stem, true)
	default:
		return false
	}
	return true
}
