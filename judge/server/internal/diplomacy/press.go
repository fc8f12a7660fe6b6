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
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/orders/typed"
)

// press carries what the players write to each other.
type press struct {
	call    *hosted.Call
	entry   *orderEntry
	sender  *sender
	state   *state
	members *members
	archive *archive
}

func (s *session) press() press {
	g := s.game
	return press{g.call, s.entry, s.sender, g.state, g.members, g.archive}
}

var pressCommands = group("Press", (*session).press, []row[press]{
	{press.press, command.Spec{Name: "PRESS", Args: "[GREY] TO powers|GM|THREAD", Who: command.Member,
		End: pressEnds, Also: coloured("PRESS"),
		Example: "PRESS TO Hastur, Glaaki\nShall we share Africa?\nENDPRESS",
		Help:    "Sends the lines below, up to ENDPRESS. GREY hides the sender. TO ALL BUT leaves powers out. Press to the GM is always allowed. In a reply to press, TO THREAD is its sender and all who got it. A plain reply to press goes back to its sender, and is never read as orders unless it starts with SIGNON."}},
	{press.press, command.Spec{Name: "BROADCAST", Args: "[GREY]", Who: command.Member, Most: 10, Costly: true,
		End: pressEnds, Also: coloured("BROADCAST"),
		Example: "BROADCAST GREY\nThe stars are right.\nENDPRESS",
		Help:    "Sends the lines below to everyone, observers included."}},
	{press.strayEndPress, command.Spec{Name: "ENDPRESS", Who: command.Member,
		Also: []string{"ENDBROADCAST"}, Example: "PRESS TO GM\nIs Suez open to me?\nENDPRESS",
		Help: "Ends press. Without it, the rest of the message is sent."}},
})

var pressEnds = []string{"ENDPRESS", "ENDBROADCAST"}

func coloured(name string) []string {
	return []string{"GREY " + name, "GRAY " + name, "ANONYMOUS " + name, "WHITE " + name}
}

// A pressNote is what the judge remembers of one copy of press, to route a reply.
type pressNote struct {
	From party `json:"from"`
	Grey bool  `json:"grey,omitempty"`
	// Masked says that the reader wrote first, in grey, so that their answers stay grey.
	Masked bool `json:"masked,omitempty"`
	// ToGM says that the reader got it as the GM, and answers as the GM.
	ToGM bool `json:"to_gm,omitempty"`
	// To is who got it, for PRESS TO THREAD.
	To audience `json:"to,omitzero"`
}

// A dispatch is press that is ready to go.
type dispatch struct {
	from party
	grey bool
	to   audience
	text string
}

// receipt tells the sender what was sent.
func (p press) receipt(d dispatch) string {
	return fmt.Sprintf("%s press to %s, %s", choose(d.grey, "Grey", "White"), p.titleAll(d.to), wording.Count(strings.Count(d.text, "\n")+1, "line"))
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

func (p press) press(st syntax.Statement) error {
	e, err := syntax.ReadEnvelope(p.state.roster(), st)
	if err != nil {
		return hosted.Refuse("%v. The press was not sent", err)
	}
	if len(e.Powers) > 0 && p.members.Seats == nil {
		return hosted.Mistake("nobody has a power yet; write BROADCAST or PRESS TO GM")
	}
	if err := p.overruns(st); err != nil {
		return err
	}
	d := dispatch{from: p.speaker(), grey: e.Grey, to: audienceOf(e), text: syntax.PressText(st)}
	if e.Thread {
		note, err := p.answered()
		if err != nil {
			return err
		}
		p.answering(&d, note)
		d.to = note.thread(d)
	}
	if err := p.post(d, e.White); err != nil {
		return err
	}
	if st.Open && slices.ContainsFunc(st.Body, p.wouldAct) {
		p.sender.reply.Warn("The press had no ENDPRESS, so all that stood below it was sent, and none of that was read for orders.")
	}
	return nil
}

// post sends press that the game's settings allow, and says so. White is whether its sender asked for that.
func (p press) post(d dispatch, white bool) (err error) {
	if err := p.sender.message.CheckText(d.text); err != nil {
		return err
	}
	d.grey, err = p.clearPress(d, white)
	if err != nil {
		return err
	}
	hearings := p.hearings(d)
	if err := p.call.Budget.Work(answerSteps * len(hearings)); err != nil {
		return err
	}
	for _, who := range d.to.Named {
		switch seat := p.members.Seats[who.Power]; {
		case p.addressesOf(who) != nil || d.to.Everyone || slices.ContainsFunc(hearings, func(h hearing) bool { return h.power == who.Power }):
		case seat != nil && seat.Bot:
			p.sender.reply.Warn(p.title(who) + " is played by a bot, which has no more to say.")
		default:
			p.sender.reply.Warn(wording.Sentence(p.title(who) + choose(seat != nil, " has no player", " has left the game") + ", so nobody will read this"))
		}
	}
	p.sender.change("%s", p.receipt(d))
	if err := p.send(d, p.sender.message.From); err != nil {
		return err
	}
	return p.answerAsBots(d, hearings)
}

// overruns refuses press that runs into the next press, or past a botched ENDPRESS into orders: its reader was not meant to see those.
func (p press) overruns(st prose.Statement) error {
	botched := 0
	for _, line := range st.Body {
		words := strings.Fields(line.Text)
		if len(words) == 0 {
			continue
		}
		// "Press Germany" may be advice.
		formal := words[0] == strings.ToUpper(words[0]) || len(words) > 1 && strings.EqualFold(words[1], "to")
		if next := (prose.Reader{Commands: p.entry.commands}).Line(line.Text); formal && next.Spec != nil && slices.Equal(next.Spec.End, pressEnds) {
			if _, err := syntax.ReadEnvelope(p.state.roster(), next); err == nil {
				return hosted.Refuse("ENDPRESS is missing above line %d, where more press starts. Neither was sent", line.Number)
			}
		}
		if last := strings.ToUpper(words[len(words)-1]); st.Open && botched == 0 && strings.HasPrefix(last, "EN") && typed.Nearest(last, pressEnds) != nil {
			botched = line.Number
		} else if botched > 0 && p.wouldAct(line) {
			return hosted.Refuse("the press was not sent, and nothing below it was read. If it ends at line %d, write ENDPRESS alone on a line there", botched)
		}
	}
	return nil
}

// wouldAct reports whether a line of press would have been a command or an order outside it.
func (p press) wouldAct(line hosted.Line) bool {
	st := p.entry.reader().Line(line.Text)
	return st.Spec != nil && !st.Doubtful || st.Fit == prose.Whole
}

// clearPress holds press against the game's settings, and settles its colour.
func (p press) clearPress(d dispatch, white bool) (grey bool, err error) {
	rules := p.state.Settings.Press
	switch {
	case strings.TrimSpace(d.text) == "":
		return false, hosted.Mistake("the press has no text; put it on the lines below, and end it with ENDPRESS")
	case d.from.Power == board.GM && d.grey:
		return false, hosted.Mistake("the GM's press is always white")
	case d.from.Power == board.GM || d.to.onlyGM() || p.state.Stage == over:
		return d.grey, nil
	case !p.sender.who.Has(command.Player) && (!rules.Observers || !slices.Contains(p.members.Observers, p.sender.message.From)):
		return false, hosted.Mistake("in this game, those who do not play may write only to the GM")
	case rules.NoWhite && rules.NoGrey:
		return false, hosted.Mistake("this game has no press, but for PRESS TO GM")
	case rules.NoPartial && !d.to.all():
		return false, hosted.Mistake("this game allows only BROADCAST and PRESS TO GM")
	case rules.NoGrey && d.grey:
		return false, hosted.Mistake("this game allows no grey press, so it was not sent")
	case rules.NoWhite && white:
		return false, hosted.Mistake("this game allows only grey press, so it was not sent")
	}
	return d.grey || rules.NoWhite, nil
}

// send mails press, and logs it. Its copies go in the order of their addresses, and differ only in the hidden note.
// The writer is the address that it came from, and is empty for a bot.
func (p press) send(d dispatch, writer string) error {
	heading := fmt.Sprintf("Press from %s to %s", p.title(d.from), p.titleAll(d.to))
	if d.grey {
		heading = "Grey press to " + p.titleAll(d.to)
	}
	if writer != "" && (d.grey || p.state.hidesPlayers(board.Observer) && d.from.Power != board.GM) {
		// Mail programs add signatures that their owners never see.
		d.text = regexp.MustCompile("(?i)"+regexp.QuoteMeta(writer)).ReplaceAllLiteralString(d.text, "****")
	}
	parties := p.partiesOf(d.to)
	var readers []string
	for _, who := range parties {
		readers = append(readers, p.addressesOf(who)...)
	}
	if d.to.Everyone {
		readers = without(readers, writer)
	}
	for _, master := range p.members.Masters {
		if p.state.Settings.Press.Copy && p.members.isReferee(master) && master != writer {
			readers = append(readers, master)
		}
	}
	slices.Sort(readers)
	// Each line is set off, so that no text can pass for the judge's own.
	body := hosted.Body{Text: plain(fmt.Sprintf("%s in %s:", heading, p.state.Name)).Text + "\n" + margined(d.text) + "\n" +
		plain("A reply to this mail goes back to its sender as press. It is not read for orders unless it starts with SIGNON. "+
			"If the judge needs your password, make SIGNON the last line."+
			choose(d.to.several(), " To answer all who got it, start with PRESS TO THREAD.", "")).Text}
	for _, address := range slices.Compact(readers) {
		reads := func(who party) bool { return slices.Contains(p.addressesOf(who), address) }
		note := pressNote{From: d.from, Grey: d.grey, To: d.to, Masked: slices.ContainsFunc(d.to.Hidden, reads)}
		note.ToGM = !d.to.Everyone && slices.Contains(d.to.Named, theGM) && p.members.isMaster(address)
		encoded, _ := json.Marshal(note) // it holds only strings and flags
		p.call.Send(hosted.Letter{
			To: address, Kind: hosted.KindPress, Subject: p.state.subject(heading), Phase: p.state.phaseInHand(), Note: string(encoded), Body: body,
		})
	}
	return p.log().add(d, heading, parties)
}

func margined(text string) string {
	var out strings.Builder
	for line := range strings.Lines(plain("  " + strings.ReplaceAll(text, "\n", "\n  ")).Text) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
}

func (p press) strayEndPress(syntax.Statement) error {
	return hosted.Mistake("no PRESS TO or BROADCAST stands above this, so no press was sent")
}
