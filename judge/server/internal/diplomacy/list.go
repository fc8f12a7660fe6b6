package diplomacy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/hosted"
)

func (s *session) list(string) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s is a %s game: %s.\n", s.Name, s.variant(), s.progress(s.zone()))
	if s.Settings.Comment != "" {
		text.WriteString("The GM's comment: " + s.Settings.Comment + "\n")
	}
	text.WriteString("\n" + indented("Who is in it:", s.roster()) + "\n" + indented("Settings:", s.settingLines()))
	if s.Stage == playing {
		text.WriteString("\n" + s.deadlineSentence(s.zone()) + "\n")
	}
	s.reply.Show(plain(text.String()))
	if s.position != nil {
		s.reply.Show(hosted.Body{Text: report.PositionText(s.position.ViewFor(s.viewer()))})
	}
	return nil
}

// roster lists the people in the game, as far as the sender may know them.
func (s *session) roster() (lines []string) {
	viewer := s.viewer()
	for _, master := range s.Masters {
		lines = append(lines, fmt.Sprintf("%-11s%s", choose(s.isReferee(master), "GM", "Organiser"), master))
	}
	for _, address := range s.Entrants {
		if !s.Settings.Gunboat || s.who&command.GM != 0 || address == s.message.From {
			lines = append(lines, fmt.Sprintf("%-11s%s", "Joined", address))
		}
	}
	players := s.players(viewer)
	for power := range s.seats() {
		lines = append(lines, fmt.Sprintf("%-11s%s", power, strings.Join(append([]string{cmp.Or(players[power], "(hidden)")}, s.remarks(power, viewer)...), ", ")))
	}
	if n := len(s.Observers); n > 0 {
		lines = append(lines, fmt.Sprintf("%-11s%s", "Observers", choose(s.who&command.GM != 0, series(s.Observers), fmt.Sprint(n))))
	}
	for _, a := range s.Applicants {
		if s.who&command.GM != 0 {
			request, _ := s.request(a, viewer)
			lines = append(lines, fmt.Sprintf("%-11s%s", "Waiting", request))
		}
	}
	return lines
}

// remarks says how a seat stands. Before the deadline, only its player and the GM know whether it is ready.
func (s *session) remarks(power, viewer board.Power) (remarks []string) {
	seat := s.Seats[power]
	if s.Stage != playing {
		return nil
	}
	privy := viewer == board.GM || viewer == power
	late := !s.Clock.paused() && !s.Clock.Deadline.After(s.call.Now) && slices.Contains(s.late(viewer), power)
	switch {
	case seat.Out:
		return []string{"out"}
	case late:
		remarks = append(remarks, "late")
	case privy && !seat.Bot:
		remarks = append(remarks, choose(seat.ready(), "ready", "not ready"))
	}
	if seat.open() {
		remarks = append(remarks, "open for takeover")
	}
	if !privy {
		return remarks
	}
	if seat.Turn.Wait {
		remarks = append(remarks, "waits for the deadline")
	}
	for _, a := range s.People[seat.Address].Absences {
		if a.Until.After(s.call.Now) {
			remarks = append(remarks, fmt.Sprintf("away from %s to %s", report.When(a.From, s.zone()), report.When(a.Until, s.zone())))
		}
	}
	return remarks
}

func (g *game) settingLines() []string {
	rules, set := g.Rules, &g.Settings
	if g.position != nil {
		rules = g.position.Rules()
	}
	lines := []string{
		fmt.Sprintf("MAP %s, RULEBOOK %d%s", g.atlas.Name(), rules.Rulebook, choose(rules.Variant == board.Cthulhoid, fmt.Sprintf(", FLIGHT %d", rules.Flight), "")),
		"MOVES " + set.Moves.String(), "RETREATS " + set.Retreats.String(), "BUILDS " + set.Builds.String(),
		fmt.Sprintf("TIMEZONE %s, MAXABSENCE %d", cmp.Or(set.Zone, "UTC"), set.MaxAbsence), "PRESS " + set.Press.String(),
	}
	for _, t := range set.toggles() {
		if *t.field || t.inverted {
			lines = append(lines, t.String())
		}
	}
	return lines
}
