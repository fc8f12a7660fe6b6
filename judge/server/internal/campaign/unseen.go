package campaign

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"cthulhoid/rpg"
)

// followUnseen keeps the Keeper's new sheets from the players, until they meet them.
func (k *campaign) followUnseen(result *rpg.Result) {
	for _, name := range result.Sheets {
		switch result.Command {
		case "NPC", "VEHICLE":
			if k.Unseen == nil {
				k.Unseen = map[string]audience{}
			}
			k.Unseen[name] = audience{}
		case "NEW", "IMPORT", "REMOVE":
			delete(k.Unseen, name)
		}
	}
}

// unseenBy names the sheets that a player, who may be nil, has not met.
func (k *campaign) unseenBy(m *member) (names []string) {
	for name, met := range k.Unseen {
		if m == nil || !met.holds(m) {
			names = append(names, name)
		}
	}
	return names
}

func (k *campaign) meet(name string, who audience) {
	if met, unseen := k.Unseen[name]; unseen && who.Everyone {
		delete(k.Unseen, name)
	} else if unseen {
		k.Unseen[name] = met.and(who)
	}
}

// meetNamed introduces a sheet to those who have read its name: in the Keeper's story, or in a roll that
// used it. A player's own words introduce nothing, or they could guess at names.
func (k *campaign) meetNamed(events []event, sender *member) {
	for _, e := range events {
		for _, p := range e.Passages {
			names := p.sheets
			if p.Story && sender != nil && sender.Role == keeps {
				names = slices.Collect(maps.Keys(k.Unseen))
			}
			k.meetIn(p.Text, names, p.audience)
			for id, text := range p.Own {
				if p.holds(&member{ID: id}) {
					k.meetIn(text, names, audience{Readers: []memberID{id}})
				}
			}
		}
	}
}

func (k *campaign) meetIn(text string, names []string, readers audience) {
	if len(names) == 0 || len(k.Unseen) == 0 {
		return
	}
	text = spacedWords(text)
	for _, name := range names {
		if strings.Contains(text, spacedWords(name)) {
			k.meet(name, readers)
		}
	}
}

// spacedWords has one space on each side of every word, so that only whole words match.
func spacedWords(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}
