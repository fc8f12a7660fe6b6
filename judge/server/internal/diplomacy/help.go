package diplomacy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/present/guide"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/mapdata"
	"cthulhoid/orders/typed"
)

const welcome = `This judge runs Diplomacy by mail. Write one command a line, in any letter case. To try a game against six bots, send:

    CREATE mygame mypassword
    JOIN mygame mypassword
    SET DELAY 0
    START

To play, reply to a report with your orders. RULES teaches the game. HELP and any command, rule, power, spell or province explains it, with an example. See also HELP ORDERS, HELP DATES and, for role-playing, HELP RPG.
`

const dates = `A date is ISO (2031-06-15 23:30), njudge's (15 Jun 23:30, Fri), spoken (tomorrow noon; next Friday 8pm, which is the first Friday after today) or counted from now (+2d, +36h). It is read in your time zone unless it names one. A deadline with no time falls at the timetable's CLOCK, or else at 23:30. A date such as 3/4 is refused, since it could be March or April.
`

const orderForms = `Write orders one a line, or with ; between them. A later order replaces an earlier one for the same unit. H holds, - moves, S supports and C convoys. HELP SUPPORT, HELP CONVOY and so on explain each.

`

const standardForms = `    Movement   A Par H
               A Par - Bur
               A Mar S A Par - Bur
               A Gas S A Par
               F Nth C A Lon - Nwy
               F Mao - Spa/nc
    Retreat    A Bur - Gas
               A Bur disband
    Winter     Build F Stp/nc
               Remove A Gas
               Waive
`

const cthulhoidForms = `    Pre-1930   Setup 1: 2A/F Bog, A Paz, F Ama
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

// A tutor answers HELP and RULES, for the asker's own game and role first.
type tutor struct {
	commands *command.Set
	who      command.Who
	// games are the asker's own, if they have one, and then the usual ones.
	games []guide.Game
}

func newTutor(commands *command.Set, who command.Who, own ...guide.Game) tutor {
	return tutor{commands, who, append(own, guide.Usual(board.Cthulhoid), guide.Usual(board.Standard))}
}

func (t tutor) help(r *hosted.Reply, topic string) error {
	topic = strings.Trim(topic, " :,.?!")
	parts := t.answer(topic)
	for parts == nil {
		// "HELP me with convoys", "HELP what is a retreat"
		lead, rest, more := strings.Cut(topic, " ")
		if more && (typed.SmallTalk(lead) > 0 || slices.Contains([]string{"a", "on", "to", "with"}, strings.ToLower(lead))) {
			topic, parts = rest, t.answer(rest)
			continue
		}
		near := slices.Concat(t.commands.Nearest(strings.Fields(topic)), typed.Nearest(topic, slices.Concat(t.games[0].Topics(), t.games[0].Map.Names())))
		if len(near) > 0 {
			return hosted.Refuse("no help on %s; did you mean %s?", topic, strings.Join(near, " or "))
		}
		return hosted.Refuse("no help on %s in a game of Diplomacy; HELP alone lists the commands and the rules", topic)
	}
	r.Accept(strings.TrimSpace("HELP " + strings.ToUpper(topic)))
	r.Parts = append(r.Parts, parts...)
	return nil
}

// answer is nil for a topic that is unknown.
func (t tutor) answer(topic string) []hosted.Body {
	if page := t.listing(topic); page != "" {
		return []hosted.Body{plain(page)}
	}
	words := strings.Fields(topic)
	found, n := t.commands.Find(words)
	lesson := t.lesson(topic)
	if n == len(words) || n > 0 && lesson == nil {
		return []hosted.Body{plain(pageOf(found.Spec))}
	}
	setting, n := t.commands.Find(slices.Concat([]string{"SET"}, words))
	// RETREATS is both a rule and, for a GM, a setting.
	switch {
	case n == 0 && lesson == nil:
		return t.province(topic)
	case lesson == nil:
		return []hosted.Body{plain(pageOf(setting.Spec))}
	case n > 0 && t.who.Has(setting.Spec.Who):
		return []hosted.Body{plain(pageOf(setting.Spec)), printed(lesson)}
	case n > 0 && t.who == command.Stranger:
		return []hosted.Body{printed(lesson), plain(pageOf(setting.Spec))}
	}
	return []hosted.Body{printed(lesson)}
}

func (t tutor) lesson(topic string) doc.Document {
	for i, game := range t.games {
		lesson := game.Help(topic)
		if lesson == nil {
			continue
		}
		if t.who != command.Stranger && i > 0 {
			lesson.Add(doc.Aside(fmt.Sprintf("That is part of the %s game, and not of yours.", game.Rules.Variant)))
		}
		return lesson
	}
	return nil
}

// province looks on the asker's map. One who has none must give a whole name or code, since a part may be a word of another game.
func (t tutor) province(topic string) (parts []hosted.Body) {
	topic, _, _ = strings.Cut(topic, "/") // a coast
	games := t.games
	if t.who != command.Stranger {
		games = games[:1]
	}
	for _, game := range games {
		id, err := game.Map.Find(topic)
		if err != nil {
			continue
		}
		if found := game.Map.Province(id); t.who != command.Stranger || strings.EqualFold(topic, found.Name) || strings.EqualFold(topic, found.Code) {
			parts = append(parts, printed(game.Province(id)))
		}
	}
	return parts
}

// listing gives the page on a topic that covers several commands, or "". Its lines are not wrapped.
func (t tutor) listing(topic string) string {
	page := func(name string) string { return pageOf(t.commands.Named(name)) }
	switch strings.ToUpper(topic) {
	case "", "ME", "COMMANDS", "INDEX", "INFO", "ALL":
		return welcome + "\nThe rules that HELP explains are " + series(t.games[0].Topics()) + ".\n" + index(t.commands, func(*command.Spec) bool { return true })
	case "DATE", "DATES":
		return dates
	case "ORDER", "ORDERS", "SYNTAX":
		return orderForms + choose(ruleset.Of(t.games[0].Rules).Monsters, cthulhoidForms, standardForms) + "\n" + page("ORDERS")
	case "DEADLINES":
		return page("SET MOVES") + "\n" + page("SET NMR") + "\n" + dates
	case "SET", "SETTINGS":
		return index(t.commands, func(s *command.Spec) bool { return strings.HasPrefix(s.Name, "SET ") })[1:]
	case "GM", "MASTER":
		return index(t.commands, func(s *command.Spec) bool { return s.Who&^command.GM == 0 })[1:]
	case "PLAYER", "PLAYERS":
		return index(t.commands, func(s *command.Spec) bool { return s.Who.Has(command.Player) })[1:]
	case "GREY", "GRAY", "WHITE", "THREAD":
		return page("PRESS")
	case "RESET":
		return page("RESET PASSWORD")
	}
	return ""
}

func pageOf(spec *command.Spec) string { return spec.Page(spec.Who.String()) }

// rules teaches the asker's game, or the variant named.
func (t tutor) rules(r *hosted.Reply, name string) error {
	game := t.games[0]
	if name != "" && !strings.EqualFold(name, string(game.Rules.Variant)) {
		variant, mapName, err := splitVariant(name)
		if err != nil {
			return hosted.Blame(err)
		}
		game = guide.Usual(variant)
		game.Map, _ = mapdata.Builtin(mapName)
	}
	r.Accept("RULES " + cmp.Or(strings.ToLower(name), string(game.Rules.Variant)))
	r.Show(printed(game.Course()))
	return nil
}

func printed(d doc.Document) hosted.Body {
	body := hosted.Body{Text: d.Text()}
	body.HTML, _ = d.HTML(body.Text)
	return body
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
