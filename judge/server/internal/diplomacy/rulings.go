package diplomacy

import (
	"fmt"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

// rulingHandlers let a GM see and overrule.
type rulingHandlers struct {
	call    *hosted.Call
	sender  *sender
	entry   *orderEntry
	state   *state
	members *members
	archive *archive
	logbook *logbook
	clock   *clock
	mailer  *mailer
	book    *orderBook
	seating *seating
	phases  *phases
}

func (s *session) rulingHandlers() rulingHandlers {
	g := s.game
	return rulingHandlers{g.call, s.sender, s.entry, g.state, g.members, g.archive, g.logbook, g.clock, g.mailer, g.book, g.seating, g.phases}
}

var rulingCommands = group("GM: rulings", (*session).rulingHandlers, []row[rulingHandlers]{
	{rulingHandlers.predict, command.Spec{Name: "PREDICT", Who: command.Referee, When: command.Playing, Most: 5, Costly: true,
		Example: "PREDICT",
		Help:    "Shows you what the orders in hand would do. Nothing is played."}},
	{rulingHandlers.rollBack, command.Spec{Name: "ROLLBACK", Args: "[phase]", Who: command.Referee, When: command.Playing | command.Over, Most: 10, Costly: true,
		Example: "ROLLBACK Pre-1930",
		Help:    "Undoes the last phase, or all back to the one named, and restores its orders and spells. It is not played again before a fresh deadline. You are told which secrets had been shown."}},
	{rulingHandlers.become, command.Spec{Name: "BECOME", Args: "power|GM", Who: command.Referee, When: command.Live,
		Example: "BECOME Yig\nORDERS",
		Help:    "Lets the lines below act for a power. Its player is told what you changed."}},
	{rulingHandlers.pick, command.Spec{Name: "PICK", Args: "power n", Who: command.Referee, When: command.Playing,
		Example: "PICK Yig 2",
		Help:    "In Pre-1930, gives a power its first, second or third set-up."}},
	{rulingHandlers.edit, command.Spec{Name: "EDIT", Args: "change", Who: command.Referee, When: command.Playing, Most: 300,
		Example: "EDIT CENTRE Paz Yig",
		Help:    "Changes the board: ADD Yig A Paz, REMOVE A Paz, MOVE A Paz - Ama, CENTRE Paz Yig (or NONE), SPELL Yig ADD sds (or REMOVE). Each player is told only what they may see."}},
	{rulingHandlers.terminate, command.Spec{Name: "TERMINATE", Who: command.GM, When: command.Live, Most: 2, Costly: true,
		Example: "TERMINATE",
		Help:    "Ends the game with no winner, and shows everything to everyone."}},
	{rulingHandlers.export, command.Spec{Name: "EXPORT", Who: command.Referee, When: command.Playing | command.Over, Most: 2, Costly: true,
		Example: "EXPORT",
		Help:    "Sends the game as a script that cthulhoid adjudicate replays."}},
	{rulingHandlers.showLog, command.Spec{Name: "LOG", Args: "[n|ALL]", Who: command.GM, Most: 3, Costly: true,
		Example: "LOG 20",
		Help:    "Shows who sent what and when: the last 100 entries unless you say. An organiser sees only what was announced."}},
})

// consult notes a command that shows the GM secrets and changes nothing. The next report tells the players.
func (h rulingHandlers) consult(name string) {
	if h.state.Stage == playing {
		h.state.Consulted = with(h.state.Consulted, name)
	}
}

func (h rulingHandlers) predict(syntax.Statement) error {
	memories, err := h.archive.bots().recall()
	if err != nil {
		return err
	}
	c := h.mailer.pastContext(h.sender.message.From)
	c.Notes = []string{"This is a forecast from the orders in hand. Nothing has been played."}
	h.sender.accept("PREDICT %s", h.state.Phase)
	h.consult("PREDICT")
	return h.sender.show(report.Past(c, h.archive.position.Play(h.book.sheets(memories)...).ReportFor(board.GM)))
}

func (h rulingHandlers) become(st syntax.Statement) error {
	h.entry.leaveSeat()
	h.sender.actingFor = board.Nobody
	if syntax.IsGM(st.Args) {
		h.sender.accept("BECOME GM")
		return nil
	}
	if h.state.Stage != playing {
		return h.state.notInPlay()
	}
	power, err := syntax.Power(h.state.roster(), st.Args)
	if err != nil {
		return err
	}
	h.sender.actingFor = power
	h.sender.accept("BECOME %s", h.state.name(power))
	h.consult("BECOME")
	return nil
}

func (h rulingHandlers) edit(st syntax.Statement) error { return h.amendBoard("EDIT " + st.Args) }

func (h rulingHandlers) pick(st syntax.Statement) error {
	line, public, err := h.archive.amend("PICK " + st.Args)
	if err != nil {
		return err
	}
	h.sender.accept("%s", line)
	h.mailer.announce("a set-up is picked", "%s", public)
	return nil
}

// amendBoard changes the position or its rules, which may leave some orders illegal.
func (h rulingHandlers) amendBoard(text string) error {
	line, public, err := h.archive.amend(text)
	if err != nil {
		return err
	}
	h.sender.accept("%s", line)
	h.mailer.announce("the GM has changed the game", "%s", public)
	h.phases.edited, h.entry.filing.sheet = true, nil
	return nil
}

func (h rulingHandlers) terminate(syntax.Statement) error {
	const ending = "The GM has ended the game, with no winner."
	h.entry.leaveSeat()
	h.sender.accept("TERMINATE")
	h.sender.flushLog()
	if h.state.Stage == playing {
		return h.phases.end(board.Nobody, ending)
	}
	h.state.Stage, h.state.Ending = over, "The GM called it off before it began."
	h.seating.turnAwayAll("The GM has called the game off.")
	h.mailer.announce("the game is off", "The GM has called the game off.")
	return nil
}

func (h rulingHandlers) export(syntax.Statement) error {
	if h.archive.position == nil {
		return hosted.Mistake("the game never started")
	}
	text, err := h.archive.Export(h.call)
	if err != nil {
		return err
	}
	h.sender.accept("EXPORT")
	h.consult("EXPORT")
	name := h.state.Name + ".game"
	body := plain(fmt.Sprintf("The game is attached as %s, with every secret. \"cthulhoid adjudicate %[1]s\" replays it.", name))
	body.Files = append(body.Files, textFile(name, strings.TrimSpace(text)+"\n"))
	h.sender.reply.Show(body)
	return nil
}
