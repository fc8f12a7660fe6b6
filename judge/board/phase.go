package board

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Season is a part of a year.
type Season string

// The seasons. Pre-1930 has none.
const (
	Spring Season = "Spring"
	Autumn Season = "Autumn"
	Winter Season = "Winter"
)

// Step is what a phase takes orders for.
type Step string

// The steps.
const (
	Placement  Step = "Pre-1930"
	Movement   Step = "Movement"
	Retreat    Step = "Retreat"
	Adjustment Step = "Adjustment"
)

// Phase is one turn of a game. The zero Phase is none: the game is over.
type Phase struct {
	Year   int
	Season Season
	Step   Step
}

// LastYear is the one after whose Autumn the largest power wins Cthulhoid (R5.4).
const LastYear = 1945

// Pre1930 is the phase in which Cthulhoid's powers choose their set-ups and spells.
func Pre1930() Phase { return Phase{Year: 1929, Step: Placement} }

// IsZero reports whether p is no phase.
func (p Phase) IsZero() bool { return p.Step == "" }

func (p Phase) String() string {
	if p.Season == "" {
		return string(p.Step)
	}
	return fmt.Sprintf("%s %d %s", p.Season, p.Year, p.Step)
}

// Compare orders phases in time.
func (p Phase) Compare(q Phase) int { return cmp.Compare(p.index(), q.index()) }

func (p Phase) index() int {
	n := 5 * p.Year
	switch p.Season {
	case Autumn:
		n += 2
	case Winter:
		n += 4
	}
	if p.Step == Retreat {
		n++
	}
	return n
}

// Next is the phase that follows p when none is skipped.
func (p Phase) Next() Phase {
	switch {
	case p.Step == Movement:
		return Phase{p.Year, p.Season, Retreat}
	case p.Season == Spring:
		return Phase{p.Year, Autumn, Movement}
	case p.Season == Autumn:
		return Phase{p.Year, Winter, Adjustment}
	}
	return Phase{p.Year + 1, Spring, Movement}
}

var (
	placementPattern = regexp.MustCompile(`^pre[-– ]*1930('?s)?$`)
	phasePattern     = regexp.MustCompile(
		`^(s|spring|f|fall|a|autumn|w|winter) ?(\d{4}|[1-9]\d{0,2}) ?(|m|moves?|movements?|r|retreats?|a|b|builds?|adjustments?)$`)
)

// ParsePhase reads "Pre-1930", "Spring 1931 Movement" or njudge's "S1931M", in
// any case. Fall is Autumn, and a season alone means its first phase.
func ParsePhase(text string) (Phase, error) {
	plain := strings.ToLower(strings.Join(strings.Fields(text), " "))
	if placementPattern.MatchString(plain) {
		return Pre1930(), nil
	}
	parts := phasePattern.FindStringSubmatch(plain)
	if parts == nil {
		return Phase{}, fmt.Errorf("no phase %q; write Pre-1930, Spring 1931 Movement, Autumn 1931 Retreat or Winter 1931 Adjustment", text)
	}
	year, _ := strconv.Atoi(parts[2]) // at most four digits
	season := map[byte]Season{'s': Spring, 'f': Autumn, 'a': Autumn, 'w': Winter}[parts[1][0]]
	var step Step
	if parts[3] != "" {
		step = map[byte]Step{'m': Movement, 'r': Retreat, 'a': Adjustment, 'b': Adjustment}[parts[3][0]]
	}
	switch {
	case season == Winter && (step == "" || step == Adjustment), season == Autumn && step == Adjustment:
		return Phase{year, Winter, Adjustment}, nil // njudge's builds are in the Fall: F1901B
	case season == Winter || step == Adjustment:
		return Phase{}, fmt.Errorf("no phase %q: Spring and Autumn have Movement and Retreat, and Winter has Adjustment", text)
	}
	return Phase{year, season, cmp.Or(step, Movement)}, nil
}

// MarshalText writes the phase in full.
func (p Phase) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (p *Phase) UnmarshalText(text []byte) (err error) {
	*p = Phase{}
	if len(text) > 0 {
		*p, err = ParsePhase(string(text))
	}
	return err
}
