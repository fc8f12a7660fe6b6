package diplomacy

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/hosted"
)

const noDeadline = "The game is paused, so there is no deadline."

// context is what a reader's reports say beside the board, given the view that they are shown.
func (g *game) context(address string, viewer board.Power) report.Context {
	c := report.Context{
		Game: g.Name, Zone: g.zoneOf(address), Comment: g.Settings.Comment, Players: g.players(viewer),
		NeedsPassword: g.Settings.Passwords, TextOnly: g.People[address].TextOnly,
	}
	if g.Stage != playing {
		return c
	}
	if g.Clock.paused() {
		c.Notes = []string{noDeadline}
	} else {
		c.Deadline, c.Grace = g.Clock.Deadline, g.Clock.Grace
	}
	if s := g.Seats[viewer]; s != nil {
		c.Pending = s.Turn.Orders
	}
	return c
}

// players says who holds each seat, as far as the viewer may know.
func (g *game) players(viewer board.Power) (players board.PerPower[string]) {
	for power, s := range g.seats() {
		switch {
		case s.Bot:
			players[power] = "a bot"
		case s.vacant():
			players[power] = "vacant"
		case !g.hidesPlayers(viewer) || viewer == power:
			players[power] = s.Address
		}
		if g.Stage == over && len(s.Former) > 0 {
			players[power] += ", after " + series(s.Former)
		}
	}
	return players
}

func (g *game) hidesPlayers(viewer board.Power) bool {
	return g.Settings.Gunboat && g.Stage != over && viewer != board.GM
}

// body freezes a report for the outbox.
func (g *game) body(r report.Body) (hosted.Body, error) {
	body := hosted.Body{Text: r.Text, HTML: r.HTML}
	for _, p := range r.Pictures {
		scene, err := json.Marshal(p.Scene)
		if err != nil {
			return body, faultf("freeze a picture: %w", err)
		}
		picture := hosted.Picture{ID: p.ID, Scene: scene, Map: g.Map}
		if g.Map == "" {
			picture.MapSource = g.atlas.Source()
		}
		body.Pictures = append(body.Pictures, picture)
	}
	for _, a := range r.Attachments {
		body.Files = append(body.Files, textFile(a.Name, a.Text))
	}
	return body, nil
}

func textFile(name, text string) hosted.File {
	return hosted.File{Name: name, Type: "text/plain", Data: []byte(text)}
}

// sendReport mails a report that is about one phase, and takes replies for the phase in hand.
func (g *game) sendReport(address string, about board.Phase, r report.Body) error {
	body, err := g.body(r)
	if err != nil {
		return err
	}
	g.call.Send(hosted.Letter{To: address, Kind: hosted.KindReport, Subject: r.Subject, Phase: phaseName(about), Note: g.phaseNote(), Body: body})
	return nil
}

// sendPositions mails everyone the board as they now see it, under the news and their power's notes.
func (g *game) sendPositions(subject string, notes board.PerPower[[]string]) error {
	news := g.takeNews()
	for _, address := range g.readers() {
		viewer := g.viewerOf(address)
		c := g.context(address, viewer)
		c.Notes = slices.Concat(news, notes[viewer], c.Notes)
		r := report.Position(c, g.position.ViewFor(viewer))
		r.Subject = g.subject(subject)
		if err := g.sendReport(address, g.Phase, r); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) notify(address, subject, text string) {
	if address == "" {
		return
	}
	g.call.Send(hosted.Letter{
		To: address, Kind: hosted.KindNotice, Subject: g.subject(subject), Phase: g.phaseInHand(), Note: g.phaseNote(), Body: plain(text),
	})
}

func (g *game) subject(text string) string { return "[" + g.Name + "] " + text }

func phaseName(phase board.Phase) string { return choose(phase.IsZero(), "", phase.String()) }

func (g *game) phaseInHand() string { return choose(g.Stage == playing, phaseName(g.Phase), "") }

// A bulletin is one thing that everyone is to be told.
type bulletin struct {
	subject, text string
	deadline      bool // it moved the deadline
}

// announce queues a sentence that gives nothing away. All of one change's go out in one notice.
func (g *game) announce(subject, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	g.logPublic(text)
	g.news = append(g.news, bulletin{subject: subject, text: text})
}

// announceDeadline is announce for a change that moves the deadline, which each reader is given in their own zone.
func (g *game) announceDeadline(subject, format string, args ...any) {
	g.announce(subject, format, args...)
	g.news[len(g.news)-1].deadline = true
}

// takeNews empties the queue, for a report to carry.
func (g *game) takeNews() (sentences []string) {
	for _, b := range g.news {
		sentences = append(sentences, b.text)
	}
	g.news = nil
	return sentences
}

// sendNews mails what is queued to all but the one who caused it, who has the reply.
func (g *game) sendNews(except string) {
	if len(g.news) == 0 {
		return
	}
	subject := g.news[0].subject
	if slices.ContainsFunc(g.news, func(b bulletin) bool { return b.subject != subject }) {
		subject += ", and more"
	}
	deadline := g.Stage == playing && slices.ContainsFunc(g.news, func(b bulletin) bool { return b.deadline })
	text := strings.Join(g.takeNews(), "\n\n")
	for _, address := range g.readers() {
		if address != except {
			g.notify(address, subject, text+choose(deadline, "\n\n"+g.deadlineSentence(g.zoneOf(address)), ""))
		}
	}
}

func (g *game) deadlineSentence(zone *time.Location) string {
	if g.Clock.paused() {
		return noDeadline
	}
	sentence := fmt.Sprintf("The deadline for %s %s %s.", g.Phase, choose(g.Clock.Deadline.After(g.call.Now), "is", "was"), report.When(g.Clock.Deadline, zone))
	if g.Clock.Grace.After(g.Clock.Deadline) && g.Clock.Grace.After(g.call.Now) {
		sentence += " Late orders count until " + report.When(g.Clock.Grace, zone) + "."
	}
	return sentence
}

// progress says in a phrase how far the game has got, to anyone.
func (g *game) progress(zone *time.Location) string {
	switch g.Stage {
	case recruiting:
		return fmt.Sprintf("recruiting, %d of %d seats taken%s", len(g.Entrants), len(g.variant().Powers()), choose(g.Settings.Private, ", private", ""))
	case over:
		return "over: " + strings.TrimSuffix(g.Ending, ".")
	}
	progress := g.Phase.String() + ", deadline " + report.When(g.Clock.Deadline, zone)
	if g.Clock.paused() {
		progress = g.Phase.String() + ", paused"
	}
	if open := g.powersWhere((*seat).open); open != nil {
		progress += ", open for takeover: " + named(open)
	}
	return progress
}
