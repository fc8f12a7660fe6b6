package tournament

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/internal/wording"
)

// standing sums the games of the seats that have something in common.
type standing struct{ starts, wins, centres int }

// standings leaves out the seats whose group has no name.
func (t *tournament) standings(games []*game, group func(*game, board.Power) string) map[string]standing {
	groups := map[string]standing{}
	for _, g := range games {
		for _, power := range t.roster.Powers() {
			name := group(g, power)
			if name == "" {
				continue
			}
			s := groups[name]
			s.starts++
			s.centres += g.centres[power]
			if g.winner == power {
				s.wins++
			}
			groups[name] = s
		}
	}
	return groups
}

func (t *tournament) byPower(_ *game, p board.Power) string { return t.roster.Name(p) }

func byContinent(g *game, p board.Power) string { return g.continents[p] }

func (t *tournament) byPlayer(g *game, p board.Power) string {
	if p == g.lone {
		return "Bot"
	}
	return opponents[t.Against].title
}

func (t *tournament) byLonePower(g *game, p board.Power) string {
	if p == g.lone {
		return t.roster.Name(p)
	}
	return ""
}

// tables writes the figures as Markdown.
func (t *tournament) tables(games []*game) string {
	var b strings.Builder
	outright, years := 0, 0
	for _, g := range games {
		if g.outright {
			outright, years = outright+1, years+g.year
		}
	}
	fmt.Fprintf(&b, "%d of %s ended with a power on %d centres or more", outright, wording.Count(len(games), "game"), t.Map.Victory())
	if outright > 0 {
		fmt.Fprintf(&b, ", on average in %d", (years+outright/2)/outright)
	}
	b.WriteString(".\n")
	if t.Against != "" {
		fmt.Fprintf(&b, "The bot won %d outright.\n", solos(games))
		t.writeStandings(&b, "Player", t.standings(games, t.byPlayer))
		t.writeStandings(&b, "The bot as", t.standings(games, t.byLonePower))
		return b.String()
	}
	t.writeStandings(&b, "Power", t.standings(games, t.byPower))
	if !ruleset.Of(t.rules).Placement {
		writeFeats(&b, games, standardFeats)
		return b.String()
	}
	t.writeStandings(&b, "Continent", t.standings(games, byContinent))
	writeSpells(&b, games)
	writeFeats(&b, games, cthulhoidFeats)
	return b.String()
}

// writeStandings gives each group's wins over its share, which is one win in as many starts as there are powers.
func (t *tournament) writeStandings(b *strings.Builder, heading string, groups map[string]standing) {
	fmt.Fprintf(b, "\n| %s | Starts | Wins | Wins over share | Mean centres |\n|---|--:|--:|--:|--:|\n", heading)
	seats := len(t.roster.Powers())
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		s := groups[name]
		starts := float64(s.starts)
		fmt.Fprintf(b, "| %s | %d | %d | %.2f | %.1f |\n", name, s.starts, s.wins, float64(s.wins*seats)/starts, float64(s.centres)/starts)
	}
}

func writeSpells(b *strings.Builder, games []*game) {
	b.WriteString("\n| Spell | Chosen | Cast | Came to nothing |\n|---|--:|--:|--:|\n")
	for _, lore := range board.Grimoire() {
		var sum spellCount
		for _, g := range games {
			sum = sum.plus(g.spells[lore.Spell])
		}
		fmt.Fprintf(b, "| %s | %d | %d | %d |\n", lore.Spell, sum.chosen, sum.cast, sum.wasted)
	}
}

func writeFeats(b *strings.Builder, games []*game, feats []feat) {
	b.WriteString("\n| What happens | Times | Games |\n|---|--:|--:|\n")
	for _, f := range feats {
		times, in := 0, 0
		for _, g := range games {
			times, in = times+g.feats[f], in+min(g.feats[f], 1)
		}
		fmt.Fprintf(b, "| %s | %d | %d |\n", f, times, in)
	}
}
