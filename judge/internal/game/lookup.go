package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/docs"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/desk"
	"cthulhoid/judge/internal/game/command"
	"cthulhoid/judge/internal/report"
	"cthulhoid/judge/view"
)

// A look answers a look-up, given what follows the game's name.
type look func(s *session, args string) error

var lookUps = map[string]look{
	"LIST": (*session).list, "HISTORY": (*session).history, "SUMMARY": (*session).summary, "MAP": (*session).showMap,
}

func (g *game) Look(c *desk.Call, line desk.Line) error {
	if err := g.open(c); err != nil {
		return err
	}
	st := command.Parse(line.Text)
	if st.Spec == nil || lookUps[st.Spec.Name] == nil {
		c.Reply.Fail(line, g.Name+" is a game of Diplomacy; look at it with LIST, MAP, HISTORY or SUMMARY")
		return nil
	}
	err := g.newSession(desk.Message{}).lookUp(lookUps[st.Spec.Name], st)
	if err != nil && !errors.As(err, &fault{}) {
		c.Reply.Fail(line, err.Error())
		return nil
	}
	c.Reply.Subject = g.subject(strings.ToLower(st.Spec.Name))
	return err
}

func (s *session) lookUp(answer look, st command.Statement) error {
	name, args, _ := strings.Cut(st.Args, " ")
	if !strings.EqualFold(name, s.Name) {
		args = st.Args
	}
	if args != "" && st.Spec.Name != "HISTORY" && !strings.EqualFold(args, "full") {
		return fmt.Errorf("write %s %s, or the name of another game that exists", st.Spec.Name, s.Name)
	}
	if err := answer(s, args); err != nil {
		return err
	}
	s.accept("%s", strings.TrimSpace(st.Spec.Name+" "+s.Name+" "+args))
	return nil
}

func help(r *desk.Reply, topic string) error {
	page, found := command.Help(topic)
	if !found {
		return command.NoHelp(topic)
	}
	r.Accept(strings.TrimSpace("HELP " + strings.ToUpper(topic)))
	r.Show(plain(page))
	return nil
}

func rules(r *desk.Reply, name string, usual board.Variant) error {
	variant, err := board.ParseVariant(cmp.Or(name, string(usual)))
	if err != nil {
		return err
	}
	r.Accept("RULES " + string(variant))
	r.Show(desk.Body{Text: choose(variant == board.Standard, docs.StandardRules(), docs.Rules())})
	return nil
}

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
		s.reply.Show(desk.Body{Text: report.PositionText(s.position.ViewFor(s.viewer()))})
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

func (s *session) history(args string) error {
	const usual = 6
	first, last := s.Turns-usual+1, s.Turns
	switch {
	case s.Turns == 0:
		return errors.New("no phase has been played yet")
	case strings.EqualFold(args, "all"):
		first = 1
	case args != "":
		phase, err := board.ParsePhase(args)
		if err != nil {
			return err
		}
		if first, err = s.findTurn(phase); err != nil {
			return err
		}
		last = first
	}
	story, err := s.story(s.viewer(), first, last)
	if err != nil {
		return err
	}
	if len(story) == 1 {
		return s.show(report.Past(s.pastContext(s.message.From), story[0]))
	}
	s.reply.Show(desk.Body{Text: s.retell(s.message.From, story)})
	return nil
}

// pastContext is for a report that asks for nothing.
func (g *game) pastContext(address string) report.Context {
	return report.Context{Game: g.Name, Zone: g.zoneOf(address), TextOnly: g.People[address].TextOnly}
}

// retell gives many reports as one text.
func (g *game) retell(address string, story []*view.Report) string {
	c := g.pastContext(address)
	c.TextOnly = true
	var text strings.Builder
	for _, r := range story {
		text.WriteString(report.Past(c, r).Text + "\n")
	}
	return text.String()
}

func (s *session) summary(string) error {
	if s.position == nil {
		return s.list("")
	}
	story, err := s.story(s.viewer(), 1, s.Turns)
	if err != nil {
		return err
	}
	c := s.context(s.message.From, s.viewer())
	if s.Stage == over {
		c.Notes = []string{s.Ending}
	}
	return s.show(report.Summary(c, s.position.ViewFor(s.viewer()), story))
}

func (s *session) showMap(string) error {
	c, position := s.context(s.message.From, s.viewer()), s.position
	c.TextOnly = false // the picture is what was asked for
	if position != nil {
		return s.show(report.Position(c, position.ViewFor(s.viewer())))
	}
	position, err := s.firstPosition()
	if err != nil {
		return err
	}
	return s.show(report.Position(c, position.ViewFor(board.Observer)))
}
