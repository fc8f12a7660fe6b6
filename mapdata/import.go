package mapdata

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/mapdata/internal/dpjudge"
)

// Import loads a map in DPjudge's format. [Map.Source] then gives it as a map file.
//
// It gets the named file, and any that it includes, from read, which is given only paths within the
// map's folder and answers [io/fs.ErrNotExist] for one that it lacks. The standard map's files need
// not be among them. Its error lists the faults, one to a line, each with its file and line.
func Import(name string, read func(name string) ([]byte, error)) (*Map, error) {
	const coastsToo = 2
	source := dpjudge.Source{Read: read, Standard: standardFile, MaxSize: MaxSize, MaxPlaces: coastsToo * maxProvinces, MaxFaults: maxFaults}
	draft, found := dpjudge.Read(source, name)
	if found != nil {
		lines := make([]string, len(found))
		for i, f := range found {
			lines[i] = f.Origin + ": " + f.Text
		}
		return nil, printableError(strings.Join(lines, "\n"))
	}
	m, err := loadDraft(draft)
	if err != nil {
		return nil, printableError(err.Error())
	}
	if !placeOnStandardBoard(draft, m) {
		return m, nil
	}
	draft.Picture = "standard"
	if outlined, err := loadDraft(draft); err == nil {
		return outlined, nil
	}
	draft.Picture = ""
	for _, p := range draft.Provinces {
		anchor := standard.get().Outlines().Shapes[standard.get().index.exact(p.Code)].Anchors[0]
		p.Position = &[2]int{int(anchor.X), int(anchor.Y)}
	}
	return loadDraft(draft)
}

func printableError(text string) error {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = defused(line)
	}
	return errors.New(strings.Join(lines, "\n"))
}

func loadDraft(draft *dpjudge.Map) (*Map, error) {
	text, origins := draft.Write()
	if len(text) > MaxSize {
		return nil, fmt.Errorf("%s: as a map file it is too large: the limit is %d MiB", origins[0], MaxSize>>20)
	}
	return load(text, nil, origins)
}

// placeOnStandardBoard puts the provinces in the standard map's order, if they are all on that board.
func placeOnStandardBoard(draft *dpjudge.Map, m *Map) bool {
	board := standard.get()
	if m.Len() < board.Len()/2 || slices.ContainsFunc(draft.Provinces, func(p *dpjudge.Province) bool { return board.index.exact(p.Code) == 0 }) {
		return false
	}
	slices.SortStableFunc(draft.Provinces, func(a, b *dpjudge.Province) int {
		return cmp.Compare(board.index.exact(a.Code), board.index.exact(b.Code))
	})
	return true
}

// standardFile writes one of the files that DPjudge's maps include, from our own standard map.
func standardFile(name string) (string, bool) {
	m := standard.get()
	var text strings.Builder
	switch name {
	case "standard.map":
		text.WriteString("USE standard.politics standard.geography standard.military")
	case "standard.geography":
		for _, id := range m.ids {
			m.writeGeography(&text, id)
		}
	case "standard.politics":
		for _, great := range greatPowers {
			fmt.Fprintf(&text, "%s (%s)\n", great[0], great[1])
		}
		for _, id := range m.centres {
			fmt.Fprintln(&text, cmp.Or(m.provinces[id].Home, "UNOWNED"), m.provinces[id].Code)
		}
		text.WriteString("UNOWNED")
	case "standard.military":
		for _, p := range m.provinces {
			if p.Start != "" {
				fmt.Fprintf(&text, "%s\n%s %s%s\n", p.Home, p.Start[:1], p.Code, p.Start[1:])
			}
		}
	default:
		return "", false
	}
	return text.String(), true
}

func (m *Map) writeGeography(text *strings.Builder, id ID) {
	p := &m.provinces[id]
	fmt.Fprint(text, p.Name, " = ", p.Code)
	for _, alias := range p.Aliases {
		fmt.Fprint(text, " ", strings.ReplaceAll(alias, " ", "+"))
	}
	for i := range p.Coasts {
		coast := Place{id, Coast(i + 1)}
		fmt.Fprint(text, "\nCOAST ", strings.ToUpper(m.Label(coast)), " ABUTS")
		for _, to := range m.Fleet(coast) {
			fmt.Fprint(text, " ", strings.ToUpper(m.Label(to)))
		}
	}
	terrain := map[Terrain]string{Land: "LAND", Sea: "WATER", Impassable: "SHUT"}[p.Terrain]
	if m.Coastal(id) {
		terrain = "COAST"
	}
	fmt.Fprint(text, "\n", terrain, " ", strings.ToUpper(p.Code), " ABUTS")
	for _, next := range m.Neighbours(id) {
		fmt.Fprint(text, " ", m.abutment(id, next))
	}
	text.WriteString("\n")
}

// abutment spells a neighbour as an ABUTS list does: by the coasts that a fleet reaches, or in lower case if it reaches none.
func (m *Map) abutment(from, to ID) string {
	var labels []string
	for _, place := range m.Fleet(Place{Province: from}) {
		if place.Province == to {
			labels = append(labels, strings.ToUpper(m.Label(place)))
		}
	}
	if labels == nil && m.Coastal(from) && m.Coastal(to) {
		return strings.ToLower(m.provinces[to].Code)
	}
	return cmp.Or(strings.Join(labels, " "), strings.ToUpper(m.provinces[to].Code))
}
