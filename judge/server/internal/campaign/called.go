package campaign

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
	"cthulhoid/rpg"
)

const (
	usualWait   = 48 * time.Hour
	longestWait = 366 * 24 * time.Hour
	mostCalls   = 200
	// usualDefence has the rules choose.
	usualDefence = "GO"
)

// A calledRoll waits for a character's player, or for its deadline.
type calledRoll struct {
	Character string `json:"character"`
	Throw     throw  `json:"throw"`
	// Attacker is set if the throw is an attack, and what is awaited is the defence.
	Attacker string    `json:"attacker,omitempty"`
	Veiled   bool      `json:"veiled,omitempty"`
	Asked    time.Time `json:"asked"`
	Due      time.Time `json:"due"`
	// Remind is zero once its player has been reminded.
	Remind time.Time `json:"remind,omitzero"`
}

func (c calledRoll) name() string { return c.Character }

func (c calledRoll) isDefence() bool { return c.Attacker != "" }

// shown is the command as its player may read it.
func (c calledRoll) shown() string {
	if c.Veiled {
		return veil(c.Throw.Command)
	}
	return c.Throw.Command
}

func (c calledRoll) describe() string {
	if c.isDefence() {
		return c.Character + "'s defence against " + c.Attacker
	}
	return c.Character + "'s " + squeeze(string(c.Throw.Secrecy)+" "+c.shown())
}

func (k *campaign) howToAnswer(c calledRoll) string {
	if c.isDefence() && k.table.System() == "coc" {
		return `Answer "GO DODGE", "GO FIGHT", "GO DIVE" or "GO NONE".`
	}
	return `Answer "GO".`
}

var dueClause = regexp.MustCompile(`(?i)^([^#]*?)\s+DUE\b([^#]*)(#.*)?$|^(.*#.*?)\s+(?-i:DUE)\b(.*)$`)

// cutDue takes the deadline out of a command. After a label it must be in capitals.
func cutDue(text string) (command, date string, found bool) {
	parts := dueClause.FindStringSubmatch(text)
	if parts == nil {
		return text, "", false
	}
	return squeeze(parts[1] + " " + parts[3] + parts[4]), squeeze(parts[2] + parts[5]), true
}

func (s *session) ask(it item) error {
	text, command, found := strings.Cut(it.rest, ":")
	if !found || strings.TrimSpace(text) == "" || strings.TrimSpace(command) == "" {
		return hosted.Refuse("write it as ASK names: command, as in ASK Ann, Bob: CHECK Listen DUE +2d")
	}
	names, err := pickAll(text, s.camp.played(), "player's character")
	if err != nil {
		return err
	}
	command, due, err := s.readDue(command)
	if err != nil {
		return err
	}
	asked := readItem(hosted.Line{Text: command})
	if asked.secrecy == open {
		asked.secrecy = it.secrecy
	}
	switch name := rpg.CommandName(asked.text); {
	case asked.secrecy == secret:
		return hosted.Refuse("a SECRET roll is asked of nobody; write SECRET, the command and AS name, or ask for a BLIND one")
	case name == "":
		asked.text = "CHECK " + asked.text
	case slices.Contains(lookUps, name) || name == "NEW":
		return hosted.Refuse("%s is not a roll that can be called for", name)
	}
	if len(s.camp.Calls)+len(names) > mostCalls {
		return hosted.Refuse("at most %d rolls can be awaited; CANCEL some, or roll them with GO", mostCalls)
	}
	scratch := s.camp.table.Clone()
	calls := make([]calledRoll, len(names))
	var named []string
	for i, name := range names {
		// It is played as the player's own, so that their options can do nothing that they could not.
		t := throw{Command: asked.text, Secrecy: asked.secrecy, By: name, Player: true, Characters: []string{name}, As: name, Allowed: true}
		who := s.speakerOf(t)
		who.Unseen = nil
		trial, err := tryOut(scratch, t.Command, who)
		if err != nil {
			return hosted.Refuse("for %s, %v", name, err)
		}
		_, whole := trial.SeenBy(t.Characters)
		calls[i] = calledRoll{Character: name, Throw: t, Veiled: !whole, Asked: s.call.Now.UTC(), Due: due.UTC()}
		named = trial.Sheets
	}
	for _, sheet := range named {
		for _, called := range calls {
			s.camp.meet(sheet, s.camp.Roster.knowing(called))
		}
	}
	s.callFor(names, calls)
	return nil
}

func (s *session) readDue(text string) (command string, due time.Time, err error) {
	command, date, found := cutDue(strings.TrimSpace(text))
	if !found {
		return command, s.call.Now.Add(usualWait), nil
	}
	due, err = schedule.Reader{Now: s.call.Now, Zone: s.camp.Roster.zoneOf(s.sender), Clock: "23:30"}.Date(date)
	switch {
	case err != nil:
		return "", due, hosted.Blame(err)
	case !due.After(s.call.Now):
		return "", due, hosted.Refuse("%s has passed; give a later date, or a wait such as DUE +2d", s.camp.Roster.dateFor(s.sender, due))
	case due.Sub(s.call.Now) > longestWait:
		return "", due, hosted.Refuse("%s is over a year away", s.camp.Roster.dateFor(s.sender, due))
	}
	return command, due, nil
}

func (s *session) callFor(names []string, calls []calledRoll) {
	notice := func(names string, called calledRoll) string {
		return fmt.Sprintf("The Keeper asks %s for %s, by %s.", names, squeeze(string(called.Throw.Secrecy)+" "+called.shown()), s.camp.Roster.dateFor(s.sender, called.Due))
	}
	for _, called := range calls {
		s.await(called)
		if called.Throw.Secrecy != open {
			s.news.notify(only(s.camp.Roster.owner(called.Character)), "%s", notice(called.Character, called))
		}
	}
	if calls[0].Throw.Secrecy == open {
		s.news.announce("%s", notice(wording.Series(names, "and"), calls[0]))
	}
}

func (s *session) await(called calledRoll) {
	called.Remind = called.Due.Add(-min(reminderWait, called.Due.Sub(called.Asked)/2))
	s.camp.Calls = append(s.camp.Calls, called)
	s.news.prompt(s.camp.Roster.owner(called.Character), yourRoll)
}

// awaitDefence holds an attack until its target has chosen a defence.
func (s *session) awaitDefence(t throw, w *rpg.Waiting) (passage, *roll, error) {
	if s.camp.Roster.owner(w.Defender) == nil || len(s.camp.Calls) >= mostCalls {
		t.defence = usualDefence
		return s.play(t)
	}
	// The turn may have moved on by the time that the attack is played.
	_, irregular := s.irregular(t)
	t.As, t.Allowed = w.Attacker, true
	now := s.call.Now.UTC()
	called := calledRoll{Character: w.Defender, Throw: t, Attacker: cmp.Or(w.Attacker, "an attacker"), Asked: now, Due: now.Add(usualWait)}
	s.await(called)
	waiting := passage{audience: everyone, Text: fmt.Sprintf("The dice wait for %s.", called.describe()), sheets: []string{w.Attacker}}
	if irregular != "" {
		waiting.Full = waiting.Text + "\n  For the Keeper: " + irregular + "."
	}
	return waiting, nil, nil
}

// goAhead answers the sender's oldest call, or those that GO ALL or GO AS name mean.
func (s *session) goAhead(it item) error {
	awaited := slices.DeleteFunc(namesOf(s.camp.Calls, calledRoll.name), func(name string) bool {
		return s.sender.Role != keeps && !s.sender.owns(name)
	})
	if len(awaited) == 0 {
		return hosted.Refuse("no roll is awaited from you; if there was one, it has been made, and LOG shows it")
	}
	occasion := ""
	if s.sender.Role == keeps {
		occasion = "at the Keeper's word"
	}
	if strings.EqualFold(it.rest, "ALL") {
		return s.answerAll(awaited, occasion)
	}
	name, options, err := s.readAnswer(it.rest, awaited)
	if err != nil {
		return err
	}
	return s.answer(slices.IndexFunc(s.camp.Calls, func(called calledRoll) bool { return called.Character == name }), options, occasion)
}

func (s *session) answerAll(characters []string, occasion string) error {
	// Calls that these rolls give rise to join the end of the list, and are left to wait.
	for at, left := 0, len(s.camp.Calls); left > 0; left-- {
		if !slices.Contains(characters, s.camp.Calls[at].Character) {
			at++
		} else if err := s.answer(at, "", occasion); err != nil {
			return err
		}
	}
	return nil
}

// readAnswer parts what follows GO into the character and the options.
func (s *session) readAnswer(text string, awaited []string) (name, options string, err error) {
	words := strings.Fields(text)
	as := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, "AS") })
	if as < 0 && s.sender.Role == keeps {
		return "", "", hosted.Refuse("say whose roll to make, with GO AS name or GO ALL")
	}
	if as < 0 {
		return awaited[0], text, nil
	}
	err = hosted.Refuse("say whose roll to make: %s", wording.Series(awaited, "or"))
	for end := len(words); end > as+1; end-- {
		name, err = pick(strings.Join(words[as+1:end], " "), awaited, "character whose roll is awaited")
		if err == nil {
			return name, strings.Join(slices.Delete(words, as, end), " "), nil
		}
	}
	return "", "", err
}

// answer plays a called roll. It refuses only bad options: a call that can no longer be played is dropped.
func (s *session) answer(at int, options, occasion string) error {
	called := s.camp.Calls[at]
	t := called.Throw
	if called.isDefence() {
		t.defence = usualDefence
	}
	if occasion != "" {
		t.occasion = ", " + occasion
	}
	if cause := s.check(t); hosted.IsMistake(cause) {
		return cause // the message's budget has run out
	} else if cause != nil {
		s.camp.Calls = slices.Delete(s.camp.Calls, at, at+1)
		notice := "The call for " + called.describe() + " has lapsed"
		s.news.tell("", passage{audience: only(s.camp.Roster.owner(called.Character)), Text: notice + ".", Full: fmt.Sprintf("%s: %v.", notice, cause)})
		return nil
	}
	switch {
	case options == "":
	case s.sender.Role != keeps && s.camp.table.Strict() && typedDamage.MatchString(options):
		return hosted.Refuse("at a strict table damage comes from the sheet; name a weapon, or leave it out. The roll is still awaited")
	case called.isDefence():
		// The attack may be the Keeper's, and its errors could tell an NPC's numbers.
		t.defence = options
		if namesSheet.MatchString(options) || s.check(t) != nil {
			return hosted.Refuse("%.40q is no defence against this attack. %s", options, s.camp.howToAnswer(called))
		}
		t.occasion += ", met by " + called.Character + "'s " + options
	default:
		t.Command = rpg.WithOptions(t.Command, options)
		if err := s.check(t); err != nil {
			return hosted.Refuse("%v. The roll is still awaited", err)
		}
	}
	s.camp.Calls = slices.Delete(s.camp.Calls, at, at+1)
	err := s.playAndTell(t)
	if err != nil && s.sender != nil {
		s.camp.Calls = slices.Insert(s.camp.Calls, at, called) // the message's budget has run out
	}
	return err
}

var namesSheet = regexp.MustCompile(`(?i)\b(AS|AT|VS)\b`)

func (s *session) cancel(it item) error {
	names, err := pickAll(it.rest, namesOf(s.camp.Calls, calledRoll.name), "character whose roll is awaited")
	if err != nil {
		return err
	}
	withdrawn := func(called calledRoll) bool { return slices.Contains(names, called.Character) }
	for _, called := range s.camp.Calls {
		if withdrawn(called) {
			s.news.notify(s.camp.Roster.knowing(called), "The Keeper no longer awaits %s.", called.describe())
		}
	}
	s.camp.Calls = slices.DeleteFunc(s.camp.Calls, withdrawn)
	return nil
}

// knowing is who has been told of a call.
func (r roster) knowing(called calledRoll) audience {
	if called.Throw.Secrecy == open {
		return everyone
	}
	return only(r.owner(called.Character))
}

// check reports why a throw could not be played, whatever defence it may wait for.
func (s *session) check(t throw) error {
	who := s.speakerOf(t)
	who.ByMail = who.ByMail && t.defence != ""
	return s.camp.table.Check(t.Command, who)
}
