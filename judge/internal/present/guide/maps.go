package guide

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/mapdata"
)

var otherMaps = lesson{
	title: "Other maps, and fewer players", names: []string{"maps", "variants", "variant", "duel", "fewer players", "neutral"},
	text: `The standard rules can be played by fewer than seven. Give CREATE one of the names below, as in "CREATE duel password france-austria". The duels are well known from webDiplomacy, and the rest follow Allan B. Calhamer's rules for fewer players.`,
	more: func(Game) doc.Document {
		var list doc.List
		for _, name := range mapdata.BuiltinNames() {
			if m, _ := mapdata.Builtin(name); m.Powers() != nil {
				roster := board.Standard.Roster(m)
				list = append(list, doc.Item{Term: name, Says: wording.Series(notation.PowerNames(roster, roster.Powers()), "and")})
			}
		}
		return doc.Document{list, doc.Paragraph("Countries that are joined by hyphens play as one power. With five or six players, the units of the " +
			"countries left out stay as neutrals: they hold, may be supported, and are disbanded if dislodged. " +
			"A GM can also attach a map of their own, for 2 to 34 powers, to SET MAP.")}
	},
}

// whereToBuild completes the lesson on builds.
func (g Game) whereToBuild() doc.Document {
	says := "It must also be one of your home centres. HELP and your power's name lists them."
	switch builds := g.Map.Rules().Builds; {
	case g.ruleset().BuildAnywhere || builds == "anywhere":
		says = "In this game any centre of yours will do."
	case builds == "remote":
		says = "In this game any centre of yours will do, as long as you still own one of your home centres."
	}
	return doc.Document{doc.Paragraph(says)}
}
