package reply

import (
	"cmp"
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
	// oddMark quotes with a bar or with initials. Away from an attribution, it could be a table or a move.
	oddMark = regexp.MustCompile(`^\s*(\||\pL{1,12}>)( |$)`)
)

// withoutHistory drops attributions, and everything from the start of an older
// mail that is not marked as a quote. Marked quotes stay, to part the lines around them.
func (b *Body) withoutHistory(lines []line, w *Written) ([]line, error) {
	var kept []line
	markOddQuotes(lines)
	lastQuote := len(lines) - 1
	for lastQuote >= 0 && !lines[lastQuote].quoted {
		lastQuote--
	}
	written, size := 0, 0
	for i, l := range lines {
		text := strings.TrimSpace(l.text)
		w.Quoted = w.Quoted || l.quoted
		if strings.HasPrefix(text, ">>> ") && strings.HasSuffix(text, " >>>") && clockTime.MatchString(text) {
			break // GroupWise's attribution, above a quote that is not marked
		}
		if l.quoted || text == "" || len(text) > longestMarker {
			kept = append(kept, l)
			continue
		}
		if written, size = written+1, size+len(text); written > 2*maxLines || size > 2*maxBytes {
			return nil, ErrLong
		}
		if before, forwarded, found := b.separator(text, lines[i+1:]); found {
			w.Forwarded, w.Quoted = forwarded, w.Quoted || !forwarded
			return append(kept, line{text: before}), nil
		}
		if b.startsHeader(lines[i:], endsInRule(kept)) {
			w.Quoted = true
			return withoutLastRule(kept), nil
		}
		marked := nextIsQuoted(lines[i+1:]) || l.cited && i < lastQuote
		earlier, found := b.attribution(kept, text, marked || strings.HasSuffix(text, ":") && b.reopens(kept, lines[i+1:]))
		if !found {
			kept = append(kept, l)
			continue
		}
		kept = append(kept[:len(kept)-earlier], line{text: b.commandBefore(text)})
		if !marked {
			w.Quoted = true
			break
		}
	}
	return kept, nil
}

// markOddQuotes finds the first quote under an attribution that is not marked by ">", and all marked like it.
func markOddQuotes(lines []line) {
	var mark, above string
	for i, l := range lines {
		text := strings.TrimSpace(l.text)
		if mark == "" && strings.HasSuffix(above, ":") && len(above) <= longestMarker {
			if match := oddMark.FindStringSubmatch(text); match != nil && isAttribution(above, true) {
				mark = match[1]
			}
		}
		lines[i].quoted = l.quoted || mark != "" && strings.HasPrefix(text, mark)
		above = cmp.Or(text, above)
	}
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

// attribution reports whether text ends a line such as "On Monday, X wrote:",
// and how many earlier lines belong to it.
func (b *Body) attribution(above []line, text string, marked bool) (earlier int, found bool) {
	if !strings.ContainsAny(text, ":：@") {
		return 0, false
	}
	found = isAttribution(text, marked)
	for n := 1; n <= min(2, len(above)); n++ {
		l := above[len(above)-n]
		if found && year.MatchString(text) || l.quoted || l.blank() || len(l.text) > longestMarker || b.IsCommand(l.text) {
			break
		}
		if text = l.text + " " + text; year.MatchString(l.text) && isAttribution(text, marked) {
			return n, true
		}
	}
	return 0, found
}

// isAttribution asks for less evidence above a marked quote, where a mistake costs only this line.
func isAttribution(text string, marked bool) bool {
	colon := strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
	if !colon && !strings.Contains(text, "@") {
		return false
	}
	lower := strings.ToLower(text)
	verb := slices.ContainsFunc(writingVerbs, func(verb string) bool { return strings.Contains(lower, verb) })
	named, dated, timed := address.MatchString(text), year.MatchString(text), clockTime.MatchString(text)
	switch {
	case !colon:
		return named && dated && timed && (verb || strings.HasSuffix(text, ">"))
	case marked:
		return verb || named || dated && timed
	case named:
		return verb || dated || timed
	}
	return verb && (dated && timed || (dated || timed) && strings.HasPrefix(lower, "on "))
}

// commandBefore saves a command that shares its line with an attribution.
func (b *Body) commandBefore(text string) string {
	if at := joint.FindStringIndex(text); at != nil && b.IsCommand(text[:at[0]]) {
		return text[:at[0]]
	}
	return ""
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
