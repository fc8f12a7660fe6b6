package menu

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/route"
	"cthulhoid/judge/internal/rules/setup"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// Set-ups and spell lists are too many to list, so each is built an item at a time, through After.
const spellsStart = "Spells:"

func setupStart(rank int) string { return fmt.Sprintf("Setup %d:", rank) }

func (m menu) placement() Choice {
	root := Choice{Ask: "Choose three set-ups and your spells.", Note: m.Viewer.Nature().Summary}
	if len(m.sheet.Lines()) == 0 {
		root.Next = append(root.Next, Choice{Label: "Choose for me", Note: "You can change any of it afterwards", Order: strings.Join(m.Example(), "\n")})
	}
	add := func(label, note, start string) {
		c := Choice{Label: label, Note: note, After: start}
		c.Given = slices.DeleteFunc(m.sheet.Lines(), func(line string) bool { return !strings.HasPrefix(line, start) })
		c.Due = len(c.Given) == 0
		root.Next = append(root.Next, c)
	}
	for i, note := range []string{"Where you would best like to start", "On another continent", "On a third continent"} {
		add(fmt.Sprintf("Set-up %d", i+1), note, setupStart(i+1))
	}
	add("Spells", fmt.Sprintf("Choose %d", m.Viewer.Nature().Spells), spellsStart)
	return root
}

// After gives the choices that follow a Choice's After. It reports false for any other text.
func After(sheet *view.Sheet, part string) (Choice, bool) {
	m := menu{View: sheet.View(), sheet: sheet}
	if m.Phase.Step != board.Placement || !m.Roster().Has(m.Viewer) {
		return Choice{}, false
	}
	if list, found := strings.CutPrefix(part, spellsStart); found {
		return m.nextSpell(part, items(list))
	}
	for i := range sheet.Choices().Setups {
		if list, found := strings.CutPrefix(part, setupStart(i+1)); found {
			return m.nextUnit(i, part, items(list))
		}
	}
	return Choice{}, false
}

func items(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(strings.TrimSpace(list), ", ")
}

// extended is a choice that adds an item to a list, and may be its last.
func extended(c Choice, part, item string, last bool) Choice {
	if !strings.HasSuffix(part, ":") {
		part += ","
	}
	if last {
		c.Order = part + " " + item
	} else {
		c.After = part + " " + item
	}
	return c
}

func (m menu) nextSpell(part string, chosen []string) (Choice, bool) {
	wanted := m.Viewer.Nature().Spells
	root := Choice{Ask: fmt.Sprintf("Choose spell %d of %d.", len(chosen)+1, wanted)}
	for _, lore := range board.Grimoire() {
		if code := string(lore.Spell); !slices.Contains(chosen, code) {
			root.Next = append(root.Next, extended(Choice{Label: lore.Name, Note: lore.Summary}, part, code, len(chosen)+1 == wanted))
		}
	}
	return root, len(chosen) < wanted && len(chosen)+len(root.Next) == len(board.Grimoire())
}

// standings lists the ways in which a kind of unit can stand in a province.
func (m menu) standings(kind board.Kind, p mapdata.ID) (units []board.Ref) {
	for _, at := range (route.Mover{Kind: kind}).Landings(m.Map, p).Places(p, nil) {
		units = append(units, board.Ref{At: at, Kind: kind})
	}
	return units
}

// candidates lists what might come next in a set-up: first the Great Old One, and then servants on its continent.
func (m menu) candidates(placed []board.Ref) (units []board.Ref) {
	kinds := m.Viewer.Nature().Starts
	if len(placed) == 0 {
		kinds = []board.Kind{m.Viewer.Nature().Leader}
	}
	for _, centre := range m.Map.Centres() {
		used := slices.ContainsFunc(placed, func(u board.Ref) bool { return u.At.Province == centre })
		if used || len(placed) > 0 && !strings.EqualFold(m.Map.Province(centre).Continent, setup.Continent(m.Map, placed)) {
			continue
		}
		for _, kind := range kinds {
			units = append(units, m.standings(kind, centre)...)
		}
	}
	return units
}

// completes reports whether a legal set-up begins with these units. It tries two
// centres for each kind, which is enough: only a coast can be in short supply.
func (m menu) completes(placed []board.Ref) bool {
	if len(placed) > m.Viewer.Nature().Servants {
		return m.NewSheet().PutSetup(1, placed) == nil
	}
	tried := map[board.Kind]int{}
	for _, u := range m.candidates(placed) {
		if tried[u.Kind]++; tried[u.Kind] <= 2 && m.completes(append(slices.Clip(placed), u)) {
			return true
		}
	}
	return false
}

func (m menu) nextUnit(index int, part string, names []string) (Choice, bool) {
	var placed []board.Ref
	servants := m.Viewer.Nature().Servants
	for _, name := range names {
		candidates := m.candidates(placed)
		i := slices.IndexFunc(candidates, func(u board.Ref) bool { return m.Name(u) == name })
		if i < 0 || len(placed) == servants {
			return Choice{}, false
		}
		placed = append(placed, candidates[i])
	}
	root := Choice{Ask: "Tap a centre for your Great Old One."}
	if len(placed) > 0 {
		root.Ask = fmt.Sprintf("Tap a centre for unit %d of %d.", len(placed)+1, servants+1)
	}
	for _, u := range m.candidates(placed) {
		if units := append(slices.Clip(placed), u); !m.clashes(index, units) && m.completes(units) {
			c := Choice{Label: m.Name(u), Note: kindNames[u.Kind] + " in " + m.Map.Province(u.At.Province).Name, At: u.At.Province}
			root.Next = append(root.Next, extended(c, part, m.Name(u), len(placed) == servants))
		}
	}
	return root, true
}

// clashes reports whether another of the power's set-ups has the same continent, and would be withdrawn.
func (m menu) clashes(index int, units []board.Ref) bool {
	for i, other := range m.sheet.Choices().Setups {
		if i != index && other != nil && strings.EqualFold(setup.Continent(m.Map, other), setup.Continent(m.Map, units)) {
			return true
		}
	}
	return false
}
