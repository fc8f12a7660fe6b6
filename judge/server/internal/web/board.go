package web

import (
	"net/http"
	"strconv"

	lru "github.com/hashicorp/golang-lru/v2"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/internal/present/draw"
	"cthulhoid/judge/internal/present/menu"
	"cthulhoid/judge/internal/present/report"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// grounds holds map.json for the maps in use.
var grounds, _ = lru.New[*mapdata.Map, []byte](16)

func (s *site) ground(w http.ResponseWriter, r *http.Request) error {
	g, err := s.game(r, hosted.Query{})
	if err != nil {
		return err
	}
	data, found := grounds.Get(g.View.Map)
	if !found {
		if data, err = encode(draw.GroundOf(g.View.Map)); err != nil {
			return err
		}
		grounds.Add(g.View.Map, data)
	}
	serveUnchanging(w, r, "application/json", data)
	return nil
}

type boardJSON struct {
	Overlay  draw.Overlay `json:"overlay"`
	Choices  menu.Choice  `json:"choices"`
	Standing []blockJSON  `json:"standing"`
}

func (s *site) board(w http.ResponseWriter, r *http.Request) error {
	g, err := s.game(r, hosted.Query{Standing: true})
	if err != nil {
		return err
	}
	v := g.View
	scene := draw.Atlas(v.Map)
	if g.Started {
		scene = sceneOf(v, g.Sheet)
	}
	return writeJSON(w, http.StatusOK, boardJSON{draw.OverlayOf(v.Map, scene), menu.Of(g.Sheet), blocksOf(g.Standing)})
}

// sceneOf is the board with the sheets' orders on it. In Pre-1930 it shows the units of their set-ups.
func sceneOf(v *view.View, sheets ...*view.Sheet) draw.Scene {
	if v.Phase.IsZero() {
		return draw.Board(v)
	}
	var given []board.Order
	for _, sheet := range sheets {
		given = append(given, sheet.Orders()...)
		for _, setup := range sheet.Choices().Setups {
			for _, u := range setup {
				given = append(given, board.Order{Verb: orders.Build, Unit: u})
			}
		}
	}
	return draw.Preview(v, given)
}

var errNoChoice = refusal{http.StatusConflict, "That choice is no longer open."}

func (s *site) choices(w http.ResponseWriter, r *http.Request) error {
	g, err := s.game(r, hosted.Query{})
	if err != nil {
		return err
	}
	choice, found := menu.After(g.Sheet, r.FormValue("after"))
	if !found {
		return errNoChoice
	}
	return writeJSON(w, http.StatusOK, choice)
}

type turnJSON struct {
	Phase   string       `json:"phase"`
	Overlay draw.Overlay `json:"overlay"`
	Gist    []itemJSON   `json:"gist"`
	Events  []itemJSON   `json:"events"`
	Results []resultJSON `json:"results"`
}

type resultJSON struct {
	itemJSON
	Power string     `json:"power"`
	At    mapdata.ID `json:"at"`
	To    mapdata.ID `json:"to"`
}

func turnOf(r *view.Report) *turnJSON {
	account := report.AccountOf(r)
	out := &turnJSON{
		Phase: r.Played.String(), Overlay: draw.OverlayOf(r.After.Map, draw.Moves(r)),
		Gist: itemsOf(account.Gist), Events: itemsOf(account.Events), Results: []resultJSON{},
	}
	for i, item := range itemsOf(account.Results) {
		o := r.Results[i].Order
		out.Results = append(out.Results, resultJSON{item, r.After.Roster().Name(o.Unit.Power), o.Unit.At.Province, o.To.Province})
	}
	return out
}

func (s *site) turn(w http.ResponseWriter, r *http.Request) error {
	n, _ := strconv.Atoi(r.FormValue("n"))
	g, err := s.game(r, hosted.Query{Turn: n})
	if err != nil {
		return err
	}
	if g.Report == nil {
		return refusal{http.StatusNotFound, "No phase of that number has been played."}
	}
	return writeJSON(w, http.StatusOK, turnOf(g.Report))
}

type itemJSON struct {
	Tone string `json:"tone"`
	Term string `json:"term"`
	Says string `json:"says"`
}

var toneNames = map[doc.Tone]string{doc.Neutral: "neutral", doc.Good: "good", doc.Bad: "bad", doc.Urgent: "urgent"}

func itemsOf(list []doc.Item) []itemJSON {
	items := []itemJSON{}
	for _, it := range list {
		items = append(items, itemJSON{toneNames[it.Tone], it.Term, it.Says})
	}
	return items
}

// A blockJSON is a block of a report. It has one of its fields.
type blockJSON struct {
	Heading string     `json:"heading,omitempty"`
	Power   string     `json:"power,omitempty"`
	Text    string     `json:"text,omitempty"`
	Items   []itemJSON `json:"items,omitempty"`
	Rows    [][]string `json:"rows,omitempty"`
}

func blocksOf(d doc.Document) []blockJSON {
	blocks := []blockJSON{}
	for _, block := range d {
		var out blockJSON
		switch b := block.(type) {
		case doc.Heading:
			out.Heading = string(b)
		case doc.Subheading:
			out.Power = b.Name
		case doc.Paragraph:
			out.Text = string(b)
		case doc.Aside:
			out.Text = string(b)
		case doc.List:
			out.Items = itemsOf(b)
		case doc.Table:
			out.Rows = [][]string{b.Head}
			for _, row := range b.Rows {
				out.Rows = append(out.Rows, row.Cells)
			}
		}
		blocks = append(blocks, out)
	}
	return blocks
}
