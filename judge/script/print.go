package script

import (
	"encoding/json"
	"fmt"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/internal/wording"
	"cthulhoid/judge/view"
)

// summary is the JSON form of a step. Keys may be added, and none is ever removed.
type summary struct {
	Turn      board.Phase              `json:"turn"`
	Next      board.Phase              `json:"next"`
	Units     map[string][]string      `json:"units"`
	Dislodged map[string][]string      `json:"dislodged"`
	Centres   map[string][]string      `json:"centres"`
	Tally     map[string]int           `json:"tally"`
	Spells    map[string][]board.Spell `json:"spells"`
	Refused   []string                 `json:"refused"`
	Winner    string                   `json:"winner"`
}

// JSON gives, on one line, the position after the step as the viewer knows it.
func (s Step) JSON(viewer board.Power) ([]byte, error) {
	v := s.Position.ViewFor(viewer)
	roster := v.Roster()
	out := summary{
		Turn: s.Phase, Next: v.Phase, Winner: roster.Name(v.Winner), Refused: s.refusedFor(viewer),
		Units: map[string][]string{}, Dislodged: map[string][]string{}, Centres: map[string][]string{},
		Tally: map[string]int{}, Spells: map[string][]board.Spell{},
	}
	list := func(into map[string][]string, u view.Unit) {
		name := roster.Name(u.Power)
		into[name] = append(into[name], v.Name(board.Ref{At: u.At, Kind: u.Kind}))
	}
	for _, u := range v.Units {
		list(out.Units, u)
	}
	for _, d := range v.Dislodged {
		list(out.Dislodged, d.Unit)
	}
	for _, centre := range v.Map.Centres() {
		if owner := roster.Name(v.Owners[centre]); owner != "" {
			out.Centres[owner] = append(out.Centres[owner], v.Map.Province(centre).Code)
		}
	}
	for _, power := range roster.Powers() {
		if centres := v.Centres(power); centres > 0 {
			out.Tally[roster.Name(power)] = centres
		}
	}
	for _, account := range v.Accounts {
		if len(account.Spells) > 0 {
			out.Spells[roster.Name(account.Power)] = account.Spells
		}
	}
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
