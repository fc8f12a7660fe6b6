package campaign

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

// A secrecy is the word before a command that hides it.
type secrecy string

const (
	open    secrecy = ""
	private secrecy = "PRIVATE"
	blind   secrecy = "BLIND"
	secret  secrecy = "SECRET"
)

// A throw is a command of the rules, ready to be played.
type throw struct {
	Command string  `json:"command"`
	Secrecy secrecy `json:"secrecy,omitempty"`
	// By names the roller in what is told.
	By string `json:"by"`
	// Player, Characters and As are as in an rpg.Speaker.
	Player     bool     `json:"player,omitempty"`
	Characters []string `json:"characters,omitempty"`
	As         string   `json:"as,omitempty"`
	// Confidants read the throw if it is private, or get its receipt if it is blind.
	// With none, that is the player of whoever acts.
	Confidants []memberID `json:"confidants,omitempty"`

	defence, occasion string
}

func (t throw) speaker() rpg.Speaker {
	// A hidden attack cannot wait for a defence, since asking would give it away.
	return rpg.Speaker{Player: t.Player, Characters: t.Characters, As: t.As, ByMail: t.Secrecy == open, Defence: t.defence}
}

func (s *session) throwOf(it item) throw {
	t := throw{Command: it.text, Secrecy: it.secrecy, By: s.sender.name()}
	if s.sender.Role != keeps {
		t.Player, t.Characters, t.Confidants = true, slices.Clone(s.sender.Characters), []memberID{s.sender.ID}
	}
	return t
}

func (s *session) speaker() rpg.Speaker { return s.throwOf(item{}).speaker() }

// A roll is a command that has been played. It is stored if it drew dice.
type roll struct {
	// audience may read the Public text, and the Entry too unless it is Veiled.
	audience
	Entry   rpg.Entry `json:"entry"`
	Secrecy secrecy   `json:"secrecy,omitempty"`
	Veiled  bool      `json:"veiled,omitempty"`
	Caption string    `json:"caption"`
	// Command and Text are for the Keeper, and Echo and Public for the audience.
	Command string `json:"command,omitempty"`
	Text    string `json:"text"`
	Echo    string `json:"echo,omitempty"`
	Public  string `json:"public,omitempty"`

	// Changes are the roll's own, and then that of any Luck spent on it.
	Changes []rpg.Change `json:"changes,omitempty"`
	Failure *failure     `json:"failure,omitempty"`
	Applied bool         `json:"applied,omitempty"`
	Void    bool         `json:"void,omitempty"`

	// receipt is who hears of a blind roll.
	receipt audience
}

func (r roll) passage() passage {
	write := func(command, working string) string {
		heading := r.Caption
		if r.Entry.Roll > 0 {
			heading = fmt.Sprintf("[%d] %s", r.Entry.Roll, heading)
		}
		if r.Secrecy != open {
			heading += " (" + strings.ToLower(string(r.Secrecy)) + ")"
		}
		command, _, _ = strings.Cut(command, " #") // the working starts with any label
		if command != "" {
			heading += ": " + command
		}
		return heading + "\n  " + strings.ReplaceAll(working, "\n", "\n  ")
	}
	p := passage{audience: r.audience, Full: write(r.Command, r.Text)}
	switch {
	case r.Secrecy == blind:
		p.audience, p.Text = r.receipt, write("", "Only the Keeper sees this roll.")
	case r.Public != "":
		p.Text = write(r.Echo, r.Public)
	}
	if r.Secrecy != open && len(r.Changes) > 0 && !r.Applied {
		p.Full += fmt.Sprintf("\n  The sheets stay as they were until \"SHOW %d\".", r.Entry.Roll)
	}
	if p.Full == p.Text {
		p.Full = ""
	}
	return p
}

// veil cuts a command off before its first number, which may be an NPC's.
func veil(command string) string {
	words := strings.Fields(command)
	if at := slices.IndexFunc(words, hasDigit); at >= 0 {
		words = append(words[:at], "...")
	}
	return strings.Join(words, " ")
}

var (
	// lookUps change nothing, and are answered to the sender alone.
	lookUps = []string{"HELP", "LOOKUP", "ODDS", "PARTY", "SHEET", "WHO"}
	// upkeep concerns only a sheet's player and the Keeper, unless it rolls.
	upkeep = []string{"EDIT", "NEW", "NOTE", "NPC", "STANCE", "TABLE", "VEHICLE", "WEAPON"}
)

func (s *session) lookUp(it item) error {
	result, err := s.camp.table.Run(it.text, s.speaker(), rpg.Faces{})
	if err != nil {
		return mistake(err)
	}
	if s.sender.Role == keeps {
		s.show(result.Text)
	} else {
		s.show(result.Public)
	}
	return nil
}

func (s *session) playLine(it item) error {
	if err := s.mayThrow(it); err != nil {
		return err
	}
	if s.sender.Role == plays && rpg.CommandName(it.text) == "NEW" {
		return s.propose(it)
	}
	// Typing out a called roll answers the call, which must not be rolled again at its deadline.
	if at := slices.IndexFunc(s.camp.Calls, func(called calledRoll) bool {
		return s.sender.owns(called.Character) && !called.isDefence() && strings.EqualFold(called.shown(), it.text) &&
			(it.secrecy == open || it.secrecy == called.Throw.Secrecy)
	}); at >= 0 {
		return s.answer(at, "", "")
	}
	return s.playAndTell(s.throwOf(it))
}

func (s *session) mayThrow(it item) error {
	if it.secrecy == secret && s.sender.Role != keeps {
		return hosted.Refuse("SECRET is for the Keeper; a player has PRIVATE and BLIND")
	}
	return nil
}

func (s *session) playAndTell(t throw) error {
	p, _, err := s.play(t)
	if err == nil {
		s.news.tell("", p)
	}
	return err
}

// play plays a throw, or calls for the defence that it needs first. Its roll is nil then.
func (s *session) play(t throw) (passage, *roll, error) {
	// With no faces, only a command that rolls nothing goes through. It has no
	// number to be shown by, so it takes effect at once even if it is hidden.
	who := t.speaker()
	result, err := s.camp.table.Run(t.Command, who, rpg.Faces{})
	if err != nil {
		who.Hold = t.Secrecy != open
		result, err = s.camp.table.Run(t.Command, who, s.camp.Seed)
	}
	if waiting, ok := errors.AsType[*rpg.Waiting](err); ok && t.defence == "" {
		return s.awaitDefence(t, waiting)
	}
	if err != nil {
		return passage{}, nil, mistake(err)
	}
	if t.Secrecy != open && !who.Hold && result.Change != nil {
		s.call.Reply.Warn(result.Command + " rolled no dice, so it took effect at once. Every member can read the characters' sheets.")
	}
	r := s.present(t, result)
	r.Applied = !who.Hold
	if err := s.log(r, result); err != nil {
		return passage{}, nil, err
	}
	s.camp.moveOn(result, r.audience)
	s.camp.remember(r.Failure)
	s.camp.followSheets()
	return r.passage(), r, nil
}

// present decides who is told of a result, and how.
func (s *session) present(t throw, result *rpg.Result) *roll {
	r := &roll{Secrecy: t.Secrecy, Caption: t.By + t.occasion, Command: t.Command}
	switch {
	case !result.Veiled:
		r.Echo = t.Command
	case t.Player:
		r.Echo = veil(t.Command)
	default:
		r.Echo = result.Command
	}
	confidants := audience{Readers: t.Confidants}
	if len(t.Confidants) == 0 && len(result.Sheets) > 0 {
		confidants = only(s.camp.Roster.owner(result.Sheets[0]))
	}
	switch {
	case t.Secrecy == secret:
	case t.Secrecy == blind && result.Roll > 0:
		r.receipt = confidants
	case t.Secrecy != open:
		r.audience, r.Secrecy = confidants, private
	case slices.Contains(upkeep, result.Command) && (result.Roll == 0 || result.Veiled):
		r.audience = confidants
	default:
		r.audience = everyone
	}
	if slices.Contains(upkeep, result.Command) && result.Command != "EDIT" {
		r.Command, r.Echo = result.Command, result.Command // the working repeats the rest
	}
	if result.Failure != nil {
		r.Failure = &failure{Failure: *result.Failure, audience: r.audience, Number: result.Roll, Secrecy: t.Secrecy}
	}
	return r
}

// log fills in a roll from its result, and stores it if it drew dice.
func (s *session) log(r *roll, result *rpg.Result) (err error) {
	r.Text, r.Public, r.Veiled = result.Text, result.Public, result.Veiled
	if result.Change != nil {
		r.Changes = []rpg.Change{result.Change}
	}
	if result.Roll == 0 {
		return nil
	}
	if r.Entry, err = result.Entry(s.call.Random); err != nil {
		return err
	}
	return storeRecord(s.call, "roll", result.Roll, r)
}

// amend changes a stored roll. Number 0 is no roll, and needs none.
func (s *session) amend(number int, change func(*roll)) error {
	if number == 0 {
		return nil
	}
	r, err := loadRecord[roll](s.call, "roll", number)
	if err != nil {
		return err
	}
	change(&r)
	return storeRecord(s.call, "roll", number, r)
}

// followSheets forgets the characters whose sheets have gone.
func (k *campaign) followSheets() {
	characters := k.table.Characters()
	gone := func(name string) bool { return !slices.Contains(characters, name) }
	failed := func(f failure) bool { return gone(f.Character) }
	for _, m := range k.Roster {
		m.Characters = slices.DeleteFunc(m.Characters, gone)
	}
	k.Failures, k.Pushes = slices.DeleteFunc(k.Failures, failed), slices.DeleteFunc(k.Pushes, failed)
}

// tryOut plays a command on a copy of the table, with dice that tell nothing of
// the real ones, and leaves the copy's sheets as they were.
func tryOut(scratch *rpg.Table, command string, who rpg.Speaker) (*rpg.Result, error) {
	who.ByMail, who.Hold = false, true
	result, err := scratch.Run(command, who, rpg.Seed{})
	if err != nil {
		return nil, mistake(err)
	}
	return result, nil
}
