package sheets

import (
	"fmt"
	"strings"

	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/table"
)

func planRemove(x *play.Scene) (play.Action, error) {
	name := x.Rest.String()
	if s := x.Named(name); s != nil {
		if x.Table.Fighter(s.Name) != nil || x.Table.Runner(s.Name) != nil {
			return nil, fmt.Errorf("%s is in the fight or the chase; DROP them first, or END it", s.Name)
		}
		delete(x.Table.Sheets, s.Name)
		x.Say("%s's sheet is gone.", s.Name)
		return play.Done(play.Keys{"removed": s.Name})
	}
	name = strings.ToLower(name)
	if x.Table.Lists[name] == nil {
		return nil, fmt.Errorf("no sheet or list is named %.60q; REMOVE takes the name in full", x.Rest.String())
	}
	delete(x.Table.Lists, name)
	x.Table.Unshared = table.Without(x.Table.Unshared, name)
	x.Veiled = true
	x.Say("The list %s is gone.", name)
	return play.Done(play.Keys{"removed": name})
}
