// Package schedule works out a game's deadlines, and reads the dates, time zones
// and schedule settings that people type. It never looks at a clock.
package schedule

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Rule is the timetable for one kind of phase.
type Rule struct {
	Next   time.Duration `json:"next"`            // from one phase to the next deadline
	Grace  time.Duration `json:"grace"`           // how long late orders are waited for
	Delay  time.Duration `json:"delay"`           // how long to wait once all are ready
	Remind time.Duration `json:"remind"`          // how long before the deadline; 0 is never
	Min    time.Duration `json:"min,omitempty"`   // the least that a phase lasts
	Clock  string        `json:"clock,omitempty"` // the deadline's time of day, as in "23:30"
	Days   string        `json:"days,omitempty"`  // its weekdays from Sunday, as in "-MTWTF-"
}

// Long is the default for Pre-1930 and movement.
func Long() Rule {
	return Rule{Next: 72 * time.Hour, Grace: day, Delay: 30 * time.Minute, Remind: day}
}

// Short is the default for retreats and adjustments.
func Short() Rule {
	return Rule{Next: day, Grace: day, Delay: 30 * time.Minute, Remind: 6 * time.Hour}
}

const (
	day         = 24 * time.Hour
	longestSpan = 366 * day
)

// Deadline returns the deadline of a phase that opens at from.
func (r Rule) Deadline(from time.Time, zone *time.Location) time.Time {
	if r.Clock == "" {
		return r.Align(from.Add(r.Next), zone)
	}
	// Whole days go by the calendar and seconds are dropped, or a phase played on
	// the stroke of its deadline would make the next one slip a day.
	due := from.In(zone).Truncate(time.Minute).AddDate(0, 0, int(r.Next/day)).Add(r.Next % day)
	return r.Align(due, zone)
}

// Align returns the first moment from t on that suits the rule's clock and days.
func (r Rule) Align(t time.Time, zone *time.Location) time.Time {
	local := t.In(zone)
	if r.Clock == "" && r.allows(local.Weekday()) {
		return t.UTC()
	}
	hour, minute, fixed := parseClock(r.Clock)
	if !fixed {
		hour, minute, _ = local.Clock()
	}
	for ahead := range 8 {
		at := time.Date(local.Year(), local.Month(), local.Day()+ahead, hour, minute, 0, 0, zone)
		if !at.Before(t) && r.allows(at.Weekday()) {
			return at.UTC()
		}
	}
	return t.UTC()
}

func (r Rule) allows(d time.Weekday) bool { return len(r.Days) != 7 || r.Days[d] != '-' }

// String writes the rule as With reads it.
func (r Rule) String() string {
	text := fmt.Sprintf("NEXT %s GRACE %s DELAY %s REMIND %s", hours(r.Next), hours(r.Grace), hours(r.Delay), hours(r.Remind))
	if r.Min > 0 {
		text += " MIN " + hours(r.Min)
	}
	if r.Clock != "" {
		text += " CLOCK " + r.Clock
	}
	if r.Days != "" {
		text += " DAYS " + r.Days
	}
	return text
}

func hours(d time.Duration) string {
	if d%(15*time.Minute) != 0 {
		return fmt.Sprintf("%dm", d/time.Minute)
	}
	return strconv.FormatFloat(d.Hours(), 'f', -1, 64)
}

var settingWord = regexp.MustCompile(`(?i)\b(next|grace|delay|min|remind|reminder|clock|days)\b[ =:]*`)

// With returns the rule as changed by settings such as "NEXT 48 CLOCK 23:30 DAYS Mon-Fri".
func (r Rule) With(settings string) (Rule, error) {
	settings = strings.TrimSpace(settings)
	marks := settingMarks(settings)
	if len(marks) == 0 || marks[0][0] != 0 {
		return r, errors.New("name what to set: NEXT, GRACE, DELAY, REMIND or MIN with hours, CLOCK hh:mm, or DAYS Mon-Fri")
	}
	for i, mark := range marks {
		end := len(settings)
		if i+1 < len(marks) {
			end = marks[i+1][0]
		}
		name := strings.ToUpper(settings[mark[2]:mark[3]])
		if err := r.set(name, strings.Trim(settings[mark[1]:end], " ,;")); err != nil {
			return r, fmt.Errorf("%s: %w", name, err)
		}
	}
	return r, nil
}

// settingMarks finds the settings' names, passing over the units in "NEXT 3 days" and "DELAY 30 min".
func settingMarks(settings string) [][]int {
	all := settingWord.FindAllStringSubmatchIndex(settings, -1)
	var marks [][]int
	for i, mark := range all {
		name := strings.ToLower(settings[mark[2]:mark[3]])
		bare := mark[1] == len(settings) || settings[mark[1]] == ',' || i+1 < len(all) && all[i+1][0] == mark[1]
		if i == 0 || !bare || name != "days" && name != "min" {
			marks = append(marks, mark)
		}
	}
	return marks
}

func (r *Rule) set(name, value string) (err error) {
	switch name {
	case "CLOCK":
		r.Clock, err = clockSetting(value)
	case "DAYS":
		r.Days, err = daysSetting(value)
	case "NEXT":
		if r.Next, err = ParseHours(value); err == nil && r.Next < time.Minute {
			err = errors.New("a phase needs at least a minute")
		}
	case "GRACE":
		r.Grace, err = ParseHours(value)
	case "DELAY":
		r.Delay, err = ParseHours(value)
	case "MIN":
		r.Min, err = ParseHours(value)
	default:
		r.Remind, err = ParseHours(value)
	}
	return err
}

// ParseHours reads a number of hours, or a span with its units.
func ParseHours(value string) (time.Duration, error) {
	if span, ok := parseSpan(value); ok {
		return span, nil
	}
	if span, ok := parseSpan(value + "h"); ok {
		return span, nil
	}
	return 0, fmt.Errorf("%q is not a length of time from 0 to a year; write hours, as in 48 or 0.5, or 2d or 30m", value)
}

var spanPart = regexp.MustCompile(`^(\d{1,6}(?:\.\d+)?|\.\d+) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?) ?`)

// parseSpan reads "2d", "1d 12h" or "90 minutes".
func parseSpan(text string) (time.Duration, bool) {
	units := map[byte]time.Duration{'w': 7 * day, 'd': day, 'h': time.Hour, 'm': time.Minute}
	var total float64
	for rest := strings.ToLower(text); rest != ""; {
		part := spanPart.FindStringSubmatch(rest)
		if part == nil {
			return 0, false
		}
		n, _ := strconv.ParseFloat(part[1], 64) // the pattern admits only numbers
		total += n * float64(units[part[2][0]])
		rest = rest[len(part[0]):]
	}
	return time.Duration(total).Round(time.Minute), text != "" && total <= float64(longestSpan)
}

func clockSetting(value string) (string, error) {
	switch strings.ToLower(value) {
	case "-1", "none", "off", "any":
		return "", nil
	}
	if hour, minute, ok := parseClock(value); ok {
		return fmt.Sprintf("%02d:%02d", hour, minute), nil
	}
	// njudge counts minutes past midnight, but "CLOCK 18" hardly means 00:18.
	if n, err := strconv.Atoi(value); err == nil && (n == 0 || n > 24 && n < 24*60) {
		return fmt.Sprintf("%02d:%02d", n/60, n%60), nil
	}
	return "", fmt.Errorf("%q is not a time of day; write it as 23:30, or NONE", value)
}

const everyDay = "SMTWTFS"

var (
	dayMask  = regexp.MustCompile(`^[s-][m-][t-][w-][t-][f-][s-]$`)
	dayRange = regexp.MustCompile(` ?(-|\bto\b) ?`)
	daySets  = strings.NewReplacer("weekdays", "mon-fri", "weekends", "sat-sun", "all", "sun-sat", "any", "sun-sat",
		"mtwtf", "mon-fri", ",", " ", " and ", " ")
)

func daysSetting(value string) (string, error) {
	plain := strings.NewReplacer("–", "-", "—", "--").Replace(strings.ToLower(value))
	mask := []byte("-------")
	if dayMask.MatchString(plain) {
		mask, plain = []byte(strings.ToUpper(plain)), ""
	}
	for _, word := range strings.Fields(dayRange.ReplaceAllString(daySets.Replace(plain), "-")) {
		from, to, isRange := strings.Cut(word, "-")
		if !isRange {
			to = from
		}
		first, last := weekday(from), weekday(to)
		if first < 0 || last < 0 {
			return "", fmt.Errorf("%q is not a list of days; write Mon-Fri, or Mon Wed Fri, or -MTWTF-", value)
		}
		for i := range (last-first+7)%7 + 1 {
			mask[(first+i)%7] = everyDay[(first+i)%7]
		}
	}
	switch string(mask) {
	case "-------":
		return "", errors.New("deadlines need at least one day of the week")
	case everyDay:
		return "", nil
	}
	return string(mask), nil
}
