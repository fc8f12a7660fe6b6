package diplomacy

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/orders"
	"cthulhoid/orders/typed"
)

var (
	headingFiller = regexp.MustCompile(`^(here|heres|are|is|these|my|our|the|for|of|in|this|orders?|turn|season|s)$`)
	shortYear     = regexp.MustCompile(`^([sfw]|spring|fall|autumn|winter) ?(\d\d)($|\D)`)
	aside         = regexp.MustCompile(`\S\s*(\(.*\))`)
	phaseWords    = regexp.MustCompile(`^(spring|fall|autumn|winter)? ?(moves|movements?|retreats?|builds?|adjustments?|removals|disbands)?$`)
)

// phaseHeading gives the phase that a line only names, as "Orders for Fall 1901:" and "Retreats:" do, or "".
func (g *state) phaseHeading(line string) string {
	const longest = 80
	if len(line) > longest || strings.HasPrefix(line, ">") || strings.HasSuffix(line, "?") {
		return ""
	}
	if remark := aside.FindStringSubmatch(line); remark != nil && !typed.Hedges(remark[1]) && !strings.ContainsAny(remark[1], "0123456789") {
		line = strings.Replace(line, remark[1], "", 1)
	}
	words := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	words = slices.DeleteFunc(words, func(word string) bool {
		_, isPower := g.roster().Parse(word)
		return len(word) > 1 && isPower || word == g.Name || headingFiller.MatchString(word)
	})
	name := shortYear.ReplaceAllString(strings.Join(words, " "), "$1 19$2$3")
	if _, err := board.ParsePhase(name); err == nil {
		return name
	}
	// "Build" and "Retreat" alone are more likely orders that lack the rest.
	if bare := strings.ToLower(strings.Trim(line, ".!")); name != "" && phaseWords.MatchString(name) && bare != "build" && bare != "retreat" {
		return name
	}
	return ""
}

var inlinePhase = regexp.MustCompile(`(?i)^([^:]{0,20}\d{4}[^:]{0,12}|retreats?):\s*(\S.*)$`)

// cutPhase parts "Fall 1901: F Nth - Nwy" into the phase and the orders.
func cutPhase(line string) (phase, rest string) {
	if match := inlinePhase.FindStringSubmatch(line); match != nil {
		if _, err := board.ParsePhase(match[1]); err == nil || strings.HasPrefix(strings.ToLower(match[1]), "retreat") && len(match[1]) <= len("retreats") {
			return strings.ToLower(match[1]), match[2]
		}
	}
	return "", line
}

// phaseMeant reads a heading that phaseHeading gave. One with no year is the first such phase from the last heading's on.
func (e *orderEntry) phaseMeant(name string) (phase board.Phase, dated bool, err error) {
	now, parts := e.state.Phase, phaseWords.FindStringSubmatch(name)
	if parts == nil {
		// A season and a year alone may head that season's retreats.
		if named, _ := board.ParsePhase(name); named.Next() == now && now.Step == board.Retreat && unicode.IsDigit(rune(name[len(name)-1])) {
			return now, false, nil
		}
		phase, err = e.state.comingPhase(name)
		return phase, true, err
	}
	if name == "moves" && !e.filing.headed {
		return now, false, nil // people call any orders their moves
	}
	season := map[string]board.Season{"spring": board.Spring, "fall": board.Autumn, "autumn": board.Autumn, "winter": board.Winter}[parts[1]]
	step := board.Adjustment
	switch {
	case parts[2] == "":
		step = ""
	case strings.HasPrefix(parts[2], "move"):
		step = board.Movement
	case strings.HasPrefix(parts[2], "retreat"), parts[2] == "disbands" && now.Step == board.Retreat:
		step = board.Retreat
	default:
		season = board.Winter // njudge's builds are in the Fall
	}
	phase = cmp.Or(e.filing.phase, now)
	const phasesInYear = 5
	for range phasesInYear + 1 {
		if (season == "" || phase.Season == season) && (step == "" || phase.Step == step) {
			return phase, false, nil
		}
		phase = phase.Next()
	}
	return phase, false, hosted.Refuse("there is no phase %q", name)
}

// takeHeading is PHASE for a line that only names one. Nothing is said of it unless orders follow.
func (e *orderEntry) takeHeading(name string) {
	if e.state.Stage != playing {
		return
	}
	phase, dated, err := e.phaseMeant(name)
	if err == nil && !dated {
		err = e.stale() // a heading with no year does not say which phase its writer had in mind
	}
	f := &e.filing
	if f.barred != nil && !f.refused && err == nil {
		err = f.barred // a condition above the heading is for the orders below it
	}
	if len(f.branches) > 0 && phase != cmp.Or(f.phase, e.state.Phase) {
		e.closeBranches()
	}
	f.barred, f.refused, f.headed, e.heading = err, false, true, name
	if err == nil {
		f.phase, f.kept = phase, f.kept && phase == f.phase
	}
}

var (
	listItem      = regexp.MustCompile(`^\s*([-*+•·◦▪‣–—]|\(?(\d{1,2}|[a-z]|[ivx]{1,3})[.)]\s)\s*`)
	spellsHeading = regexp.MustCompile(`(?i)^\W*(\pL+ ){0,3}spells?( list| choices| are)*\b\s*:?`)
	setupHeading  = regexp.MustCompile(`(?i)^[^:,]{0,20}\b(set-? ?ups?|choice|option|preference)[^:,]{0,24}:?\s*$`)
	opensSetup    = regexp.MustCompile(`(?i)^([^:]{0,40}:)?\W*(2 ?(a/?f|b)|[afb]|army|fleet|byakhee|\pL+ (in|at))\b`)
	winterHeading = regexp.MustCompile(`(?i)^\W*(builds?|removals?|removes?|disbands?)\s*:?\s*$`)
)

// flatten writes a heading and its items on one line.
func flatten(text string) string {
	first, below, _ := strings.Cut(text, "\n")
	var items []string
	for line := range strings.Lines(below) {
		if item := strings.Trim(listItem.ReplaceAllString(line, ""), " \t\n,;"); item != "" {
			items = append(items, item)
		}
	}
	first = strings.Trim(first, " ,")
	switch heading := spellsHeading.FindString(first); {
	case heading != "":
		first = "Spells: " + first[len(heading):]
	case winterHeading.MatchString(first):
		first = choose(strings.Contains(strings.ToLower(first), "build"), "Build:", "Remove:")
	case setupHeading.MatchString(first):
		first = strings.TrimSuffix(first, ":") + ":"
	}
	first = strings.TrimSpace(first)
	return first + choose(strings.HasSuffix(first, ":"), " ", ", ") + strings.Join(items, ", ")
}

// Continues takes the units of a set-up, spells, and Winter's builds or removals, one a line.
func (g grammar) Continues(above, line string) bool {
	const longest = 1000
	v := g.entry.viewInHand()
	if v == nil || len(above)+len(line) > longest {
		return false
	}
	first, _, _ := strings.Cut(above, "\n")
	item := strings.TrimSpace(listItem.ReplaceAllString(line, ""))
	sofar := func() orders.Order { return g.listOf(g.Expand(above + "\n")) }
	switch nature := v.Viewer.Nature(); {
	case v.Phase.Step == board.Adjustment:
		return winterHeading.MatchString(first) && (item == "" || g.listOf(item).Units != nil)
	case v.Phase.Step != board.Placement:
		return false
	case spellsHeading.MatchString(first):
		if item == "" || g.Try("Spells: "+item) == prose.Whole && g.listOf("Spells: "+item).Spells != nil {
			return true
		}
		// One that is misspelt, or no spell, is taken too, so that the list is refused whole.
		_, n := g.entry.commands.Find(strings.Fields(item))
		alike := listItem.MatchString(line) || !strings.HasSuffix(above, "\n") && len(strings.Fields(item)) < 5
		return len(sofar().Spells) < nature.Spells && alike && n == 0 && !strings.ContainsAny(item, ":0123456789")
	case !setupHeading.MatchString(first) && !opensSetup.MatchString(first):
		return false
	default:
		units := len(sofar().Units)
		return (units > 0 || setupHeading.MatchString(first)) && units <= nature.Servants && (item == "" || g.listOf(g.Expand("Setup: "+item)).Units != nil)
	}
}

// listOf reads a set-up or a list of spells. Units alone are read as a set-up, if the first has a kind or a known place.
func (g grammar) listOf(text string) orders.Order {
	state := g.entry.state
	for _, heading := range []string{"", "Setup: "} {
		items := state.reader().Line(heading + text)
		if len(items) != 1 {
			continue
		}
		if o := items[0].Order; o.Spells != nil || o.Units != nil && (o.Units[0].Kind != "" || state.checkNames(o) == nil) {
			return o
		}
	}
	return orders.Order{}
}
