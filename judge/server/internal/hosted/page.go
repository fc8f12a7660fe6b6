package hosted

import (
	"time"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/present/doc"
	"cthulhoid/judge/view"
)

// FromPage is the Kind of a Message's Thread if it came from the page. Its Phase is the one that the page showed.
const FromPage MailKind = "page"

// A Pager is a table that has a page.
type Pager interface {
	// Page gives what one reader may know. It changes nothing.
	Page(c *Call, r Reader, q Query) (Page, error)
}

// A Reader is whoever looks at a page, with the roles that they have proved. A visitor is the zero Reader.
type Reader struct {
	Address string
	Roles   Roles
}

// A Query asks for the parts of a page that cost more to load.
type Query struct {
	// Turn counts the phases that have been played from 1. Zero asks for none.
	Turn     int
	Press    bool
	Standing bool
}

// A Page is a table as one reader knows it.
type Page struct {
	// Seat names the reader's place, and is empty if they have none.
	Seat string
	// Status says how things stand for the reader.
	Status string
	Story  []Passage // a campaign's
	Game   *GamePage
}

// A GamePage is a game of Diplomacy as one reader knows it.
type GamePage struct {
	// View has no phase and no units until the game has Started.
	View    *view.View
	Started bool
	// Played is the last of the Turns that have been played.
	Played board.Phase
	Turns  int
	// Deadline is zero if there is none.
	Deadline time.Time
	Comment  string

	// Sheet holds the reader's orders, and is empty if they give none.
	Sheet    *view.Sheet
	Warnings []string
	// Waits says that the reader has sent SET WAIT, and Alone that they run the game and only bots oppose them.
	Ready, Waits, Alone bool
	// Letters counts the press that the reader may read.
	Letters int

	Report   *view.Report // of Query.Turn, if there is such a turn
	Press    []Press
	Standing doc.Document
}

// Press is one piece of press, as its reader got it or sent it.
type Press struct {
	At time.Time `json:"at"`
	// With names the correspondent that it is filed under.
	With    string `json:"with"`
	Heading string `json:"heading"`
	Mine    bool   `json:"mine"`
	Text    string `json:"text"`
}

// A Passage is a piece of a campaign's story. It has one of its fields, so that no member's words can pass for the judge's.
type Passage struct {
	Date  string `json:"date,omitempty"`
	Note  string `json:"note,omitempty"`
	Words string `json:"words,omitempty"`
}
