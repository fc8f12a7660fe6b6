// Package orders reads Diplomacy orders as players type them. It knows the
// names on a map, so as to tell where each one ends, but no board: whether a
// province or a unit exists is for the caller to say.
package orders

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

const (
	maxLine = 1000 // bytes
	// maxDoubtful bounds the words of a line that are both a province and a
	// keyword, since each doubles the readings to try.
	maxDoubtful = 6
	// maxWaived keeps a few bytes of "Waive 99" from becoming thousands of orders.
	maxWaived = 20
)

// ErrProse marks text that is plainly no attempt at an order, such as a
// greeting or a footer.
var ErrProse = errors.New("this does not look like an order; a move is written like A Par - Bur")

var (
	errTooLong   = fmt.Errorf("the line is longer than %d bytes; put each order on a line of its own", maxLine)
	errWaivers   = fmt.Errorf("a line waives at most %d builds; a build that you leave unordered is waived anyway", maxWaived)
	errAmbiguous = errors.New("this can be read in two ways, since a province's name is also a word of an order; use another name for the province, and one order to a line")
)

// Names lists the phrases that a Reader takes whole, such as "Mid-Atlantic
// Ocean" or "Wave of Oblivion". Codes and aliases belong in the lists too.
type Names struct {
	Provinces, Powers, Spells, Canals []string
}

// Item is one order of a line, or the reason why a part of the line is none.
type Item struct {
	Text  string // the part of the line, with plain spaces and dashes
	Order Order  // zero if Err is set
	Err   error  // in words for the player
}

// Reader reads orders for one map. It is safe for concurrent use.
type Reader struct {
	provinces, powers, spells, canals *phrases

	powerNames    []string
	provinceKeys  []string        // each name's words, run together
	provinceWords map[string]bool // the later words of names: "sea", "of"
}

// NewReader returns a Reader that knows the given names.
func NewReader(names Names) *Reader {
	r := &Reader{
		provinces:     phrasesOf(names.Provinces, tProvince),
		powers:        phrasesOf(names.Powers, tPower),
		spells:        phrasesOf(names.Spells, tSpell),
		canals:        phrasesOf(names.Canals, tCanal),
		powerNames:    slices.Clone(names.Powers),
		provinceWords: map[string]bool{},
	}
	for _, power := range names.Powers {
		r.powers.add(power+"'s", tPower, power)
	}
	for _, name := range names.Provinces {
		keys := keysOf(name)
		r.provinceKeys = append(r.provinceKeys, strings.Join(keys, ""))
		for i := 1; i < len(keys); i++ {
			r.provinceWords[keys[i]] = true
		}
	}
	return r
}

// Line reads one line, which may hold several orders parted by semicolons,
// commas, "and" or, if that leaves one reading, spaces. A remark that is set off
// by punctuation is passed over, unless it hedges the order. A blank line gives no items, and a line of prose gives one.
// Unknown names are not errors: "A Pza - Ama" is read as a move from Pza.
func (r *Reader) Line(text string) []Item {
	if len(text) > maxLine {
		return r.overlong(text)
	}
	text = clean(text)
	if text == "" {
		return nil
	}
	body, rank := unlist(text)
	l := line{text: body, words: split(body), rank: rank}
	items := r.onlyReading(l)
	if mayHoldRemark(items, body) {
		if beside := r.besideRemarks(l); beside != nil {
			items = beside
		}
	}
	if allProse(items) || text[0] == '>' {
		return []Item{{Text: text, Err: ErrProse}}
	}
	return items
}

// overlong judges by the line's start, since a legal footer is often one long line.
func (r *Reader) overlong(text string) []Item {
	const shown = 60
	start := strings.ToValidUTF8(text[:maxLine], "")
	item := Item{Text: strings.ToValidUTF8(start[:min(shown, len(start))], ""), Err: errTooLong}
	item.Text = clean(item.Text) + "..."
	if items := r.Line(start); len(items) > 0 && allProse(items) {
		item.Err = ErrProse
	}
	return []Item{item}
}

// line is a cleaned line without its bullet.
type line struct {
	text  string
	words []word
	rank  int // its number in a list, or 0
}

// onlyReading tries each word that is both a province and a keyword both ways.
func (r *Reader) onlyReading(l line) []Item {
	var doubtful []int
	for i, w := range l.words {
		if r.provinces.has(w.key) && (keywords.has(w.key) || r.powers.has(w.key)) {
			doubtful = append(doubtful, i)
		}
	}
	best := r.read(l)
	if len(doubtful) > maxDoubtful {
		if allProse(best) {
			return best
		}
		return []Item{{Text: l.text, Err: errAmbiguous}}
	}
	for choice := 1; choice < 1<<len(doubtful); choice++ {
		for bit, i := range doubtful {
			l.words[i].notProvince = choice>>bit&1 == 1
		}
		items := r.read(l)
		switch {
		case flawless(items) && flawless(best) && !sameOrders(items, best):
			return []Item{{Text: l.text, Err: errAmbiguous}}
		case flawless(items), !flawless(best) && understood(items) > understood(best):
			best = items
		}
	}
	return best
}

func (r *Reader) read(l line) []Item {
	clauses := r.clausesOf(r.scan(l), l.text)
	items := make([]Item, 0, len(clauses))
	hedged, waived, chatter := false, 0, 0
	for i := 0; i < len(clauses); i++ {
		order, times, err := clauses[i].parse()
		if err != nil {
			if several := clauses[i].apart(); several != nil {
				clauses = slices.Replace(clauses, i, i+1, several...)
				order, times, err = clauses[i].parse()
			}
		}
		c := clauses[i]
		hedged = hedged || len(clauses) > 1 && c.hedged()
		if allProse(items) && c.narrates(chatter) || !r.meant(l, c, err == nil) && (allProse(items) || !r.scrap(c)) {
			chatter += len(strings.Fields(c.text))
			items = append(items, Item{Text: c.text, Err: ErrProse})
			continue
		}
		if err = r.fault(c, err); err != nil {
			items = append(items, Item{Text: c.text, Err: err})
			continue
		}
		if order.Verb == Waive {
			waived += times
			if waived > maxWaived {
				return []Item{{Text: l.text, Err: errWaivers}}
			}
		}
		if order.Verb == Setup && order.Rank == 0 && len(items) == 0 {
			order.Rank = l.rank
		}
		for range times {
			items = append(items, Item{Text: c.text, Order: order})
		}
	}
	if hedged && understood(items) > 0 {
		return []Item{{Text: l.text, Err: errHedged}}
	}
	return items
}

func allProse(items []Item) bool {
	for _, item := range items {
		if !errors.Is(item.Err, ErrProse) {
			return false
		}
	}
	return true
}

func understood(items []Item) (n int) {
	for _, item := range items {
		if item.Err == nil {
			n++
		}
	}
	return n
}

func flawless(items []Item) bool { return len(items) > 0 && understood(items) == len(items) }

func sameOrders(a, b []Item) bool {
	return slices.EqualFunc(a, b, func(x, y Item) bool { return reflect.DeepEqual(x.Order, y.Order) })
}
