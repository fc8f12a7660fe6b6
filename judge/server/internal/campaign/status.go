package campaign

import (
	"fmt"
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
	text.WriteString(s.Name + " is " + s.summary() + ".\n")
	section("At the table:", s.company())
	section("Awaited:", s.awaited())
	if !s.Closed {
		text.WriteString("\nThe secret seed's SHA-256 is\n" + s.Seed.Hash() + "\n")
	}
	s.show(text.String())
	return nil
}

func (s *session) company() (lines []string) {
	for _, m := range s.Roster {
		line := m.name() + ", " + string(m.Role)
		if m.Role == keeps {
			line = m.name()
		}
		if s.sender.Role == keeps || m == s.sender {
			line = strings.TrimSuffix(fmt.Sprintf("%s, %s: %s", m.Address, m.Role, wording.Series(m.Characters, "and")), ": ")
		}
		lines = append(lines, line)
	}
	return lines
}

// awaited lists what the sender knows the campaign to be waiting for.
func (s *session) awaited() (lines []string) {
	keeper := s.sender.Role == keeps
	if turn := s.table.Turn(); turn != "" {
		lines = append(lines, turn+"'s turn")
	}
	for _, called := range s.Calls {
		if keeper || s.knowing(called).holds(s.sender) {
			lines = append(lines, called.describe()+", by "+s.dateFor(s.sender, called.Due))
		}
	}
	for _, d := range s.Drafts {
		if keeper || d.Author == s.sender.ID {
			lines = append(lines, "the Keeper's word on the sheet for "+d.Name)
		}
	}
	for _, f := range s.Pushes {
		if keeper || f.holds(s.sender) {
			lines = append(lines, fmt.Sprintf("the Keeper's word on %s's push of roll %d", f.Character, f.Number))
		}
	}
	return lines
}
