package diplomacy

import (
	"slices"

	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
)

// actions holds the tables of commands, each of which stands above its handlers.
// They decide spellings, permissions, HELP and docs/commands.md.
var actions = slices.Concat(lookUpCommands, orderCommands, trialCommands, advanceCommands, voteCommands, motionCommands, pressCommands, pressLogCommands,
	personalCommands, seatCommands, clockCommands, settingCommands, rulingCommands)

// A row is a command, and the method of T that carries it out. That method
// returns a hosted.Mistake only if it has changed nothing.
type row[T any] struct {
	do   func(T, syntax.Statement) error
	spec command.Spec
}

type handler func(*session, syntax.Statement) error

// An action is a row whose handler finds its own T.
type action struct {
	do   handler
	spec command.Spec
}

// routine are the headings whose commands are Guarded only if their rows say so.
var routine = []string{"Looking things up", "Orders", "Press"}

// group puts rows under a heading. Part gives their handlers what they need of a session.
func group[T any](heading string, part func(*session) T, rows []row[T]) (all []action) {
	for _, r := range rows {
		r.spec.Heading = heading
		r.spec.Guarded = r.spec.Guarded || !slices.Contains(routine, heading)
		all = append(all, action{func(s *session, st syntax.Statement) error { return r.do(part(s), st) }, r.spec})
	}
	return all
}

var handlers = func() map[string]handler {
	byName := map[string]handler{}
	for _, a := range actions {
		byName[a.spec.Name] = a.do
	}
	return byName
}()

// withServices lists the game's commands and the service's, heading by heading.
func withServices(services []command.Spec) []command.Spec {
	var specs []command.Spec
	rank := map[string]int{command.Entering: len(lookUpCommands)} // straight after the look-ups
	for i, a := range actions {
		specs, rank[a.spec.Heading] = append(specs, a.spec), i
	}
	specs = append(specs, services...)
	slices.SortStableFunc(specs, func(a, b command.Spec) int { return rank[a.Heading] - rank[b.Heading] })
	return specs
}
