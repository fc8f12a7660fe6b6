package diplomacy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
)

func (h lookUpHandlers) list(string) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s is a %s game: %s.\n", h.state.Name, h.state.variant(), h.clock.progress(h.sender.zone()))
	if h.state.Settings.Comment != "" {
		text.WriteString("The GM's comment: " + h.state.Settings.Comment + "\n")
	}
	text.WriteString("\n" + indented("Who is in it:", h.people()) + "\n" + indented("Settings:", h.settingLines()))
	if h.state.Stage == playing {
		text.WriteString("\n" + h.clock.deadlineSentence(h.sender.zone()) + "\n")
	}
	h.sender.reply.Show(plain(text.String()))
	if h.archive.position != nil {
		h.sender.reply.Show(hosted.Body{Text: report.PositionText(h.archive.position.ViewFor(h.sender.viewer()))})
	}
	return nil
}

// people lists the people in the game, as far as the sender may know them.
func (h lookUpHandlers) people() (lines []string) {
	viewer := h.sender.viewer()
	for _, master := range h.members.Masters {
		lines = append(lines, fmt.Sprintf("%-11s%s", choose(h.members.isReferee(master), "GM", "Organiser"), master))
	}
	for _, address := range h.members.Entrants {
		if !h.state.Settings.Gunboat || h.sender.who.Has(command.GM) || address == h.sender.message.From {
			lines = append(lines, fmt.Sprintf("%-11s%s", "Joined", address))
		}
	}
	for _, power := range h.state.roster().Powers() {
		if address := h.members.Assigned[power]; address != "" && h.sender.who.Has(command.GM) && !h.state.hidesPlayers(viewer) {
			lines = append(lines, fmt.Sprintf("%-11s%s, to %s", "Assigned", h.state.name(power), address))
		}
	}
	players := h.members.players(viewer)
	for power := range h.members.seats() {
		lines = append(lines, fmt.Sprintf("%-11s%s", h.state.name(power), strings.Join(append([]string{cmp.Or(players[power], "(hidden)")}, h.remarks(power, viewer)...), ", ")))
	}
	if n := len(h.members.Observers); n > 0 {
		lines = append(lines, fmt.Sprintf("%-11s%s", "Observers", choose(h.sender.who.Has(command.GM), series(h.members.Observers), fmt.Sprint(n))))
	}
	for _, a := range h.members.Applicants {
		if h.sender.who.Has(command.GM) {
			request, _ := h.state.request(a, viewer)
			lines = append(lines, fmt.Sprintf("%-11s%s", "Waiting", request))
		}
	}
	if h.sender.who.Has(command.GM) {
		lines = append(lines, h.expected()...)
	}
	return lines
}

// expected lists, for the GM, those who are invited or have not confirmed.
func (h lookUpHandlers) expected() (lines []string) {
	// In a gunboat game that has started, they could tell an organiser who has taken which seat.
	if h.state.Stage != recruiting && h.state.hidesPlayers(h.sender.viewer()) {
		return nil
	}
	unconfirmed, present := h.call.Readers().Unconfirmed(), h.members.roles()
	for _, guest := range h.members.Invited {
		if present[guest] == 0 && !slices.Contains(unconfirmed, guest) {
			lines = append(lines, fmt.Sprintf("%-11s%s%s", "Invited", guest, choose(h.members.People[guest].Bounced.IsZero(), "", ", but the mail bounced")))
		}
	}
	for _, address := range unconfirmed {
		lines = append(lines, "Unconfirmed "+address)
	}
	return lines
}

// remarks says how a seat stands. Before the deadline, only its player and the GM know whether it is ready.
func (h lookUpHandlers) remarks(power, viewer board.Power) (remarks []string) {
	seat := h.members.Seats[power]
	if h.state.Stage != playing {
		return nil
	}
	privy := viewer == board.GM || viewer == power
	late := !h.clock.paused() && !h.clock.Deadline.After(h.call.Now) && slices.Contains(h.book.late(viewer), power)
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
	for _, a := range h.members.People[seat.Address].Absences {
		if a.Until.After(h.call.Now) {
			remarks = append(remarks, fmt.Sprintf("away from %s to %s", wording.When(a.From, h.sender.zone()), wording.When(a.Until, h.sender.zone())))
		}
	}
	return remarks
}

func (h lookUpHandlers) settingLines() []string {
	rules, set := h.state.Rules, &h.state.Settings
	if h.archive.position != nil {
		rules = h.archive.position.Rules()
	}
	lines := []string{
		fmt.Sprintf("MAP %s, RULEBOOK %d%s", h.state.atlas.Name(), rules.Rulebook, choose(ruleset.Of(rules).Monsters, fmt.Sprintf(", FLIGHT %d", rules.Flight), "")),
		"MOVES " + set.Moves.String(), "RETREATS " + set.Retreats.String(), "BUILDS " + set.Builds.String(),
		fmt.Sprintf("TIMEZONE %s, MAXABSENCE %d", cmp.Or(set.Zone, "UTC"), set.MaxAbsence), "PRESS " + set.Press.String(),
	}
	if rules.LastYear != 0 {
		lines[0] += fmt.Sprintf(", LASTYEAR %d", rules.LastYear)
	}
	for _, t := range set.toggles() {
		if *t.field || t.inverted {
			lines = append(lines, t.String())
		}
	}
	return lines
}
