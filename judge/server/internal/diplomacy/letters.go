package diplomacy

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/hosted"
)

// A mailer writes to the game's readers.
type mailer struct {
	news []bulletin // still to be announced

	call    *hosted.Call
	state   *state
	members *members
	archive *archive
	logbook *logbook
	clock   *clock
}

const noDeadline = "The game is paused, so there is no deadline."

// context is what a reader's reports say beside the board, given the view that they are shown.
func (m *mailer) context(address string, viewer board.Power) report.Context {
	c := report.Context{
		Game: m.state.Name, Zone: m.members.zoneOf(address), Comment: m.state.Settings.Comment, Players: m.members.players(viewer),
		NeedsPassword: m.needsPassword(address), TextOnly: m.members.People[address].TextOnly, Page: m.call.Page,
	}
	if m.state.Stage != playing {
		return c
	}
	if m.clock.paused() {
		c.Notes = []string{noDeadline}
	} else {
		c.Deadline, c.Grace = m.clock.Deadline, m.clock.Grace
	}
	if s := m.members.Seats[viewer]; s != nil {
		c.Pending = s.Turn.Orders
		c.Judge, c.Tag = m.call.Judge, m.call.Readers().Tag(address, m.state.phaseNote())
	}
	return c
}

func (m *mailer) needsPassword(address string) bool {
	return m.state.Settings.Passwords || m.call.Readers().NeedsSignOn(address)
}

// body freezes a report for the outbox.
func (m *mailer) body(r report.Body) (hosted.Body, error) {
	body := hosted.Body{Text: r.Text, HTML: r.HTML}
	for _, p := range r.Pictures {
		scene, err := json.Marshal(p.Scene)
		if err != nil {
			return body, fmt.Errorf("freeze a picture: %w", err)
		}
		picture := hosted.Picture{ID: p.ID, Scene: scene, Map: m.state.Map}
		if m.state.Map == "" {
			picture.MapSource = m.state.atlas.Source()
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
func (m *mailer) sendReport(address string, about board.Phase, r report.Body) error {
	body, err := m.body(r)
	if err != nil {
		return err
	}
	m.call.Send(hosted.Letter{To: address, Kind: hosted.KindReport, Subject: r.Subject, Phase: phaseName(about), Note: m.state.phaseNote(), Body: body})
	return nil
}

// powerNotes are sentences for the head of each power's report.
type powerNotes map[board.Power][]string

// sendReports mails every reader a report of their own, under the news and their power's notes.
func (m *mailer) sendReports(about board.Phase, notes powerNotes, write func(c report.Context, viewer board.Power) report.Body) error {
	news := m.takeNews()
	for _, address := range m.members.readers() {
		viewer := m.members.viewerOf(address)
		c := m.context(address, viewer)
		c.Notes = slices.Concat(news, notes[viewer], c.Notes)
		if err := m.sendReport(address, about, write(c, viewer)); err != nil {
			return err
		}
	}
	return nil
}

// sendPositions mails everyone the board as they now see it.
func (m *mailer) sendPositions(subject string, notes powerNotes) error {
	return m.sendReports(m.state.Phase, notes, func(c report.Context, viewer board.Power) report.Body {
		r := report.Position(c, m.archive.position.ViewFor(viewer))
		r.Subject = m.state.subject(subject)
		return r
	})
}

func (m *mailer) notify(address, subject, text string) {
	if address == "" {
		return
	}
	m.call.Send(hosted.Letter{
		To: address, Kind: hosted.KindNotice, Subject: m.state.subject(subject), Phase: m.state.phaseInHand(), Note: m.state.phaseNote(), Body: plain(text),
	})
}

func phaseName(phase board.Phase) string { return choose(phase.IsZero(), "", phase.String()) }

// A bulletin is one thing that everyone is to be told.
type bulletin struct {
	subject, text string
	deadline      bool // it moved the deadline
}

// announce queues a sentence that gives nothing away. All of one change's go out in one notice.
func (m *mailer) announce(subject, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	m.logbook.logPublic(text)
	m.news = append(m.news, bulletin{subject: subject, text: text})
}

// announceDeadline is announce for a change that moves the deadline, which each reader is given in their own zone.
func (m *mailer) announceDeadline(subject, format string, args ...any) {
	m.announce(subject, format, args...)
	m.news[len(m.news)-1].deadline = true
}

// takeNews empties the queue, for a report to carry.
func (m *mailer) takeNews() (sentences []string) {
	for _, b := range m.news {
		sentences = append(sentences, b.text)
	}
	m.news = nil
	return sentences
}

// sendNews mails what is queued to all but the one who caused it, who has the reply.
func (m *mailer) sendNews(except string) {
	if len(m.news) == 0 {
		return
	}
	subject := m.news[0].subject
	if slices.ContainsFunc(m.news, func(b bulletin) bool { return b.subject != subject }) {
		subject += ", and more"
	}
	deadline := m.state.Stage == playing && slices.ContainsFunc(m.news, func(b bulletin) bool { return b.deadline })
	text := strings.Join(m.takeNews(), "\n\n")
	for _, address := range m.members.readers() {
		if address != except {
			m.notify(address, subject, text+choose(deadline, "\n\n"+m.clock.deadlineSentence(m.members.zoneOf(address)), ""))
		}
	}
}
