// Package draw turns what one viewer knows into a picture. A Scene is made from
// views alone and is small enough to wait in the outbox; Paint makes it a PNG.
package draw

import (
	"slices"

	"cthulhoid/judge/board"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
)

// sceneVersion is raised when an older release could not paint a new scene.
const sceneVersion = 1

// Scene is a frozen list of what to draw. It is stored as JSON.
type Scene struct {
	Version  int         `json:"v"`
	Title    string      `json:"title,omitempty"`
	Subtitle string      `json:"subtitle,omitempty"`
	Viewer   board.Power `json:"viewer,omitempty"`
	// Close asks for the viewer's own region instead of the whole board.
	Close bool `json:"close,omitempty"`
	// Focus names the provinces that a close-up shows instead, the chief one first.
	Focus []mapdata.ID `json:"focus,omitempty"`
	// Overview asks for a small picture of the whole board, since one goes out with every phase.
	Overview bool `json:"overview,omitempty"`
	// Continents tints the land by continent, for a board that no power is on yet.
	Continents bool `json:"continents,omitempty"`

	Sides   []side   `json:"sides,omitempty"`
	Effects []effect `json:"effects,omitempty"`
	// Years makes the scene a chart of each side's Counts.
	Years []int `json:"years,omitempty"`
}

// A side is all that is drawn of one power, or of the Humans.
type side struct {
	Power   board.Power  `json:"power"`
	Tally   int          `json:"tally,omitempty"`
	Counts  []int        `json:"counts,omitempty"`
	Centres []mapdata.ID `json:"centres,omitempty"`
	// Armies lists the human armies of which there is nothing more to say.
	Armies []mapdata.ID `json:"armies,omitempty"`
	Units  []unit       `json:"units,omitempty"`
	Arrows []arrow      `json:"arrows,omitempty"`
}

type unit struct {
	At     mapdata.ID    `json:"at"`
	Coast  mapdata.Coast `json:"coast,omitempty"`
	Kind   board.Kind    `json:"is"`
	Number uint8         `json:"n,omitempty"`
	Owner  board.Power   `json:"of,omitempty"` // only while it is dominated
	Marks  []mark        `json:"marks,omitempty"`
}

func (u unit) place() mapdata.Place { return mapdata.Place{Province: u.At, Coast: u.Coast} }

// A mark is something that is shown on a unit.
type mark string

const (
	unseen     mark = "unseen"
	glimpsed   mark = "glimpsed"
	dislodged  mark = "dislodged"
	levitating mark = "levitating"
	sealed     mark = "sealed"
	waiting    mark = "waiting"
	built      mark = "built"
	changed    mark = "changed"
	lost       mark = "lost"
	unordered  mark = "unordered"
)

// An arrow is an order, or a spell's cast, or a retreat that is open.
type arrow struct {
	Kind arrowKind `json:"is"`
	// Unit counts from 1 in its side's Units. It is 0 if the unit is not drawn.
	Unit      int           `json:"unit,omitempty"`
	From      mapdata.ID    `json:"from"`
	FromCoast mapdata.Coast `json:"fromCoast,omitempty"`
	// Via is the province flown over, or that of the unit supported or convoyed.
	Via     mapdata.ID    `json:"via,omitempty"`
	To      mapdata.ID    `json:"to,omitempty"`
	ToCoast mapdata.Coast `json:"toCoast,omitempty"`
	Spell   board.Spell   `json:"spell,omitempty"`
	Failed  bool          `json:"failed,omitempty"`
}

type arrowKind string

const (
	move    arrowKind = "move"
	voyage  arrowKind = "voyage" // a move by convoy
	flight  arrowKind = "flight"
	transit arrowKind = "transit" // a move through a gate
	retreat arrowKind = "retreat"
	option  arrowKind = "option"
	support arrowKind = "support"
	convoy  arrowKind = "convoy"
	cast    arrowKind = "cast"
)

// An effect is a spell that lies on the map.
type effect struct {
	Spell  board.Spell  `json:"spell"`
	Power  board.Power  `json:"power,omitempty"`
	At     mapdata.ID   `json:"at,omitempty"`
	To     mapdata.ID   `json:"to,omitempty"`
	Area   []mapdata.ID `json:"area,omitempty"`
	Secret bool         `json:"secret,omitempty"`
}

// CloseUp narrows the scene to the viewer's own units and centres, if they have any.
func (s Scene) CloseUp() (Scene, bool) {
	own := s.side(s.Viewer)
	if own == nil || len(s.Years) > 0 || len(own.Units)+len(own.Centres) == 0 {
		return Scene{}, false
	}
	s.Close = true
	return s, true
}

// Around narrows the scene to some provinces.
func (s Scene) Around(provinces []mapdata.ID) Scene {
	s.Close, s.Focus = true, provinces
	return s
}

func (s Scene) side(p board.Power) *side {
	if i := slices.IndexFunc(s.Sides, func(s side) bool { return s.Power == p }); i >= 0 {
		return &s.Sides[i]
	}
	return nil
}

// Centres is the chart of each power's centres, with one view for each year.
func Centres(years []int, views []*view.View) Scene {
	s := Scene{Version: sceneVersion, Title: "Centres by year", Years: slices.Clone(years)}
	for _, p := range views[0].Roster().Powers() {
		counts := make([]int, len(years))
		for i := range counts {
			counts[i] = views[i].Centres(p)
		}
		s.Sides = append(s.Sides, side{Power: p, Counts: counts})
	}
	return s
}
