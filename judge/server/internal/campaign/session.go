package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

const mostCommands = 50

// A session is one change to a campaign: a message, or a deadline.
type session struct {
	*campaign
	call *hosted.Call
	// sender is nil when no member has written.
	sender *member
	// news holds the session's events, of which so many have been stored.
	news   []event
	stored int
	// summoned holds those who have just been called on to roll.
	summoned []*member
	// spent counts the message's commands, and sent names the long answers that it has had.
	spent int
	sent  []string
}

func (k *campaign) open(c *hosted.Call, sender *member) *session {
	return &session{campaign: k, call: c, sender: sender}
}

func (k *campaign) Handle(c *hosted.Call, m hosted.Message) error {
	sender := k.member(m.From)
	if sender == nil || !m.Roles.Has(sender.Role.atDesk()) {
		c.Reply.Fail(hosted.Line{}, fmt.Sprintf("this needs your password; start with \"SIGNON %s password\"", k.Name))
		return nil
	}
	sender.Bouncing = false
	s := k.open(c, sender)
	s.introduce()
	if err := s.obey(readMail(m.Lines)); err != nil {
		return err
	}
	if !m.Entered && slices.Contains(k.Roster, sender) {
		c.Reply.Verdict = strings.Join(s.duties(sender), "\n")
	}
	return s.finish()
}

func (s *session) obey(items []item) error {
	var prose []hosted.Line
	for _, it := range items {
		err := s.do(it)
		switch {
		case errors.Is(err, errTooMany):
			s.call.Reply.Fail(it.line, err.Error())
			return nil
		case errors.Is(err, errProse), isRefusal(err) && !it.isStory() && soundsLikeProse(it.text):
			prose = append(prose, it.line)
		case isRefusal(err):
			s.call.Reply.Fail(it.line, err.Error())
		case err != nil:
			return err
		}
	}
	// Greetings and names pass without remark, but a lost piece of story must not.
	mayBeStory := func(l hosted.Line) bool {
		return len(strings.Fields(l.Text)) > 4 || isOneOf(readItem(l).verb, "SAY", "WHISPER")
	}
	if at := slices.IndexFunc(prose, mayBeStory); at >= 0 {
		cause := fmt.Sprintf("Line %d is no command, and went to nobody. Story goes between SAY and END SAY.", prose[at].Number)
		if len(prose) == len(items) && len(s.call.Reply.Understood) == 0 {
			s.call.Reply.Fail(hosted.Line{}, cause)
		} else {
			s.call.Reply.Warn(cause)
		}
	}
	return nil
}

var (
	errProse   = errors.New("the line is not a command")
	errTooMany = fmt.Errorf("a mail holds at most %d commands; nothing from here on was done", mostCommands)
)

// countCommands holds a message to mostCommands.
func (s *session) countCommands(commands int) error {
	if s.spent += commands; s.spent > mostCommands {
		return errTooMany
	}
	return nil
}

func (s *session) do(it item) error {
	cmd := commandFor(it)
	if cmd == nil {
		return s.unknown(it)
	}
	if err := s.countCommands(1); err != nil {
		return err
	}
	switch {
	case !slices.Contains(s.Roster, s.sender):
		return refuse("you have left %s", s.Name)
	case !cmd.who.Has(s.sender.Role.atDesk()):
		return refuse("%s is for %s", cmp.Or(cmd.name, rpg.CommandName(it.text)), whom(cmd.who))
	case s.Closed && !cmd.afterClose:
		return refuse("%s is closed; STATUS, LOG, EXPORT and the sheets can still be read", s.Name)
	case it.secrecy != open && !cmd.hides:
		return refuse("%s goes before a roll or an ASK, and %s is neither", it.secrecy, cmd.name)
	case cmd.bare && it.rest != "":
		return refuse("write %s alone on its line", cmd.name)
	}
	if err := cmd.do(s, it); err != nil {
		return err
	}
	s.call.Reply.Accept(it.understood())
	return nil
}

// tell records an event, and shows the sender their share of it.
func (s *session) tell(heading string, passages ...passage) {
	e := event{At: s.call.Now.UTC(), Rolls: s.table.Rolls(), Heading: heading, Passages: passages}
	s.news = append(s.news, e)
	if s.sender == nil {
		return
	}
	if text := e.textFor(s.sender); text != "" {
		s.call.Reply.Show(hosted.Body{Text: text})
	}
}

func (s *session) notify(to audience, format string, args ...any) {
	s.tell("", passage{audience: to, Text: fmt.Sprintf(format, args...)})
}

func (s *session) announce(format string, args ...any) { s.notify(everyone, format, args...) }

// show answers the sender alone, and records nothing.
func (s *session) show(text string) { s.call.Reply.Show(hosted.Body{Text: fold("", text)}) }

func (s *session) store() error {
	for ; s.stored < len(s.news); s.stored++ {
		s.Events++
		if err := storeRecord(s.call, "event", s.Events, s.news[s.stored]); err != nil {
			return err
		}
	}
	return nil
}

// finish stores the session's events, and writes one letter to each other member who can read any.
func (s *session) finish() error {
	for _, m := range s.Roster {
		if m != s.sender {
			s.sendNews(m)
		}
	}
	return s.store()
}
