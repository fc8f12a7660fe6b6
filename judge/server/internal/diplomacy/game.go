package diplomacy

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
)

// A game is the parts of one game, loaded for one change. Each uses only those above it.
type game struct {
	call     *hosted.Call
	commands *command.Set

	state     *state
	members   *members
	archive   *archive
	logbook   *logbook
	clock     *clock
	mailer    *mailer
	book      *orderBook
	seating   *seating
	phases    *phases
	deadlines *deadlines
}

func newGame(c *hosted.Call, commands *command.Set) *game {
	g := &game{call: c, commands: commands, state: &state{}, logbook: &logbook{call: c}}
	g.members = &members{state: g.state}
	g.archive = &archive{call: c, state: g.state, members: g.members}
	g.clock = &clock{call: c, state: g.state, members: g.members}
	g.mailer = &mailer{call: c, state: g.state, members: g.members, archive: g.archive, logbook: g.logbook, clock: g.clock}
	g.book = &orderBook{g.state, g.members, g.archive}
	g.seating = &seating{c, g.state, g.members, g.logbook, g.mailer}
	g.phases = &phases{call: c, state: g.state, members: g.members, archive: g.archive, logbook: g.logbook,
		clock: g.clock, mailer: g.mailer, book: g.book, seating: g.seating}
	g.deadlines = &deadlines{g.state, g.members, g.archive, g.logbook, g.clock, g.mailer, g.book, g.seating, g.phases}
	return g
}

// head is the stored fields of all the parts. Every change rewrites it, so nothing in it grows with the phases.
func (g *game) head() any {
	return &struct {
		*state
		*members
		*archive
		*logbook
		Clock *timetable `json:"clock"`
	}{g.state, g.members, g.archive, g.logbook, &g.clock.timetable}
}

func (g *game) Encode() ([]byte, error) { return json.Marshal(g.head()) }

func (g *game) Seats() hosted.Seats { return g.seating }

func (g *game) Clock() hosted.Clock { return g.deadlines }

func (g *game) History() hosted.History { return g.archive }

func (g *game) Listing() string {
	settings := g.state.Settings
	if settings.Unlisted {
		return ""
	}
	listing := fmt.Sprintf("%s, %s", g.state.variant(), g.clock.progress(time.UTC))
	if settings.Comment != "" {
		listing += ". " + settings.Comment
	}
	return listing
}

func (g *game) Status() string {
	return fmt.Sprintf("%s, %s; GM %s", g.state.variant(), g.clock.progress(time.UTC), series(g.members.Masters))
}

func (g *game) Handle(_ *hosted.Call, m hosted.Message) error {
	if err := g.archive.open(); err != nil {
		return err
	}
	g.state.Unattended = 0
	s := g.newSession(m)
	var err error
	if m.PressBack {
		err = g.tell(hosted.Line{}, s.press().answerPress())
	} else {
		err = s.run()
	}
	if err != nil {
		return err
	}
	return s.finish()
}

func (g *game) Look(c *hosted.Call, line hosted.Line) error {
	if err := g.archive.open(); err != nil {
		return err
	}
	st := prose.Reader{Commands: g.commands}.Line(line.Text)
	if st.Spec == nil || !namesGame(st.Spec) {
		c.Reply.Fail(line, g.state.Name+" is a game of Diplomacy; look at it with LIST, MAP, HISTORY or SUMMARY")
		return nil
	}
	err := handlers[st.Spec.Name](g.newSession(hosted.Message{}), st)
	if err == nil {
		c.Reply.Subject = g.state.subject(strings.ToLower(st.Spec.Name))
	}
	return g.tell(line, err)
}

// tell puts a mistake into the reply, and gives back any other error.
func (g *game) tell(line hosted.Line, err error) error {
	if !hosted.IsMistake(err) {
		return err
	}
	g.call.Reply.Fail(line, err.Error())
	return nil
}

func (g *game) newSession(m hosted.Message) *session {
	from := &sender{message: m, reply: &g.call.Reply, arrival: g.state.Serial,
		call: g.call, state: g.state, members: g.members, logbook: g.logbook, clock: g.clock, mailer: g.mailer, book: g.book}
	from.identify()
	entry := &orderEntry{commands: g.commands, sender: from, state: g.state, members: g.members, archive: g.archive,
		clock: g.clock, mailer: g.mailer, book: g.book, seating: g.seating}
	return &session{game: g, sender: from, entry: entry, given: map[string]int{}}
}
