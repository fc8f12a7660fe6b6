package bot

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot/deal"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
)

// Hear returns the bot's answer to press, and its memory afterwards, given an observer's view.
// The writer is board.Nobody if the press is grey, or from someone who has no power.
func (m Memory) Hear(public *view.View, seed uint64, writer board.Power, text string) (Memory, string) {
	b := m.diplomat(public, seed)
	statements := deal.Read(public, m.Power, writer, text)
	if !slices.ContainsFunc(statements, func(s deal.Statement) bool { return s.Act != deal.Refuses || b.offerTo(writer) >= 0 }) {
		return m, b.voice().lesson(writer) + b.standing(writer)
	}
	opening, lines := b.voice().cold, []string{}
	for _, s := range statements {
		line, pleased := b.respond(writer, s)
		if pleased {
			opening = b.voice().pleased
		}
		if line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if !public.Roster().Has(writer) {
		return m, strings.Join(slices.Concat([]string{opening}, lines, []string{"I deal only with a power that signs its name."}), "\n")
	}
	return b.Memory, opening + "\n" + strings.Join(lines, "\n")
}

func (b *diplomat) respond(writer board.Power, s deal.Statement) (line string, pleased bool) {
	offered := b.offerTo(writer)
	switch {
	case s.Problem != nil:
		return "I cannot answer that: " + strings.TrimSuffix(s.Problem.Error(), ".") + closing(s.Problem), false
	case s.Act == deal.Proposes:
		return b.consider(writer, s.Deals)
	case s.Act == deal.Cancels:
		return b.takeNotice(writer, s.Deals), false
	case offered >= 0 && s.Act == deal.Accepts:
		return b.consider(writer, []deal.Deal{b.Offers[offered]})
	case offered >= 0:
		d := b.Offers[offered]
		b.Offers = slices.Delete(b.Offers, offered, offered+1)
		return fmt.Sprintf("I withdraw my proposal of %s.", d.Title(b.public, b.Power)), false
	case s.Act == deal.Accepts:
		return "I have no proposal open to you." + b.standing(writer), true
	}
	return "", false
}

func closing(problem error) string {
	if strings.HasSuffix(problem.Error(), "?") {
		return ""
	}
	return "."
}

func (b *diplomat) offerTo(p board.Power) int {
	return slices.IndexFunc(b.Offers, func(d deal.Deal) bool { return d.With == p })
}

// consider agrees to all of some deals, or to none.
func (b *diplomat) consider(writer board.Power, deals []deal.Deal) (answer string, agreed bool) {
	trial := diplomat{b.clone(), b.public, b.policy}
	agreed = b.public.Roster().Has(writer) && !b.isOut(writer) && !b.isOut(b.Power)
	reason := ""
	for i, d := range deals {
		if !d.Stands() && agreed {
			var err error
			if deals[i], err = d.Staff(b.public, b.Power); err != nil {
				agreed, reason = false, " "+wording.Sentence(err.Error())
			}
		}
		agreed = agreed && trial.accepts(deals[i])
		trial.agree(deals[i])
	}
	if agreed {
		b.Memory = trial.Memory
		b.Offers = slices.DeleteFunc(b.Offers, b.holds)
	}
	verdicts := make([]string, len(deals))
	for i, d := range deals {
		verdicts[i] = b.voice().verdict(d, agreed)
	}
	return strings.Join(verdicts, "\n") + reason, agreed
}

func (b *diplomat) isOut(p board.Power) bool {
	return b.public.Phase.IsZero() || b.public.Phase.Step != board.Placement && b.public.Centres(p) == 0
}

// takeNotice ends the deals named, or with none named, all. An alliance ends with the peace that it rests on.
func (b *diplomat) takeNotice(writer board.Power, named []deal.Deal) string {
	ended := b.end(writer, func(d deal.Deal) bool {
		return named == nil || slices.ContainsFunc(named, func(n deal.Deal) bool { return n.Same(d) || n.Kind == deal.Peace && d.Peaceful() })
	})
	if ended == nil {
		return "We have no such deal to end." + b.standing(writer)
	}
	return fmt.Sprintf("I have your notice of %s. We are both bound through %s, and no longer.", b.voice().titles(ended), b.voice().season())
}

// standing reminds a power of its deals with the bot.
func (b *diplomat) standing(with board.Power) string {
	held := slices.DeleteFunc(slices.Clone(b.Deals), func(d deal.Deal) bool { return d.With != with })
	if len(held) == 0 {
		return ""
	}
	return "\nWe now have " + b.voice().titles(held) + "."
}

// AddressedTo gives the lines of a broadcast that begin with a power's name and a colon or comma, without the name.
func AddressedTo(roster board.Roster, power board.Power, broadcast string) string {
	var text strings.Builder
	for line := range strings.Lines(broadcast) {
		if end := strings.IndexAny(line, ":,"); end > 0 {
			if named, _ := roster.Parse(line[:end]); named == power {
				text.WriteString(line[end+1:])
			}
		}
	}
	return text.String()
}
