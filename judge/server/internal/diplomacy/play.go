package diplomacy

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/view"
)

// sheets gives every power's orders. A bot's are made now, under any that the GM has given for it.
func (g *game) sheets() (sheets []*view.Sheet) {
	for power, s := range g.seats() {
		v := g.position.ViewFor(power)
		sheet := v.NewSheet()
		if s.Bot {
			sheet = bot.Orders(v, g.seedFor(power.String()+g.Phase.String()))
			sheet.NextMessage()
		}
		overlay(sheet, s.Turn.Orders)
		sheets = append(sheets, sheet)
	}
	return sheets
}

// seedFor derives one purpose's seed from the game's, so that a rollback repeats it.
func (g *game) seedFor(purpose string) uint64 {
	hash := fnv.New64a()
	hash.Write(append(binary.BigEndian.AppendUint64(nil, g.Seed), purpose...))
	return hash.Sum64()
}

// play plays the phase in hand, opens the next, and mails the reports.
func (g *game) play() error {
	turn, past := g.position.Play(g.sheets()...), g.snapshot()
	var err error
	if past.Turn, err = turn.Encode(); err != nil {
		return faultf("store %s: %w", g.Phase, err)
	}
	if err := g.appendTo(turnSeries, &g.Turns, past); err != nil {
		return err
	}
	g.countMisses()
	if g.Consulted != nil {
		g.announce("", "During %s the GM used %s.", g.Phase, series(g.Consulted))
	}
	if err := g.setPosition(turn.After()); err != nil {
		return err
	}
	g.Phase, g.Amendments, g.Consulted = g.position.Phase(), nil, nil
	if g.Phase.IsZero() {
		return g.finishGame(turn.Played(), fmt.Sprintf("%s has won.", g.position.Winner()), false)
	}
	notes := g.openPhase()
	for power, s := range g.seats() {
		if s.Missed > missesAllowed {
			g.offer(power)
		}
	}
	news := g.takeNews()
	for _, address := range g.readers() {
		viewer := g.viewerOf(address)
		c := g.context(address, viewer)
		c.Notes = slices.Concat(news, notes[viewer], c.Notes)
		if err := g.sendReport(address, turn.Played(), report.Season(c, turn.ReportFor(viewer))); err != nil {
			return err
		}
	}
	return nil
}

// openPhase readies the seats and the clock for a new phase, and gives each power's notes.
func (g *game) openPhase() (notes board.PerPower[[]string]) {
	g.Serials++
	g.Serial = g.Serials
	for power, s := range g.seats() {
		s.Turn = turnState{}
		g.review(power)
		notes[power] = g.applyAdvance(power)
	}
	g.startClock()
	g.settle()
	return notes
}

// amend makes one of the changes that a script's GM line can, and keeps it for the export.
func (g *game) amend(line string) (plainest, public string, err error) {
	position, amendment, err := g.position.Amend(line)
	if err != nil {
		return "", "", err
	}
	g.Amendments = append(g.Amendments, amendment.Line)
	return amendment.Line, amendment.Public, g.setPosition(position)
}

// end stops the game in the phase in hand, by a vote or at the GM's word.
func (g *game) end(winner board.Power, ending string) error {
	if err := g.storePosition(unendedKey, g.position); err != nil {
		return err
	}
	if _, _, err := g.amend("END" + choose(winner == board.Nobody, "", " "+winner.String())); err != nil {
		return fault{err}
	}
	return g.finishGame(g.Phase, ending, true)
}

// finishGame mails everyone the whole story. Unless the game was cut short, the report says how it was won.
func (g *game) finishGame(last board.Phase, ending string, cutShort bool) error {
	g.Stage, g.Ending = over, ending
	g.log(theJudge, ending)
	g.logPublic(ending)
	g.turnAwayAll("The game is over.")
	story, err := g.story(board.GM, 1, g.Turns)
	if err != nil {
		return err
	}
	news := g.takeNews()
	for _, address := range g.readers() {
		viewer := g.viewerOf(address)
		c := g.context(address, viewer)
		c.Notes = news
		if err := g.sendReport(address, last, report.Final(c, g.position.ViewFor(viewer), story, choose(cutShort, ending, ""))); err != nil {
			return err
		}
	}
	return nil
}
