// Package wording words the counts, lists and times in what the judge writes, and wraps its lines.
package wording

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Count gives "1 centre" or "3 centres".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Series joins items as in "a, b and c".
func Series(items []string, conjunction string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
	}
	return strings.Join(items, "")
}

// Sentence gives a clause a capital, and a full stop unless it ends as a sentence does.
func Sentence(clause string) string {
	if clause == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(clause)
	return string(unicode.ToUpper(first)) + Stop(clause)[size:]
}

// Stop gives a clause a full stop, unless it ends as a sentence does.
func Stop(clause string) string {
	if strings.TrimRight(clause, ".?!") != clause {
		return clause
	}
	return clause + "."
}

// When writes a time for a reader in zone, which is UTC if nil.
func When(t time.Time, zone *time.Location) string {
	if zone == nil {
		zone = time.UTC
	}
	return t.In(zone).Format("Mon 2 Jan 2006, 15:04 MST")
}
