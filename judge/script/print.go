package script

import (
	"encoding/json"
	"fmt"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/wording"
)

// JSON gives, on one line, the position after the step as the viewer knows it.
func (s Step) JSON(viewer board.Power) ([]byte, error) {
	out := report.SnapshotOf(s.Phase, s.Position.ViewFor(viewer))
	out.Refused = s.refusedFor(viewer)
	return json.Marshal(out)
}

// refusedFor lists the illegal orders that the viewer may know of: its own, or for the GM all (R1.3).
func (s Step) refusedFor(viewer board.Power) []string {
	refused := []string{}
	for _, r := range s.refused {
		if viewer == r.power || viewer == board.GM {
			refused = append(refused, r.text)
		}
	}
	return refused
}

// Text gives the step's report for the viewer, with any orders that were refused.
func (s Step) Text(viewer board.Power) string {
	var text strings.Builder
	if refused := s.refusedFor(viewer); len(refused) > 0 {
		fmt.Fprintf(&text, "Refused in %s:\n", s.Phase)
		for _, order := range refused {
			text.WriteString(wording.Wrap("  " + wording.Printable(order)))
		}
		text.WriteString("\n")
	}
	if s.Turn != nil {
		return text.String() + report.Text(s.Turn.ReportFor(viewer))
	}
	return fmt.Sprintf("%s%s was not played.\n\n%s", &text, s.Phase, report.PositionText(s.Position.ViewFor(viewer)))
}
