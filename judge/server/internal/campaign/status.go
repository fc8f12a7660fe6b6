package campaign

import (
	"fmt"
	"slices"
	"strings"

	"cthulhoid/judge/internal/wording"
)

func (s *session) status(item) error {
	var text strings.Builder
	section := func(title string, lines []string) {
		if len(lines) > 0 {
			text.WriteString("\n" + title + "\n  " + strings.Join(lines, "\n  ") + "\n")
		}
	}
	text.WriteString(s.camp.Name + " is " + s.camp.summary() + ".\n")
	section("At the table:", s.memberLines())
	if s.sender.Role == keeps {
		present := func(address string) bool { return s.camp.Roster.member(address) != nil }
		section("Invited:", slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(s.camp.Invited), present)))))
		section("Unconfirmed:", s.call.Readers().Unconfirmed())
	}
	section("Awaited:", s.awaited())
	if !s.camp.Closed {
		text.WriteString("\nThe secret seed's SHA-256 is\n" + s.camp.Seed.Hash() + "\n")
	}
	s.show(text.String())
	return nil
}

func (s *session) memberLines() (lines []string) {
	for _, m := range s.camp.Roster {
		line := m.name()
		switch {
		case s.sender.Role == keeps || m == s.sender:
			line = m.Address + ", " + string(m.Role)
			if len(m.Characters) > 0 {
				line += ": " + wording.Series(m.Characters, "and")
			}
		case m.Role != keeps:
			line += ", " + string(m.Role)
		}
		lines = append(lines, line)
	}
	return lines
}

// awaited lists what the sender knows the campaign to be waiting for.
func (s *session) awaited() (lines []string) {
	keeper := s.sender.Role == keeps
	if turn := s.camp.table.Turn(); turn != "" {
		lines = append(lines, turn+"'s turn")
	}
	for _, called := range s.camp.Calls {
		if keeper || s.camp.Roster.knowing(called).holds(s.sender) {
			lines = append(lines, called.describe()+", by "+s.camp.Roster.dateFor(s.sender, called.Due))
		}
	}
	for _, d := range s.camp.Drafts {
		if keeper || d.Author == s.sender.ID {
			lines = append(lines, "the Keeper's word on the sheet for "+d.Name)
		}
	}
	for _, held := range s.camp.Held {
		if keeper || s.sender.owns(held.As) {
			lines = append(lines, "the Keeper's word on "+held.As+"'s attack")
		}
	}
	for _, f := range s.camp.Pushes {
		if keeper || f.holds(s.sender) {
			lines = append(lines, fmt.Sprintf("the Keeper's word on %s's push of roll %d", f.Character, f.Number))
		}
	}
	return lines
}
