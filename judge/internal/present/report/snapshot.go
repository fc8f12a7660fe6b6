package report

import (
	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
)

// A Snapshot is a position as JSON, by the names of the powers. Keys may be added, and none is ever removed.
type Snapshot struct {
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

// SnapshotOf gives the view that a phase has led to.
func SnapshotOf(played board.Phase, v *view.View) Snapshot {
	roster := v.Roster()
	out := Snapshot{
		Turn: played, Next: v.Phase, Winner: roster.Name(v.Winner), Refused: []string{},
		Units: map[string][]string{}, Dislodged: map[string][]string{}, Centres: map[string][]string{},
		Tally: map[string]int{}, Spells: map[string][]board.Spell{},
	}
	add := func(into map[string][]string, p board.Power, item string) {
		into[roster.Name(p)] = append(into[roster.Name(p)], item)
	}
	for _, u := range v.Units {
		add(out.Units, u.Power, v.Name(board.Ref{At: u.At, Kind: u.Kind}))
	}
	for _, d := range v.Dislodged {
		add(out.Dislodged, d.Power, v.Name(board.Ref{At: d.At, Kind: d.Kind}))
	}
	for _, centre := range v.Map.Centres() {
		if owner := v.Owners[centre]; owner != board.Nobody {
			add(out.Centres, owner, v.Map.Province(centre).Code)
		}
	}
	for _, p := range roster.Powers() {
		if centres := v.Centres(p); centres > 0 {
			out.Tally[roster.Name(p)] = centres
		}
	}
	for _, account := range v.Accounts {
		if len(account.Spells) > 0 {
			out.Spells[roster.Name(account.Power)] = account.Spells
		}
	}
	return out
}
