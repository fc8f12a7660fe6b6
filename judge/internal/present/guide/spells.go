package guide

import (
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
)

const casting = "You choose your spells in Pre-1930, and each works once. You may cast one a season, on a line of its own, with a unit that holds or supports. " +
	"Nearly all act after the moves, so aim at where the target will be. A spell is wasted if it finds no target, or its caster is dislodged (R13)."

// Spells lists every spell by its code.
func Spells() doc.List {
	var spells doc.List
	for _, lore := range board.Grimoire() {
		spells = append(spells, Spell(lore))
	}
	return spells
}

// Spell says briefly what a spell does.
func Spell(lore board.Lore) doc.Item {
	if strings.EqualFold(lore.Name, string(lore.Spell)) {
		return doc.Item{Term: string(lore.Spell), Says: lore.Summary}
	}
	return doc.Item{Term: string(lore.Spell), Says: lore.Name + ". " + lore.Summary}
}

func spellPage(lore board.Lore) doc.Document {
	d := doc.Document{doc.Heading(lore.Name), doc.Paragraph(lore.Summary), doc.Paragraph(casting)}
	d.Add(castOf(lore).document()...)
	return append(d, doc.Subheading{Name: "The fine print"}, rulingsHeaded(string(lore.Spell)+" "))
}

func castOf(lore board.Lore) example {
	const cast = "F Bog H\nF Bog casts "
	switch spell := string(lore.Spell); {
	case lore.Aim == board.AtSelf:
		return example{cast + spell, "The fleet in Bogota holds, and casts it. It takes no target."}
	case lore.Near > 1:
		return example{cast + spell + " Bog - Cai", "The fleet in Bogota holds, and links its province to Cairo."}
	case lore.Aim == board.AtLink:
		return example{cast + spell + " Bog - Ven", "The fleet in Bogota holds, and casts it on the border with Venezuela."}
	case lore.SeaOnly:
		return example{cast + spell + " CAR", "The fleet in Bogota holds, and casts it on the Caribbean."}
	default:
		return example{cast + spell + " Ven", "The fleet in Bogota holds, and casts it on Venezuela."}
	}
}
