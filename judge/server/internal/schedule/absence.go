package schedule

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Absence is a stretch of time in which no deadline may fall.
type Absence struct {
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
}

var (
	absenceStart = regexp.MustCompile(`(?i)^from `)
	absenceEnd   = regexp.MustCompile(`(?i)(^| )(to|until|till|through|-|–) `)
)

// Absence reads "from TO until", "TO until" or a single day. A last day with no time is included whole.
func (r Reader) Absence(text string) (Absence, error) {
	r.Clock = ""
	ends := absenceEnd.Split(absenceStart.ReplaceAllString(strings.TrimSpace(text), ""), 2)
	if len(ends) == 2 && ends[0] == "" {
		ends[0] = "now"
	}
	from, _, err := r.read(ends[0])
	if err != nil {
		return Absence{}, err
	}
	last := ends[len(ends)-1]
	until, wholeDay, err := r.read(last)
	if first, _, _ := strings.Cut(strings.ToLower(last), " "); err == nil && weekday(first) >= 0 && until.Before(from) {
		until, wholeDay, err = Reader{Now: from, Zone: r.Zone}.read(last) // the Monday of "Fri TO Mon"
	}
	if err != nil {
		return Absence{}, err
	}
	if wholeDay {
		until = until.In(r.Zone).AddDate(0, 0, 1).Add(-time.Minute).UTC()
	}
	switch {
	case !until.After(from):
		return Absence{}, errors.New("the absence must end after it starts; write the first day, TO, and the last day")
	case !until.After(r.Now):
		return Absence{}, errors.New("that absence is already in the past")
	}
	return Absence{from, until}, nil
}

// Merge adds a to the absences. Those less than a day apart from it become one
// with it, which is returned too, so that a limit cannot be dodged in pieces.
func Merge(absences []Absence, a Absence) ([]Absence, Absence) {
	var rest []Absence
	for _, b := range absences {
		if b.From.Sub(a.Until) >= day || a.From.Sub(b.Until) >= day {
			rest = append(rest, b)
			continue
		}
		if b.From.Before(a.From) {
			a.From = b.From
		}
		if b.Until.After(a.Until) {
			a.Until = b.Until
		}
	}
	return append(rest, a), a
}

// Avoid moves a deadline on until it falls in none of the absences.
func (r Rule) Avoid(deadline time.Time, zone *time.Location, absences []Absence) time.Time {
	for {
		i := slices.IndexFunc(absences, func(a Absence) bool { return !deadline.Before(a.From) && deadline.Before(a.Until) })
		if i < 0 {
			return deadline
		}
		deadline = r.Align(absences[i].Until, zone)
	}
}
