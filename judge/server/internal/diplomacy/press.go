package diplomacy

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/hosted"
)

// A party is one end of press: a seat, the GM, or an address that has no power.
type party struct {
	Power   board.Power `json:"power,omitzero"`
	Address string      `json:"address,omitempty"`
}

// A pressNote is what the judge remembers of one copy of press, to route a reply.
type pressNote struct {
	From party `json:"from"`
	Grey bool  `json:"grey,omitempty"`
	// Masked says that the reader wrote first, in grey, so that their answers stay grey.
	Masked bool `json:"masked,omitempty"`
	// ToGM says that the reader got it as the GM, and answers as the GM.
	ToGM bool `json:"to_gm,omitempty"`
}

// A dispatch is press that is ready to go.
type dispatch struct {
	pressNote
	to      string // as its readers see it
	readers []string
	asGM    []string // those of the readers who get it as the GM
	text    string
}

// receipt tells the sender what was sent.
func (d dispatch) receipt() string {
	return fmt.Sprintf("%s press to %s, %s", choose(d.Grey, "Grey", "White"), d.to, wording.Count(strings.Count(d.text, "\n")+1, "line"))
}

// speaker is who the sender's press is from. An organiser speaks for their power.
func (s *session) speaker() party {
	switch {
	case s.power != board.Nobody:
		return party{Power: s.power}
	case s.who&command.GM != 0:
		return party{Power: board.GM}
	}
	return party{Address: s.message.From}
}

func (g *game) title(p party) string {
	switch {
	case p.Power == board.GM:
		return "the GM"
	case p.Power != board.Nobody:
		return p.Power.String()
	case g.Settings.Gunboat && g.Stage != over:
		return choose(g.plays(p.Address), "a player", "an onlooker")
	}
	return p.Address
}

func (g *game) addressesOf(p party) []string {
	switch {
	case p.Power == board.GM:
		return slices.Clone(g.Masters)
	case p.Power != board.Nobody:
		return without([]string{g.Seats[p.Power].Address}, "")
	case g.Members()[p.Address] != 0:
		return []string{p.Address}
	}
	return nil
}

func (s *session) press(st command.Statement) error {
	e, err := command.ReadEnvelope(s.variant(), st)
	if err != nil {
		return fmt.Errorf("%w. The press was not sent", err)
	}
	if len(e.Powers) > 0 && s.Seats == nil {
		return errors.New("nobody has a power yet; write BROADCAST or PRESS TO GM")
	}
	d := dispatch{pressNote: pressNote{From: s.speaker()}, text: command.PressText(st.Body)}
	if d.Grey, err = s.clearPress(d, e); err != nil {
		return err
	}
	s.address(&d, e)
	s.send(d)
	s.change("%s", d.receipt())
	if st.Open && slices.ContainsFunc(st.Body, s.wouldAct) {
		s.reply.Warn("The press had no ENDPRESS, so all that stood below it was sent, and none of that was read for orders.")
	}
	return nil
}

// wouldAct reports whether a line of press would have been a command or an order outside it.
func (s *session) wouldAct(line string) bool {
	st := command.Parse(line)
	return st.Spec != nil && !st.Doubtful || slices.ContainsFunc(s.attempts(st), isOrder)
}

// clearPress holds press against the game's settings, and settles its colour.
func (s *session) clearPress(d dispatch, e command.Envelope) (grey bool, err error) {
	rules := s.Settings.Press
	partial := len(e.Powers) > 0
	switch {
	case strings.TrimSpace(d.text) == "":
		return false, errors.New("the press has no text; put it on the lines below, and end it with ENDPRESS")
	case d.From.Power == board.GM && e.Grey:
		return false, errors.New("the GM's press is always white")
	case d.From.Power == board.GM || !partial && !e.Everyone || s.Stage == over:
		return e.Grey, nil
	case s.who&command.Player == 0 && (!rules.Observers || !slices.Contains(s.Observers, s.message.From)):
		return false, errors.New("in this game, those who do not play may write only to the GM")
	case rules.NoWhite && rules.NoGrey:
		return false, errors.New("this game has no press, but for PRESS TO GM")
	case rules.NoPartial && partial:
		return false, errors.New("this game allows only BROADCAST and PRESS TO GM")
	case rules.NoGrey && e.Grey:
		return false, errors.New("this game allows no grey press, so it was not sent")
	case rules.NoWhite && e.White:
		return false, errors.New("this game allows only grey press, so it was not sent")
	}
	return e.Grey || rules.NoWhite, nil
}

// address works out who reads press.
func (s *session) address(d *dispatch, e command.Envelope) {
	if e.Everyone {
		d.to = "everyone" + choose(e.Powers == nil, "", " but "+named(e.Powers))
		d.readers = slices.DeleteFunc(s.readers(), func(address string) bool {
			// Those left out could read it as observers, so it goes to none.
			return address == s.message.From || slices.Contains(e.Powers, s.powerOf(address)) || e.Powers != nil && slices.Contains(s.Observers, address)
		})
		return
	}
	titles := names(e.Powers)
	for _, power := range e.Powers {
		d.readers = append(d.readers, s.addressesOf(party{Power: power})...)
		if seat := s.Seats[power]; seat.Address == "" {
			s.reply.Warn(fmt.Sprintf("%s %s, so nobody reads its press.", power, choose(seat.Bot, "is played by a bot", "has no player")))
		}
	}
	if e.GM {
		titles, d.asGM = append(titles, "the GM"), s.Masters
		d.readers = append(d.readers, s.Masters...)
	}
	d.to = series(titles)
}

// send mails press. Its copies go in the order of their addresses, and differ only in the hidden note.
func (s *session) send(d dispatch) {
	readers := d.readers
	for _, master := range s.Masters {
		if s.Settings.Press.Copy && s.isReferee(master) && master != s.message.From {
			readers = append(readers, master)
		}
	}
	slices.Sort(readers)
	heading := fmt.Sprintf("Press from %s to %s", s.title(d.From), d.to)
	if d.Grey {
		heading = "Grey press to " + d.to
	}
	if d.Grey || s.hidesPlayers(board.Observer) && d.From.Power != board.GM {
		// Mail programs add signatures that their owners never see.
		d.text = regexp.MustCompile("(?i)"+regexp.QuoteMeta(s.message.From)).ReplaceAllLiteralString(d.text, "****")
	}
	// Each line is set off, so that no text can pass for the judge's own.
	body := hosted.Body{Text: plain(fmt.Sprintf("%s in %s:", heading, s.Name)).Text + "\n" + margined(d.text) + "\n" +
		plain("A reply to this mail goes back to its sender as press. It is not read for orders unless it starts with SIGNON. "+
			"If the judge needs your password, make SIGNON the last line.").Text}
	for _, address := range slices.Compact(readers) {
		note := d.pressNote
		note.ToGM = slices.Contains(d.asGM, address)
		encoded, _ := json.Marshal(note) // it holds only strings and flags
		s.call.Send(hosted.Letter{
			To: address, Kind: hosted.KindPress, Subject: s.subject(heading), Phase: s.phaseInHand(), Note: string(encoded), Body: body,
		})
	}
}

func margined(text string) string {
	var out strings.Builder
	for line := range strings.Lines(plain("  " + strings.ReplaceAll(text, "\n", "\n  ")).Text) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
}

// pressBack sends a whole message to the sender of the press that it answers.
func (s *session) pressBack() {
	if err := s.answerPress(); err != nil {
		s.reply.Fail(hosted.Line{}, err.Error())
	}
}

func (s *session) answerPress() error {
	var note pressNote
	if json.Unmarshal([]byte(s.message.Thread.Note), &note) != nil {
		return errors.New("that press was not sent to you, so you cannot answer it with a reply")
	}
	var lines []string
	for _, line := range s.message.Lines {
		if !command.ClosesPress(line.Text) {
			lines = append(lines, line.Text)
		}
	}
	d := dispatch{pressNote: pressNote{From: s.speaker(), Masked: note.Grey}, text: command.PressText(lines), readers: s.addressesOf(note.From)}
	if note.ToGM && s.who&command.GM != 0 {
		d.From = party{Power: board.GM} // which keeps a gunboat organiser's power unknown
	}
	e := command.Envelope{GM: note.From.Power == board.GM, Grey: note.Masked && d.From.Power != board.GM}
	if e.GM {
		d.asGM = s.Masters
	} else {
		e.Powers = []board.Power{note.From.Power}
	}
	var err error
	if d.Grey, err = s.clearPress(d, e); err != nil {
		return err
	}
	d.to = choose(note.Grey, "the sender of grey press", s.title(note.From))
	s.send(d)
	s.accept("%s", d.receipt())
	if d.readers == nil && !note.Grey {
		s.reply.Warn("Its sender has left the game, so nobody will read this.")
	}
	return nil
}

func (s *session) strayEndPress(command.Statement) error {
	return errors.New("no PRESS TO or BROADCAST stands above this, so no press was sent")
}
