package command

import (
	"fmt"
	"slices"
	"strings"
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

// Help returns the page on a topic, which is a command, a heading or nothing. Its lines are not wrapped.
func Help(topic string) (string, bool) {
	words := strings.Fields(topic)
	switch key := squeeze(topic); key {
	case "", "ME", "COMMANDS", "INDEX", "INFO", "ALL":
		return welcome + index(func(*Spec) bool { return true }), true
	case "DATE", "DATES":
		return dates, true
	case "ORDER", "ORDERS", "SYNTAX":
		return orderForms + "\n" + spellings["ORDERS"].spec.page(), true
	case "DEADLINES":
		return spellings["SETMOVES"].spec.page() + "\n" + spellings["SETNMR"].spec.page() + "\n" + dates, true
	case "SET", "SETTINGS":
		return index(func(s *Spec) bool { return strings.HasPrefix(s.Name, "SET ") })[1:], true
	case "GM", "MASTER":
		return index(func(s *Spec) bool { return s.Who&^GM == 0 })[1:], true
	case "PLAYER", "PLAYERS":
		return index(func(s *Spec) bool { return s.Who&Player != 0 })[1:], true
	case "GREY", "GRAY", "WHITE":
		words = []string{"PRESS"}
	case "RESET":
		words = []string{"RESET PASSWORD"}
	}
	for _, name := range [][]string{words, slices.Concat([]string{"SET"}, words)} {
		if found, n := find(name); n > 0 {
			return found.spec.page(), true
		}
	}
	return "", false
}

// NoHelp is the error for a topic that Help lacks.
func NoHelp(topic string) error {
	if near := nearest(strings.Fields(topic)); len(near) > 0 {
		return fmt.Errorf("no help on %s; did you mean %s?", topic, strings.Join(near, " or "))
	}
	return fmt.Errorf("no help on %s in a game of Diplomacy; HELP alone lists the commands", topic)
}

func index(wanted func(*Spec) bool) string {
	var page strings.Builder
	for _, group := range groups {
		title := "\n" + group.Title + "\n"
		for _, spec := range group.Commands {
			if wanted(spec) {
				page.WriteString(title + "    " + spec.Usage() + "\n")
				title = ""
			}
		}
	}
	return page.String()
}

func (s *Spec) page() string {
	return fmt.Sprintf("%s\n\n%s\n\nFor %s. Example:\n\n    %s\n",
		s.Usage(), s.explain("%s"), s.Who, strings.ReplaceAll(s.Example, "\n", "\n    "))
}

// explain adds the command's opposite, written with the given format.
func (s *Spec) explain(format string) string {
	if s.Off == nil {
		return s.Help
	}
	return s.Help + " Its opposite is " + fmt.Sprintf(format, s.Off[0]) + "."
}

// Reference returns the text of docs/commands.md.
func Reference() string {
	var page strings.Builder
	page.WriteString("# Mail commands\n\n<!-- Written by `go test ./judge/server/internal/diplomacy/command -update`. -->\n\n" +
		"Write one command a line, in any letter case. `HELP` and a command's name mails its row of this page.\n" +
		"[Orders](orders.md) have a page of their own.\n\n" + dates)
	cell := strings.NewReplacer("|", `\|`, "\n", "`<br>`")
	for _, group := range groups {
		fmt.Fprintf(&page, "\n## %s\n\n| Command | For | Does | Example |\n|---|---|---|---|\n", group.Title)
		for _, s := range group.Commands {
			fmt.Fprintf(&page, "| `%s` | %s | %s | `%s` |\n", cell.Replace(s.Usage()), s.Who, s.explain("`%s`"), cell.Replace(s.Example))
		}
	}
	return page.String()
}
