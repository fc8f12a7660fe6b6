package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Reader reads dates as one person means them.
type Reader struct {
	Now   time.Time
	Zone  *time.Location
	Clock string // the time of a date that gives none; midnight if empty
}

const dateHint = "write 2031-06-15 23:30, 15 Jun 23:30, Friday 8pm, tomorrow noon or +2d"

var (
	aUnit       = regexp.MustCompile(`^(an?|one) `)
	isoTime     = regexp.MustCompile(`(\d)t(\d)`)
	gluedZone   = regexp.MustCompile(`(:\d\d)(?:\.\d+)?(z|[+-]\d\d(?::?\d\d)?)$`)
	amOrPm      = regexp.MustCompile(`\b(\d\d?)(?:[:.](\d\d(?::\d\d)?))? ?([ap])\.?m\b\.?`)
	isoDate     = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$`)
	numericDate = regexp.MustCompile(`^\d\d?[-/.]\d\d?([-/.]\d{2,4})?$`)
	dashedDate  = regexp.MustCompile(`\b(\d\d?)-([a-z]{3,9})(?:-(\d{4}))?\b`)
	dayOfMonth  = regexp.MustCompile(`^(\d\d?)(st|nd|rd|th)?$`)
	yearNumber  = regexp.MustCompile(`^\d{4}$`)
	clockTime   = regexp.MustCompile(`^(\d\d?)(?::(\d\d)(?::[0-5]\d)?)? ?([ap]m)?$`)
)

// Date reads an ISO date, one of njudge's ("15 Jun 23:30", "Fri"), a spoken one
// ("next friday 8pm") or a relative one ("+2d"). A date that leaves out its year or day is the next that fits.
func (r Reader) Date(text string) (time.Time, error) {
	t, _, err := r.read(text)
	return t, err
}

// read also reports whether the text named a day and no time.
func (r Reader) read(text string) (t time.Time, wholeDay bool, err error) {
	text = strings.Join(strings.Fields(text), " ")
	plain := strings.ToLower(strings.TrimSuffix(text, "."))
	if plain == "" {
		return t, false, errors.New("a date is missing; " + dateHint)
	}
	if plain == "now" {
		return r.Now, false, nil
	}
	offset, signed := strings.CutPrefix(plain, "+")
	offset = strings.TrimSuffix(strings.TrimPrefix(offset, "in "), " from now")
	offset = aUnit.ReplaceAllString(offset, "1 ")
	if span, ok := parseSpan(strings.TrimSpace(offset)); ok {
		return r.Now.Add(span), false, nil
	}
	if span, ok := parseSpan(offset + "h"); ok && signed {
		return r.Now.Add(span), false, nil
	}
	w := written{zone: r.Zone, weekday: -1}
	if err = w.scan(plain, r.Now); err == nil {
		t, err = w.resolve(r)
	}
	if err != nil {
		return t, false, fmt.Errorf("cannot read the date %q: %w", text, err)
	}
	return t.UTC(), w.clock == "", nil
}

// written holds the parts of a date that were given.
type written struct {
	year, month, day int
	weekday          time.Weekday
	next             bool // "next Friday" is the first after today
	clock            string
	zone             *time.Location
}

func (w *written) scan(plain string, now time.Time) error {
	plain = gluedZone.ReplaceAllString(isoTime.ReplaceAllString(plain, "$1 $2"), "$1 $2")
	plain = dashedDate.ReplaceAllString(amOrPm.ReplaceAllStringFunc(plain, plainClock), "$1 $2 $3")
	plain = strings.NewReplacer("12 noon", "noon", "12 midnight", "midnight", "midday", "noon", "tonight", "today").Replace(plain)
	for _, word := range strings.Fields(strings.ReplaceAll(plain, ",", " ")) {
		if err := w.take(word, now.In(w.zone)); err != nil {
			return err
		}
	}
	return nil
}

// plainClock writes "8.30 p.m." as "8:30pm".
func plainClock(text string) string {
	parts := amOrPm.FindStringSubmatch(text)
	return parts[1] + ":" + cmp.Or(parts[2], "00") + parts[3] + "m"
}

func (w *written) take(word string, now time.Time) error {
	_, _, isClock := parseClock(word)
	switch iso := isoDate.FindStringSubmatch(word); {
	case slices.Contains([]string{"at", "on", "by", "to", "the", "of", "this", "coming"}, word):
	case word == "next":
		w.next = true
	case iso != nil && w.day == 0:
		w.year, w.month, w.day = number(iso[1]), number(iso[2]), number(iso[3])
		if w.month == 0 || w.day == 0 {
			return errors.New("there is no such day")
		}
	case numericDate.MatchString(word):
		return errors.New("it is ambiguous, since the day or the month could come first; " + dateHint)
	case (word == "today" || word == "tomorrow") && w.day == 0:
		if word == "tomorrow" {
			now = now.AddDate(0, 0, 1)
		}
		w.year, w.month, w.day = now.Year(), int(now.Month()), now.Day()
	case isClock && w.clock == "":
		w.clock = word
	case weekday(word) >= 0 && w.weekday < 0:
		w.weekday = weekday(word)
	case month(word) > 0 && w.month == 0:
		w.month = month(word)
	case dayOfMonth.MatchString(word) && w.day == 0:
		w.day = number(dayOfMonth.FindStringSubmatch(word)[1])
	case yearNumber.MatchString(word) && w.year == 0:
		w.year = number(word)
	default:
		return w.takeZone(word, now)
	}
	return nil
}

func (w *written) takeZone(word string, now time.Time) error {
	for _, season := range []time.Time{now, now.AddDate(0, 4, 0), now.AddDate(0, 8, 0)} {
		if name, seconds := season.Zone(); strings.EqualFold(name, word) {
			w.zone = time.FixedZone(name, seconds)
			return nil
		}
	}
	zone, err := ParseZone(word)
	if err != nil {
		return fmt.Errorf("%q is no day, month, time or zone; %s", word, dateHint)
	}
	w.zone = zone
	return nil
}

func (w *written) resolve(r Reader) (time.Time, error) {
	now := r.Now.In(w.zone)
	hour, minute, _ := parseClock(cmp.Or(w.clock, r.Clock))
	on := func(year, month, day int) time.Time {
		return time.Date(year, time.Month(month), day, hour, minute, 0, 0, w.zone)
	}
	if w.next && w.weekday < 0 {
		return now, errors.New(`"next" needs a day of the week; ` + dateHint)
	}
	if w.year == 0 && w.month == 0 && w.day == 0 && (w.clock != "" || w.weekday >= 0) {
		wholeDay := w.clock == "" && r.Clock == ""
		for ahead := 0; ; ahead++ {
			t := on(now.Year(), int(now.Month()), now.Day()+ahead)
			coming := (wholeDay || t.After(now)) && (ahead > 0 || !w.next)
			if coming && (w.weekday < 0 || t.Weekday() == w.weekday) {
				return t, nil
			}
		}
	}
	if w.month == 0 || w.day == 0 {
		return now, errors.New("it needs a day and a month; " + dateHint)
	}
	t := on(cmp.Or(w.year, now.Year()), w.month, w.day)
	// A date just gone is a slip, and is left in the past for the caller to refuse.
	if w.year == 0 && t.Before(now.AddDate(0, -1, 0)) {
		t = on(now.Year()+1, w.month, w.day)
	}
	switch {
	case int(t.Month()) != w.month || t.Day() != w.day:
		return t, errors.New("there is no such day")
	case w.weekday >= 0 && t.Weekday() != w.weekday:
		return t, fmt.Errorf("%s is a %s, not a %s", t.Format("2 January 2006"), t.Weekday(), w.weekday)
	}
	return t, nil
}

// parseClock reads "23:30", "11pm" or "noon". Midnight is the end of a day, not its start.
func parseClock(text string) (hour, minute int, ok bool) {
	switch text = strings.ToLower(text); text {
	case "noon":
		return 12, 0, true
	case "midnight", "24:00":
		return 23, 59, true
	}
	parts := clockTime.FindStringSubmatch(text)
	if parts == nil || parts[2] == "" && parts[3] == "" {
		return 0, 0, false
	}
	hour, minute = number(parts[1]), number(parts[2])
	if parts[3] != "" {
		if hour < 1 || hour > 12 {
			return 0, 0, false
		}
		hour %= 12
		if parts[3] == "pm" {
			hour += 12
		}
	}
	return hour, minute, hour < 24 && minute < 60
}

func abbreviates(word, name string) bool {
	word = strings.TrimSuffix(word, ".")
	return len(word) >= 3 && strings.HasPrefix(strings.ToLower(name), word)
}

// weekday returns -1 for a word that names none.
func weekday(word string) time.Weekday {
	for d := time.Sunday; d <= time.Saturday; d++ {
		if abbreviates(word, d.String()) {
			return d
		}
	}
	return -1
}

// month returns 0 for a word that names none.
func month(word string) int {
	for m := time.January; m <= time.December; m++ {
		if abbreviates(word, m.String()) {
			return int(m)
		}
	}
	return 0
}
