package diplomacy

import (
	"slices"
	"strings"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/mapcache"
	"cthulhoid/mapdata"
)

func (h settingHandlers) setMap(st syntax.Statement) error {
	name := strings.ToLower(st.Args)
	m, builtin := mapdata.Builtin(name)
	if !builtin {
		for _, file := range h.sender.message.Files {
			if !strings.HasPrefix(file.Type, "image/") {
				h.call.Budget.Worked(newMapSteps * min(len(file.Data), mapdata.MaxSize))
			}
		}
		var err error
		if m, err = mapcache.Attached(h.sender.message.Files, name); err != nil {
			return err
		}
	}
	if _, err := judge.Start(h.state.Rules, m, h.state.Seed); err != nil {
		advice := ""
		if m.Powers() != nil && h.state.variant() != board.Standard {
			advice = `. Make a game for it with "CREATE name password standard"`
		}
		return hosted.Refuse("that map cannot hold a %s game: %v%s", h.state.variant(), err, advice)
	}
	before, after := h.state.roster(), h.state.variant().Roster(m)
	if seats, joined := len(after.Powers()), len(h.members.Entrants); joined > seats {
		return hosted.Refuse("that map has %d powers, and %d players have joined; EJECT some first", seats, joined)
	}
	h.state.atlas, h.state.Map = m, name
	if !builtin {
		h.state.Map = ""
		h.call.Records.Put(mapKey, m.Source())
	}
	h.carryPreferences(before, after)
	powers := strings.Join(notation.PowerNames(after, after.Powers()), ", ")
	h.sender.accept("SET MAP: %s, with %s, of which %d win, for %d powers: %s", m.Name(), wording.Count(len(m.Centres()), "centre"), m.Victory(), len(after.Powers()), powers)
	h.mailer.announce("a new map", "The GM has chosen the map %q. \"MAP %s\" shows it. Its powers are %s; SET PREFERENCE lists those that you would like.", m.Name(), h.state.Name, powers)
	return nil
}

// carryPreferences keeps each player's wishes for the powers that the new map has too, whose numbers may differ.
func (h settingHandlers) carryPreferences(before, after board.Roster) {
	for address, old := range h.members.People {
		var kept []board.Power
		for _, power := range old.Prefers {
			if namesake, _ := after.Parse(before.Name(power)); after.Has(namesake) && !slices.Contains(kept, namesake) {
				kept = append(kept, namesake)
			}
		}
		h.members.alterPerson(address, func(p *person) { p.Prefers = kept })
	}
}
