package schedule

import (
	"strings"
	"testing"
	"time"
)

func at(t *testing.T, text string) time.Time {
	t.Helper()
	parsed, err := time.Parse("2006-01-02 15:04", text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestDates(t *testing.T) {
	r := Reader{Now: at(t, "2030-06-11 09:00"), Zone: Zone("Europe/London"), Clock: "23:30"} // a Tuesday
	for text, want := range map[string]string{
		"2030-06-15T12:00:00Z":      "2030-06-15 12:00",
		"2030-06-15T12:00:00+02:00": "2030-06-15 10:00",
		"2030-06-15 12:00":          "2030-06-15 11:00",
		"2030-06-15 12:00 UTC":      "2030-06-15 12:00",
		"2030-12-15":                "2030-12-15 23:30",
		"15 Jun 23:30":              "2030-06-15 22:30",
		"June 15th, 2030 at 6 pm":   "2030-06-15 17:00",
		"15-Jun-2030":               "2030-06-15 22:30",
		"Sat 15 Jun 2030 12:00 BST": "2030-06-15 11:00",
		"15 jun noon asia/tokyo":    "2030-06-15 03:00",
		"3 Jan":                     "2031-01-03 23:30",
		"10 Jun":                    "2030-06-10 22:30",
		"Fri":                       "2030-06-14 22:30",
		"tuesday 08:00":             "2030-06-18 07:00",
		"tomorrow":                  "2030-06-12 22:30",
		"18:00":                     "2030-06-11 17:00",
		"next friday 8pm":           "2030-06-14 19:00",
		"next Tuesday 8pm":          "2030-06-18 19:00",
		"this Tuesday at 8.30 p.m.": "2030-06-11 19:30",
		"tomorrow noon":             "2030-06-12 11:00",
		"12 noon tomorrow":          "2030-06-12 11:00",
		"tonight 9pm EST":           "2030-06-12 01:00",
		"in a week":                 "2030-06-18 09:00",
		"3 days from now":           "2030-06-14 09:00",
		"+2d":                       "2030-06-13 09:00",
		"+1d 12h":                   "2030-06-12 21:00",
		"+36":                       "2030-06-12 21:00",
		"in 90 minutes":             "2030-06-11 10:30",
	} {
		if got, err := r.Date(text); err != nil || !got.Equal(at(t, want)) {
			t.Errorf("%q: got %v, %v; want %s", text, got, err, want)
		}
	}
	for text, cause := range map[string]string{
		"3/4": "ambiguous", "03/04/2031 12:00": "ambiguous", "31 Jun": "no such day", "2030-13-01": "no such day",
		"2030-00-00 12:00": "no such day", "Fri 15 Jun": "is a Saturday", "15": "a day and a month", "soon": `"soon" is no day`,
		"next": "a day of the week", "": "missing", "15 Jun 25:00": `"25:00"`, "+999999w": "cannot read", "UTC": "a day and a month",
	} {
		if got, err := r.Date(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, %v; want an error with %q", text, got, err, cause)
		}
	}
}

func TestZones(t *testing.T) {
	for name, want := range map[string]string{
		"europe/london": "Europe/London", "AMERICA/NEW_YORK": "America/New_York", "new york": "America/New_York", "utc": "UTC",
		"america/port-au-prince": "America/Port-au-Prince", "us/eastern": "US/Eastern", "UTC-3:30": "UTC-03:30", "cet": "CET",
		"EST": "America/New_York", "pacific time": "America/Los_Angeles", "IST": "",
		"Mars/Olympus": "", "Local": "", "../zone": "", "": "", "+25": "", "Europe": "",
	} {
		zone, err := ParseZone(name)
		if (err != nil) != (want == "") || err == nil && (zone.String() != want || Zone(want).String() != want) {
			t.Errorf("%q: got %v, %v; want %q", name, zone, err, want)
		}
	}
}

func TestDeadlines(t *testing.T) {
	for _, c := range []struct{ settings, from, want string }{
		{"NEXT 72", "2030-03-29 18:00", "2030-04-01 18:00"},
		{"NEXT 72 CLOCK 18:00", "2030-03-29 18:00", "2030-04-01 17:00"}, // the clocks go forward
		{"NEXT 72 CLOCK 18:00", "2030-10-25 17:00", "2030-10-28 18:00"}, // and back
		{"next 2 days clock 1410", "2030-01-01 23:31", "2030-01-04 23:30"},
		{"NEXT 24 DAYS -MTWTF-", "2030-01-04 09:00", "2030-01-07 09:00"},
		{"NEXT 24h, DELAY 30 min, CLOCK 6pm, DAYS Wed, Sun", "2030-01-02 09:00", "2030-01-06 18:00"},
		{"NEXT 1d DAYS Fri to Mon", "2030-01-01 09:00", "2030-01-04 09:00"},
	} {
		rule, err := Long().With(c.settings)
		if err != nil {
			t.Fatalf("%s: %v", c.settings, err)
		}
		if got := rule.Deadline(at(t, c.from), Zone("Europe/London")); !got.Equal(at(t, c.want)) {
			t.Errorf("%s from %s: got %v, want %s", c.settings, c.from, got, c.want)
		}
		if again, err := Short().With(rule.String()); err != nil || again != rule {
			t.Errorf("%s reads back as %v, %v", rule, again, err)
		}
	}
	for _, bad := range []string{"", "48", "NEXT", "NEXT 0", "NEXT -4", "NEXT 24 GRAZE 4", "CLOCK 25:00", "CLOCK 18", "DAYS -------", "DAYS Funday", "DAYS"} {
		if rule, err := Long().With(bad); err == nil {
			t.Errorf("%q gave %v", bad, rule)
		}
	}
}

func TestAbsences(t *testing.T) {
	r := Reader{Now: at(t, "2030-01-05 09:00"), Zone: time.UTC} // a Saturday
	var all []Absence
	for _, c := range []struct{ text, from, until string }{
		{"Fri TO Mon", "2030-01-11 00:00", "2030-01-14 23:59"},
		{"from 15 Jan until 2030-01-26", "2030-01-11 00:00", "2030-01-26 23:59"}, // it merges with the first
		{"1 Feb", "2030-02-01 00:00", "2030-02-01 23:59"},
	} {
		a, err := r.Absence(c.text)
		if all, a = Merge(all, a); err != nil || !a.Until.Equal(at(t, c.until)) || !a.From.Equal(at(t, c.from)) {
			t.Errorf("%s: got %v, %v", c.text, a, err)
		}
	}
	if got := (Rule{Clock: "18:00"}).Avoid(at(t, "2030-01-12 18:00"), time.UTC, all); !got.Equal(at(t, "2030-01-27 18:00")) {
		t.Errorf("the deadline moved to %v", got)
	}
	for _, bad := range []string{"20 Jan TO 10 Jan", "1 Jan TO 2 Jan", "3/4 TO 5/4", ""} {
		if a, err := r.Absence(bad); err == nil {
			t.Errorf("%q gave %v", bad, a)
		}
	}
}
