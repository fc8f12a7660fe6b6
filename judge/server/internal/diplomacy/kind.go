// Package diplomacy runs one game of Diplomacy by mail: its seats, orders, press,
// clock and GM. The service sees it as a hosted.Kind.
//
// game.go lists a game's parts, and commands.go its commands. A message goes
// through message.go. Whatever a reader is told of the board comes from that
// reader's view.
package diplomacy

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"cthulhoid/judge/board"
	"cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
	"cthulhoid/mapdata"
	"cthulhoid/orders/typed"
)

// Kind makes and loads games of both variants. It is given the service's own
// commands, which HELP lists among the game's.
func Kind(services []command.Spec) hosted.Kind {
	return kind{command.NewSet(withServices(services)...)}
}

type kind struct{ commands *command.Set }

func (kind) Name() string { return "diplomacy" }

func (kind) Variants() []string {
	return append([]string{string(board.Cthulhoid), string(board.Standard)}, mapsForFewer()...)
}

func (kind) Commands() []command.Spec { return withServices(nil) }

func (k kind) Create(c *hosted.Call, name, variantName, master string) (hosted.Table, error) {
	variant, mapName, err := splitVariant(variantName)
	if err != nil {
		return nil, hosted.Blame(err)
	}
	var seed [8]byte
	if _, err := io.ReadFull(c.Random, seed[:]); err != nil {
		return nil, fmt.Errorf("draw a seed: %w", err)
	}
	g := newGame(c, k.commands)
	*g.state = state{
		Version: version, Name: name, Stage: recruiting, Rules: variant.Rules(), Map: mapName,
		Seed: binary.BigEndian.Uint64(seed[:]), Settings: defaultSettings(),
	}
	g.state.Rules.Flight = 1 // the fair setting; a script with no FLIGHT line still has 2
	g.members.Masters = []string{master}
	g.logbook.log(master, "CREATE "+name+" "+variantName)
	c.Reply.Accept(fmt.Sprintf("CREATE %s: you are the GM of a new %s game", name, strings.ToLower(variantName)))
	return g, g.archive.loadMap()
}

func (k kind) Load(c *hosted.Call, head []byte) (hosted.Table, error) {
	g := newGame(c, k.commands)
	if err := json.Unmarshal(head, g.head()); err != nil {
		return nil, fmt.Errorf("read the game's record: %w", err)
	}
	if g.state.Version < 1 || g.state.Version > version {
		return nil, fmt.Errorf("the game's record has version %d, and this release reads up to %d", g.state.Version, version)
	}
	return g, g.archive.loadMap()
}

func (k kind) LooksAt(line string) string {
	s := prose.Reader{Commands: k.commands}.Line(line)
	if s.Spec == nil || s.Err != nil || !namesGame(s.Spec) || typed.SmallTalk(s.Args) > 0 && s.Doubtful {
		return ""
	}
	name, _, _ := strings.Cut(s.Args, " ")
	return strings.ToLower(name)
}

func (k kind) Answer(c *hosted.Call, line hosted.Line) bool {
	s := prose.Reader{Commands: k.commands}.Line(line.Text)
	if s.Spec == nil || s.Err != nil {
		return false
	}
	switch name := s.Spec.Name; {
	case name == "HELP":
		return newTutor(k.commands, command.Stranger).help(&c.Reply, s.Args) == nil // the topic may be another kind's
	case name == "RULES":
		err := newTutor(k.commands, command.Stranger).rules(&c.Reply, s.Args)
		if err != nil && !s.Doubtful {
			c.Reply.Fail(line, err.Error())
		}
		return err == nil || !s.Doubtful
	case namesGame(s.Spec) && s.Args == "" && !s.Doubtful:
		c.Reply.Fail(line, fmt.Sprintf("name the game, as in %s demo; LIST shows the games", name))
		return true
	}
	return false
}

// splitVariant reads what CREATE takes: a variant, or a built-in map for fewer players, which is played by the standard rules.
func splitVariant(name string) (variant board.Variant, mapName string, err error) {
	name = strings.ToLower(name)
	if slices.Contains(mapsForFewer(), name) {
		return board.Standard, name, nil
	}
	if variant, err = board.ParseVariant(name); err != nil {
		return "", "", fmt.Errorf("%w, and for fewer players %s", err, strings.Join(mapsForFewer(), ", "))
	}
	return variant, variant.MapName(), nil
}

func mapsForFewer() []string {
	return slices.DeleteFunc(mapdata.BuiltinNames(), func(name string) bool {
		return name == board.Cthulhoid.MapName() || name == board.Standard.MapName()
	})
}
