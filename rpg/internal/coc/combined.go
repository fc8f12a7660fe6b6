package coc

import (
	"errors"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
)

// A secondSkill is judged on the same roll as a check's own. The zero value is none.
type secondSkill struct {
	play.Value
	// joiner is AND if both must succeed, and OR if either will do.
	joiner string
}

// readSecondSkill parts "Listen AND Spot Hidden", and gives the words of the first skill.
func readSecondSkill(x *play.Scene) (first syntax.Phrase, second secondSkill, err error) {
	head := x.A.Head
	_, joiner := head.Take("AND", "OR")
	if joiner == "" || x.Uncorrected {
		return head, second, nil
	}
	first, words, _ := head.Cut(joiner)
	if label, _ := head.Label(); len(label) > len(first) {
		if _, err := x.FindTrait(label.String(), x.A.SheetOrStandby()); err == nil {
			return head, second, nil // as in Art and Craft
		}
	}
	if _, third := words.Take("AND", "OR"); third != "" || x.B != nil {
		return nil, second, errors.New("one roll is judged against two skills at most, and is not opposed")
	}
	second.joiner = joiner
	second.Value, err = x.A.Value(words, "")
	return first, second, err
}

func (s secondSkill) title(first check) string {
	if s.joiner == "" || s.Trait == "" || first.Trait == "" {
		return first.Trait
	}
	return first.Trait + " " + s.joiner + " " + s.Trait
}

// roll makes a check, and gives the result against the skill that decides it: the lower for AND, the higher for OR.
func (s secondSkill) roll(x *play.Scene, first check) (rolled, play.Keys) {
	if s.joiner == "" {
		r := first.roll(x)
		return r, r.keys()
	}
	both := [2]check{first, first}
	both[1].Value = s.Value
	deciding := both[0]
	if (s.N < first.N) == (s.joiner == "AND") {
		deciding = both[1]
	}
	r := deciding.throw(x, neverJams)
	keys := r.keys()
	for i, c := range both {
		c.tickless = !r.success()
		one := rolled{check: c, roll: r.roll, faces: r.faces, needed: c.target(x.Table.Settings)}
		one.result = c.level(r.roll, one.needed, x.Table.Settings)
		one.show(x)
		keys[[]string{"a", "b"}[i]] = one.keys()
	}
	x.Say("It needed %s: %s.", play.Either(s.joiner == "AND", "both", "either"), play.Either(r.success(), "success", "failure"))
	return r, keys
}
