package diplomacy

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
)

// motionHandlers let the players of a game with no neutral GM mend a mistake together.
type motionHandlers struct {
	call    *hosted.Call
	sender  *sender
	state   *state
	members *members
	clock   *clock
	mailer  *mailer
	rulings rulingHandlers
}

func (s *session) motionHandlers() motionHandlers {
	g := s.game
	return motionHandlers{g.call, s.sender, g.state, g.members, g.clock, g.mailer, s.rulingHandlers()}
}

var motionCommands = group("Orders", (*session).motionHandlers, []row[motionHandlers]{
	{motionHandlers.vote, command.Spec{Name: "VOTE", Args: "ROLLBACK|PAUSE|RESUME|EXTEND hours|NONE", Who: command.Player, When: command.Playing | command.Over, Most: 10, Costly: true, Guarded: true,
		Example: "VOTE EXTEND 24",
		Help:    "Only in a game with no neutral GM. It is done once each person whose power survives has voted for the same thing in this phase, and votes are secret until then. NONE withdraws yours."}},
})

const longestExtension = 30 * 24 * time.Hour

// A motion is something to vote for. Its name is the same however it was written.
type motion struct {
	name  string
	carry func() error
}

func (h motionHandlers) vote(st syntax.Statement) error {
	turn := &h.sender.seat().Turn
	switch {
	case slices.ContainsFunc(h.members.Masters, h.members.isReferee):
		return hosted.Mistake("this game has a GM who does not play, so there are no votes; ask with PRESS TO GM")
	case strings.EqualFold(st.Args, "none"):
		turn.Votes = nil
		h.sender.accept("VOTE NONE: your votes are withdrawn")
		return nil
	}
	m, err := h.readMotion(st.Args)
	if err != nil {
		return err
	}
	// A later vote of the same kind replaces an earlier one.
	kind, _, _ := strings.Cut(m.name, " ")
	turn.Votes = append(slices.DeleteFunc(turn.Votes, func(vote string) bool { return strings.HasPrefix(vote, kind) }), m.name)
	wanting := h.members.powersWhere(func(s *seat) bool { return s.Address != "" && !s.Out && !slices.Contains(s.Turn.Votes, m.name) })
	if wanting != nil {
		h.sender.accept("VOTE %s: your vote is secret, and lasts for this phase. It takes effect once every player has voted the same", m.name)
		return nil
	}
	for _, s := range h.members.seats() {
		s.Turn.Votes = without(s.Turn.Votes, m.name)
	}
	h.sender.accept("VOTE %s: every player has voted for it, and it is done", m.name)
	return m.carry()
}

func (h motionHandlers) readMotion(text string) (motion, error) {
	word, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(strings.ToUpper(text), "TO "), "FOR "), " ")
	switch {
	case word == "ROLLBACK" || word == "ROLL" && strings.HasPrefix(rest, "BACK"):
		return h.rollback(strings.TrimSpace(strings.TrimPrefix(rest, "BACK")))
	case h.state.Stage != playing:
		return motion{}, h.state.notInPlay()
	case word == "EXTEND":
		return h.extension(strings.TrimPrefix(rest, "BY "))
	case rest != "" || word != "PAUSE" && word != "RESUME":
		return motion{}, hosted.Mistake("write VOTE ROLLBACK, VOTE PAUSE, VOTE RESUME, or VOTE EXTEND and a number of hours")
	case h.clock.paused() == (word == "PAUSE"):
		return motion{}, hosted.Mistake(choose(h.clock.paused(), "the game is paused already", "the game is not paused"))
	case word == "PAUSE":
		return motion{word, h.pause}, nil
	}
	return motion{word, h.resume}, nil
}

func (h motionHandlers) pause() error {
	h.clock.pause()
	h.mailer.announce("the game is paused", "The players have voted to pause the game. Orders and press are still taken, and VOTE RESUME restarts the clock.")
	return nil
}

func (h motionHandlers) resume() error {
	h.clock.resume()
	h.mailer.announceDeadline("the game resumes", "The players have voted to restart the clock.")
	return nil
}

func (h motionHandlers) extension(text string) (motion, error) {
	more, err := schedule.ParseHours(text)
	if err != nil || more < time.Hour || more%time.Hour != 0 || more > longestExtension {
		return motion{}, hosted.Refuse("EXTEND takes a whole number of hours from 1 to %.0f, as in VOTE EXTEND 24", longestExtension.Hours())
	}
	return motion{fmt.Sprintf("EXTEND %.0f", more.Hours()), func() error {
		h.clock.bankPause()
		h.clock.postpone(latest(h.clock.Deadline, h.call.Now).Add(more))
		h.mailer.announceDeadline("a new deadline", "The players have voted to extend the deadline by %s.", wording.Count(int(more.Hours()), "hour"))
		return nil
	}}, nil
}

// rollback shows nobody the secrets that a GM's would list.
func (h motionHandlers) rollback(text string) (motion, error) {
	target, err := h.rulings.rollbackTarget(text)
	if err != nil {
		return motion{}, err
	}
	phase := h.state.Phase
	if target <= h.state.Turns {
		past, err := h.rulings.archive.turn(target)
		if err != nil {
			return motion{}, err
		}
		phase = past.Phase
	}
	return motion{"ROLLBACK " + phase.String(), func() error {
		_, err := h.rulings.goBack(target, "The players have voted to roll")
		return err
	}}, nil
}
