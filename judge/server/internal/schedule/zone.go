package schedule

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // the host may have no zone files
)

var (
	zones         sync.Map // by canonical name; loading one parses a file
	offsetPattern = regexp.MustCompile(`^(?i:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?$`)
	zoneWord      = regexp.MustCompile(`[a-z]+`)
	regions       = []string{"", "Europe/", "America/", "Asia/", "Australia/", "Africa/", "Pacific/", "Atlantic/", "Indian/"}
	// oddWords are the parts of zone names that are not simply capitalised.
	oddWords = map[string]string{
		"of": "of", "es": "es", "au": "au", "us": "US", "gmt": "GMT", "utc": "UTC",
		"mcmurdo": "McMurdo", "dumontdurville": "DumontDUrville",
	}
)

// everydayZones are the names that people use for a zone all year. The database
// has some of them, but as fixed offsets: its EST never moves to summer time.
var everydayZones = func() map[string]string {
	cities := map[string]string{}
	for city, names := range map[string]string{
		"UTC":                 "z",
		"America/New_York":    "est edt et eastern",
		"America/Chicago":     "cst cdt ct central",
		"America/Denver":      "mst mdt mt mountain",
		"America/Los_Angeles": "pst pdt pt pacific",
		"America/Anchorage":   "akst akdt",
		"Europe/London":       "bst uk",
		"Europe/Paris":        "cest",
		"Europe/Athens":       "eest",
		"Australia/Sydney":    "aest aedt",
		"Australia/Perth":     "awst",
		"Pacific/Auckland":    "nzst nzdt",
		"Asia/Tokyo":          "jst",
	} {
		for name := range strings.FieldsSeq(names) {
			cities[name] = city
		}
	}
	return cities
}()

// Zone returns the zone whose name ParseZone gave. No name means UTC.
func Zone(name string) *time.Location {
	if name == "" {
		return time.UTC
	}
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location)
	}
	zone, err := ParseZone(name)
	if err != nil {
		return time.UTC
	}
	zones.Store(name, zone)
	return zone
}

// ParseZone reads "Europe/London", "new york", "EST", "UTC" or an offset such as "UTC+2", in any case.
func ParseZone(name string) (*time.Location, error) {
	if parts := offsetPattern.FindStringSubmatch(name); parts != nil && number(parts[2]) <= 14 {
		hour, minute := number(parts[2]), number(parts[3])
		seconds := number(parts[1]+"60") * (60*hour + minute)
		return time.FixedZone(fmt.Sprintf("UTC%s%02d:%02d", parts[1], hour, minute), seconds), nil
	}
	plain := strings.ToLower(strings.Join(strings.Fields(name), "_"))
	if city, ok := everydayZones[strings.TrimSuffix(plain, "_time")]; ok {
		return time.LoadLocation(city)
	}
	if plain != "" && !strings.HasPrefix(plain, "local") && !strings.Contains(plain, ".") {
		for _, candidate := range spellings(plain) {
			if zone, err := time.LoadLocation(candidate); err == nil {
				return zone, nil
			}
		}
	}
	return nil, fmt.Errorf("no time zone %q; name a city, as in Europe/London or America/New_York, or an offset, as in UTC+2", name)
}

func spellings(plain string) []string {
	titled := zoneWord.ReplaceAllStringFunc(plain, func(word string) string {
		if odd, ok := oddWords[word]; ok {
			return odd
		}
		return strings.ToUpper(word[:1]) + word[1:]
	})
	var all []string
	for _, region := range regions {
		all = append(all, region+titled)
	}
	return append(all, strings.ToUpper(plain))
}

// number reads digits that a pattern has matched; none are 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// Format writes a time for a reader in the zone, in a form that Reader.Date reads back.
func Format(t time.Time, zone *time.Location) string {
	return t.In(zone).Format("Mon 2 Jan 2006 15:04 MST")
}
