package guide

import (
	"fmt"
	"strings"

	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/mapdata"
)

var terrains = map[mapdata.Terrain]string{
	mapdata.Land:       "inland, so no fleet can enter it",
	mapdata.Sea:        "a sea",
	mapdata.HighSea:    "a High Sea, with room for everyone's units",
	mapdata.Impassable: "impassable to armies and fleets",
}

// Province says what a province is, and where a unit can go from it.
func (g Game) Province(id mapdata.ID) doc.Document {
	province := g.Map.Province(id)
	d := doc.Document{doc.Heading(g.place(id)), doc.Paragraph(g.describe(id))}
	var ways doc.List
	var shown example
	way := func(term, unit string, to []mapdata.Place) {
		if len(to) == 0 {
			return
		}
		var names []string
		for _, place := range to {
			names = append(names, g.Map.Province(place.Province).Name+" ("+g.Map.Label(place)+")")
		}
		ways = append(ways, doc.Item{Term: term, Says: "can move to " + strings.Join(names, ", ") + "."})
		if shown.orders == "" {
			shown = example{unit + " - " + g.Map.Label(to[0]), "That would move it to " + g.Map.Province(to[0].Province).Name + "."}
		}
	}
	way("An army", "A "+province.Code, places(g.Map.Army(id)))
	for coast := min(len(province.Coasts), 1); coast <= len(province.Coasts); coast++ {
		at := mapdata.Place{Province: id, Coast: mapdata.Coast(coast)}
		way("A fleet in "+g.Map.Label(at), "F "+g.Map.Label(at), g.Map.Fleet(at))
	}
	if g.ruleset().Monsters {
		way("A flying unit", "B "+province.Code, places(g.Map.Neighbours(id)))
	}
	d.Add(ways)
	return append(d, shown.document()...)
}

func places(ids []mapdata.ID) []mapdata.Place {
	all := make([]mapdata.Place, len(ids))
	for i, id := range ids {
		all[i].Province = id
	}
	return all
}

func (g Game) place(id mapdata.ID) string {
	province := g.Map.Province(id)
	return province.Name + " (" + province.Code + ")"
}

func (g Game) describe(id mapdata.ID) string {
	province := g.Map.Province(id)
	terrain := terrains[province.Terrain]
	if g.Map.Coastal(id) {
		terrain = "on a coast"
	}
	facts := []string{fmt.Sprintf("%s is %s.", province.Name, terrain)}
	if province.Continent != "" {
		facts = append(facts, "It is in "+province.Continent+".")
	}
	switch {
	case province.Home != "":
		facts = append(facts, "It is a supply centre, and a home centre of "+province.Home+".")
	case province.Centre:
		facts = append(facts, "It is a supply centre.")
	case province.Terrain == mapdata.Land:
		facts = append(facts, "It is not a supply centre.")
	}
	if province.Desert && g.ruleset().Deserts {
		facts = append(facts, "It is a desert: a unit that enters must wait a season, unless it flies.")
	}
	return strings.Join(facts, " ")
}
