// Package diplomacy runs one game of Diplomacy by mail: its seats, orders, press,
// clock and GM. The service sees it as a hosted.Kind.
//
// A message goes through message.go, which hands each command to the function
// that handlers names. Whatever a reader is told of the board comes from that
// reader's view.
package diplomacy

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"cthulhoid/judge/board"
	shared "cthulhoid/judge/server/internal/command"
	"cthulhoid/judge/server/internal/diplomacy/command"
	"cthulhoid/judge/server/internal/hosted"
)

// Kind makes and loads games of both variants.
func Kind() hosted.Kind { return kind{} }

type kind struct{}

func (kind) Name() string { return "diplomacy" }

func (kind) Variants() []string { return []string{string(board.Cthulhoid), string(board.Standard)} }

func (kind) Commands() (specs []shared.Spec) {
	for _, spec := range command.All() {
		specs = append(specs, shared.Spec{Name: spec.Name, Args: spec.Args, Also: spec.Also, Off: spec.Off})
	}
	return specs
}

func (kind) OpensBlock(line string) bool { return command.OpensPress(line) }

func (kind) ClosesBlock(line string) bool { return command.ClosesPress(line) }

func (kind) Create(c *hosted.Call, name, variantName, master string) (hosted.Table, error) {
	variant, err := board.ParseVariant(variantName)
	if err != nil {
		return nil, err
	}
	var seed [8]byte
	if _, err := io.ReadFull(c.Random, seed[:]); err != nil {
		return nil, fmt.Errorf("the judge could not draw a seed: %w", err)
	}
	g := &game{call: c, head: head{
		Version: version, Name: name, Stage: recruiting, Rules: variant.Rules(), Map: variant.MapName(),
		Seed: binary.BigEndian.Uint64(seed[:]), Settings: defaultSettings(), Masters: []string{master},
	}}
	g.log(master, "CREATE "+name+" "+variantName)
	c.Reply.Accept(fmt.Sprintf("CREATE %s: you are the GM of a new %s game", name, variant))
	return g, nil
}

func (kind) Load(c *hosted.Call, stored []byte) (hosted.Table, error) {
	g := &game{call: c}
	if err := json.Unmarshal(stored, &g.head); err != nil {
		return nil, fmt.Errorf("read the game's record: %w", err)
	}
	if g.Version < 1 || g.Version > version {
		return nil, fmt.Errorf("the game's record has version %d, and this release reads up to %d", g.Version, version)
	}
	return g, nil
}

func (kind) LooksAt(line string) string {
	s := command.Parse(line)
	if s.Spec == nil || s.Err != nil || lookUps[s.Spec.Name] == nil {
		return ""
	}
	name, _, _ := strings.Cut(s.Args, " ")
	return strings.ToLower(name)
}

func (kind) Answer(c *hosted.Call, line hosted.Line) bool {
	s := command.Parse(line.Text)
	if s.Spec == nil || s.Err != nil {
		return false
	}
	switch name := s.Spec.Name; {
	case name == "HELP":
		return help(&c.Reply, s.Args) == nil // the topic may be another kind's
	case name == "RULES":
		err := rules(&c.Reply, s.Args, board.Cthulhoid)
		if err != nil && !s.Doubtful {
			c.Reply.Fail(line, err.Error())
		}
		return err == nil || !s.Doubtful
	case lookUps[name] != nil && s.Args == "" && !s.Doubtful:
		c.Reply.Fail(line, fmt.Sprintf("name the game, as in %s demo; LIST shows the games", name))
		return true
	}
	return false
}
