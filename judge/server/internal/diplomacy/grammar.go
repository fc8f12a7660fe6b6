package diplomacy

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/judge/view"
	"cthulhoid/orders"
	"cthulhoid/orders/typed"
)

// grammar is the language of orders, as package prose asks about it.
type grammar struct {
	entry *orderEntry
}

func (e *orderEntry) reader() prose.Reader {
	if e.tried == nil {
		e.tried = map[string]prose.Fit{}
	}
	return prose.Reader{Commands: e.commands, Grammar: grammar{e}}
}

// mostTried bounds the bytes that one message has parsed, in all the ways that its lines might be joined.
const mostTried = 512 << 10

// Try is Whole for a line that starts with an order, and has no error and no unknown name.
func (g grammar) Try(line string) prose.Fit {
	e := g.entry
	fit, known := e.tried[line]
	if !known && e.triedBytes <= mostTried {
		fit = g.fit(line)
		e.tried[line], e.triedBytes = fit, e.triedBytes+len(line)
	}
	return fit
}

// bareName is how people sign: "Edith", "- Ben Holt".
var (
	bareName     = regexp.MustCompile(`^[-–—~ ]*(\p{Lu}(\p{Ll}{2,}|\.)[ -]?){1,3}[.!]?$`)
	opensAnOrder = regexp.MustCompile(`^\W*(Army|Fleet|Byakhee|Build|Remove|Disband|Retreat|Permit|Hold|Move|Support|Convoy)\b`)
)

func (g grammar) fit(line string) prose.Fit {
	state := g.entry.state
	_, line = cutPhase(line)
	if strings.HasPrefix(line, "#") {
		return prose.None
	}
	items := state.reader().Line(line)
	attempts := slices.DeleteFunc(slices.Clone(items), isProse)
	wrong := func(item orders.Item) bool { return item.Err != nil || state.checkNames(item.Order) != nil }
	switch {
	case len(attempts) == 0:
		return prose.None
	case !isProse(items[0]) && !slices.ContainsFunc(attempts, wrong):
		return prose.Whole
	case !bareName.MatchString(line) || opensAnOrder.MatchString(line) || slices.ContainsFunc(items, isOrder):
		return prose.Botched
	}
	if first, second, two := strings.Cut(line, " "); two && g.Try(first+" - "+second) == prose.Whole {
		return prose.Botched // "Lon Nth"
	}
	return prose.None
}

func isOrder(item orders.Item) bool { return item.Err == nil }

func isProse(item orders.Item) bool { return errors.Is(item.Err, orders.ErrProse) }

var (
	// njudge sets press with words of its own: SET GREY, SET NO PARTIAL.
	oldPressSetting = regexp.MustCompile(`(?i)^set +((?:no ?)?(?:white|gr[ae]y|partial|observers?|all ?press)\b.*)$`)
	elseIf          = regexp.MustCompile(`(?i)^(elif|elsif|elseif)\b`)
)

func (g grammar) Expand(line string) string {
	state := g.entry.state
	if _, isPower := state.roster().Parse(strings.Trim(line, " :,.")); isPower {
		return "" // players head and sign their orders so
	}
	if strings.Contains(line, "\n") {
		line = flatten(line)
	} else if phase := state.phaseHeading(line); phase != "" {
		return "PHASE " + phase
	}
	line = elseIf.ReplaceAllString(oldPressSetting.ReplaceAllString(line, "SET PRESS $1"), "ELSE IF")
	if v := g.entry.viewInHand(); v != nil {
		line = g.nameOldOnes(v, g.nameRetreater(v, line))
	}
	return line
}

// loneRetreat leaves out the unit, as in "retreat to Baghdad". A remark may stand before it.
var loneRetreat = regexp.MustCompile(`(?i)^(.*[.!,] )?\W*(?:please |i(?:.ll| will)? )?(?:(disband)|retreats?)(?: (?:it|(?:my|the) (?:army|fleet|unit)))?(?:(?: to | into | ?-+>? ?|:? )(.+?))?[.!]?$`)

// nameRetreater supplies the unit, if only one of the viewer's is dislodged.
func (g grammar) nameRetreater(v *view.View, line string) string {
	mine := slices.DeleteFunc(slices.Clone(v.Dislodged), func(d view.Dislodged) bool { return d.Power != v.Viewer })
	if len(mine) != 1 {
		return line
	}
	switch match := loneRetreat.FindStringSubmatch(line); {
	case match == nil || g.Try(line) == prose.Whole:
	case match[2] != "" && match[3] == "":
		return match[1] + v.Name(mine[0].Ref) + " disband"
	case match[2] == "" && match[3] != "":
		// With no "to", a sentence may start so: "Retreat is no option".
		if order := match[1] + v.Name(mine[0].Ref) + " - " + match[3]; typed.SmallTalk(strings.TrimPrefix(match[3], "the ")) == 0 || g.Try(order) == prose.Whole {
			return order
		}
	}
	return line
}

var aName = regexp.MustCompile(`(?i)(?:great )?(\pL+)(\s*[-:])?`)

// nameOldOnes puts units in place of Great Old Ones that are called by name, if that makes the line read.
func (g grammar) nameOldOnes(v *view.View, line string) string {
	const most = 3
	lower, named := strings.ToLower(line), 0
	for _, power := range v.Roster().Powers() {
		if power.Nature().Leader != 0 {
			named += strings.Count(lower, strings.ToLower(v.Roster().Name(power)))
		}
	}
	if named == 0 || named > most {
		return line
	}
	readings := []string{line}
	for _, at := range slices.Backward(aName.FindAllStringSubmatchIndex(line, -1)) {
		power, _ := v.Roster().Parse(line[at[2]:at[3]])
		unit := oldOneOf(v, power)
		if unit == "" || len(readings) >= 1<<most {
			continue
		}
		end := at[3]
		if v.Phase.Step == board.Placement {
			end = at[1] // "Yig: Cairo"
		}
		for _, reading := range readings {
			readings = append(readings, reading[:at[0]]+unit+" "+reading[end:])
		}
	}
	if len(readings) == 1 {
		return line
	}
	// A set-up reads with a name in place of its first unit's kind, but not as it was meant.
	lacksKind := func(item orders.Item) bool { return len(item.Order.Units) > 0 && item.Order.Units[0].Kind == "" }
	for _, reading := range readings {
		if g.Try(reading) == prose.Whole && !slices.ContainsFunc(v.Reader().Line(reading), lacksKind) {
			return reading
		}
	}
	if v.Phase.Step == board.Placement && slices.ContainsFunc(v.Reader().Line(readings[1]), isOrder) {
		return readings[1] // so that the error is about its province
	}
	return line
}

// oldOneOf names a power's Great Old One as the viewer sees it. The viewer's own is only a kind while it is off the board.
func oldOneOf(v *view.View, power board.Power) string {
	if !v.Roster().Has(power) {
		return ""
	}
	leader, units := power.Nature().Leader, slices.Clone(v.Units)
	for _, d := range v.Dislodged {
		units = append(units, d.Unit)
	}
	if i := slices.IndexFunc(units, func(u view.Unit) bool { return u.Owner == power && u.Kind == leader }); i >= 0 {
		return v.Name(units[i].Ref)
	}
	if power != v.Viewer || leader == 0 {
		return ""
	}
	return leader.String()
}
