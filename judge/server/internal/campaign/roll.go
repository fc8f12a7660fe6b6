package campaign

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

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
	// Own is Public for those who may read more, since a secret sheet is theirs. Whole are those who may read all.
	Own   map[memberID]string `json:"own,omitempty"`
	Whole []memberID          `json:"whole,omitempty"`
	// Sheets names the sheets that it used.
	Sheets []string `json:"sheets,omitempty"`

	// Changes are in the order made: the roll's own, and that of any Luck spent on it.
	Changes []rpg.Change `json:"changes,omitempty"`
	Failure *failure     `json:"failure,omitempty"`
	Applied bool         `json:"applied,omitempty"`
	Void    bool         `json:"void,omitempty"`
	// Replayed is the roll that has taken over this one's changes, once Luck was spent on it.
	Replayed int `json:"replayed,omitempty"`

	// receipt is who hears of a blind roll.
	receipt audience
	sheet   *rpg.Sheet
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
	p := passage{audience: r.audience, Full: write(r.Command, r.Text), Roll: true, Sheet: r.sheet, sheets: r.Sheets}
	switch {
	case r.Secrecy == blind:
		p.audience, p.Text, p.Sheet = r.receipt, write("", "Only the Keeper sees this roll."), nil
	case r.Public != "":
		p.Text = write(r.Echo, r.Public)
	}
	if r.Secrecy != blind && len(r.Own) > 0 {
		p.Own = map[memberID]string{}
		for id, text := range r.Own {
			p.Own[id] = write(r.Echo, text)
			if slices.Contains(r.Whole, id) {
				p.Own[id] = write(r.Command, text)
			}
		}
	}
	if r.Secrecy != open && len(r.Changes) > 0 && !r.Applied {
		p.Sheet = nil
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
	upkeep = []string{"EDIT", "IMPORT", "NEW", "NOTE", "NPC", "STANCE", "TABLE", "VEHICLE", "WEAPON"}
)

func (s *session) lookUp(it item) error {
	result, err := s.camp.table.Run(it.text, s.heardBy(s.speaker(), 1), rpg.Faces{})
	if err != nil {
		return hosted.Blame(err)
	}
	text := result.Text
	if s.sender.Role != keeps {
		text, _ = result.SeenBy(s.sender.Characters)
	}
	if result.Command == "ODDS" {
		s.news.answer()
		s.call.Reply.Show(hosted.Body{Text: wording.Wrap(text)}) // its bars need letters of one width
	} else {
		s.news.reply.Add(doc.Event{Passages: []doc.Passage{{Text: text, Sheet: layOut(result.Sheet)}}})
	}
	return nil
}

func (s *session) playLine(it item) error {
	if err := s.mayThrow(it); err != nil {
		return err
	}
	if s.sender.Role == plays && rpg.CommandName(it.text) == "NEW" {
		return s.propose(it, func(t *rpg.Table, who rpg.Speaker, d rpg.Dice) (*rpg.Result, error) { return t.Run(it.text, who, d) })
	}
	// Typing out a called roll answers the call, which must not be rolled again at its deadline.
	if at := slices.IndexFunc(s.camp.Calls, func(called calledRoll) bool {
		return s.sender.owns(called.Character) && !called.isDefence() && sameRoll(called.shown(), it.text) &&
			(it.secrecy == open || it.secrecy == called.Throw.Secrecy)
	}); at >= 0 {
		return s.answer(at, "", "")
	}
	return s.playAndTell(s.throwOf(it))
}

var checkWord = regexp.MustCompile(`^(?i)(check|[/!]?roll|/r)\s+`)

func sameRoll(a, b string) bool {
	return strings.EqualFold(checkWord.ReplaceAllString(a, ""), checkWord.ReplaceAllString(b, ""))
}

func (s *session) playAndTell(t throw) error {
	p, _, err := s.play(t)
	if err == nil {
		s.news.tell("", p)
	}
	return err
}

// play plays a throw, unless it must wait for a defence or for the Keeper. Its roll is nil then.
func (s *session) play(t throw) (passage, *roll, error) {
	if waiting, held := s.holdIrregular(t); held {
		return waiting, nil, nil
	}
	table, who := s.camp.table, s.heardBy(s.speakerOf(t), s.camp.copies())
	hidden := t.Secrecy != open && (t.Secrecy != private || !table.SecretSheets())
	var result *rpg.Result
	var err error
	if hidden {
		// With no faces, only a command that rolls nothing goes through. It has no
		// number to be shown by, so it takes effect at once.
		result, err = table.Run(t.Command, who, rpg.Faces{})
		who.Hold = err != nil
	}
	if result == nil {
		result, err = table.Run(t.Command, who, s.camp.Seed)
	}
	if waiting, ok := errors.AsType[*rpg.Waiting](err); ok && t.defence == "" {
		return s.awaitDefence(t, waiting)
	}
	if err != nil {
		return passage{}, nil, hosted.Blame(err)
	}
	if hidden && !who.Hold && result.Change != nil && !result.Veiled {
		s.call.Reply.Warn(result.Command + " rolled no dice, so it took effect at once. Every member can read the characters' sheets.")
	}
	r := s.present(t, result)
	r.Applied = !who.Hold
	if err := s.log(r, result); err != nil {
		return passage{}, nil, err
	}
	s.follow(result, r)
	return r.passage(), r, nil
}

// follow brings all that the campaign remembers up to date with a result.
func (s *session) follow(result *rpg.Result, r *roll) {
	s.camp.moveOn(result, r.audience)
	s.camp.remember(r.Failure)
	s.camp.followSheets()
	s.camp.followUnseen(result)
	switch result.Command {
	case "NEXT":
		s.news.followTurn(true)
	case "END":
		s.camp.Held = nil
	}
}

// present decides who is told of a result, and how.
func (s *session) present(t throw, result *rpg.Result) *roll {
	r := &roll{Secrecy: t.Secrecy, Caption: t.By + t.occasion, Command: t.Command}
	switch {
	case !result.Veiled, t.Player && result.Public == result.Text:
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
	r.Text, r.Public, r.Veiled, r.Sheets, r.sheet = result.Text, result.Public, result.Veiled, result.Sheets, result.Sheet
	for _, m := range s.camp.Roster {
		r.share(result, m.ID, m.Characters)
	}
	if result.Change != nil {
		r.Changes = append(r.Changes, result.Change)
	}
	if result.Roll == 0 {
		return nil
	}
	if r.Entry, err = result.Entry(s.call.Random); err != nil {
		return err
	}
	return storeRecord(s.call, "roll", result.Roll, r)
}

// share notes what the player of some characters may read of a result, if that is more than everyone may.
func (r *roll) share(result *rpg.Result, player memberID, characters []string) {
	if !result.Veiled || len(characters) == 0 {
		return
	}
	text, whole := result.SeenBy(characters)
	if whole {
		r.Whole = append(r.Whole, player)
	}
	if text != result.Public {
		if r.Own == nil {
			r.Own = map[memberID]string{}
		}
		r.Own[player] = text
	}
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
	k.Held = slices.DeleteFunc(k.Held, func(t throw) bool { return k.Roster.owner(t.As) == nil })
}
