package orders

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/orders/typed"
)

var errHedged = errors.New("this is part of a sentence, so it was not taken as an order; put the order on a line of its own, with no condition, or between IF and ENDIF")

var (
	// setOff is the punctuation that can part a remark from an order.
	setOff   = regexp.MustCompile(`[.!?]+(\s|$)|[:;,()]|-+>?`)
	brackets = strings.NewReplacer("[", "(", "]", ")")
	leadIn   = regexp.MustCompile(`(?i)^\s*((oh|oops|ok|sorry|actually|no wait|wait|and|also|so|now|then|finally|rather|please|correction|ps|` +
		`(make|change) (that|it)( to)?|i (meant|mean|order|play)|i('d| would) like|let'?s (do|play|go with)|go with)\s+)+`)
)

// A part is a stretch of a line, with the marks on either side of it.
type part struct {
	opener, text, closer string
	remark               bool
}

func (p part) opensSentence() bool { return strings.ContainsAny(p.opener, ".!?") }

// partsOf cuts a line at its punctuation, and drops its lead-ins.
func (r *Reader) partsOf(l line) (parts []part) {
	named := make([]bool, len(l.text)+1) // the mark in "Mid-Atlantic" or "Set-up" parts nothing
	for i, w := range l.words {
		n := max(r.provinces.longest(l.words[i:], true).length, r.spells.longest(l.words[i:], true).length, keywords.longest(l.words[i:], false).length)
		for at := w.end; n > 1 && at < l.words[i+n-1].start; at++ {
			named[at] = true
		}
	}
	opener, start := "", 0
	for _, at := range append(setOff.FindAllStringIndex(l.text, -1), []int{len(l.text), len(l.text)}) {
		if named[at[0]] {
			continue
		}
		p := part{opener: opener, text: leadIn.ReplaceAllString(l.text[start:at[0]], " "), closer: l.text[at[0]:at[1]]}
		// A remark may be addressed to a power: "Good luck, France", "sorry France".
		follows := len(parts) > 0 && parts[len(parts)-1].remark && opener == "," || p.text != l.text[start:at[0]]
		p.remark = r.isRemark(p) || follows && p.closer != ":" && r.powers.has(strings.ToLower(strings.TrimSpace(p.text)))
		parts, opener, start = append(parts, p), p.closer, at[1]
	}
	return parts
}

// isRemark reports whether a part is prose, and cannot be a misspelt piece of the order beside it.
func (r *Reader) isRemark(p part) bool {
	l := line{text: p.text, words: split(p.text)}
	tokens := r.scan(l)
	switch {
	case !slices.ContainsFunc(tokens, isUnknown), r.spells.longest(l.words, true).length == len(l.words), !allProse(r.read(l)):
		return false
	case p.opener != "(" && !strings.HasPrefix(p.opener, "-"):
		return true
	case has(tokens, tVia), has(tokens, tCoast), r.resemblesProvince(p.text), nearestVerb(strings.TrimSpace(p.text)) != "":
		return false
	}
	return len(l.words) > 1 && !tokens[0].known || typed.SmallTalk(p.text) > 0 || len(l.words) > 2 || p.opener == "(" && len(p.text) > len("nth")
}

// mayBeListed reports whether a remark could be a misspelt item in a list.
func (p part) mayBeListed() bool {
	return p.remark && strings.ContainsAny(p.opener+p.closer, ",;-")
}

func isList(item Item) bool { return item.Order.Verb == Spells || item.Order.Verb == Setup }

func isUnknown(t token) bool { return !t.known }

// besideRemarks reads a line without its remarks. It gives nothing unless what is
// left is orders in which every name is known.
func (r *Reader) besideRemarks(l line) []Item {
	l.text = brackets.Replace(l.text)
	parts := r.partsOf(l)
	var rest strings.Builder
	for i, p := range parts {
		switch {
		case p.remark && p.opener != "(":
			rest.WriteString("; ")
		case p.remark:
		case i > 0 && parts[i-1].remark:
			rest.WriteString(p.text)
		default:
			rest.WriteString(p.opener + p.text)
		}
	}
	text := clean(rest.String())
	if text == l.text {
		return nil
	}
	orders := line{text: text, words: split(text), rank: l.rank}
	items := r.onlyReading(orders)
	switch {
	case !flawless(items) || slices.ContainsFunc(r.scan(orders), isUnknown):
		return nil
	case slices.ContainsFunc(items, isList) && slices.ContainsFunc(parts, part.mayBeListed):
		return nil
	case hedged(parts):
		return []Item{{Text: l.text, Err: errHedged}}
	}
	return items
}

// hedged reports whether any remark qualifies an order beside it.
func hedged(parts []part) bool {
	var above, sentence string // the remarks since the last order, and those of this sentence
	ordered, sameSentence := false, false
	for _, p := range parts {
		if p.opensSentence() {
			sentence, sameSentence = "", false
		}
		words := strings.Fields(p.text)
		switch {
		case len(words) == 0:
		case !p.remark:
			if typed.Disowns(above) || typed.Disowns(strings.TrimRight(sentence, ",;:- ")+":") || p.closer != "" && p.closer[0] == '?' {
				return true
			}
			above, sentence, ordered, sameSentence = "", "", true, true
		case sameSentence && typed.Hedges(p.text), ordered && typed.Hedges(strings.Join(words[:min(2, len(words))], " ")):
			return true // a later sentence counts by its opening, as "Unless France objects." does
		case strings.ContainsAny(p.closer, ".!?"):
			above += p.text + p.closer
		default:
			above, sentence = above+p.text+p.closer, sentence+p.text+p.closer
		}
	}
	return false
}

// mayHoldRemark spares a plain order the search. A remark can pass for a name, as in "Lon - Nth - wish me luck".
func mayHoldRemark(items []Item, text string) bool {
	return slices.ContainsFunc(items, func(item Item) bool { return item.Err != nil && !errors.Is(item.Err, ErrProse) }) ||
		strings.ContainsAny(text, ".!?:([,") || strings.Count(text, "-") > 1 || leadIn.MatchString(text)
}
