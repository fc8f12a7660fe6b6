package diplomacy

import (
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/guide"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// lookUpHandlers answer questions, and change nothing.
type lookUpHandlers struct {
	call     *hosted.Call
	commands *command.Set
	sender   *sender
	state    *state
	members  *members
	archive  *archive
	clock    *clock
	mailer   *mailer
	book     *orderBook
}

func (s *session) lookUpHandlers() lookUpHandlers {
	g := s.game
	return lookUpHandlers{g.call, g.commands, s.sender, g.state, g.members, g.archive, g.clock, g.mailer, g.book}
}

var lookUpCommands = group("Looking things up", (*session).lookUpHandlers, []row[lookUpHandlers]{
	{lookUpHandlers.help, command.Spec{Name: "HELP", Args: "[topic]", Who: command.Anyone, Most: 80, Costly: true,
		Also: []string{"GET"}, Example: "HELP PRESS",
		Help: "Lists the commands, or explains a command, rule, power, spell or province, with an example. HELP DATES explains dates, and HELP ORDERS how to write orders."}},
	{inGame(lookUpHandlers.list), command.Spec{Name: "LIST", Args: "[game]", Who: command.Anyone, Most: 10, Costly: true,
		Also: []string{"STATUS", "WHOGAME"}, Example: "LIST demo",
		Help: "Shows a game's settings, seats, deadline and position. With no game and no sign-on, lists the games."}},
	{inGame(lookUpHandlers.history), command.Spec{Name: "HISTORY", Args: "game [phase|ALL]", Who: command.Anyone, Most: 10, Costly: true,
		Example: "HISTORY demo Spring 1930 Movement",
		Help:    "Sends a past phase's report again. With no phase, sends the last six."}},
	{inGame(lookUpHandlers.summary), command.Spec{Name: "SUMMARY", Args: "game", Who: command.Anyone, Most: 3, Costly: true,
		Example: "SUMMARY demo",
		Help:    "Shows who plays, and each power's centres year by year."}},
	{inGame(lookUpHandlers.showMap), command.Spec{Name: "MAP", Args: "game [place]", Who: command.Anyone, Most: 5, Costly: true,
		Example: "MAP demo",
		Help:    "Sends a map of the position, or a close-up of a province or a continent. Like every look-up, it shows your seat's view if you are signed on, and otherwise the public one."}},
	{lookUpHandlers.rules, command.Spec{Name: "RULES", Args: "[variant]", Who: command.Anyone, Most: 2, Costly: true,
		Example: "RULES cthulhoid",
		Help:    "Teaches your game, or cthulhoid or standard, and then gives its numbered rulings."}},
})

// namesGame reports whether a command is a look-up that anyone may make in a game that they name.
func namesGame(spec *command.Spec) bool {
	return !spec.Service && strings.HasPrefix(strings.TrimPrefix(spec.Args, "["), "game")
}

// inGame makes a handler of a function that is given what follows the game's name.
func inGame(answer func(lookUpHandlers, string) error) func(lookUpHandlers, syntax.Statement) error {
	return func(h lookUpHandlers, st syntax.Statement) error { return h.lookUp(answer, st) }
}

func (h lookUpHandlers) tutor() tutor { return newTutor(h.commands, h.sender.who, h.archive.guide()) }

func (h lookUpHandlers) help(st syntax.Statement) error {
	return h.tutor().help(h.sender.reply, st.Args)
}

func (h lookUpHandlers) rules(st syntax.Statement) error {
	return h.tutor().rules(h.sender.reply, st.Args)
}

// guide is the game as it is now played, for teaching.
func (a *archive) guide() guide.Game {
	if a.position == nil {
		return guide.Game{Rules: a.state.Rules, Map: a.state.atlas}
	}
	return guide.Game{Rules: a.position.Rules(), Map: a.state.atlas}
}

func (h lookUpHandlers) lookUp(answer func(lookUpHandlers, string) error, st syntax.Statement) error {
	name, args, _ := strings.Cut(st.Args, " ")
	if !strings.EqualFold(name, h.state.Name) {
		args = st.Args
	}
	if args != "" && st.Spec.Name != "HISTORY" && st.Spec.Name != "MAP" && !strings.EqualFold(args, "full") {
		return hosted.Refuse("write %s %s, or the name of another game that exists", st.Spec.Name, h.state.Name)
	}
	if err := answer(h, args); err != nil {
		return err
	}
	h.sender.accept("%s", strings.TrimSpace(st.Spec.Name+" "+h.state.Name+" "+args))
	return nil
}

func (h lookUpHandlers) history(args string) error {
	const usual = 6
	first, last := h.state.Turns-usual+1, h.state.Turns
	switch {
	case h.state.Turns == 0:
		return hosted.Mistake("no phase has been played yet")
	case strings.EqualFold(args, "all"):
		first = 1
	case args != "":
		phase, err := parsePhase(args)
		if err != nil {
			return err
		}
		if first, err = h.archive.findTurn(phase); err != nil {
			return err
		}
		last = first
	}
	story, err := h.archive.story(h.sender.viewer(), first, last)
	if err != nil {
		return err
	}
	if len(story) == 1 {
		return h.sender.show(report.Past(h.mailer.pastContext(h.sender.message.From), story[0]))
	}
	h.sender.reply.Show(hosted.Body{Text: h.mailer.retell(h.sender.message.From, story)})
	return nil
}

// pastContext is for a report that asks for nothing.
func (m *mailer) pastContext(address string) report.Context {
	return report.Context{Game: m.state.Name, Zone: m.members.zoneOf(address), TextOnly: m.members.People[address].TextOnly}
}

// retell gives many reports as one text.
func (m *mailer) retell(address string, story []*view.Report) string {
	c := m.pastContext(address)
	c.TextOnly = true
	var text strings.Builder
	for _, r := range story {
		text.WriteString(report.Past(c, r).Text + "\n")
	}
	return text.String()
}

func (h lookUpHandlers) summary(string) error {
	if h.archive.position == nil {
		return h.list("")
	}
	story, err := h.archive.story(h.sender.viewer(), 1, h.state.Turns)
	if err != nil {
		return err
	}
	c := h.mailer.context(h.sender.message.From, h.sender.viewer())
	if h.state.Stage == over {
		c.Notes = []string{h.state.Ending}
	}
	return h.sender.show(report.Summary(c, h.archive.position.ViewFor(h.sender.viewer()), story))
}

func (h lookUpHandlers) showMap(place string) (err error) {
	c, position, viewer := h.mailer.context(h.sender.message.From, h.sender.viewer()), h.archive.position, h.sender.viewer()
	c.TextOnly = false // the picture is what was asked for
	if position == nil {
		position, err = h.state.firstPosition()
		if err != nil {
			return err
		}
		viewer = board.Observer
	}
	v := position.ViewFor(viewer)
	if place == "" || strings.EqualFold(place, "full") || strings.EqualFold(place, "world") {
		return h.sender.show(report.Position(c, v))
	}
	name, provinces, err := region(v.Map, place)
	if err != nil {
		return hosted.Refuse("%v. MAP takes the name of a game that exists, and then a province or a continent", err)
	}
	return h.sender.show(report.Region(c, v, name, provinces))
}

// region gives the provinces of a continent, or a province and its neighbours.
func region(m *mapdata.Map, place string) (name string, provinces []mapdata.ID, err error) {
	for _, id := range m.IDs() {
		if continent := m.Province(id).Continent; strings.EqualFold(continent, place) {
			name, provinces = continent, append(provinces, id)
		}
	}
	if provinces != nil {
		return name, provinces, nil
	}
	id, err := m.Find(place)
	if err != nil {
		return "", nil, err
	}
	return m.Province(id).Name, append([]mapdata.ID{id}, m.Neighbours(id)...), nil
}
