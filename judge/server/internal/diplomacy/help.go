package diplomacy

import (
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
)

const welcome = `This judge runs Diplomacy by mail. Write one command a line, in any letter case. To try a game against six bots, send:

    CREATE mygame mypassword
    JOIN mygame mypassword
    START

To play, reply to a report with your orders. HELP and a command's name explains it, with an example. See also HELP ORDERS, HELP DATES and, for role-playing, HELP RPG.
`

const dates = `A date is ISO (2031-06-15 23:30), njudge's (15 Jun 23:30, Fri) or counted from now (+2d, +36h). It is read in your time zone unless it names one. A deadline with no time falls at the timetable's CLOCK, or else at 23:30. A date such as 3/4 is refused, since it could be March or April.
`

const orderForms = `Write orders one a line, or with ; between them. A later order replaces an earlier one for the same unit. H holds, - moves, S supports and C convoys. Standard games use the same forms.

    Pre-1930   Setup 1: 2A/F Bog, A Paz, F Ama
               Spells: sds, gate, woo
    Movement   A Paz H
               A Paz - Ama
               A Bog S A Paz
               A Bog S A Paz - Ama
               F CAR C A Bog - Hav
               A Paz casts sds Ama
    Retreat    A Paz - Bog
               A Paz disband
    Winter     Build F Mex/ec
               Remove A Paz
               Waive
`

// helpPage gives the page on a topic, which is a command, a heading or nothing. Its lines are not wrapped.
func helpPage(commands *command.Set, topic string) (string, bool) {
	words := strings.Fields(topic)
	page := func(name string) string { return pageOf(commands.Named(name)) }
	switch strings.ToUpper(strings.Trim(topic, " :,")) {
	case "", "ME", "COMMANDS", "INDEX", "INFO", "ALL":
		return welcome + index(commands, func(*command.Spec) bool { return true }), true
	case "DATE", "DATES":
		return dates, true
	case "ORDER", "ORDERS", "SYNTAX":
		return orderForms + "\n" + page("ORDERS"), true
	case "DEADLINES":
		return page("SET MOVES") + "\n" + page("SET NMR") + "\n" + dates, true
	case "SET", "SETTINGS":
		return index(commands, func(s *command.Spec) bool { return strings.HasPrefix(s.Name, "SET ") })[1:], true
	case "GM", "MASTER":
		return index(commands, func(s *command.Spec) bool { return s.Who&^command.GM == 0 })[1:], true
	case "PLAYER", "PLAYERS":
		return index(commands, func(s *command.Spec) bool { return s.Who.Has(command.Player) })[1:], true
	case "GREY", "GRAY", "WHITE":
		words = []string{"PRESS"}
	case "RESET":
		words = []string{"RESET PASSWORD"}
	}
	for _, name := range [][]string{words, slices.Concat([]string{"SET"}, words)} {
		if found, n := commands.Find(name); n > 0 {
			return pageOf(found.Spec), true
		}
	}
	return "", false
}

func pageOf(spec *command.Spec) string { return spec.Page(spec.Who.String()) }

func help(r *hosted.Reply, commands *command.Set, topic string) error {
	if page, found := helpPage(commands, topic); found {
		r.Accept(strings.TrimSpace("HELP " + strings.ToUpper(topic)))
		r.Show(plain(page))
		return nil
	}
	if near := commands.Nearest(strings.Fields(topic)); len(near) > 0 {
		return hosted.Refuse("no help on %s; did you mean %s?", topic, strings.Join(near, " or "))
	}
	return hosted.Refuse("no help on %s in a game of Diplomacy; HELP alone lists the commands", topic)
}

func index(commands *command.Set, wanted func(*command.Spec) bool) string {
	var page strings.Builder
	var heading string
	for _, spec := range commands.All() {
		if !wanted(spec) {
			continue
		}
		if spec.Heading != heading {
			heading = spec.Heading
			page.WriteString("\n" + heading + "\n")
		}
		page.WriteString("    " + spec.Usage() + "\n")
	}
	return page.String()
}
