package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"cthulhoid/rpg/internal/coc"
	"cthulhoid/rpg/internal/common"
	"cthulhoid/rpg/internal/help"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/pools"
	"cthulhoid/rpg/internal/sheets"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

var rules = map[table.System]play.Rules{
	table.CoC:         join(help.Rules, common.Rules, sheets.Rules, coc.Rules),
	table.OneTwoThree: join(help.Rules, common.Rules, sheets.Rules, pools.Rules),
}

func join(sets ...play.Rules) play.Rules {
	all := play.Rules{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}

// Verbs lists the commands of both systems.
var Verbs = sync.OnceValue(func() []string {
	return slices.Sorted(maps.Keys(join(rules[table.CoC], rules[table.OneTwoThree], play.Rules{"ODDS": {}})))
})

func find(verb string, system table.System) (play.Rule, error) {
	if rule, ok := rules[system][verb]; ok {
		return rule, nil
	}
	if verb == "" || verb == "ODDS" {
		return play.Rule{}, errors.New("the command is missing; try CHECK 50, ODDS ROLL 3d6 or HELP")
	}
	for other, set := range rules {
		if _, ok := set[verb]; ok {
			return play.Rule{}, fmt.Errorf("%s belongs to %s; write %s %s", verb, other.Title(), strings.ToUpper(string(other)), verb)
		}
	}
	return play.Rule{}, fmt.Errorf("no command %.40q; %s", verb, syntax.Suggest(verb, Verbs(), "HELP lists them"))
}
