package syntax

import (
	"fmt"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
)

// PressRules are a GM's press settings. The zero value is the default.
type PressRules struct {
	NoWhite   bool `json:"no_white,omitempty"`
	NoGrey    bool `json:"no_grey,omitempty"`
	NoPartial bool `json:"no_partial,omitempty"`
	Observers bool `json:"observers,omitempty"`
	Copy      bool `json:"copy,omitempty"`
}

const pressSettings = "WHITE, GREY, BOTH, NONE, PARTIAL, NOPARTIAL, OBSERVERS, NOOBSERVERS, COPY or NOCOPY"

var pressSpellings = strings.NewReplacer("NO ", "NO", "ALL PRESS", "COPY", "ALLPRESS", "COPY", "GRAY", "GREY", "/", " ",
	"OBSERVER NONE", "NOOBSERVERS", "OBSERVER NO", "NOOBSERVERS", "OBSERVER ANY", "OBSERVERS", " ONLY", "", " PRESS", "")

// With returns the rules as changed by words such as "WHITE NOPARTIAL". The colours named are the only ones allowed.
func (r PressRules) With(settings string) (PressRules, error) {
	words := List(pressSpellings.Replace(strings.ToUpper(settings)))
	if len(words) == 0 {
		return r, hosted.Mistake("SET PRESS takes " + pressSettings)
	}
	var white, grey bool
	for _, word := range words {
		name, off := strings.CutPrefix(word, "NO")
		switch {
		case word == "NONE" || word == "OFF" || word == "NO":
			r.NoWhite, r.NoGrey = true, true
		case word == "BOTH" || word == "WHITE" || word == "GREY":
			white, grey = white || word != "GREY", grey || word != "WHITE"
			r.NoWhite, r.NoGrey = !white, !grey
		case name == "WHITE":
			r.NoWhite = true
		case name == "GREY":
			r.NoGrey = true
		case name == "PARTIAL":
			r.NoPartial = off
		case name == "OBSERVERS" || name == "OBSERVER":
			r.Observers = !off
		case name == "COPY":
			r.Copy = !off
		default:
			return r, hosted.Refuse("no press setting %s; write %s", word, pressSettings)
		}
	}
	return r, nil
}

// String writes the rules as With reads them.
func (r PressRules) String() string {
	colours := map[[2]bool]string{{false, false}: "BOTH", {false, true}: "WHITE", {true, false}: "GREY", {true, true}: "NONE"}
	no := map[bool]string{true: "NO"}
	return fmt.Sprintf("%s %sPARTIAL %sOBSERVERS %sCOPY", colours[[2]bool{r.NoWhite, r.NoGrey}], no[r.NoPartial], no[!r.Observers], no[!r.Copy])
}

// Explain says what the rules mean to a player.
func (r PressRules) Explain() string {
	text := "Press may be white or grey."
	switch {
	case r.NoWhite && r.NoGrey:
		return "Press may go only to the GM."
	case r.NoWhite:
		text = "All press is grey."
	case r.NoGrey:
		text = "All press is white."
	}
	if r.NoPartial {
		text += " It may go only to everyone, or to the GM."
	}
	if r.Observers {
		text += " Observers may send it too."
	}
	if r.Copy {
		text += " A GM who does not play reads it all."
	}
	return text
}
