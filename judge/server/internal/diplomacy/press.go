package diplomacy

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

// press carries what the players write to each other.
type press struct {
	call     *hosted.Call
	commands *command.Set
	sender   *sender
	state    *state
	members  *members
}

func (s *session) press() press {
	g := s.game
	return press{g.call, g.commands, s.sender, g.state, g.members}
}

var pressCommands = group("Press", (*session).press, []row[press]{
	{press.press, command.Spec{Name: "PRESS", Args: "[GREY] TO powers|GM", Who: command.Member,
		Example: "PRESS TO Hastur, Glaaki\nShall we share Africa?\nENDPRESS",
		Help:    "Sends the lines below, up to ENDPRESS. GREY hides the sender. TO ALL BUT leaves powers out. Press to the GM is always allowed. A reply to press goes back to its sender, and is never read as orders unless it starts with SIGNON."}},
	{press.press, command.Spec{Name: "BROADCAST", Args: "[GREY]", Who: command.Member, Ration: 10,
		Example: "BROADCAST GREY\nThe stars are right.\nENDPRESS",
		Help:    "Sends the lines below to everyone, observers included."}},
	{press.strayEndPress, command.Spec{Name: "ENDPRESS", Who: command.Member,
		Also: []string{"ENDBROADCAST"}, Example: "PRESS TO GM\nIs Suez open to me?\nENDPRESS",
		Help: "Ends press. Without it, the rest of the message is sent."}},
})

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
func (p press) speaker() party {
	switch {
	case p.sender.power != board.Nobody:
		return party{Power: p.sender.power}
	case p.sender.who.Has(command.GM):
		return party{Power: board.GM}
	}
	return party{Address: p.sender.message.From}
}

func (p press) title(who party) string {
	switch {
	case who.Power == board.GM:
		return "the GM"
	case who.Power != board.Nobody:
		return p.state.name(who.Power)
	case p.state.Settings.Gunboat && p.state.Stage != over:
		return choose(p.members.plays(who.Address), "a player", "an onlooker")
	}
	return who.Address
}

func (p press) addressesOf(who party) []string {
	switch {
	case who.Power == board.GM:
		return slices.Clone(p.members.Masters)
	case who.Power != board.Nobody:
		return without([]string{p.members.Seats[who.Power].Address}, "")
	case p.members.roles()[who.Address] != 0:
		return []string{who.Address}
	}
	return nil
}

func (p press) press(st syntax.Statement) error {
	e, err := syntax.ReadEnvelope(p.state.roster(), st)
	if err != nil {
		return hosted.Refuse("%v. The press was not sent", err)
	}
	if len(e.Powers) > 0 && p.members.Seats == nil {
		return hosted.Mistake("nobody has a power yet; write BROADCAST or PRESS TO GM")
	}
	d := dispatch{pressNote: pressNote{From: p.speaker()}, text: syntax.PressText(st.Body)}
	if d.Grey, err = p.clearPress(d, e); err != nil {
		return err
	}
	p.address(&d, e)
	p.send(d)
	p.sender.change("%s", d.receipt())
	if st.Open && slices.ContainsFunc(st.Body, p.wouldAct) {
		p.sender.reply.Warn("The press had no ENDPRESS, so all that stood below it was sent, and none of that was read for orders.")
	}
	return nil
}

// wouldAct reports whether a line of press would have been a command or an order outside it.
func (p press) wouldAct(line string) bool {
	st := syntax.Parse(p.commands, line)
	return st.Spec != nil && !st.Doubtful || slices.ContainsFunc(p.state.attempts(st), isOrder)
}

// clearPress holds press against the game's settings, and settles its colour.
func (p press) clearPress(d dispatch, e syntax.Envelope) (grey bool, err error) {
	rules := p.state.Settings.Press
	partial := len(e.Powers) > 0
	switch {
	case strings.TrimSpace(d.text) == "":
		return false, hosted.Mistake("the press has no text; put it on the lines below, and end it with ENDPRESS")
	case d.From.Power == board.GM && e.Grey:
		return false, hosted.Mistake("the GM's press is always white")
	case d.From.Power == board.GM || !partial && !e.Everyone || p.state.Stage == over:
		return e.Grey, nil
	case !p.sender.who.Has(command.Player) && (!rules.Observers || !slices.Contains(p.members.Observers, p.sender.message.From)):
		return false, hosted.Mistake("in this game, those who do not play may write only to the GM")
	case rules.NoWhite && rules.NoGrey:
		return false, hosted.Mistake("this game has no press, but for PRESS TO GM")
	case rules.NoPartial && partial:
		return false, hosted.Mistake("this game allows only BROADCAST and PRESS TO GM")
	case rules.NoGrey && e.Grey:
		return false, hosted.Mistake("this game allows no grey press, so it was not sent")
	case rules.NoWhite && e.White:
		return false, hosted.Mistake("this game allows only grey press, so it was not sent")
	}
	return e.Grey || rules.NoWhite, nil
}

// address works out who reads press.
func (p press) address(d *dispatch, e syntax.Envelope) {
	if e.Everyone {
		d.to = "everyone" + choose(e.Powers == nil, "", " but "+p.state.named(e.Powers))
		d.readers = slices.DeleteFunc(p.members.readers(), func(address string) bool {
			// Those left out could read it as observers, so it goes to none.
			return address == p.sender.message.From || slices.Contains(e.Powers, p.members.powerOf(address)) || e.Powers != nil && slices.Contains(p.members.Observers, address)
		})
		return
	}
	titles := p.state.names(e.Powers)
	for _, power := range e.Powers {
		d.readers = append(d.readers, p.addressesOf(party{Power: power})...)
		if seat := p.members.Seats[power]; seat.Address == "" {
			p.sender.reply.Warn(fmt.Sprintf("%s %s, so nobody reads its press.", p.state.name(power), choose(seat.Bot, "is played by a bot", "has no player")))
		}
	}
	if e.GM {
		titles, d.asGM = append(titles, "the GM"), p.members.Masters
		d.readers = append(d.readers, p.members.Masters...)
	}
	d.to = series(titles)
}

// send mails press. Its copies go in the order of their addresses, and differ only in the hidden note.
func (p press) send(d dispatch) {
	readers := d.readers
	for _, master := range p.members.Masters {
		if p.state.Settings.Press.Copy && p.members.isReferee(master) && master != p.sender.message.From {
			readers = append(readers, master)
		}
	}
	slices.Sort(readers)
	heading := fmt.Sprintf("Press from %s to %s", p.title(d.From), d.to)
	if d.Grey {
		heading = "Grey press to " + d.to
	}
	if d.Grey || p.state.hidesPlayers(board.Observer) && d.From.Power != board.GM {
		// Mail programs add signatures that their owners never see.
		d.text = regexp.MustCompile("(?i)"+regexp.QuoteMeta(p.sender.message.From)).ReplaceAllLiteralString(d.text, "****")
	}
	// Each line is set off, so that no text can pass for the judge's own.
	body := hosted.Body{Text: plain(fmt.Sprintf("%s in %s:", heading, p.state.Name)).Text + "\n" + margined(d.text) + "\n" +
		plain("A reply to this mail goes back to its sender as press. It is not read for orders unless it starts with SIGNON. "+
			"If the judge needs your password, make SIGNON the last line.").Text}
	for _, address := range slices.Compact(readers) {
		note := d.pressNote
		note.ToGM = slices.Contains(d.asGM, address)
		encoded, _ := json.Marshal(note) // it holds only strings and flags
		p.call.Send(hosted.Letter{
			To: address, Kind: hosted.KindPress, Subject: p.state.subject(heading), Phase: p.state.phaseInHand(), Note: string(encoded), Body: body,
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

// answerPress sends a whole message to the sender of the press that it answers.
func (p press) answerPress() error {
	var note pressNote
	if json.Unmarshal([]byte(p.sender.message.Thread.Note), &note) != nil {
		return hosted.Mistake("that press was not sent to you, so you cannot answer it with a reply")
	}
	var lines []string
	for _, line := range p.sender.message.Lines {
		if !syntax.ClosesPress(line.Text) {
			lines = append(lines, line.Text)
		}
	}
	d := dispatch{pressNote: pressNote{From: p.speaker(), Masked: note.Grey}, text: syntax.PressText(lines), readers: p.addressesOf(note.From)}
	if note.ToGM && p.sender.who.Has(command.GM) {
		d.From = party{Power: board.GM} // which keeps a gunboat organiser's power unknown
	}
	e := syntax.Envelope{GM: note.From.Power == board.GM, Grey: note.Masked && d.From.Power != board.GM}
	if e.GM {
		d.asGM = p.members.Masters
	} else {
		e.Powers = []board.Power{note.From.Power}
	}
	var err error
	if d.Grey, err = p.clearPress(d, e); err != nil {
		return err
	}
	d.to = choose(note.Grey, "the sender of grey press", p.title(note.From))
	p.send(d)
	p.sender.accept("%s", d.receipt())
	if d.readers == nil && !note.Grey {
		p.sender.reply.Warn("Its sender has left the game, so nobody will read this.")
	}
	return nil
}

func (p press) strayEndPress(syntax.Statement) error {
	return hosted.Mistake("no PRESS TO or BROADCAST stands above this, so no press was sent")
}
