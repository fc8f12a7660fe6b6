package diplomacy

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/ruleset"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

// voteHandlers count the votes that end a game.
type voteHandlers struct {
	sender  *sender
	entry   *orderEntry
	state   *state
	members *members
	phases  *phases
}

func (s *session) voteHandlers() voteHandlers {
	g := s.game
	return voteHandlers{s.sender, s.entry, g.state, g.members, g.phases}
}

var voteCommands = group("Orders", (*session).voteHandlers, []row[voteHandlers]{
	{voteHandlers.voteDraw, command.Spec{Name: "SET DRAW", Args: "[power...]", Who: command.Player, When: command.Playing,
		Also: []string{"DRAW", "VOTE DRAW"}, Off: []string{"SET NODRAW", "NODRAW"}, Guarded: true, Example: "SET DRAW",
		Help: "Standard games only. Votes, in secret and for this phase, for a draw among all survivors or those named. The game ends when all survivors agree. Bots agree only to a draw among all."}},
	{voteHandlers.voteConcede, command.Spec{Name: "SET CONCEDE", Args: "[power]", Who: command.Player, When: command.Playing,
		Also: []string{"CONCEDE", "SET CONC"}, Off: []string{"SET NOCONCEDE", "NOCONCEDE", "SET NOCONC"}, Guarded: true, Example: "SET CONCEDE France",
		Help: "Standard games only. Votes in the same way to give the game to one power, by default the largest."}},
})

// ballot reads the surviving powers that a vote names.
func (h voteHandlers) ballot(st syntax.Statement) ([]board.Power, error) {
	switch {
	case !ruleset.Of(h.state.Rules).Draws:
		return nil, hosted.Mistake("a Cthulhoid game has exactly one winner, so there are no draws or concessions")
	case h.sender.seat().Out:
		return nil, hosted.Mistake("only a surviving power has a vote")
	}
	powers, err := syntax.Powers(h.state.roster(), st.Args)
	if i := slices.IndexFunc(powers, func(p board.Power) bool { return h.members.Seats[p].Out }); i >= 0 {
		return nil, hosted.Refuse("%s is out of the game", h.state.name(powers[i]))
	}
	slices.Sort(powers)
	return powers, err
}

func (h voteHandlers) voteDraw(st syntax.Statement) error {
	powers, err := h.ballot(st)
	switch {
	case err != nil:
		return err
	case st.Off:
		h.sender.seat().Turn.Draw = nil
		h.sender.change("SET NODRAW")
		return nil
	case len(powers) == 1:
		return hosted.Mistake("a draw needs two powers or more; SET CONCEDE gives the game to one")
	case powers == nil:
		powers = h.members.survivors()
	}
	h.sender.seat().Turn.Draw = powers
	h.sender.change("SET DRAW %s: your vote is secret, and lasts for this phase", h.state.named(powers))
	all := slices.Equal(powers, h.members.survivors())
	return h.carry(board.Nobody, "The game is drawn between "+h.state.named(powers)+".", func(_ board.Power, voter *seat) bool {
		return slices.Equal(voter.Turn.Draw, powers) || voter.Bot && all
	})
}

func (h voteHandlers) voteConcede(st syntax.Statement) error {
	powers, err := h.ballot(st)
	if err != nil {
		return err
	}
	if st.Off {
		h.sender.seat().Turn.Concede = board.Nobody
		h.sender.change("SET NOCONCEDE")
		return nil
	}
	if powers == nil {
		centres := h.entry.sheet().View().Centres
		largest := slices.MaxFunc(h.members.survivors(), func(a, b board.Power) int { return centres(a) - centres(b) })
		powers = slices.DeleteFunc(h.members.survivors(), func(p board.Power) bool { return centres(p) < centres(largest) })
	}
	if len(powers) != 1 {
		return hosted.Refuse("that could be %s; name one power, as in SET CONCEDE %s", h.state.named(powers), h.state.name(h.members.survivors()[0]))
	}
	winner := powers[0]
	h.sender.seat().Turn.Concede = winner
	h.sender.change("SET CONCEDE %s: your vote is secret, and lasts for this phase", h.state.name(winner))
	return h.carry(winner, "The game is conceded to "+h.state.name(winner)+".", func(power board.Power, voter *seat) bool {
		return power == winner || voter.Turn.Concede == winner
	})
}

// carry ends the game if every survivor agrees.
func (h voteHandlers) carry(winner board.Power, ending string, agrees func(board.Power, *seat) bool) error {
	if slices.ContainsFunc(h.members.survivors(), func(p board.Power) bool { return !agrees(p, h.members.Seats[p]) }) {
		return nil
	}
	h.entry.leaveSeat()
	h.sender.flushLog()
	return h.phases.end(winner, ending)
}
