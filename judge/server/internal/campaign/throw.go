package campaign

import (
	"slices"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

// A secrecy is the word before a command that hides it.
type secrecy string

const (
	open    secrecy = ""
	private secrecy = "PRIVATE"
	blind   secrecy = "BLIND"
	secret  secrecy = "SECRET"
)

// A throw is a command of the rules, ready to be played.
type throw struct {
	Command string  `json:"command"`
	Secrecy secrecy `json:"secrecy,omitempty"`
	// By names the roller in what is told.
	By string `json:"by"`
	// Player, Characters and As are as in an rpg.Speaker.
	Player     bool     `json:"player,omitempty"`
	Characters []string `json:"characters,omitempty"`
	As         string   `json:"as,omitempty"`
	// Confidants read the throw if it is private, or get its receipt if it is blind.
	// With none, that is the player of whoever acts.
	Confidants []memberID `json:"confidants,omitempty"`

	// Allowed says that the Keeper has called for it, or let it through.
	Allowed bool `json:"allowed,omitempty"`

	defence, occasion string
}

func (s *session) speakerOf(t throw) rpg.Speaker {
	// A hidden attack cannot wait for a defence, since asking would give it away.
	who := rpg.Speaker{Player: t.Player, Characters: t.Characters, As: t.As, ByMail: t.Secrecy == open, Defence: t.defence, Allowed: t.Allowed}
	if t.Player {
		player := s.camp.Roster.owner(t.As)
		if player == nil && len(t.Confidants) > 0 {
			player = s.camp.Roster.numbered(t.Confidants[0])
		}
		who.Unseen = s.camp.unseenBy(player)
	}
	who.Charge = charge(s.call.Budget, 0)
	return who
}

// heardBy is a speaker whose text is charged too, for so many copies.
func (s *session) heardBy(who rpg.Speaker, copies int) rpg.Speaker {
	who.Charge = charge(s.call.Budget, copies)
	return who
}

func charge(budget *hosted.Budget, copies int) func(steps, bytes int) error {
	return func(steps, bytes int) error {
		if err := budget.Work(steps); err != nil {
			return err
		}
		return budget.Output(bytes * copies)
	}
}

// copies is how often what is told to everyone is written: once for each member, in the log, and in the story.
func (k *campaign) copies() int { return len(k.Roster) + 2 }

func (s *session) throwOf(it item) throw {
	t := throw{Command: it.text, Secrecy: it.secrecy, By: s.sender.name()}
	if s.sender.Role != keeps {
		t.Player, t.Characters, t.Confidants = true, slices.Clone(s.sender.Characters), []memberID{s.sender.ID}
	}
	return t
}

func (s *session) speaker() rpg.Speaker { return s.speakerOf(s.throwOf(item{})) }

func (s *session) mayThrow(it item) error {
	if it.secrecy == secret && s.sender.Role != keeps {
		return hosted.Refuse("SECRET is for the Keeper; a player has PRIVATE and BLIND")
	}
	return nil
}

// tryOut plays a command on a copy of the table, with dice that tell nothing of
// the real ones, and leaves the copy's sheets as they were.
func tryOut(scratch *rpg.Table, command string, who rpg.Speaker) (*rpg.Result, error) {
	who.ByMail, who.Hold = false, true
	result, err := scratch.Run(command, who, rpg.Seed{})
	if err != nil {
		return nil, hosted.Blame(err)
	}
	return result, nil
}
