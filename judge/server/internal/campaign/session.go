package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/rpg"
)

const mostCommands = 50

// A session is one change to a campaign: a message, or a deadline.
type session struct {
	camp *campaign
	call *hosted.Call
	// sender is nil when no member has written.
	sender  *member
	message hosted.Message
	news    *news
	files   *attachments
	// spent counts the message's commands, and sent names the long answers that it has had.
	spent int
	sent  []string
}

func (k *campaign) open(c *hosted.Call, sender *member) *session {
	return &session{camp: k, call: c, sender: sender, news: k.news(c, sender), files: new(attachments)}
}

func (k *campaign) Handle(c *hosted.Call, m hosted.Message) error {
	sender := k.Roster.member(m.From)
	if sender == nil || !m.Roles.Has(sender.Role.asHosted()) {
		c.Reply.Fail(hosted.Line{}, fmt.Sprintf("this needs your password; start with \"SIGNON %s password\"", k.Name))
		return nil
	}
	sender.Bouncing = false
	s := k.open(c, sender)
	s.message = m
	s.introduce()
	s.files = k.readAttachments(sender, m.Files)
	if err := s.planFiles(m); err != nil {
		c.Reply.Fail(hosted.Line{}, err.Error())
		return s.news.send()
	}
	unread, err := s.obey(m.Lines)
	if err != nil {
		return err
	}
	s.reportUnread(unread)
	s.reportUnsent()
	if !m.Entered && slices.Contains(k.Roster, sender) {
		c.Reply.Verdict = strings.Join(s.camp.duties(sender), "\n")
	}
	return s.news.send()
}

// obey carries out a message's commands, and returns its prose.
func (s *session) obey(lines []hosted.Line) (unread []hosted.Line, _ error) {
	reply := &s.call.Reply
	for st := range reader(func(text string) error { return s.camp.table.Check(text, s.speaker()) }).Read(lines) {
		it := itemOf(st)
		switch outcome, err := st.Settle(reply, func() error { return s.do(it) }); {
		case errors.Is(err, errTooMany):
			reply.Fail(it.line, err.Error())
			return nil, nil
		case err != nil:
			return nil, err
		case outcome == prose.Prose && !st.Line.Footer:
			unread = append(unread, st.Line)
		}
	}
	return unread, nil
}

// reportUnread refuses a message that did nothing. Beside a command, greetings pass, but a lost piece of story must not.
func (s *session) reportUnread(unread []hosted.Line) {
	const cause = "Line %d is no command, and went to nobody. Story goes between SAY and END SAY, and a roll starts with ROLL."
	reply, m := &s.call.Reply, s.message
	idle, story := len(reply.Understood)+len(reply.Faults) == 0, slices.IndexFunc(unread, mayBeStory)
	switch {
	case idle && m.Quote != nil && slices.ContainsFunc(m.Quote(), isCommand) && story < 0:
		reply.Fail(hosted.Line{}, "the only commands here are in the mail that you quote. Quoted lines never count: write yours above the quote")
	case idle && story >= 0:
		reply.Fail(hosted.Line{}, fmt.Sprintf(cause, unread[story].Number))
	case idle && len(unread) > 0 && !m.Entered:
		reply.Fail(hosted.Line{}, fmt.Sprintf(cause, unread[0].Number))
	case story >= 0:
		reply.Warn(fmt.Sprintf(cause, unread[story].Number))
	}
}

func mayBeStory(line hosted.Line) bool {
	words := strings.Fields(line.Text)
	return len(words) > 4 || isOneOf(readItem(line).verb, "SAY", "WHISPER") || strings.Contains(line.Text, "[[") ||
		len(words) > 1 && words[0] == "I"
}

var errTooMany = fmt.Errorf("a mail holds at most %d commands; nothing from here on was done", mostCommands)

// countCommands holds a message to mostCommands.
func (s *session) countCommands(commands int) error {
	s.spent += commands
	if s.spent > mostCommands {
		return errTooMany
	}
	return nil
}

func (s *session) do(it item) error {
	cmd := commandFor(it)
	switch {
	case cmd != nil:
	case it.secrecy != open && it.text == "":
		return hosted.Refuse("put %s before a command, on the same line", it.secrecy)
	case endsStory(it.text):
		return hosted.Refuse("no SAY or WHISPER is open, so the lines above this went to nobody")
	default:
		return hosted.Refuse("there is no command %.40q here; HELP lists them", it.verb)
	}
	if err := s.countCommands(1); err != nil {
		return err
	}
	switch {
	case !slices.Contains(s.camp.Roster, s.sender):
		return hosted.Refuse("you have left %s", s.camp.Name)
	case !cmd.Who.Has(s.sender.Role.who()):
		return hosted.Refuse("%s is for %s", cmp.Or(cmd.Name, rpg.CommandName(it.text)), whom(cmd.Who))
	case s.message.RoutineOnly && cmd.Guarded:
		return hosted.NeedsPassword(cmd.Name, s.camp.Name)
	case s.camp.Closed && !cmd.Allows(command.Over):
		return hosted.Refuse("%s is closed; STATUS, LOG, EXPORT and the sheets can still be read", s.camp.Name)
	case it.secrecy != open && !cmd.hides:
		return hosted.Refuse("%s goes before a roll or an ASK, and %s is neither", it.secrecy, cmd.Name)
	case cmd.Args == "" && it.rest != "":
		return hosted.Refuse("write %s alone on its line", cmd.Name)
	}
	if err := cmd.do(s, it); err != nil {
		return err
	}
	s.call.Reply.Accept(it.understood())
	return nil
}

// show answers the sender alone, and records nothing.
func (s *session) show(text string) { s.news.reply.Add(notice(text)) }

func isCommand(line string) bool { return readLine(line).Spec != nil }
