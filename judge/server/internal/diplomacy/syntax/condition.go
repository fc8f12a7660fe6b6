package syntax

import (
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

var (
	bracketedCoast = regexp.MustCompile(`(?i)\s*(\([nsew]c\)|/[nsew]c\b|\((north|south|east|west) coast\))`)
	bracketedUnit  = regexp.MustCompile(`(?i)\b([23]?[abf])\(([^()]*)\)`)
	spacedBrackets = strings.NewReplacer("(", " ( ", ")", " ) ")
	kindWords      = map[string]board.Kind{"army": board.Army, "fleet": board.Fleet, "byakhee": board.Byakhee}
)

// Holds judges the condition of an IF on a view. Every part of it is checked, whatever the outcome.
func Holds(condition string, v *view.View) (bool, error) {
	condition = bracketedUnit.ReplaceAllString(bracketedCoast.ReplaceAllString(condition, ""), "$1 $2")
	j := judgement{view: v, words: strings.Fields(spacedBrackets.Replace(strings.TrimRight(condition, ":,")))}
	holds, err := j.chain()
	j.take("then")
	if err == nil && len(j.words) > 0 {
		err = hosted.Mistake("the condition should end before " + j.words[0] + "; put the orders on the lines below it")
	}
	return holds, err
}

type judgement struct {
	view  *view.View
	words []string
}

// take drops the next word if it is one of those given.
func (j *judgement) take(words ...string) bool {
	if len(j.words) == 0 || !slices.Contains(words, strings.ToLower(j.words[0])) {
		return false
	}
	j.words = j.words[1:]
	return true
}

// chain goes from left to right, as njudge does: AND binds no tighter than OR.
func (j *judgement) chain() (bool, error) {
	holds, err := j.term()
	for err == nil {
		both := j.take("and")
		if !both && !j.take("or") {
			break
		}
		var next bool
		next, err = j.term()
		if both {
			holds = holds && next
		} else {
			holds = holds || next
		}
	}
	return holds, err
}

func (j *judgement) term() (bool, error) {
	switch {
	case j.take("not", "no"):
		holds, err := j.term()
		return !holds, err
	case j.take("("):
		holds, err := j.chain()
		if err == nil && !j.take(")") {
			err = hosted.Mistake("a bracket is not closed")
		}
		return holds, err
	}
	power := j.power()
	owns := power != board.Nobody && j.take("owns")
	kind := j.kind()
	j.take("in", "at")
	province, err := j.province()
	if err != nil {
		return false, err
	}
	if owns {
		return j.view.Owners[province] == power, nil
	}
	return slices.ContainsFunc(j.view.UnitsAt(province), func(u view.Unit) bool {
		return (power == board.Nobody || u.Power == power) && (kind == 0 || u.Kind == kind)
	}), nil
}

// ahead counts the words left in this part of the condition.
func (j *judgement) ahead() int {
	for i, word := range j.words {
		if slices.Contains([]string{"and", "or", "then", "(", ")"}, strings.ToLower(word)) {
			return i
		}
	}
	return len(j.words)
}

func (j *judgement) power() board.Power {
	n := j.ahead()
	if n < 2 {
		return board.Nobody
	}
	if _, err := j.view.Map.Find(strings.Join(j.words[:n], " ")); err == nil {
		return board.Nobody // English Channel
	}
	name := notation.JoinPowerNames(j.view.Roster(), j.words[:n-1])[0]
	power, ok := j.view.Roster().Parse(name)
	if !ok && len(name) > 1 {
		power = notation.MatchPower(j.view.Roster(), name).Power
	}
	if power != board.Nobody {
		j.words = j.words[len(strings.Fields(name)):]
	}
	return power
}

func (j *judgement) kind() board.Kind {
	if j.ahead() < 2 || j.take("unit") {
		return 0
	}
	kind, ok := board.ParseKind(j.words[0])
	if !ok {
		kind = kindWords[strings.ToLower(j.words[0])]
	}
	if kind != 0 {
		j.words = j.words[1:]
	}
	return kind
}

func (j *judgement) province() (mapdata.ID, error) {
	n := j.ahead()
	if n == 0 {
		return 0, hosted.Mistake("a province is missing; write a condition as [NOT] [power] [unit] province")
	}
	name := strings.Join(j.words[:n], " ")
	j.words = j.words[n:]
	id, err := j.view.Map.Find(name)
	return id, hosted.Blame(err)
}
