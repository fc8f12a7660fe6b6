package syntax

import (
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
)

func isColour(word string) bool {
	return slices.Contains([]string{"white", "grey", "gray", "anonymous", "+grey", "+gray", "+white"}, bare(word))
}

func isEveryone(word string) bool {
	return slices.Contains([]string{"all", "everyone", "everybody"}, bare(word))
}

// withMaster reports whether a word is njudge's run of initials with the GM's M among them, as in FGM.
func withMaster(roster board.Roster, word string) bool {
	others := strings.Replace(word, "m", "", 1)
	_, isRun := initials(roster, others)
	match := notation.MatchPower(roster, word)
	return others != word && isRun && match.Power == board.Nobody && len(match.Near) == 0
}

// cutAddress parts the line that opens press into what it asks for, and the first words of the text.
func cutAddress(s Statement) (address, first string) {
	address, first, _ = strings.Cut(s.Rest, ":")
	if strings.HasSuffix(strings.ToLower(" "+address), " to") { // PRESS TO: Yig
		address, first, _ = strings.Cut(address+" "+first, ":")
	}
	if colour, _, found := strings.Cut(s.Spelt, " "); found {
		address = colour + " " + address
	}
	return strings.TrimRight(address, ".! "), strings.TrimSpace(first)
}

// PressText gives the text of press.
func PressText(s Statement) string {
	_, first := cutAddress(s)
	lines := []string{first}
	for _, line := range prose.FreeText(s.Body) {
		lines = append(lines, line.Text)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// Envelope is what the first line of press asks for.
type Envelope struct {
	White, Grey bool // at most one; neither leaves it to the game's setting
	GM          bool
	Thread      bool // to the sender of the press that is answered, and all who got it
	// Everyone is a broadcast. With it, Powers are those left out.
	Everyone bool
	Powers   []board.Power
}

// ReadEnvelope reads the arguments of PRESS or BROADCAST.
func ReadEnvelope(roster board.Roster, s Statement) (Envelope, error) {
	var e Envelope
	var named []string
	var except bool
	address, _ := cutAddress(s)
	for _, word := range powerList(roster, address) {
		switch plain := bare(word); {
		case isColour(word):
			white := strings.HasSuffix(plain, "white")
			e.White, e.Grey = e.White || white, e.Grey || !white
		case plain == "to":
		case plain == "thread":
			e.Thread = true
		case plain == "fake":
			return e, hosted.Mistake("this judge sends no fake press; GREY hides the sender")
		case isEveryone(word):
			e.Everyone = true
		case e.Everyone && (plain == "but" || plain == "except"):
			except = true
		case IsGM(word) && !except:
			e.GM = true
		case !except && withMaster(roster, plain):
			e.GM, named = true, append(named, strings.Split(strings.Replace(plain, "m", "", 1), "")...)
		default:
			named = append(named, word)
		}
	}
	var err error
	e.Powers, err = Powers(roster, strings.Join(named, " "))
	nobody := len(e.Powers) == 0 && !e.GM && !e.Thread
	e.Everyone = e.Everyone || nobody && s.Spec.Name == "BROADCAST"
	switch {
	case err != nil:
		return e, err
	case e.White && e.Grey:
		return e, hosted.Mistake("press is WHITE or GREY, not both")
	case e.Thread && (e.GM || e.Everyone || e.Powers != nil):
		return e, hosted.Mistake("THREAD stands alone; to choose the readers, name them all")
	case nobody && !e.Everyone:
		return e, hosted.Mistake("say who it is for, as in PRESS TO " + notation.FirstPower(roster) + " or PRESS TO GM")
	case e.Everyone && except != (len(e.Powers) > 0):
		return e, hosted.Mistake("write TO ALL, or TO ALL BUT and the powers to leave out")
	}
	return e, nil
}
