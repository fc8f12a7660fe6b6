package diplomacy

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"strconv"
	"strings"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/rules/notation"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/schedule"
	"cthulhoid/judge/view"
	"cthulhoid/mapdata"
	"cthulhoid/orders"
)

// version is raised when an older release could not read the head.
const version = 1

type stage string

const (
	recruiting stage = "recruiting"
	playing    stage = "playing"
	over       stage = "over"
)

func (s stage) when() command.When {
	return map[stage]command.When{recruiting: command.Recruiting, playing: command.Playing, over: command.Over}[s]
}

// state is what a game is, and how far it has got.
type state struct {
	Version  int         `json:"version"`
	Name     string      `json:"name"`
	Stage    stage       `json:"stage"`
	Rules    board.Rules `json:"rules"`         // as the game starts
	Map      string      `json:"map,omitempty"` // a built-in map, or empty for the GM's own
	Seed     uint64      `json:"seed"`
	Settings settings    `json:"settings"`

	Phase board.Phase `json:"phase,omitzero"` // still set if a vote or the GM ended the game in it
	Turns int         `json:"turns"`          // how many have been played
	// Serial tells this phase from an earlier one of the same name that was rolled back.
	Serial     int      `json:"serial"`
	Serials    int      `json:"serials"`
	Amendments []string `json:"amendments,omitempty"` // made in this phase
	Consulted  []string `json:"consulted,omitempty"`  // commands that have shown the GM secrets in this phase
	// Unattended counts the phases played since anyone last signed on.
	Unattended int    `json:"unattended,omitempty"`
	Ending     string `json:"ending,omitempty"`

	atlas *mapdata.Map
}

func (g *state) variant() board.Variant { return g.Rules.Variant }

func (g *state) roster() board.Roster { return g.variant().Roster(g.atlas) }

func (g *state) name(power board.Power) string { return g.roster().Name(power) }

func (g *state) names(powers []board.Power) []string { return notation.PowerNames(g.roster(), powers) }

func (g *state) named(powers []board.Power) string { return series(g.names(powers)) }

func (g *state) hidesPlayers(viewer board.Power) bool {
	return g.Settings.Gunboat && g.Stage != over && viewer != board.GM
}

func (g *state) subject(text string) string { return "[" + g.Name + "] " + text }

func (g *state) phaseInHand() string { return choose(g.Stage == playing, phaseName(g.Phase), "") }

// cutShort reports whether a vote or the GM ended the game, in a phase that was never played.
func (g *state) cutShort() bool { return g.Stage == over && !g.Phase.IsZero() }

func (g *state) reader() *orders.Reader { return (&view.View{Rules: g.Rules, Map: g.atlas}).Reader() }

// request words an application for a GM, and says how to name it. In gunboat, an organiser learns no address.
func (g *state) request(a applicant, viewer board.Power) (request, handle string) {
	switch {
	case a.Power == board.Nobody:
		return a.Address + " asks to join", a.Address
	case g.hidesPlayers(viewer):
		return "Someone asks to take over " + g.name(a.Power), g.name(a.Power)
	}
	return a.Address + " asks to take over " + g.name(a.Power), a.Address
}

// comingPhase reads a phase that can still be ordered.
func (g *state) comingPhase(text string) (board.Phase, error) {
	phase, err := parsePhase(strings.TrimRight(text, ":"))
	switch {
	case err != nil:
		return phase, err
	case phase.Compare(g.Phase) < 0:
		return phase, hosted.Refuse("%s has passed; it is now %s", phase, g.Phase)
	case phase.Year > g.Phase.Next().Year+yearsInAdvance:
		return phase, hosted.Refuse("%s is more than %d years ahead; it is now %s", phase, yearsInAdvance, g.Phase)
	}
	return phase, nil
}

func (g *state) howToTakeOver(power board.Power) string {
	return fmt.Sprintf("A newcomer may send \"TAKEOVER %s password %s\".", g.Name, g.name(power))
}

// seedFor derives one purpose's seed from the game's, so that a rollback repeats it.
func (g *state) seedFor(purpose string) uint64 {
	hash := fnv.New64a()
	hash.Write(append(binary.BigEndian.AppendUint64(nil, g.Seed), purpose...))
	return hash.Sum64()
}

// phaseNote goes with each mail, so that a reply to it shows which phase its writer had in mind.
func (g *state) phaseNote() string {
	return choose(g.Stage == playing, phaseNotePrefix+strconv.Itoa(g.Serial), "")
}

func (g *state) rule() schedule.Rule {
	switch g.Phase.Step {
	case board.Retreat:
		return g.Settings.Retreats
	case board.Adjustment:
		return g.Settings.Builds
	}
	return g.Settings.Moves
}

func (g *state) notInPlay() error {
	return hosted.Mistake(choose(g.Stage == over, "the game is over", "the game has not started"))
}

func (g *state) firstPosition() (*judge.Position, error) {
	position, err := judge.Start(g.Rules, g.atlas, g.Seed)
	if err != nil {
		return nil, fmt.Errorf("set up the board: %w", err)
	}
	return position, nil
}

// checkNames looks up an order's provinces and spells.
func (g *state) checkNames(o orders.Order) error {
	places := append([]orders.Place{o.Unit.At, o.Other.At, o.To, o.From}, o.Via...)
	for _, unit := range o.Units {
		places = append(places, unit.At)
	}
	for _, place := range places {
		if place.Name == "" {
			continue
		}
		if _, err := g.atlas.Find(place.Name); err != nil {
			return err
		}
	}
	for _, spell := range append([]string{o.Spell}, o.Spells...) {
		if spell == "" {
			continue
		}
		if _, err := notation.Spell(spell); err != nil {
			return err
		}
	}
	return nil
}
