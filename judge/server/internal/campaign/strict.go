package campaign

import (
	"fmt"
	"regexp"
	"slices"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/rpg"
)

// typedDamage finds the options with which a player could choose their damage in an answer to a call.
var typedDamage = regexp.MustCompile(`(?i)\b(DAMAGE|DB|IMPALE|ARMOU?R|OVER)\b`)

// irregular gives an attack's maker, and what the Keeper should know of it. Both are "" for any other command.
func (s *session) irregular(t throw) (attacker, reason string) {
	if t.Allowed || !isOneOf(rpg.CommandName(t.Command), "ATTACK", "SHOOT") {
		return "", ""
	}
	trial, err := tryOut(s.camp.table.Clone(), t.Command, s.speakerOf(t))
	if err != nil || trial.Irregular == "" {
		return "", ""
	}
	return attackerOf(t, trial), trial.Irregular
}

// attackerOf is the first of the sheets in a trial that the thrower may act as.
func attackerOf(t throw, trial *rpg.Result) string {
	for _, name := range trial.Sheets {
		if !t.Player || slices.Contains(t.Characters, name) {
			return name
		}
	}
	return ""
}

// holdIrregular keeps a player's irregular attack for the Keeper, at a strict table. It takes the place of their last.
func (s *session) holdIrregular(t throw) (notice passage, held bool) {
	if !t.Player || !s.camp.table.Strict() {
		return passage{}, false
	}
	attacker, reason := s.irregular(t)
	if reason == "" {
		return passage{}, false
	}
	t.As = attacker
	s.camp.Held = append(slices.DeleteFunc(s.camp.Held, madeBy(attacker)), t)
	s.call.Reply.Warn(attacker + "'s attack was not rolled, because " + reason + ".")
	return passage{
		audience: only(s.camp.Roster.owner(attacker)),
		Text:     fmt.Sprintf("%s's attack waits for the Keeper to allow it.", attacker),
		Full:     fmt.Sprintf("%s's attack is not rolled yet, because %s:\n  %s", attacker, reason, t.Command),
	}, true
}

func (t throw) actor() string { return t.As }

func madeBy(character string) func(throw) bool {
	return func(t throw) bool { return t.As == character }
}

func (s *session) allowAttack(attacker string) error {
	at := slices.IndexFunc(s.camp.Held, madeBy(attacker))
	t := s.camp.Held[at]
	t.Allowed, t.occasion = true, ", as the Keeper allows"
	if err := s.check(t); err != nil {
		return hosted.Refuse("%v; DENY %s drops the attack", err, attacker)
	}
	if err := s.playAndTell(t); err != nil {
		return err
	}
	s.camp.Held = slices.DeleteFunc(s.camp.Held, madeBy(attacker))
	return nil
}
