package reply

import (
	"regexp"
	"slices"
	"strings"
)

// longestMarker bounds the lines that are tried as an attribution or a header.
const longestMarker = 500

var (
	address   = regexp.MustCompile(`[\pL\pN._%+-]@[\pL\pN]`)
	clockTime = regexp.MustCompile(`\d[:：h]\d\d|\b\d\d?\.\d\d(\s|,|$)`)
	year      = regexp.MustCompile(`\b(2\d|14)\d\d\b|\b\d\d?[./-]\d\d?[./-]\d\d\b`)
	labelled  = regexp.MustCompile(`^\*?(\pL[\pL\pM. -]{0,24}?)\s*\*?[:：]`)
	banner    = regexp.MustCompile(`[-_=—–*]{2,}\s*(\pL[^-_=—–*]{1,60}?)\s*[-_=—–*]{2,}`)
	// joint is where Yahoo's plain part runs an attribution on from the sender's last line.
	joint = regexp.MustCompile(`\s{2,}|\s(On|Le|Am|El|Il|Em|Op) `)
	// oddMark quotes with a bar, initials or the like. Away from a sign of a quote, it could be a table or a move.
	oddMark   = regexp.MustCompile(`^\s*([|:»#\]}%!]|\pL{1,12}>)( |$)`)
	quoteMark = regexp.MustCompile(`^(\s*([>＞|:»#\]}%!]|\pL{1,12}>))*\s*`)
)

// A sorter parts a body's lines into the sender's and the quoted.
type sorter struct {
	*Body
	written   *Written
	kept      []line
	lastQuote int // counted from the end
	unended   int // openings of free text that had no end
}

// withoutHistory drops attributions, and older mail that is not marked as a
// quote. Marked quotes stay, to part the lines around them.
func (b *Body) withoutHistory(lines []line, w *Written) ([]line, error) {
	b.markOddQuotes(lines)
	s := sorter{Body: b, written: w, lastQuote: len(lines)}
	for i, l := range lines {
		if l.quoted {
			s.lastQuote = len(lines) - i
		}
	}
	count, size := 0, 0
	for len(lines) > 0 {
		if l := lines[0]; !l.quoted && !l.blank() && len(l.text) <= longestMarker {
			count, size = count+1, size+len(l.text)
		}
		if count > 2*maxLines || size > 2*maxBytes {
			return nil, ErrLong
		}
		lines = lines[s.take(lines):]
	}
	return s.kept, nil
}

// take deals with the first of the lines and any that go with it, and gives how many those are.
func (s *sorter) take(lines []line) int {
	l, text := lines[0], strings.TrimSpace(lines[0].text)
	if n := s.freeText(lines); n > 0 {
		return n
	}
	if before, forwarded, found := s.startsHistory(s.kept, lines); found {
		s.kept, s.written.Forwarded, s.written.Quoted = append(withoutLastRule(s.kept), line{text: before}), forwarded, !forwarded
		return s.quote(lines)
	}
	switch {
	case l.quoted:
		return s.quote(lines[:1])
	case text == "" || len(text) > longestMarker:
	case s.IsOwn(text):
		s.written.Echo = true
		return s.quote(lines[:s.ownRun(lines)])
	default:
		if n := s.attributed(lines); n > 0 {
			return n
		}
	}
	s.kept = append(s.kept, l)
	return 1
}

func (s *sorter) quote(lines []line) int {
	for _, l := range lines {
		s.written.Quote = append(s.written.Quote, l.text[len(quoteMark.FindString(l.text)):])
	}
	s.kept = append(s.kept, line{quoted: true})
	return len(lines)
}

// attributed takes an attribution, and all below it unless its quote is marked.
func (s *sorter) attributed(lines []line) int {
	n := s.namesAndDates(s.kept, lines)
	text, below := strings.TrimSpace(lines[0].text), lines[max(n, 1):]
	marked := nextIsQuoted(below) || lines[0].cited && s.lastQuote < len(lines)
	if n == 0 {
		earlier, found := s.attribution(s.kept, text, marked || strings.HasSuffix(text, ":") && s.reopens(s.kept, below))
		if !found {
			return 0
		}
		s.kept, n = append(s.kept[:len(s.kept)-earlier], line{text: s.commandBefore(text)}), 1
	}
	if !marked {
		return s.quote(lines)
	}
	return n
}

// startsHistory reports whether lines start with what is put above an older mail that is not
// marked, other than an attribution. Before is any of the sender's text on the same line.
func (b *Body) startsHistory(above, lines []line) (before string, forwarded, found bool) {
	text := strings.TrimSpace(lines[0].text)
	switch {
	case lines[0].history, strings.HasPrefix(text, ">>> ") && strings.HasSuffix(text, " >>>") && clockTime.MatchString(text): // GroupWise
		return "", false, true
	case lines[0].quoted || text == "" || len(text) > longestMarker:
		return "", false, false
	}
	if before, forwarded, found = b.separator(text, lines[1:]); found {
		return before, forwarded, true
	}
	return "", false, b.startsHeader(lines, endsInRule(above))
}

// markOddQuotes finds a quote that is not marked by ">", under an attribution or
// around the program's own prose, and marks all the lines like it.
func (b *Body) markOddQuotes(lines []line) {
	var above []line
	for i, l := range lines {
		match := oddMark.FindStringSubmatch(l.text)
		if match != nil && !l.quoted && (b.IsOwn(l.text) || len(above) > 0 && b.endsAttribution(above)) {
			for j, other := range lines {
				lines[j].quoted = other.quoted || strings.HasPrefix(strings.TrimSpace(other.text), match[1])
			}
			return
		}
		if !l.blank() {
			above = lines[:i+1]
		}
	}
}

func (b *Body) endsAttribution(lines []line) bool {
	last := len(lines) - 1
	text := strings.TrimSpace(lines[last].text)
	return len(text) <= longestMarker && !oddMark.MatchString(text) && (isAttribution(text, true) || b.namesAndDates(lines[:last], lines[last:]) > 0)
}

// reopens reports whether the lines below start with a command that was given above.
// That is a sign of an older mail, under even a bare "X wrote:".
func (b *Body) reopens(above, below []line) bool {
	below = skipBlank(below)
	return len(below) > 0 && b.IsCommand(below[0].text) &&
		slices.ContainsFunc(above, func(l line) bool { return l.text == below[0].text })
}

func nextIsQuoted(lines []line) bool {
	lines = skipBlank(lines)
	return len(lines) > 0 && lines[0].quoted
}

// separator finds a line such as "--- Forwarded message ---", and gives the text before it.
func (b *Body) separator(text string, below []line) (before string, forwarded, found bool) {
	if title, ok := strings.CutSuffix(text, ":"); ok && forwardTitles[strings.ToLower(strings.TrimSpace(title))] {
		return "", true, true
	}
	at := banner.FindStringSubmatchIndex(text)
	if at == nil {
		return "", false, false
	}
	title := strings.ToLower(text[at[2]:at[3]])
	forwarded = forwardTitles[title] || strings.HasPrefix(title, "forwarded ")
	if !forwarded && nextIsQuoted(below) {
		return "", false, false // the quote is marked, so there may be new text under it
	}
	found = forwarded || originalTitles[title] || isAttribution(title+":", false) || at[0] == 0 && b.startsHeader(skipBlank(below), true)
	return text[:at[0]], forwarded, found
}

func skipBlank(lines []line) []line {
	for len(lines) > 0 && lines[0].blank() {
		lines = lines[1:]
	}
	return lines
}

// startsHeader reports whether lines start with a From/Sent/To block, in any
// order. Addresses and a time of day show one in a language that is not listed.
func (b *Body) startsHeader(lines []line, underRule bool) bool {
	var fields, addresses, times, gaps int
	from, sent := false, false
	for i, l := range lines[:min(len(lines), 12)] {
		text := strings.TrimSpace(l.text)
		var match []string
		if !l.quoted && len(text) <= longestMarker {
			match = labelled.FindStringSubmatch(text)
		}
		if match == nil || b.IsCommand(text) {
			if gaps++; i == 0 || gaps > 1 {
				break
			}
			continue
		}
		label := strings.ToLower(match[1])
		hasAddress, hasTime := address.MatchString(text), clockTime.MatchString(text)
		if i == 0 && !fromLabels[label] && !otherLabels[label] && !hasAddress && !hasTime {
			return false
		}
		fields, gaps, from = fields+1, 0, from || fromLabels[label]
		sent = sent || sentLabels[label]
		if hasAddress {
			addresses++
		} else if hasTime {
			times++
		}
	}
	if from {
		return fields >= 2 && addresses+times > 0 || fields >= 3 && (underRule || sent)
	}
	return fields >= 3 && (addresses > 0 && addresses+times > 1 || underRule && addresses+times > 0)
}

func isRule(text string) bool {
	return len(text) >= 2 && strings.Trim(text, "-_=*~—– ") == "" && strings.TrimSpace(text) != ""
}

func endsInRule(lines []line) bool { return len(withoutLastRule(lines)) < len(lines) }

func withoutLastRule(lines []line) []line {
	for i := len(lines) - 1; i >= max(0, len(lines)-3); i-- {
		if isRule(lines[i].text) {
			return lines[:i]
		}
		if !lines[i].blank() {
			break
		}
	}
	return lines
}
