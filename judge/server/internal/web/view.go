package web

import (
	"net/http"
	"time"

	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/hosted"
)

// A tableJSON is view.json, which a page asks for again and again, so it holds no drawing.
type tableJSON struct {
	*gameJSON
	SignedIn bool             `json:"signed_in"`
	Seat     string           `json:"seat"`
	Status   string           `json:"status"`
	Story    []hosted.Passage `json:"story,omitempty"`
}

type gameJSON struct {
	report.Snapshot
	Started  bool        `json:"started"`
	Map      string      `json:"map"`
	Powers   []powerJSON `json:"powers"`
	Turns    int         `json:"turns"`
	Deadline time.Time   `json:"deadline,omitzero"`
	Comment  string      `json:"comment,omitempty"`
	Letters  int         `json:"letters"`

	// Power is the one whose orders the reader gives, if any.
	Power    string   `json:"power"`
	Orders   []string `json:"orders"`
	Missing  []string `json:"missing"`
	Warnings []string `json:"warnings"`
	Ready    bool     `json:"ready"`
	Waits    bool     `json:"waits"`
	Alone    bool     `json:"alone"`
}

type powerJSON struct {
	Name     string `json:"name"`
	Initials string `json:"initials"`
	Colour   string `json:"colour"`
	Text     string `json:"text"`
}

func powerOf(name string, b draw.Badge) powerJSON {
	return powerJSON{name, b.Initials, b.Colour, b.Text}
}

// listed keeps an empty list from being written as null.
func listed[T any](items []T) []T { return append([]T{}, items...) }

func (s *site) view(w http.ResponseWriter, r *http.Request) error {
	page, err := s.page(r, hosted.Query{})
	if err != nil {
		return err
	}
	out := tableJSON{SignedIn: page.Reader.Address != "", Seat: page.Seat, Status: page.Status, Story: page.Story}
	if g := page.Game; g != nil {
		v, roster := g.View, g.View.Roster()
		out.gameJSON = &gameJSON{
			Snapshot: report.SnapshotOf(g.Played, v), Started: g.Started, Map: v.Map.Name(), Turns: g.Turns,
			Deadline: g.Deadline, Comment: g.Comment, Letters: g.Letters,
			Orders: listed(g.Sheet.Lines()), Missing: listed(g.Sheet.Missing()), Warnings: listed(g.Warnings),
			Ready: g.Ready, Waits: g.Waits, Alone: g.Alone,
		}
		if roster.Has(v.Viewer) {
			out.Power = roster.Name(v.Viewer)
		}
		for _, p := range roster.Powers() {
			out.Powers = append(out.Powers, powerOf(roster.Name(p), draw.BadgeOf(v.Map, p)))
		}
	}
	return writeJSON(w, http.StatusOK, out)
}

func (s *site) press(w http.ResponseWriter, r *http.Request) error {
	g, err := s.game(r, hosted.Query{Press: true})
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, listed(g.Press))
}
