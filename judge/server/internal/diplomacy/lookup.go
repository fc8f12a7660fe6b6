package diplomacy

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"cthulhoid/docs"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
)

// A look answers a look-up, given what follows the game's name.
type look func(s *session, args string) error

var lookUps = map[string]look{
	"LIST": (*session).list, "HISTORY": (*session).history, "SUMMARY": (*session).summary, "MAP": (*session).showMap,
}

func (g *game) Look(c *hosted.Call, line hosted.Line) error {
	if err := g.open(c); err != nil {
		return err
	}
	st := command.Parse(line.Text)
	if st.Spec == nil || lookUps[st.Spec.Name] == nil {
		c.Reply.Fail(line, g.Name+" is a game of Diplomacy; look at it with LIST, MAP, HISTORY or SUMMARY")
		return nil
	}
	err := g.newSession(hosted.Message{}).lookUp(lookUps[st.Spec.Name], st)
	if err != nil && !isFault(err) {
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

func help(r *hosted.Reply, topic string) error {
	page, found := command.Help(topic)
	if !found {
		return command.NoHelp(topic)
	}
	r.Accept(strings.TrimSpace("HELP " + strings.ToUpper(topic)))
	r.Show(plain(page))
	return nil
}

func rules(r *hosted.Reply, name string, usual board.Variant) error {
	variant, err := board.ParseVariant(cmp.Or(name, string(usual)))
	if err != nil {
		return err
	}
	r.Accept("RULES " + string(variant))
	r.Show(hosted.Body{Text: choose(variant == board.Standard, docs.StandardRules(), docs.Rules())})
	return nil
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
	s.reply.Show(hosted.Body{Text: s.retell(s.message.From, story)})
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
