package diplomacy

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/syntax"
	"cthulhoid/judge/server/internal/hosted"
)

// choices groups the powers that a person prefers by rank, best first.
func (p person) choices() (ranks [][]board.Power) {
	for _, power := range p.Prefers {
		if ranks == nil || !slices.Contains(p.Tied, power) {
			ranks = append(ranks, nil)
		}
		ranks[len(ranks)-1] = append(ranks[len(ranks)-1], power)
	}
	return ranks
}

// prefer notes the powers that someone asks for, and says what it understood.
func (m *members) prefer(address string, powers, tied []board.Power) string {
	m.alterPerson(address, func(p *person) { p.Prefers, p.Tied = powers, tied })
	var ranks []string
	for _, rank := range m.People[address].choices() {
		ranks = append(ranks, strings.Join(m.state.names(rank), " or "))
	}
	return strings.Join(ranks, ", then ")
}

// deal gives out the powers: those that the GM has assigned, then all first
// choices before any second, with ties settled by the seed.
func (m *members) deal() map[board.Power]*seat {
	random := rand.New(rand.NewPCG(m.state.Seed, m.state.seedFor("deal")))
	waiting, free := slices.Clone(m.Entrants), m.state.roster().Powers()
	random.Shuffle(len(waiting), func(i, j int) { waiting[i], waiting[j] = waiting[j], waiting[i] })
	random.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	seats := map[board.Power]*seat{}
	give := func(address string, wanted []board.Power) {
		i := slices.IndexFunc(free, func(p board.Power) bool { return slices.Contains(wanted, p) })
		if i >= 0 && slices.Contains(waiting, address) {
			seats[free[i]] = &seat{Address: address}
			waiting, free = without(waiting, address), slices.Delete(free, i, i+1)
		}
	}
	ranks := len(free)
	for power, address := range m.Assigned {
		give(address, []board.Power{power})
	}
	for rank := range ranks {
		// Whoever would take any of several lets the others choose first.
		for _, several := range []bool{false, true} {
			for _, address := range slices.Clone(waiting) {
				if choices := m.People[address].choices(); rank < len(choices) && (len(choices[rank]) > 1) == several {
					give(address, choices[rank])
				}
			}
		}
	}
	for _, address := range slices.Clone(waiting) {
		give(address, free)
	}
	for _, power := range free {
		seats[power] = &seat{Bot: true}
	}
	m.Assigned = nil
	return seats
}

func (h seatHandlers) assign(st syntax.Statement) error {
	isAddress := func(word string) bool { return strings.Contains(word, "@") }
	words := slices.DeleteFunc(syntax.List(st.Args), func(word string) bool { return strings.EqualFold(word, "to") })
	at := slices.IndexFunc(words, isAddress)
	if at < 0 || len(words) < 2 {
		return hosted.Refuse("write an address and a power, as in ASSIGN name@example.org %s", h.state.name(h.state.roster().Powers()[0]))
	}
	address, err := hosted.Address(words[at])
	if err != nil {
		return err
	}
	if h.state.Settings.Gunboat && !h.sender.who.Has(command.Referee) && address != h.sender.message.From {
		return hosted.Mistake("in a gunboat game, an organiser may not know who plays each power")
	}
	name := strings.Join(slices.DeleteFunc(words, isAddress), " ")
	theirs := func(_ board.Power, assignee string) bool { return assignee == address }
	if strings.EqualFold(name, "none") {
		maps.DeleteFunc(h.members.Assigned, theirs)
		h.sender.accept("ASSIGN %s NONE: their power will go by preference", address)
		return nil
	}
	power, err := syntax.Power(h.state.roster(), name)
	if err != nil {
		return err
	}
	if other := h.members.Assigned[power]; other != "" && other != address {
		return hosted.Refuse("%s is assigned already; first give its player another power, or NONE", h.state.name(power))
	}
	maps.DeleteFunc(h.members.Assigned, theirs)
	if h.members.Assigned == nil {
		h.members.Assigned = map[board.Power]string{}
	}
	h.members.Assigned[power] = address
	h.sender.accept("ASSIGN %s %s%s", address, h.state.name(power), choose(h.members.plays(address), "", ", if they join before the start"))
	h.mailer.announce("a power is assigned", "The GM has chosen a player's power for them.")
	return nil
}
